"""Checks the comparison of whole records and arrays."""

from nes_pascal.diagnostics import Code, Position
from nes_pascal.semantics import typed
from nes_pascal.semantics.bodies.conversions import Conversions
from nes_pascal.types import BOOLEAN, INVALID, ArrayType, Record, String
from nes_pascal.types.open_arrays import OpenArray


def compare_wholes(
    convert: Conversions, at: Position, symbol: str, left: typed.Expression, right: typed.Expression
) -> typed.Expression:
    """One of the two is not a scalar."""
    kind = right.type if isinstance(left, typed.Known) else left.type
    whole = right if isinstance(left, typed.Constant) else left
    if not isinstance(kind, Record | ArrayType) or isinstance(kind, String):
        return convert.misused(whole.at, whole.type)
    if isinstance(kind, OpenArray):
        return convert.not_fixed(whole.at)
    if symbol not in ("=", "<>"):
        message, hint = f"values of type {kind.name} have no order", "compare them with `=` or `<>`"
        return convert.context.error(Code.TYPE_MISMATCH, at, message, hint)
    sides = [convert.require(side, kind) for side in (left, right)]
    if any(side.type is INVALID for side in sides):
        return typed.Expression(at, INVALID)
    return typed.Comparison(at, BOOLEAN, symbol, *sides)
