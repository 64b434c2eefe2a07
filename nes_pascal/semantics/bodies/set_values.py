"""Which members a set may have, and fits it to the type that its place asks for."""

from collections.abc import Iterator

from nes_pascal.diagnostics import Code, Position
from nes_pascal.semantics import typed
from nes_pascal.semantics.bodies import folding, widths
from nes_pascal.semantics.names.context import Context
from nes_pascal.semantics.typed.sets import (
    SetCast,
    SetConstructor,
    SetConversion,
    SetOperation,
)
from nes_pascal.types import (
    BYTE,
    INVALID,
    MAX_SET_MEMBERS,
    SET,
    Scalar,
    SetType,
    Type,
    are_alike,
    base_of,
    is_integer,
    set_between,
)
from nes_pascal.types.spans import Span, merged


def is_set(kind: Type) -> bool:
    return kind is SET or isinstance(kind, SetType)


def go_together(a: Scalar, b: Scalar) -> bool:
    return a.base is b.base or (is_integer(a) and is_integer(b))


def constant_set(at: Position, element: Scalar, spans: list[Span], kind: Type = SET) -> typed.Set:
    def member(value: int) -> typed.Constant:
        if is_integer(element):
            return folding.number(at, value)
        return typed.Constant(at, element.base, value)

    return typed.Set(at, [(member(low), member(high)) for low, high in spans], kind)


def element_of(node: typed.Expression) -> Scalar | None:
    """A type that its members go together with. `[]` has none."""
    if isinstance(node.type, SetType):
        return node.type.element
    assert isinstance(node, typed.Set)
    return node.members[0][0].scalar if node.members else None


def bounds_of(node: typed.Expression) -> list[Span]:
    """One span round all that it may hold, or none if it is empty."""
    if isinstance(node, typed.Set):
        return around(node.value)
    assert isinstance(node.type, SetType)
    return [node.type.bounds]


def around(spans: list[Span]) -> list[Span]:
    return [(min(low for low, _ in spans), max(high for _, high in spans))] if spans else []


def _stated(node: typed.Expression) -> Iterator[Span]:
    """The bounds of its constants and its variables of set types."""
    if isinstance(node, SetConstructor):
        yield from node.spans
    elif isinstance(node, SetOperation):
        for operand in node.operands:
            yield from _stated(operand)
    else:
        yield from bounds_of(node)


class SetValues:
    def __init__(self, context: Context) -> None:
        self.context = context

    def matched(self, node: typed.Expression, element: Scalar) -> typed.Expression:
        """As a set of such members. Among bytes, a constant such as `-$38` wraps."""
        if not is_set(node.type):
            message = f"expected a set, found a value of type {node.type.name}"
            hint = "write a single member in brackets, as in `[X]`" * isinstance(node.type, Scalar)
            return self.context.error(Code.TYPE_MISMATCH, node.at, message, hint)
        ends = [e for pair in node.members for e in pair] if isinstance(node, typed.Set) else []
        kinds = [(node.at, element_of(node)), *((end.at, end.scalar) for end in ends)]
        for at, kind in kinds[::-1]:
            if kind and not go_together(kind, element):
                message = f"expected a set of {element.base.name}, found one of {kind.base.name}"
                return self.context.error(Code.TYPE_MISMATCH, at, message)
        if not (isinstance(node, typed.Set) and is_integer(element) and any(e.wraps for e in ends)):
            return node
        values = [widths.constant_for(end, element) for end in ends]
        spans = merged(zip(values[::2], values[1::2], strict=True))
        return constant_set(node.at, element, spans, node.type)

    def require(self, found: typed.Expression, wanted: SetType) -> typed.Expression:
        if (found := self.matched(found, wanted.element)).type is INVALID:
            return found
        if (found := self.stored(found, wanted)).type is INVALID:
            return found
        if isinstance(found, typed.Set):
            return constant_set(found.at, wanted.element, found.value, wanted)
        return found if are_alike(found.type, wanted) else SetConversion(found.at, wanted, (found,))

    def stored(self, node: typed.Expression, wanted: SetType) -> typed.Expression:
        """Checks the members that it lists and that would end up in such a variable."""
        if isinstance(node, SetOperation) and node.operator != "*":
            left, right = node.operands
            left = self.stored(left, wanted)
            right = right if node.operator == "-" else self.stored(right, wanted)
            if INVALID in (left.type, right.type):
                return typed.Expression(node.at, INVALID)
            return SetOperation(node.at, node.type, node.operator, left, right)
        if not isinstance(node, typed.Set | SetConstructor):
            return node
        spans = node.value if isinstance(node, typed.Set) else node.spans
        if not all(wanted.element.holds(end) for span in spans for end in span):
            message = f"this has a member that {wanted.name} cannot hold"
            hint = "its members are from {} to {}".format(*wanted.bounds)
            return self.context.error(Code.CONSTANT_OUT_OF_RANGE, node.at, message, hint)
        if isinstance(node, typed.Set):
            return node
        members = [  # an empty range may have its ends anywhere
            each if each[1:] else (typed.RangeCheck(each[0], wanted.element),)
            for each in node.members
        ]
        return SetConstructor(node.at, node.type, node.spans, members)

    def room_for(self, at: Position, element: Scalar, *nodes: typed.Expression) -> SetType | None:
        """A type to work them out in, where no variable gives one. None once that is reported."""
        stated = around([span for node in nodes for span in _stated(node)])
        for spans in (
            [span for node in nodes for span in bounds_of(node)],
            [*stated, (BYTE.lowest, BYTE.highest)],
            stated,
        ):
            ((low, high),) = around(spans)
            if high - low < MAX_SET_MEMBERS:
                return set_between(element, low, high)
        message = f"this needs a set from {low} to {high}, and one has room for {MAX_SET_MEMBERS}"
        self.context.error(Code.BAD_SET, at, message, "test the members with `in`")
        return None

    def cast(self, found: typed.Expression, wanted: Type) -> typed.Expression:
        """One of the two is a set."""
        if is_set(found.type) and isinstance(wanted, SetType):
            return self.require(found, wanted)
        is_number = isinstance(found, typed.Constant) and is_integer(found.type)
        if is_number and isinstance(wanted, SetType) and wanted.is_flat:
            assert isinstance(found, typed.Constant)
            bits = (found.value % (1 << 8 * wanted.size)).to_bytes(wanted.size, "little")
            return constant_set(found.at, wanted.element, wanted.spans_in(bits), wanted)
        kind, number = (wanted, found.type) if is_set(wanted) else (found.type, wanted)
        if isinstance(kind, SetType) and is_integer(number):
            found = widths.settle_for(found) if number is found.type else found
            if found.type.size == wanted.size:
                return SetCast(found.at, base_of(wanted), (found,))
        message = f"{found.type.name} cannot be cast to {wanted.name}"
        hint = "a value of a set type can be cast to an integer of its size, and back"
        return self.context.error(Code.TYPE_MISMATCH, found.at, message, hint)

    def in_rom(self, node: typed.Set) -> typed.Place:
        """Equal ones are one variable, so that a routine is compiled once for them."""
        assert isinstance(node.type, SetType)
        key = node.type, node.type.encoded(node.value)
        if key not in self.context.set_tables:
            self.context.set_tables[key] = typed.table(node.at, "set", key[0], [key[1]]).variable
        return typed.VariablePlace(node.at, self.context.set_tables[key])
