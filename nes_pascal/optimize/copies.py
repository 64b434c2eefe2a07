"""Finds the copies of array elements that cost more than reading the element again."""

from collections import Counter
from itertools import pairwise

from nes_pascal.ir.loops import Loop
from nes_pascal.ir.model import Block, Cell, Element, Operand, Routine
from nes_pascal.ir.operations import Kind
from nes_pascal.ir.renaming import definitions, is_local

MOST_READS = 3
FEWEST_USES = 3  # of a subscript that is likely to stay in a register


def brief_copies(routine: Routine, loops: dict[Block, Loop]) -> set[Cell | None]:
    innermost = {block: header for header, loop in loops.items() for block in loop.blocks}
    made = {
        op.dst[0]: (op.a[0].subscript, innermost.get(block))
        for block in routine.blocks
        for op in block.ops
        if op.kind is Kind.COPY and isinstance(op.a[0], Element) and is_local(op.dst[0])
    }
    if not made:
        return set()
    reads: Counter[Operand] = Counter()
    subscripts: Counter[Cell | None] = Counter()
    at_once: set[Operand] = set()  # read by the next operation
    for block in routine.blocks:
        for op, after in pairwise((*block.ops, block.exit)):
            at_once.update(each for each in op.dst if each in after.a + after.b)
        for op in (*block.ops, block.exit):
            subscripts.update(op.subscripts())
            for each in (each for each in op.a + op.b if each in made):
                reads[each] += 1 if made[each][1] is innermost.get(block) else MOST_READS + 1
    counts = definitions(routine)
    return {
        cell
        for cell, (subscript, _) in made.items()
        if counts[cell] == 1 and reads[cell] <= MOST_READS and not subscripts[cell]
        if subscripts[subscript] >= FEWEST_USES or (reads[cell] == 1 and cell in at_once)
    }
