"""Moves out of each loop what it would compute the same on every pass."""

from collections import Counter

from nes_pascal.ir.loops import Invariants, find_loops, preheader
from nes_pascal.ir.model import Op, Place, Routine
from nes_pascal.ir.operations import Kind
from nes_pascal.ir.program import Program
from nes_pascal.ir.renaming import definitions, is_local


def hoist_invariants(routine: Routine, _: Program) -> None:
    if not (loops := find_loops(routine)):
        return
    counts = definitions(routine)
    for header, loop in reversed(loops.items()):
        if loop.waits:
            continue
        invariants, moved = Invariants(loop), []
        for block in loop.blocks:
            kept = []
            for op in block.ops:
                if _is_movable(op, counts) and all(map(invariants.holds, op.a + op.b)):
                    invariants.written.subtract(op.dst)
                    op.exact, op.highest = False, 255  # both may rest on a test inside the loop
                    moved.append(op)
                else:
                    kept.append(op)
            block.ops = kept
        if moved:
            preheader(routine, header, loops).ops += moved


def _is_movable(op: Op, counts: Counter[Place]) -> bool:
    """A local that is written once has no other value that the move could spoil."""
    if op.callee or op.kind is Kind.COPY:
        return False
    return all(is_local(place) and counts[place] == 1 for place in op.dst)
