"""Says what a finished program contains, for the link and the tools after it."""

from nes_pascal.backend import transfers
from nes_pascal.backend.listing import Listing
from nes_pascal.backend.unit import Unit
from nes_pascal.debuginfo.owners import Owners
from nes_pascal.debuginfo.program import (
    Asker,
    ProgramInfo,
    RoutineSymbol,
    SourceLine,
    Symbol,
    VariableSymbol,
)
from nes_pascal.debuginfo.state import Unlinked
from nes_pascal.diagnostics import Diagnostic, Position

QUOTED_WIDTH = 60


def describe(
    unit: Unit, stack: int, callback_cycles: int | None, warnings: list[Diagnostic]
) -> ProgramInfo:
    program, runtime, features = unit.program, unit.runtime, unit.memory.features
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
        routines=[_routine(each, program.description.owners) for each in unit.listings],
        tables=[Symbol(each.name, unit.label(each), each.size) for each in unit.stored_tables],
        externals={symbol: at.locate() for symbol, at in runtime.externals.items()},
        askers={
            feature: sorted({Asker(*at.locate()[:2]) for at in places})
            for feature, places in runtime.askers.items()
        },
        instructions=sum(line.size > 0 for each in unit.listings for line in each.lines),
        stack=stack,
        callback_cycles=callback_cycles,
        state=_state(unit),
        constants=program.description.constants,
        texts={
            text.hex(): unit.label(table)
            for text, table in program.texts.items()
            if program.instances and table in unit.tables
        },
    )


def _routine(listing: Listing, owners: Owners) -> RoutineSymbol:
    def source_line(offset: int, at: Position) -> SourceLine:
        where = at.locate()
        text = where.text.strip()[:QUOTED_WIDTH]
        return SourceLine(offset, owners.of(at), where.path, where.line, text)

    heading = listing.routine.at if listing.routine else None
    lines, offset = [source_line(0, heading)] if heading else [], 0
    for line, at in listing.with_sources():
        lines += [source_line(offset, at)] if at else []
        offset += line.size
    return RoutineSymbol(listing.name, listing.label, offset, lines, not listing.routine)


def _state(unit: Unit) -> Unlinked:
    runtime, labels = unit.runtime, unit.instance_labels()
    carried = (name for feature in unit.memory.features for name in feature.carried)
    return {
        **unit.program.description.handles,
        "instances": {
            each.name.lower(): transfers.describe(
                each, labels, {*unit.code_labels, *unit.unreached_starts()}
            )
            for each in unit.program.instances
        },
        "carried": {name: runtime.variable(name).size for name in carried},
        "hasFrameLoop": "nes_next_frame" in runtime.imports,
    }
