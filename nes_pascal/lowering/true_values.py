"""Divides, shifts and chooses among numbers that no one type could hold; see `ByTrueValues`."""

from nes_pascal.ir.builder import temporaries
from nes_pascal.ir.model import Block, Bytes, Cell, Operand
from nes_pascal.ir.operations import Kind, to_bytes
from nes_pascal.ir.wide import WideBuilder
from nes_pascal.semantics import typed


def by_true_values(out: WideBuilder, node: typed.ByTrueValues, a: Bytes, b: Bytes) -> Bytes:
    """Each operand must be fit to be read more than once."""
    signs = [_sign(out, value, top) for value, top in zip((a, b), node.tops, strict=False)]
    result = temporaries(len(a))
    if node.operator in ("min", "max"):
        _choose(out, result, (a, b), signs, node.operator == "min")
    elif node.operator == "shr":  # as a negative value's complement is shifted, ones come in
        out.bytewise(Kind.XOR, result, a, (signs[0],) * len(a))
        out.shift_by(Kind.SHR, result, result, b)
        out.bytewise(Kind.XOR, result, result, (signs[0],) * len(a))
    elif node.operator == "abs":
        return _negated_if(out, signs[0], a)
    else:
        sizes = _negated_if(out, signs[0], a), _negated_if(out, signs[1], b)
        out.emit(Kind.DIV if node.operator == "div" else Kind.MOD, result, *sizes)
        sign = out.byte(Kind.XOR, *signs) if node.operator == "div" else signs[0]
        return _negated_if(out, sign, result)
    return result


def _sign(out: WideBuilder, value: Bytes, top: int) -> Operand:
    """255 if it is negative, and else 0."""
    if top + 1 == 1 << 8 * len(value):
        return 0
    sign, negative, positive = Cell(), Block(), Block()
    out.branch(Kind.LESS, value, to_bytes(top + 1, len(value)), positive, negative)
    out.choose(sign, negative, positive, (255, 0))
    return sign


def _negated_if(out: WideBuilder, sign: Operand, value: Bytes) -> Bytes:
    result = temporaries(len(value))
    out.move(result, value)
    with out.only_if(Kind.EQUAL, sign, 0, holds=False):
        out.emit(Kind.SUB, result, (0,) * len(result), result)
    return result


def _choose(
    out: WideBuilder,
    result: tuple[Cell, ...],
    values: tuple[Bytes, Bytes],
    signs: list[Operand],
    least: bool,
) -> None:
    alike, unlike, first, second, done = (Block() for _ in range(5))
    lower, higher = (first, second) if least else (second, first)
    out.branch(Kind.EQUAL, (signs[0],), (signs[1],), alike, unlike)
    out.start(unlike)
    out.branch(Kind.EQUAL, (signs[0],), (0,), higher, lower)
    out.start(alike)
    out.branch(Kind.LESS, *values, lower, higher)
    for block, value in zip((first, second), values, strict=True):
        out.start(block)
        out.move(result, value)
        out.leave(Kind.JUMP, targets=[done])
    out.start(done)
