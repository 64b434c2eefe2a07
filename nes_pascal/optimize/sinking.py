"""Moves an operation past a branch, if only one of the ways needs its result."""

from nes_pascal.ir.liveness import Liveness
from nes_pascal.ir.loops import predecessors
from nes_pascal.ir.model import Block, Op, Routine, may_change
from nes_pascal.ir.program import Program
from nes_pascal.ir.renaming import cells_read, is_local

WINDOW = 6  # of the operations before the branch


def sink_operations(routine: Routine, program: Program) -> None:
    forks = [block for block in routine.blocks if len(block.targets) == 2]
    if not any(_is_movable(op) for block in forks for op in block.ops[-WINDOW:]):
        return
    liveness, before = Liveness(routine, program.every_global), predecessors(routine)
    live = {block: liveness.through(block)[0] for block in routine.blocks}
    for block in forks:
        for index in reversed(range(len(block.ops))[-WINDOW:]):
            if not (_is_movable(op := block.ops[index]) and _can_pass(op, block, index)):
                continue
            results = sum(place.bit for place in op.dst if is_local(place))
            needing = [target for target in block.targets if live[target] & results]
            if len(needing) == 1 and before[target := needing[0]] == [block]:
                target.ops.insert(0, block.ops.pop(index))
                live[target] = live[target] & ~results | sum({c.bit for c in cells_read(op)})


def _is_movable(op: Op) -> bool:
    is_pure = not op.callee and all(isinstance(v, int) or not v.volatile for v in op.a + op.b)
    is_step = op.a == op.dst  # of a counter, which a loop is known by
    return is_pure and not is_step and all(map(is_local, op.dst))


def _can_pass(op: Op, block: Block, index: int) -> bool:
    for later in (*block.ops[index + 1 :], block.exit):
        if later.callee or any(each in op.dst for each in (*cells_read(later), *later.dst)):
            return False
        if any(may_change(place, each) for place in later.dst for each in op.a + op.b):
            return False
    return True
