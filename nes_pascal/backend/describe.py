"""Says what a finished program contains, for the link and the tools after it."""

from itertools import zip_longest

from nes_pascal.backend import transfers
from nes_pascal.backend.listing import Listing
from nes_pascal.backend.locals import of_routines, of_tasks
from nes_pascal.backend.unit import Unit
from nes_pascal.debuginfo.owners import Owners, Spot
from nes_pascal.debuginfo.program import (
    Asker,
    ProgramInfo,
    RoutineSymbol,
    SourceLine,
    Symbol,
    VariableSymbol,
)
from nes_pascal.debuginfo.state import Unlinked
from nes_pascal.diagnostics import Diagnostic
from nes_pascal.ir.model import Routine
from nes_pascal.ir.program import Description
from nes_pascal.runtime.files import is_standard

QUOTED_WIDTH = 60


def describe(
    unit: Unit, stack: int, callback_cycles: int | None, warnings: list[Diagnostic]
) -> ProgramInfo:
    program, features, owners = unit.program, unit.memory.features, unit.program.description.owners
    assert program.entry.at
    variables = [
        VariableSymbol(v.name, unit.label(v), v.size, v.leaves, v.parts) for v in unit.globals
    ]
    variables += [
        VariableSymbol(n, n, size) for each in features for n, size in each.labels.items()
    ]
    return ProgramInfo(
        source=program.entry.at.source.path,
        warnings=warnings,
        features=[feature.name for feature in features],
        variables=variables,
        routines=[_routine(*each, owners) for each in zip_longest(unit.listings, unit.routines)],
        tables=[Symbol(each.name, unit.label(each), each.size) for each in unit.stored_tables],
        externals={each: program.externals[each].locate() for each in unit.demands.externals},
        askers={
            feature: _askers(spots, program.description)
            for feature, spots in sorted(unit.demands.features.items())
        },
        instructions=sum(each.instructions for each in unit.listings),
        stack=stack,
        callback_cycles=callback_cycles,
        state=_state(unit),
        constants=program.description.constants,
        locals=list(of_routines(unit)),
        task_variables=list(of_tasks(unit)),
        texts={
            text.hex(): unit.label(table)
            for text, table in program.texts.items()
            if program.instances and table in unit.tables
        },
    )


def _askers(spots: set[Spot], description: Description) -> list[Asker]:
    """A line of a standard unit gives way to the user's lines that lead to it."""
    own = {line for at in spots for line in description.standard_calls.get(at[0], [at])}
    askers = {_asker(at, description.owners) for at in own}
    return sorted(askers, key=lambda each: (is_standard(each.path), each))


def _asker(at: Spot, owners: Owners) -> Asker:
    passage = owners.passages[at[0]]
    return Asker(passage.source.path, passage.first_line + at[1])


def _routine(listing: Listing, routine: Routine | None, owners: Owners) -> RoutineSymbol:
    heading = [(0, owners.spot(routine.at))] if routine and routine.at else []
    lines = []
    for offset, (name, below) in (*heading, *listing.sources):
        passage = owners.passages[name]
        source, line = passage.source, passage.first_line + below
        text = source.lines[line - 1].strip()[:QUOTED_WIDTH]
        lines.append(SourceLine(offset, passage.owner, source.path, line, text))
    code = listing.code
    return RoutineSymbol(code.name, code.label, listing.size, lines, code.is_shared)


def _state(unit: Unit) -> Unlinked:
    runtime, labels = unit.runtime, unit.instance_labels()
    carried = (name for feature in unit.memory.features for name in feature.carried)
    live = {*unit.code_labels, *unit.unreached_starts()}
    return {
        **unit.program.description.handles,
        "instances": {
            each.name.lower(): transfers.describe(each, labels, live)
            for each in unit.program.instances
        },
        "carried": {name: runtime.variable(name).size for name in carried},
        "hasFrameLoop": "nes_next_frame" in unit.demands.imports,
    }
