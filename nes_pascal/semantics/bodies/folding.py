"""Evaluates constant expressions, exactly."""

import operator
from collections.abc import Callable

from nes_pascal.diagnostics import Position
from nes_pascal.semantics import typed
from nes_pascal.semantics.bodies.widths import SHIFTS, needs_of
from nes_pascal.syntax.operators import BINARY
from nes_pascal.types import SMALLINT, WORD, integer_holding

_ARITHMETIC: dict[str, Callable[..., int]] = BINARY | {
    "not": operator.invert,
    "abs": abs,
    "sqr": lambda a: a * a,
    "min": min,
    "max": max,
}


def number(at: Position, value: int, *, wraps: bool = False) -> typed.Constant:
    result = typed.Constant(at, integer_holding(value, value), value)
    result.is_untyped, result.wraps = True, wraps
    return result


def fold(at: Position, symbol: str, operands: list[typed.Constant]) -> typed.Constant:
    wraps = symbol in ("+", "-") and all(each.wraps for each in operands)
    result = number(at, _ARITHMETIC[symbol](*(each.value for each in operands)), wraps=wraps)
    result.is_untyped = all(each.is_untyped for each in operands)
    result.is_mask = symbol == "not" or any(each.is_mask for each in operands)
    result.is_wide = any(each.is_wide for each in operands[: 1 if symbol in SHIFTS else 2])
    if casts := [each for each in operands if each.is_cast]:
        kind = needs_of(result, *casts).type
        # A constant that has outgrown the 16 bits of its casts counts by its value again.
        is_within = kind.size <= max(WORD.size, *(each.type.size for each in casts))
        result.type, result.is_cast = kind, is_within and kind.holds(result.value)
    if is_mask_of_a_word(result):
        result.type = WORD
    return result


def is_mask_of_a_word(node: typed.Expression) -> bool:
    """Such as `not $8000`, which stands for 16 bits although no `smallint` has its value."""
    if not isinstance(node, typed.Constant) or node.is_wide:
        return False
    return node.is_mask and ~WORD.highest <= node.value < SMALLINT.lowest


def logical(node: typed.Logical) -> typed.Expression:
    values = [each.value for each in node.operands if isinstance(each, typed.Constant)]
    if len(values) < len(node.operands):
        return node
    return typed.Constant(node.at, node.type, _ARITHMETIC[node.operator](*values) & 1)
