"""What is done with strings, and how a value that is more than a few bytes gets a place."""

from dataclasses import dataclass

from nes_pascal.diagnostics import Position
from nes_pascal.semantics.typed import Expression, Home, Operation, Place, Statement, Variable
from nes_pascal.types import BYTE, OPEN_STRING, WORD, FittedString, Type


class Computed(Place):
    """Where a string or an array that has been worked out is held while it is used."""

    def __init__(self, value: Expression, held: Type) -> None:
        super().__init__(
            value.at, OPEN_STRING if isinstance(held, FittedString) else held, (value,)
        )
        self.variable = Variable("value", held, value.at, Home.LOCAL)
        self.variable.read_only = self.variable.is_temporary = True

    @property
    def value(self) -> Expression:
        return self.operands[0]


class StringOperation(Operation):
    """`+` of any number of strings and characters, `copy`, `upcase`, `lowercase` or `str`."""

    def __init__(self, at: Position, operator: str, *operands: Expression) -> None:
        super().__init__(at, OPEN_STRING, operator, *operands)


class StringQuery(Expression):
    """Gives a few bytes: a comparison, `pos`, `val`, or `upcase` or `lowercase` of a character."""

    def __init__(self, at: Position, type_: Type, operator: str, *operands: Expression) -> None:
        super().__init__(at, type_, operands)
        self.operator = operator


class StringChoice(StringQuery):
    """The number, from 1, of the arm of a `case` that has the string among its labels, or 0."""

    def __init__(self, selector: Expression, arms: int) -> None:
        super().__init__(selector.at, BYTE if BYTE.holds(arms) else WORD, "case", selector)
        self.labels: list[tuple[bytes, bytes, int]] = []  # the first, the last, and their arm


@dataclass(eq=False)
class Edit(Statement):
    """`insert`, `delete` or `setlength`."""

    operator: str
    target: Place
    operands: list[Expression]


@dataclass(eq=False)
class Move(Statement):
    source: Place
    target: Place
    count: Expression
    unit: Type | None  # what it counts; None for the bytes of a number, of which it knows how many
