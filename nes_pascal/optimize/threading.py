"""Leads a way that has just set a flag past its test, with a copy of what lies between."""

from nes_pascal.ir.loops import block_weights, find_loops, predecessors
from nes_pascal.ir.model import Block, Cell, Routine
from nes_pascal.ir.operations import BRANCHES, Kind, evaluate
from nes_pascal.ir.program import Program
from nes_pascal.ir.renaming import is_local

MOST_COPIED, MOST_COPIED_IN_A_LOOP = 1, 3  # operations


def thread_flags(routine: Routine, _: Program) -> None:
    tests = [block for block in routine.blocks if block.ops and _flag_of(block)]
    if not tests:
        return
    loops, before = find_loops(routine), predecessors(routine)
    weights, position = block_weights(routine, loops), {b: n for n, b in enumerate(routine.blocks)}
    for block in tests:
        most = MOST_COPIED_IN_A_LOOP if weights[block] > 1 else MOST_COPIED
        if block in loops or len(block.ops) > most or not (flag := _flag_of(block)):
            continue
        for source in before[block]:
            value, limit = _last_constant(source, flag), block.exit.b[0]
            if source.targets == [block] and value is not None and isinstance(limit, int):
                target = block.targets[not evaluate(block.exit.kind, (value,), (limit,))[0]]
                if position[target] > position[block]:
                    source.ops += [op.copy() for op in block.ops]
                    source.targets = [target]


def _flag_of(block: Block) -> Cell | None:
    test = block.exit
    if test.kind not in BRANCHES or len(test.a) > 1 or not is_local(flag := test.a[0]):
        return None
    return None if any(op.callee or flag in op.dst for op in block.ops) else flag


def _last_constant(block: Block, cell: Cell) -> int | None:
    for op in reversed(block.ops):
        if cell in op.dst:
            return op.a[0] if op.kind is Kind.COPY and isinstance(op.a[0], int) else None
    return None
