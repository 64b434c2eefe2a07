"""Brings an index or a count of any width into the few bytes that a loop uses."""

from nes_pascal.ir.builder import temporaries
from nes_pascal.ir.model import Block, Bytes
from nes_pascal.ir.operations import Kind, to_bytes
from nes_pascal.ir.wide import Choice, WideBuilder
from nes_pascal.lowering.body import Values
from nes_pascal.semantics import typed


def clamped(
    out: WideBuilder, values: Values, node: typed.Expression, low: int, high: int, above: int
) -> Bytes:
    """Its distance from `low`. That is 0 if it is lower, and `above` if it is beyond `high`."""
    size, kind = 1 + (high - low > 255), node.scalar.base
    if isinstance(node, typed.Constant):
        return to_bytes(above if node.value > high else max(node.value - low, 0), size)
    value, result = values.value(node, before_a_call=True), temporaries(size)
    inside, over, done = Block(), Block(), Block()
    out.move(result, (0,) * size)
    choices = [Choice(low, high, inside), Choice(high + 1, kind.highest, over)]
    out.dispatch(value, kind.signed, choices, done)
    out.start(over)
    out.move(result, to_bytes(above, size))
    out.leave(Kind.JUMP, targets=[done])
    out.start(inside)
    out.emit(Kind.SUB, result, out.extended(value, size, False), to_bytes(low, size))
    out.enter(done)
    return result
