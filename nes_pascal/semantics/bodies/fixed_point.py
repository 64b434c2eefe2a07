"""Checks fixed-point arithmetic, and restates it as integer arithmetic on 256ths.

Each result is what exact fractions give, rounded as the manual says and cut to a `fixed`. A step is
as wide as that takes, and lowering works out only the bytes that something reads.
"""

import math
import operator
from collections.abc import Callable
from fractions import Fraction

from nes_pascal.diagnostics import Code, Position, with_article
from nes_pascal.semantics import typed
from nes_pascal.semantics.bodies import folding, widths
from nes_pascal.semantics.names.context import Context
from nes_pascal.syntax.operators import COMPARISONS, MAX_BITS
from nes_pascal.types import (
    BOOLEAN,
    BYTE,
    FIXED,
    INVALID,
    LONGINT,
    LONGWORD,
    SHORTFIXED,
    SHORTINT,
    SMALLINT,
    Scalar,
    bits_of,
    is_fixed,
    is_integer,
)
from nes_pascal.types.fractions import ONE, as_decimal, in_256ths

MAX_EXACT_BITS = 512  # of an exact constant's numerator or denominator
HOW_TO_ROUND = "make it whole with `trunc` (toward zero), `floor` (down) or `round`"
_EXACT: dict[str, Callable[..., Fraction]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "abs": abs,
    "sqr": lambda value: value * value,
    "min": min,
    "max": max,
    "frac": lambda value: value - math.trunc(value),
}
_WHOLE: dict[str, Callable[[Fraction], int]] = {
    "trunc": math.trunc,
    "floor": math.floor,
    "round": lambda value: math.floor(value + Fraction(1, 2)),
}


class Exact(typed.Constant):
    """A constant that is rounded only when it meets a variable or a type."""

    def __init__(self, at: Position, exact: Fraction) -> None:
        super().__init__(at, FIXED, in_256ths(exact))
        self.exact = exact


def exact_value(node: typed.Constant) -> Fraction:
    if isinstance(node, Exact):
        return node.exact
    return Fraction(node.value, ONE if is_fixed(node.type) else 1)


def _settled(node: typed.Expression) -> typed.Expression:
    """A formula of integers is evaluated as it would be for a `smallint`."""
    return widths.settle_for(node, SMALLINT) if isinstance(node, widths.Formula) else node


def _bounds(node: typed.Expression) -> tuple[int, int]:
    if isinstance(node, typed.Constant):
        return node.value, node.value
    return node.scalar.base.lowest, node.scalar.base.highest


def _lift(node: typed.Expression) -> int:
    """The bytes by which it is shifted to count in 256ths."""
    return 0 if is_fixed(node.type) else 1


def _holding(*lifted: tuple[typed.Expression, int], least: int = 1) -> Scalar:
    """For these values, each shifted up by so many bytes."""
    ends = [end << 8 * places for node, places in lifted for end in _bounds(node)]
    is_signed = min(ends) < 0
    bits = max((~end if end < 0 else end).bit_length() for end in ends) + is_signed
    return bits_of(max((bits + 7) // 8, least), is_signed)


def _raised(node: typed.Expression, kind: Scalar, places: int) -> typed.Expression:
    if isinstance(node, typed.Constant):
        return typed.Constant(node.at, kind, kind.wrapped(node.value << 8 * places))
    node, count = widths.convert(node, kind), typed.Constant(node.at, BYTE, 8 * places)
    return typed.Arithmetic(node.at, kind, "shl", node, count) if places else node


def _lowered(node: typed.Expression, kind: Scalar) -> typed.Expression:
    """Without its lowest byte."""
    count = typed.Constant(node.at, BYTE, 8)
    return widths.convert(typed.Arithmetic(node.at, node.type, "shr", node, count), kind)


def _with(node: typed.Expression, symbol: str, value: int) -> typed.Expression:
    constant = typed.Constant(node.at, node.type, value)
    return typed.Arithmetic(node.at, node.type, symbol, node, constant)


def _whole_if_possible(node: typed.Expression) -> typed.Expression:
    """It is cheaper to multiply or divide by 2 than by 2.0."""
    if isinstance(node, typed.Constant) and is_fixed(node.type) and node.value % ONE == 0:
        return folding.number(node.at, node.value // ONE)
    return node


def _product(at: Position, *given: typed.Expression) -> typed.Expression:
    operands = list(map(_whole_if_possible, given))
    fractions = sum(is_fixed(each.type) for each in operands)
    kind = LONGINT if fractions == 2 else FIXED
    product = typed.Arithmetic(at, kind, "*", *(widths.convert(each, kind) for each in operands))
    return _lowered(product, FIXED) if fractions == 2 else _raised(product, FIXED, 1 - fractions)


def _quotient(at: Position, a: typed.Expression, b: typed.Expression) -> typed.Expression:
    b = _whole_if_possible(b)
    places = _lift(a) + 1 - _lift(b)
    kind = _holding((a, places), (b, 0), least=FIXED.size)
    quotient = typed.Arithmetic(at, kind, "div", _raised(a, kind, places), _raised(b, kind, 0))
    return widths.convert(quotient, FIXED)


def _side_by_side(operands: list[typed.Expression]) -> list[typed.Expression]:
    """In 256ths, and in a type that holds the true values of them all."""
    kind = _holding(*((each, _lift(each)) for each in operands))
    return [_raised(each, kind, _lift(each)) for each in operands]


def count_of(node: typed.Expression) -> typed.Expression:
    """An integer with the sign of a fixed-point value."""
    if isinstance(node, typed.Constant):
        return folding.number(node.at, exact_value(node).numerator)
    return widths.convert(node, SMALLINT if node.type is SHORTFIXED else LONGINT)


def in_hundredths(node: typed.Expression) -> typed.Expression:
    """As a longint, to the nearest."""
    scaled = _with(_with(widths.convert(node, LONGINT), "*", 100), "+", ONE // 2)
    return _lowered(scaled, LONGINT)


class FixedArithmetic:
    """Its methods are given numbers: integers or fixed-point values."""

    def __init__(self, context: Context) -> None:
        self.context = context

    def converted(self, node: typed.Expression, wanted: Scalar) -> typed.Expression:
        if not isinstance(node, typed.Constant):
            return _raised(_settled(node), wanted, _lift(node))
        if wanted.holds(value := node.value << 8 * _lift(node)):
            return typed.Constant(node.at, wanted, value)
        shown = as_decimal(value) if is_fixed(node.type) else node.value
        message = f"{shown} is not {with_article(wanted.name)} value"
        hint = f"the range is {wanted.lowest // ONE} to {as_decimal(wanted.highest)}"
        return self.context.error(Code.CONSTANT_OUT_OF_RANGE, node.at, message, hint)

    def operand(self, node: typed.Expression) -> typed.Expression:
        """Of an operation that is left until the program runs."""
        if not isinstance(node, typed.Constant):
            return _settled(node)
        fits = is_integer(node.type) and LONGINT.lowest <= node.value <= LONGWORD.highest
        return node if fits else self.converted(node, FIXED)

    def arithmetic(self, at: Position, symbol: str, *given: typed.Expression) -> typed.Expression:
        if symbol not in _EXACT:
            hint = {"div": "divide with `/`", "shr": "divide with `/`", "shl": "multiply with `*`"}
            message = f"`{symbol}` takes integers, and not fixed-point values"
            return self.context.error(
                Code.TYPE_MISMATCH, at, message, hint.get(symbol, HOW_TO_ROUND)
            )
        constants = [each for each in given if isinstance(each, typed.Constant)]
        is_known, last = len(constants) == len(given), given[-1]
        if symbol == "/" and isinstance(last, typed.Constant):
            if not exact_value(last):
                return self.context.error(Code.DIVISION_BY_ZERO, last.at, "this divides by zero")
            if not (last.value or is_known):
                message = "this divisor is zero once it is rounded to a 256th"
                return self.context.error(
                    Code.DIVISION_BY_ZERO, last.at, message, "multiply instead"
                )
        if is_known:
            return self.exact(at, _EXACT[symbol](*map(exact_value, constants)))
        is_sum = symbol in ("+", "-")
        operands = [self.converted(e, FIXED) if is_sum else self.operand(e) for e in given]
        if any(each.type is INVALID for each in operands):
            return typed.Expression(at, INVALID)
        if symbol in ("*", "/"):
            return (_product if symbol == "*" else _quotient)(at, *operands)
        if symbol in ("min", "max"):
            a, b = _side_by_side(operands)
            kind = SHORTFIXED if a.scalar.highest <= SHORTFIXED.highest else FIXED
            return widths.convert(typed.Arithmetic(at, a.type, symbol, a, b), kind)
        operands = [self.converted(each, FIXED) for each in operands]
        if symbol == "sqr":
            wide = widths.convert(operands[0], LONGINT)
            return _lowered(typed.Arithmetic(at, LONGINT, symbol, wide), FIXED)
        if symbol == "frac":
            return widths.convert(_with(operands[0], "mod", ONE), SHORTFIXED)
        return typed.Arithmetic(at, FIXED, symbol, *operands)

    def exact(self, at: Position, value: Fraction) -> typed.Expression:
        if max(abs(value.numerator), value.denominator).bit_length() <= MAX_EXACT_BITS:
            return Exact(at, value)
        message = f"this constant needs more than {MAX_EXACT_BITS} bits to be exact"
        hint = "round a part of it with `fixed(...)`"
        return self.context.error(Code.CONSTANT_OUT_OF_RANGE, at, message, hint)

    def comparison(
        self, at: Position, symbol: str, left: typed.Expression, right: typed.Expression
    ) -> typed.Expression:
        if isinstance(left, typed.Constant) and isinstance(right, typed.Constant):
            holds = COMPARISONS[symbol](exact_value(left), exact_value(right))
            return typed.Constant(at, BOOLEAN, holds)
        sides = [self.operand(left), self.operand(right)]
        if any(each.type is INVALID for each in sides):
            return typed.Expression(at, INVALID)
        return typed.Comparison(at, BOOLEAN, symbol, *_side_by_side(sides))

    def whole(self, at: Position, how: str, node: typed.Expression) -> typed.Expression:
        """By `trunc`, `floor` or `round`."""
        if is_integer(node.type):
            return node
        if isinstance(node, typed.Constant):
            value = _WHOLE[how](exact_value(node))
            if value.bit_length() > MAX_BITS:
                return self.converted(node, FIXED)
            return folding.number(at, value)
        if how == "round":
            return _lowered(_with(widths.convert(node, FIXED), "+", ONE // 2), SMALLINT)
        kind = SHORTINT if node.type is SHORTFIXED else SMALLINT
        return (
            _lowered(node, kind)
            if how == "floor"
            else widths.convert(_with(node, "div", ONE), kind)
        )
