"""Lets one instruction both work out a value and make the test that comes before it.

A shift by one gives the bit that it loses, and a subtraction tells which operand was the less.
"""

from nes_pascal.ir.builder import temporaries
from nes_pascal.ir.loops import predecessors
from nes_pascal.ir.model import Block, Op, Routine
from nes_pascal.ir.operations import Kind
from nes_pascal.ir.program import Program


def share_subtractions(routine: Routine, _: Program) -> None:
    """Where one way subtracts what was compared, and the other does so the other way round."""
    before = predecessors(routine)
    for block in routine.blocks:
        test, firsts = block.exit, _first_of_each_way(block, before)
        if test.kind is not Kind.LESS or len(test.a) > 1 or len(firsts) < 2:
            continue
        below, above = firsts
        shapes = [(op.kind, op.a, op.b) for op in firsts]
        if shapes == [(Kind.SUB, test.b, test.a), (Kind.SUB, test.a, test.b)] and _is_steady(test):
            difference = temporaries(1)
            block.ops.append(Op(Kind.SUB, difference, test.a, test.b, test.at))
            below.a, below.b, below.exact = (0,), difference, False
            above.kind, above.a, above.b = Kind.COPY, difference, ()


def branch_on_shifted_bits(routine: Routine, _: Program) -> None:
    """No pass that follows may move or drop the shift, as its test no longer names it."""
    before = predecessors(routine)
    for block in routine.blocks:
        firsts = _first_of_each_way(block, before)
        if len(firsts) < 2 or len({(op.kind, op.a, op.b) for op in firsts}) > 1:
            continue
        if (shift := firsts[0]).b != (1,) or not (
            _is_steady(shift) and _tests_lost_bit(block, shift)
        ):
            continue
        shifted = temporaries(len(shift.dst))
        block.ops.append(Op(shift.kind, shifted, shift.a, shift.b, block.exit.at))
        block.exit = Op(Kind.NO_CARRY, at=block.exit.at)
        for target, op in zip(block.targets, firsts, strict=True):
            pairs = zip(op.dst, shifted, strict=True)
            target.ops[:1] = [Op(Kind.COPY, (place,), (cell,), (), op.at) for place, cell in pairs]


def _first_of_each_way(block: Block, before: dict[Block, list[Block]]) -> list[Op]:
    return [each.ops[0] for each in block.targets if each.ops and before[each] == [block]]


def _is_steady(op: Op) -> bool:
    return all(isinstance(each, int) or not each.volatile for each in op.a + op.b)


def _tests_lost_bit(block: Block, shift: Op) -> bool:
    """Such that its first way is taken if the bit is clear."""
    test = block.exit
    if any(op.subscripts() for target in block.targets for op in target.ops[:1]):
        return False
    if shift.kind is Kind.SHL:
        return (test.kind, test.a, test.b) == (Kind.LESS, shift.a[-1:], (128,))
    masks = [(op.kind, op.dst, op.a, op.b) for op in block.ops[-1:]]
    is_odd = masks == [(Kind.AND, test.a, shift.a[:1], (1,))] and test.a[0] not in shift.a
    return shift.kind is Kind.SHR and is_odd and (test.kind, test.b) == (Kind.EQUAL, (0,))
