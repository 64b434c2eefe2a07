"""Brings an operation up to the one whose result it uses, so that the result need not leave A."""

from nes_pascal.ir.loops import predecessors
from nes_pascal.ir.model import Cell, Element, Op, Routine, may_change
from nes_pascal.ir.operations import Kind

WINDOW = 3


def schedule(routine: Routine) -> None:
    before = predecessors(routine)
    for block in routine.blocks:
        movable = len(block.ops) - (block.exit.kind is Kind.NO_CARRY)  # its shift must stay last
        ops = block.ops[:movable]
        for only in before[block] if len(before[block]) == 1 else ():
            if only.ops and only.exit.kind is Kind.NO_CARRY:
                _bring_up(only.ops[-1], ops, 0)
        for position in range(len(ops) - 2):
            _bring_up(ops[position], ops, position + 1)
        block.ops[:movable] = ops


def _bring_up(producer: Op, ops: list[Op], start: int) -> None:
    if not producer.dst or producer.callee:
        return
    result = producer.dst[0 if producer.kind is Kind.SHR else -1]
    for later in range(start, min(start + WINDOW, len(ops))):
        user = ops[later]
        if result in user.a + user.b:
            if len(user.dst) == 1 and all(_commute(user, each) for each in ops[start:later]):
                ops.insert(start, ops.pop(later))
            break


def _commute(first: Op, second: Op) -> bool:
    for op, other in ((first, second), (second, first)):
        touched = other.dst + other.a + other.b
        if op.callee or any(isinstance(v, Cell | Element) and v.volatile for v in touched):
            return False
        if any(may_change(place, operand) for place in op.dst for operand in touched):
            return False
    return True
