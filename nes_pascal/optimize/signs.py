"""Compares a signed word with a constant byte by byte, since the high one mostly settles it."""

from nes_pascal.ir.builder import Builder
from nes_pascal.ir.model import Block, Cell, Operand, Routine, may_change
from nes_pascal.ir.operations import Kind, constant_value
from nes_pascal.ir.program import Program


def compare_by_sign(routine: Routine, _: Program) -> bool:
    """Says whether it has changed anything."""
    out, has_changed = Builder(), False
    out.blocks = []
    for block in routine.blocks:
        out.start(block)
        test = block.exit
        if test.kind is not Kind.LESS or len(test.a) > 2 or constant_value(test.b) is None:
            continue
        if (high := _signed_byte(block, test.a[-1])) is None:
            continue
        out.at, (yes, no), top = test.at, block.targets, test.b[-1]
        assert isinstance(top, int)
        if len(test.a) == 1 and top == 128:
            out.branch(Kind.LESS, (high,), (128,), no, yes)
        elif len(test.a) == 2:
            level, tied = Block(), Block()
            if top in (127, 128):
                ways = (level, yes) if top == 128 else (no, level)
                out.branch(Kind.LESS, (high,), (128,), *ways)
                out.start(level)
                out.branch(Kind.EQUAL, (high,), (top ^ 128,), tied, no if top == 128 else yes)
            else:
                out.branch(Kind.LESS, test.a[1:], (top,), yes, level)
                out.start(level)
                out.branch(Kind.EQUAL, test.a[1:], (top,), tied, no)
            out.start(tied)
            out.branch(Kind.LESS, test.a[:1], test.b[:1], yes, no)
        has_changed |= block.exit is not test
    routine.blocks = out.blocks
    return has_changed


def _signed_byte(block: Block, flipped: Operand) -> Operand | None:
    """What it was made from by flipping the top bit, if that is still as it was."""
    is_volatile = any(not isinstance(each, int) and each.volatile for each in block.exit.a)
    if is_volatile or not isinstance(flipped, Cell):  # an element may be another one by now
        return None
    for index, op in reversed(list(enumerate(block.ops))):
        if op.callee:
            break
        if flipped in op.dst:
            source, written = op.a[0], (place for each in block.ops[index:] for place in each.dst)
            if (op.kind, op.b) != (Kind.XOR, (128,)) or isinstance(source, int) or source.volatile:
                break
            return None if any(may_change(place, source) for place in written) else source
    return None
