"""Records which globals a routine may read and write, counting all that it calls."""

from nes_pascal.ir.model import Cell, Element, Routine
from nes_pascal.ir.program import Program


def summarize(routine: Routine, program: Program) -> None:
    reads = writes = 0
    waits = False
    for op in routine.ops():
        for operand in op.a + op.b:
            if isinstance(operand, Cell):
                reads |= operand.bit
            elif isinstance(operand, Element):
                reads |= operand.array.bit | (operand.subscript.bit if operand.subscript else 0)
        for place in op.dst:
            if isinstance(place, Cell):
                writes |= place.bit
            else:
                writes |= place.array.bit
                reads |= place.subscript.bit if place.subscript else 0
        if op.callee:
            reads |= op.callee.reads
            writes |= op.callee.writes
            waits |= op.callee.waits
    routine.reads = reads & program.every_global
    routine.writes = writes & program.every_global
    routine.waits = waits
