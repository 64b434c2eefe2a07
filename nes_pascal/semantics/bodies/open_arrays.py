"""Checks slices, lists such as `[1, 2]`, and whatever else is given to an open array parameter."""

from nes_pascal.diagnostics import Code, Position
from nes_pascal.semantics import typed
from nes_pascal.semantics.bodies import widths
from nes_pascal.semantics.bodies.conversions import Conversions
from nes_pascal.semantics.names.operands import Operands
from nes_pascal.semantics.typed.open_arrays import Bound, Listed, Slice
from nes_pascal.syntax import tree
from nes_pascal.types import (
    CHAR,
    INVALID,
    OPEN_STRING,
    SMALLINT,
    STRING,
    ArrayType,
    Scalar,
    String,
    Type,
    are_alike,
    base_of,
    is_integer,
)
from nes_pascal.types.open_arrays import MAX_OPEN_LENGTH, OpenArray, row_of

LIST = Type("a list", 0, 0)  # before a parameter has given it a type


def suits(given: Type, wanted: OpenArray) -> bool:
    if not isinstance(given, ArrayType) or isinstance(given, String):
        return False
    takes_any_string = wanted.element is OPEN_STRING and isinstance(given.element, String)
    return takes_any_string or are_alike(given.element, wanted.element)


def through_all(at: Position, array: typed.Place) -> typed.For:
    """A loop over the indexes of an open array, as yet without a body."""
    loop, counter = typed.For(at), typed.Variable("index", SMALLINT, at, typed.Home.LOCAL)
    loop.counter, loop.step, loop.last_usage = typed.VariablePlace(at, counter), 1, typed.Usage()
    loop.first, loop.last = typed.Constant(at, SMALLINT, 0), Bound(at, array, is_high=True)
    return loop


class OpenArrays:
    def __init__(self, convert: Conversions, operands: Operands) -> None:
        self.context, self.convert, self.operands = convert.context, convert, operands

    def slice(self, array: typed.Place, node: tree.Slice) -> typed.Expression:
        kind = array.type
        assert isinstance(kind, ArrayType)
        first, last = (self.position(end, kind.index) for end in (node.index, node.last))
        if isinstance(kind, String):
            message, hint = "a string cannot be sliced", "`copy(S, First, Count)` gives a part"
            return self.context.error(Code.BAD_SLICE, array.at, message, hint)
        if INVALID in (first.type, last.type):
            return typed.Expression(array.at, INVALID)
        if isinstance(first, typed.Constant) and isinstance(last, typed.Constant):
            low, high = kind.index.lowest, kind.index.highest
            if first.value <= last.value and (first.value < 0 or last.value > high - low):
                message = f"{first.value + low}..{last.value + low} is not within {low}..{high}"
                return self.context.error(Code.INDEX_OUT_OF_BOUNDS, first.at, message)
        return self.too_long(array) or Slice(array, first, last)

    def position(self, node: tree.Expression, bounds: Scalar) -> typed.Expression:
        """In 16 bits, so that `A[0..Count - 1]` is empty for a byte that is zero."""
        end = self.operands.expression(node, bounds.base)
        if not (is_integer(end.type) and is_integer(bounds)):
            end = self.convert.require(end, bounds.base, Code.BAD_INDEX_TYPE)
        if end.type is INVALID:
            return end
        if isinstance(end, typed.Constant):
            value = min(max(end.value - bounds.lowest, -MAX_OPEN_LENGTH), MAX_OPEN_LENGTH)
            return typed.Constant(end.at, SMALLINT, value)
        end = widths.convert(widths.settle_for(end, SMALLINT), SMALLINT)
        lowest = typed.Constant(end.at, SMALLINT, SMALLINT.wrapped(bounds.lowest))
        return typed.Arithmetic(end.at, SMALLINT, "-", end, lowest) if lowest.value else end

    def too_long(self, array: typed.Expression) -> typed.Expression | None:
        assert isinstance(array.type, ArrayType)
        if array.type.count <= MAX_OPEN_LENGTH:
            return None
        message = f"this has {array.type.count:,} elements, and the limit is {MAX_OPEN_LENGTH:,}"
        hint = "split it, or give the parameter this array's own type"
        return self.context.error(Code.BAD_OPEN_ARGUMENT, array.at, message, hint)

    def listed(self, node: tree.Set, element: Type | None) -> typed.Expression:
        for low, _ in (each for each in node.members if each[0] is not each[1]):
            message, hint = "a list for an array cannot have a range", "write out each value"
            return self.context.error(Code.BAD_OPEN_ARGUMENT, low.at, message, hint)
        items = [self.operands.expression(item, element) for item, _ in node.members]
        return Listed(node.at, LIST, items)

    def argument(self, found: typed.Expression, parameter: typed.Variable) -> typed.Expression:
        wanted = parameter.type
        assert isinstance(wanted, OpenArray)
        if INVALID in (found.type, wanted.element):
            return typed.Expression(found.at, INVALID)
        if (text := typed.as_text(found)) and base_of(wanted.element) is CHAR:
            found = Listed(text.at, LIST, [typed.Constant(text.at, CHAR, n) for n in text.value])
        if isinstance(found, Listed):
            items = [self.convert.require(each, wanted.element) for each in found.operands]
            return self.filled(found.at, items, wanted.element)
        if suits(found.type, wanted):
            return self.too_long(found) or found
        message = f"`{parameter.name}` takes an {wanted.name}, not {found.type.name}"
        hint = "the elements must be of the very same type"
        if isinstance(found.type, String):
            hint = "to take a string, declare the parameter as `string`"
        elif not isinstance(found.type, ArrayType):
            hint = "write `[X]` for one value, or `A[I..I]` for one element of an array"
        return self.context.error(Code.BAD_OPEN_ARGUMENT, found.at, message, hint)

    def filled(self, at: Position, items: list[typed.Expression], kind: Type) -> typed.Expression:
        """A table in ROM, if they are all constants."""
        if any(each.type is INVALID for each in items):
            return typed.Expression(at, INVALID)
        if kind is OPEN_STRING:
            kind = String(STRING.name, max(map(_capacity, items), default=0))
        if not items:  # no table is empty, so this is none of a table of one
            nothing = [bytes(stripe.length) for stripe in kind.stripes()]
            ends = (typed.Constant(at, SMALLINT, n) for n in (0, -1))
            return Slice(typed.table(at, "list", row_of(1, kind), nothing), *ends)
        whole: typed.Expression = Listed(at, row := row_of(len(items), kind), items)
        if all(known := [_stripes(each, kind) for each in items]):
            whole = typed.table(at, "list", row, [*map(b"".join, zip(*known, strict=True))])
        return self.too_long(whole) or whole


def _capacity(string: typed.Expression) -> int:
    assert isinstance(string.type, String)
    return len(string.value) if isinstance(string, typed.Text) else string.type.capacity


def _stripes(item: typed.Expression, kind: Type) -> list[bytes]:
    """Empty unless it is a constant."""
    if isinstance(item, typed.Constant):
        return [bytes([item.value >> 8 * byte & 255]) for byte in range(kind.size)]
    if isinstance(item, typed.Text):
        return [bytes([len(item.value), *item.value]).ljust(kind.size, b"\0")]
    contents = item.variable.contents if isinstance(item, typed.VariablePlace) else []
    if contents and isinstance(kind, String):
        return [contents[0].ljust(kind.size, b"\0")] if len(contents[0]) <= kind.size else []
    return contents
