"""Decides the one type in which an integer expression is evaluated.

That depends on where the value goes, so the checker first builds a `Formula`, which knows only the
values that its operands can have. `settle` then gives it a type, from the top down.
"""

from typing import NamedTuple

from nes_pascal.diagnostics import Position
from nes_pascal.semantics import typed
from nes_pascal.types import BYTE, SMALLINT, WORD, Scalar, integer_holding

SHIFTS = ("shl", "shr")
_OWN_SIGNEDNESS = ("div", "mod", "shr", "abs", "min", "max")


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
        self.needs = needs_of(*(operands[:1] if operator in SHIFTS else operands))
        super().__init__(at, self.needs.type, operator, *operands)


def _needs(item: typed.Expression | Scalar) -> Needs:
    if isinstance(item, Formula):
        return item.needs
    if isinstance(item, typed.Constant) and not item.is_cast:
        return Needs(item.value, item.value, item.wraps or BYTE.holds(item.value))
    kind = item if isinstance(item, Scalar) else item.scalar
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


def settle(node: typed.Expression, kind: Scalar) -> typed.Expression:
    if not isinstance(node, Formula):
        return convert(node, kind)
    own = kind
    if node.operator in _OWN_SIGNEDNESS and kind is not BYTE:
        own = integer_holding(node.needs.low, node.needs.high)
        own = own if own.size == kind.size else SMALLINT if own.signed else WORD
    operands = list(node.operands)
    for position in range(1 if node.operator in SHIFTS else len(operands)):
        operands[position] = settle(operands[position], own)
    return convert(typed.Arithmetic(node.at, own, node.operator, *operands), kind)


def settle_for(node: typed.Expression, *destination: Scalar) -> typed.Expression:
    return settle(node, needs_of(node, *destination).type)


def constant_for(node: typed.Constant, *destination: typed.Expression | Scalar) -> int:
    return BYTE.wrapped(node.value) if needs_of(node, *destination).fits_a_byte else node.value


def settle_comparison(left: typed.Expression, right: typed.Expression) -> list[typed.Expression]:
    """A signed side that meets a word stays signed, so that their true values are compared."""
    kind = needs_of(left, right).type

    def kind_of(side: typed.Expression) -> Scalar:
        needs = _needs(side)
        return SMALLINT if kind is WORD and integer_holding(needs.low, needs.high).signed else kind

    return [settle(side, kind_of(side)) for side in (left, right)]
