"""Finds the parts of a loop that counts: its start, its steps and its ways out."""

from typing import NamedTuple

from nes_pascal.ir.loops import Invariants, Loop
from nes_pascal.ir.model import Block, Cell, Op, Operand, Routine
from nes_pascal.ir.operations import Kind
from nes_pascal.ir.renaming import cells_read, is_local


class Step(NamedTuple):
    """The only write of a local in a loop, which moves it by one."""

    block: Block
    op: Op


def ops_of(loop: Loop) -> list[Op]:
    return [op for block in loop.blocks for op in (*block.ops, block.exit)]


def steps_of(loop: Loop) -> dict[Operand, Step]:
    written = Invariants(loop).written
    return {
        op.dst[0]: Step(block, op)
        for block in loop.blocks
        for op in block.ops
        if op.kind in (Kind.ADD, Kind.SUB) and op.b == (1,) and op.a == op.dst
        if is_local(op.dst[0]) and written[op.dst[0]] == 1
    }


def exits_of(loop: Loop) -> list[Block]:
    inside = set(loop.blocks)
    return [each for block in loop.blocks for each in block.targets if each not in inside]


def start_of(routine: Routine, header: Block, counter: Cell) -> Op | None:
    """The constant that it is given just before the loop, if only the loop reads that."""
    position = routine.blocks.index(header)
    entering = [block for block in routine.blocks[:position] if header in block.targets]
    for op in reversed(entering[0].ops) if [b.targets for b in entering] == [[header]] else ():
        if counter in op.dst:
            return op if op.kind is Kind.COPY and isinstance(op.a[0], int) else None
        if counter in cells_read(op):
            break
    return None
