"""Decides the one type in which an integer expression is evaluated.

That depends on where the value goes, so the checker first builds a `Formula`, which knows only the
values that its operands can have. Settling then gives it a type, from the top down.
"""

from functools import cached_property, partial
from typing import NamedTuple

from nes_pascal.diagnostics import Position
from nes_pascal.semantics import typed
from nes_pascal.semantics.bodies.true_ranges import TrueRange, range_of
from nes_pascal.types import (
    BYTE,
    LONGINT,
    LONGWORD,
    SHORTINT,
    SMALLINT,
    WORD,
    Scalar,
    integer_holding,
)

SHIFTS = ("shl", "shr")
_EXTREMES = ("min", "max")
_OWN_SIGNEDNESS = ("div", "mod", "shr", "abs", *_EXTREMES)
_SIGNED = {BYTE: SHORTINT, WORD: SMALLINT, LONGWORD: LONGINT}


class Needs(NamedTuple):
    """The values that a type must hold, and whether a byte will do once constants have wrapped."""

    low: int
    high: int
    fits_a_byte: bool

    @property
    def type(self) -> Scalar:
        return BYTE if self.fits_a_byte else integer_holding(self.low, self.high)


class Formula(typed.Operation):
    def __init__(self, at: Position, operator: str, *operands: typed.Expression) -> None:
        counted = operands[:1] if operator in SHIFTS else operands
        self.needs = self.operand_needs = needs_of(*counted)
        kind = self.needs.type
        is_mixed = kind in (WORD, LONGWORD) and any(_is_signed(each, kind) for each in operands)
        if operator in _EXTREMES and is_mixed:
            self.needs = _needs(_SIGNED[kind] if operator == "min" else kind)
        self.range = range_of(operator, true_range(operands[0]), true_range(operands[-1]))
        self.subtracts: bool = operator == "-" or any(map(subtracts, counted))
        self.has_negative_operand = False  # as it has been settled
        super().__init__(at, self.needs.type, operator, *operands)

    @cached_property
    def wide_range(self) -> TrueRange:
        first, last = (true_range(self.operands[end], LONGWORD) for end in (0, -1))
        return range_of(self.operator, first, last, LONGWORD.size)


def true_range(node: typed.Expression, evaluated_in: Scalar = WORD) -> TrueRange:
    if isinstance(node, Formula):
        return node.wide_range if evaluated_in.size > WORD.size else node.range
    if isinstance(node, typed.Constant):
        return TrueRange(node.value, node.value)
    return TrueRange(node.scalar.lowest, node.scalar.highest)


def subtracts(node: typed.Expression) -> bool:
    """A negation counts too."""
    return isinstance(node, Formula) and node.subtracts


def _is_signed(node: typed.Expression, beside: Scalar) -> bool:
    needs = _needs(node)
    return integer_holding(needs.low, needs.high, beside.size).signed


def _needs(item: typed.Expression | Scalar) -> Needs:
    if isinstance(item, Formula):
        return item.needs
    if isinstance(item, typed.Constant) and not item.is_cast:
        if item.wraps:  # so it never makes an expression wide
            value = min(max(item.value, SMALLINT.lowest), WORD.highest)
            return Needs(value, value, True)
        return Needs(item.value, item.value, BYTE.holds(item.value))
    kind = item if isinstance(item, Scalar) else item.scalar
    if kind.size > WORD.size:  # even a subrange such as -1..40000 is wide
        return Needs(kind.lowest, max(kind.highest, WORD.highest + 1), False)
    return Needs(kind.lowest, kind.highest, kind.lowest >= 0 and kind.highest <= 255)


def needs_of(*items: typed.Expression | Scalar) -> Needs:
    low, high, fits = _needs(items[0])
    for item in items[1:]:
        other = _needs(item)
        low, high, fits = min(low, other.low), max(high, other.high), fits and other.fits_a_byte
    return Needs(low, high, fits)


def convert(node: typed.Expression, kind: Scalar) -> typed.Expression:
    if isinstance(node, typed.Constant):
        return typed.Constant(node.at, kind, kind.wrapped(node.value))
    return node if node.scalar.base is kind else typed.Conversion(node.at, kind, (node,))


def _settle(node: typed.Expression, kind: Scalar, is_signed: bool) -> typed.Expression:
    """`is_signed` says that the whole expression has a signed operand or destination."""
    if not isinstance(node, Formula):
        return convert(node, kind)
    own, counted = kind, node.operands[:1] if node.operator in SHIFTS else node.operands
    is_signed |= node.operand_needs.low < 0
    tops: list[int] = []
    if node.operator in _OWN_SIGNEDNESS and kind is not BYTE:
        own = integer_holding(node.operand_needs.low, node.operand_needs.high, kind.size)
        tops = [] if own.signed else [_top(node, each, own, is_signed) for each in counted]
    node.has_negative_operand = any(top != own.highest for top in tops)
    if node.has_negative_operand and all(map(partial(_fits, _SIGNED[own]), counted, tops)):
        own = _SIGNED[own]
    operands = [
        *(_settle(each, own, is_signed) for each in counted),
        *node.operands[len(counted) :],
    ]
    if node.has_negative_operand and not own.signed:
        return convert(typed.ByTrueValues(node.at, own, node.operator, operands, tops), kind)
    return convert(typed.Arithmetic(node.at, own, node.operator, *operands), kind)


def _top(node: Formula, operand: typed.Expression, unsigned: Scalar, is_signed: bool) -> int:
    """The highest pattern of bits that is not a negative value of this operand."""
    signed, needs = _SIGNED[unsigned], _needs(operand)
    if node.operator in _EXTREMES and _is_signed(operand, unsigned):
        return signed.highest
    # Beside a difference of words, which wraps, one of bytes must wrap alike.
    differences = needs_of(operand, *filter(subtracts, node.operands))
    if is_signed and subtracts(operand) and needs.low >= 0 and differences.high <= signed.highest:
        return true_range(operand, unsigned).top_in(unsigned)
    return unsigned.highest


def _fits(signed: Scalar, operand: typed.Expression, top: int) -> bool:
    low, high = true_range(operand, signed)
    return top == signed.highest or (low >= 0 and high <= signed.highest)


def settle_for(node: typed.Expression, *destination: Scalar) -> typed.Expression:
    needs = needs_of(node, *destination)
    return _settle(node, needs.type, needs.low < 0)


def settle_unwrapped(node: typed.Expression) -> typed.Expression:
    """With no destination to go by, a formula of bytes gets 16 bits if it could wrap."""
    if not (isinstance(node, Formula) and node.type.size == 1):
        return settle_for(node)
    low, high = max(node.range.low, SMALLINT.lowest), min(node.range.high, WORD.highest)
    return settle_for(node, integer_holding(low, high))


def constant_for(node: typed.Constant, *destination: typed.Expression | Scalar) -> int:
    return BYTE.wrapped(node.value) if needs_of(node, *destination).fits_a_byte else node.value


def settle_comparison(left: typed.Expression, right: typed.Expression) -> list[typed.Expression]:
    """A signed side stays signed beside an unsigned one, so that true values are compared."""
    needs = needs_of(left, right)
    kind = needs.type
    kinds = (
        _SIGNED[kind] if kind in (WORD, LONGWORD) and _is_signed(side, kind) else kind
        for side in (left, right)
    )
    return [
        _settle(side, kind, needs.low < 0) for side, kind in zip((left, right), kinds, strict=True)
    ]


def settle_selector(node: typed.Expression) -> typed.Expression:
    """Of a `case` or an `in`. A mask such as `not $8000` stands for 16 bits there."""
    is_mask = isinstance(node, typed.Constant) and node.is_mask and not node.is_wide
    is_cut = is_mask and _needs(node).low < SMALLINT.lowest
    return convert(node, WORD) if is_cut else settle_for(node)
