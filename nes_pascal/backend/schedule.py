"""Brings an operation up to the one whose result it uses, so that the result need not leave A."""

from nes_pascal.ir.model import Cell, Element, Op, Routine, may_change
from nes_pascal.ir.operations import Kind

WINDOW = 3


def schedule(routine: Routine) -> None:
    for block in routine.blocks:
        ops = block.ops
        for position in range(len(ops) - 2):
            if not ops[position].dst or ops[position].callee:
                continue
            producer = ops[position]
            result = producer.dst[0 if producer.kind is Kind.SHR else -1]
            for later in range(position + 1, min(position + 1 + WINDOW, len(ops))):
                user = ops[later]
                if result in user.a + user.b:
                    between = ops[position + 1 : later]
                    if len(user.dst) == 1 and all(_commute(user, each) for each in between):
                        ops.insert(position + 1, ops.pop(later))
                    break


def _commute(first: Op, second: Op) -> bool:
    for op, other in ((first, second), (second, first)):
        touched = other.dst + other.a + other.b
        if op.callee or any(isinstance(v, Cell | Element) and v.volatile for v in touched):
            return False
        if any(may_change(place, operand) for place in op.dst for operand in touched):
            return False
    return True
