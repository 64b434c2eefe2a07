"""Variables, and the expressions that call nothing."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum, auto

from nes_pascal.debuginfo.checks import CheckKind
from nes_pascal.debuginfo.program import Part
from nes_pascal.diagnostics import Position
from nes_pascal.types import (
    BOOLEAN,
    CHAR,
    SET,
    STRING,
    ArrayType,
    RecordField,
    Scalar,
    Type,
)
from nes_pascal.types.spans import Span as Span
from nes_pascal.types.spans import merged


class Home(Enum):
    GLOBAL = auto()
    LOCAL = auto()
    REFERENCE = auto()  # a parameter that stands for its argument
    ROM = auto()
    PORT = auto()  # `absolute`
    STATE = auto()  # of the call site


class Variable:
    def __init__(self, name: str, type_: Type, at: Position, home: Home, mode: str = "") -> None:
        self.name = name
        self.type = type_
        self.at = at
        self.home = home
        self.mode = mode  # of a parameter: `var` or `const`
        self.read_only = home is Home.ROM
        self.declared_type = type_  # a string that is passed by value arrives as one of any size
        self.default: Expression | None = None  # of a parameter
        self.unit = ""
        self.key: tuple[str, ...] = ()  # of a named constant: its unit, its routine and itself
        self.address = 0
        self.contents: list[bytes] = []  # in ROM, by stripe
        self.asset = ""  # in place of contents, the name of the `data` that has them
        self.is_mentioned = False
        self.is_internal = False  # private to a unit that comes with the compiler
        self.is_temporary = False  # it holds the value of an expression
        self.parts: list[Part] = []  # for the memory map

    @property
    def full_name(self) -> str:
        return f"{self.unit}.{self.name}" if self.unit else self.name

    @property
    def is_global(self) -> bool:
        return self.home is Home.GLOBAL


class Expression:
    def __init__(self, at: Position, type_: Type, operands: Sequence[Expression] = ()) -> None:
        self.at = at
        self.type = type_
        self.operands = operands
        self.calls: bool = any(operand.calls for operand in operands)  # so it may change variables

    @property
    def scalar(self) -> Scalar:
        assert isinstance(self.type, Scalar)
        return self.type


class Known(Expression):
    """Known at compile time, and so fit to be a constant."""


class Constant(Known):
    is_untyped = False  # it can become a colour or a sprite
    wraps = False  # made of `$` bytes, `+` and `-`: `value` is exact, but wraps among bytes
    is_cast = False  # its type widens an expression, and not only its value
    is_mask = False  # it comes of `not`, so a negative value stands for its low bits
    is_wide = False  # the program gave it, or a part of it, a type of more than 16 bits

    def __init__(self, at: Position, type_: Type, value: int) -> None:
        super().__init__(at, type_)
        self.value = value


class Text(Known):
    def __init__(self, at: Position, value: bytes) -> None:
        super().__init__(at, STRING)
        self.value = value


def as_text(node: Expression) -> Text | None:
    if isinstance(node, Constant) and node.type is CHAR:
        return Text(node.at, bytes([node.value]))
    return node if isinstance(node, Text) else None


class Set(Known):
    def __init__(
        self, at: Position, members: list[tuple[Constant, Constant]], type_: Type = SET
    ) -> None:
        super().__init__(at, type_)
        self.members = members
        self.value = merged((low.value, high.value) for low, high in members)


class Handle(Expression):
    """A sprite or metasprite that its call site reserves. Its number is settled last of all."""

    value = 0
    asset = ""
    owner = ""  # the place that it is assigned to, which tells it apart in another build
    target: Place | None = None


class Place(Expression):
    """A variable, or a part of one."""

    variable: Variable
    first_stripe = 0
    is_indexed = False

    def lies_in(self, whole: Place, first_stripe: int = 0) -> None:
        self.variable, self.is_indexed = whole.variable, whole.is_indexed
        self.first_stripe = whole.first_stripe + first_stripe


class VariablePlace(Place):
    def __init__(self, at: Position, variable: Variable) -> None:
        super().__init__(at, variable.type)
        self.variable = variable


class FieldPlace(Place):
    def __init__(self, at: Position, record: Place, field_: RecordField) -> None:
        super().__init__(at, field_.type, (record,))
        self.lies_in(record, field_.first_stripe)
        self.record = record
        self.field = field_


class FieldValue(Expression):
    """Of a record that has no place, such as a function's result."""

    def __init__(self, record: Expression, field_: RecordField) -> None:
        super().__init__(record.at, field_.type, (record,))
        self.field = field_


class ElementPlace(Place):
    def __init__(self, array: Place, array_type: ArrayType, index: Expression) -> None:
        super().__init__(array.at, array_type.element, (array, index))
        self.lies_in(array)
        self.is_indexed = True
        self.array = array
        self.array_type = array_type
        self.index = index


class Opened(Place):
    """The place of a `With`, whose indexes were evaluated when that began."""

    def __init__(self, record: Place) -> None:
        super().__init__(record.at, record.type)
        self.lies_in(record)
        self.record = record


def table(at: Position, name: str, kind: Type, contents: list[bytes]) -> VariablePlace:
    variable = Variable(name, kind, at, Home.ROM)
    variable.contents = contents
    return VariablePlace(at, variable)


class Conversion(Expression):
    """Keeps the low bits, or extends them as the operand's type says."""

    is_cast = False  # the program asked for it


class RangeCheck(Expression):
    """Its operand, which a checked program requires to be within the bounds."""

    def __init__(
        self, operand: Expression, bounds: Scalar, what: CheckKind = CheckKind.OUT_OF_RANGE
    ) -> None:
        super().__init__(operand.at, operand.type, (operand,))
        self.bounds = bounds
        self.what = what


class Membership(Expression):
    def __init__(self, at: Position, operand: Expression, spans: list[Span]) -> None:
        super().__init__(at, BOOLEAN, (operand,))
        self.spans = spans


class Operation(Expression):
    def __init__(self, at: Position, type_: Type, operator: str, *operands: Expression) -> None:
        super().__init__(at, type_, operands)
        self.operator = operator


class Arithmetic(Operation):
    """Its operands have its type, but for a shift's count."""


class ByTrueValues(Operation):
    """`div`, `mod`, `shr`, `abs`, `min` or `max`, where no one type suits all the operands.

    Its type is unsigned, but an operand that is above its top stands for a negative value.
    """

    def __init__(
        self, at: Position, type_: Type, operator: str, operands: list[Expression], tops: list[int]
    ) -> None:
        super().__init__(at, type_, operator, *operands)
        self.tops = tops


class Comparison(Operation):
    """Its operands have one type, or else are a word and a smallint."""

    @property
    def is_of_wholes(self) -> bool:
        return not isinstance(self.operands[0].type, Scalar)


class Logical(Operation):
    """`not`, or the short-circuit `and` and `or`."""
