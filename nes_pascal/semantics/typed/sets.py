"""The expressions on sets that are not constants."""

from collections.abc import Sequence

from nes_pascal.diagnostics import Position
from nes_pascal.semantics.typed.values import Expression, Operation, Span
from nes_pascal.types import BOOLEAN, SetType

Member = tuple[Expression, ...]  # a value, or the two ends of a range


class SetExpression(Expression):
    """Its type has every member that it may come to hold, even if no variable could."""

    type: SetType


class SetConstructor(SetExpression):
    def __init__(
        self, at: Position, type_: SetType, spans: list[Span], members: Sequence[Member]
    ) -> None:
        super().__init__(at, type_, [end for member in members for end in member])
        self.spans = spans  # the constant ones
        self.members = members


class SetOperation(SetExpression):
    def __init__(
        self, at: Position, type_: SetType, operator: str, left: Expression, right: Expression
    ) -> None:
        super().__init__(at, type_, (left, right))
        self.operator = operator


class SetConversion(SetExpression):
    """Keeps those members of its operand that its type has."""


class SetCast(Expression):
    """The bits of an integer as a set of its size, or the reverse."""


class SetMembership(Operation):
    def __init__(self, at: Position, value: Expression, members: Expression) -> None:
        super().__init__(at, BOOLEAN, "in", value, members)


class SetComparison(Operation):
    def __init__(
        self, at: Position, operator: str, left: Expression, right: Expression, within: SetType
    ) -> None:
        super().__init__(at, BOOLEAN, operator, left, right)
        self.within = within  # only its members count
