"""Finds the user's lines that lead to each routine of the standard units, for the report."""

from nes_pascal.debuginfo.owners import Spot
from nes_pascal.runtime.files import is_standard
from nes_pascal.semantics.program.call_graph import reachable
from nes_pascal.semantics.typed import Program, Routine


def _is_standard(routine: Routine) -> bool:
    return is_standard(routine.at.source.path)


def standard_calls(program: Program) -> dict[str, set[Spot]]:
    """By the routine's passage. Of one routine's calls of another, only the first is known."""
    found: dict[str, set[Spot]] = {}
    for caller in reachable(program.entries):
        for callee, at in caller.usage.calls.items():
            if _is_standard(callee) and not is_standard(at.source.path):
                for routine in reachable([callee], within=_is_standard):
                    passage, _ = program.owners.spot(routine.start)
                    found.setdefault(passage, set()).add(program.owners.spot(at))
    return found
