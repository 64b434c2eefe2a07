"""Checks the constructors of sets and their operators, and folds the constant ones."""

from nes_pascal.diagnostics import Code, Position
from nes_pascal.semantics import typed
from nes_pascal.semantics.bodies import widths
from nes_pascal.semantics.bodies.operators import Operators
from nes_pascal.semantics.bodies.set_values import (
    around,
    bounds_of,
    constant_set,
    element_of,
    go_together,
    is_set,
)
from nes_pascal.semantics.names.operands import Operands
from nes_pascal.semantics.typed.sets import (
    Member,
    SetComparison,
    SetConstructor,
    SetMembership,
    SetOperation,
)
from nes_pascal.syntax import tree
from nes_pascal.types import (
    BOOLEAN,
    BYTE,
    INVALID,
    MAX_SET_MEMBERS,
    SET,
    SMALLINT,
    WORD,
    Scalar,
    SetType,
    String,
    Type,
    is_integer,
    set_between,
)
from nes_pascal.types.spans import SET_OPERATORS, Span, combined, merged


def _settled(member: typed.Expression) -> typed.Expression:
    """In 16 bits at least, so that `[0..Count - 1]` is empty for a byte that is zero."""
    if not isinstance(member, widths.Formula):
        return widths.settle_for(member) if is_integer(member.type) else member
    return widths.settle_for(member, SMALLINT if member.subtracts else WORD)


def _reach(end: typed.Expression) -> Span:
    if isinstance(end, typed.Constant):
        return end.value, end.value
    return end.scalar.lowest, end.scalar.highest


class Sets:
    def __init__(self, operators: Operators, operands: Operands) -> None:
        self.context, self.convert = operators.context, operators.convert
        self.operators, self.operands, self.values = operators, operands, operators.convert.sets

    def constructor(self, node: tree.Set, wanted: Type | None) -> typed.Expression:
        wanted = wanted.element.base if isinstance(wanted, SetType) else wanted
        known, members = [], list[Member]()
        for ends in node.members:
            member = tuple(self.operands.ordinal(end, wanted) for end in dict.fromkeys(ends))
            low, high = member[0], member[-1]
            if INVALID in (low.type, high.type):
                return typed.Expression(node.at, INVALID)
            if isinstance(low, typed.Constant) and isinstance(high, typed.Constant):
                known.append((low, high))
            else:
                members.append(member)
        constants = typed.Set(node.at, known)
        return self.computed(constants, members) if members else constants

    def computed(self, constants: typed.Set, members: list[Member]) -> typed.Expression:
        element, ends = members[0][0].scalar, [end for each in members for end in each]
        for end in (end for end in ends if not go_together(end.scalar, element)):
            return self.convert.mismatch(end, element.base, None)
        fit = self.operators.fit_a_type([end for end in ends if isinstance(end, typed.Constant)])
        if not (fit and isinstance(known := self.values.matched(constants, element), typed.Set)):
            return typed.Expression(constants.at, INVALID)
        members = [tuple(map(_settled, each)) for each in members]
        reaches = [(_reach(each[0])[0], _reach(each[-1])[1]) for each in members]
        (bounds,) = around(merged([*reaches, *known.value])) or [(element.lowest,) * 2]
        return SetConstructor(constants.at, set_between(element, *bounds), known.value, members)

    def membership(
        self, at: Position, value: typed.Expression, members: typed.Expression
    ) -> typed.Expression:
        if INVALID in (value.type, members.type):
            return typed.Expression(at, INVALID)
        if not isinstance(value.type, Scalar):
            return self.convert.misused(value.at, value.type)
        if not is_set(members.type):
            hint = "as in `[1, 3..5]`" * (not isinstance(members.type, String))
            return self.context.error(Code.TYPE_MISMATCH, members.at, "expected a set", hint)
        if isinstance(value, typed.Constant) and not self.operators.fit_a_type([value]):
            return typed.Expression(at, INVALID)
        if isinstance(members.type, SetType):
            if not go_together(value.type, element := members.type.element):
                return self.convert.mismatch(value, element.base, None)
            if isinstance(value, widths.Formula | typed.Constant) and is_integer(element):
                value = widths.settle_for(value, element)
        elif is_integer(value.type):
            value = widths.settle_selector(value)
        if isinstance(members, typed.Set):
            return self.among_constants(at, value, members)
        return SetMembership(at, value, members)

    def among_constants(
        self, at: Position, value: typed.Expression, members: typed.Set
    ) -> typed.Expression:
        spans = []
        for ends in members.members:
            low, high = (self.operators.member_value(end, value) for end in ends)
            if low is None or high is None:
                return typed.Expression(at, INVALID)
            spans.append((low, high))
        if isinstance(value, typed.Constant):
            return typed.Constant(at, BOOLEAN, any(a <= value.value <= b for a, b in spans))
        return typed.Membership(at, value, spans)

    def binary(
        self, at: Position, symbol: str, left: typed.Expression, right: typed.Expression
    ) -> typed.Expression:
        """One of the two is a set, or should be."""
        if symbol not in (*SET_OPERATORS, "=", "<>", "<=", ">="):
            hint = "sets have `+`, `-`, `*` and `><`, and are compared with `=`, `<>`, `<=` or `>=`"
            return self.context.error(Code.TYPE_MISMATCH, at, f"`{symbol}` is not for sets", hint)
        sets = sorted((s for s in (left, right) if is_set(s.type)), key=lambda s: s.type is SET)
        element = next(filter(None, map(element_of, sets)), BYTE)
        if (left := self.values.matched(left, element)).type is INVALID:
            return left
        if (right := self.values.matched(right, element)).type is INVALID:
            return right
        if symbol in SET_OPERATORS:
            return self.operation(at, symbol, left, right, element)
        counted = {">=": [right], "<=": [left]}.get(symbol, [left, right])
        if isinstance(left, typed.Set) and isinstance(right, typed.Set):
            pair = (right.value, left.value) if symbol == ">=" else (left.value, right.value)
            differs = bool(combined("><" if counted[1:] else "-", *pair))
            return typed.Constant(at, BOOLEAN, differs == (symbol == "<>"))
        bounds = (span for each in counted for span in bounds_of(each))
        if not any(high - low < MAX_SET_MEMBERS for low, high in bounds):
            counted = [left, right]
        if not (within := self.values.room_for(at, element, *counted)):
            return typed.Expression(at, INVALID)
        left, right = (self.values.stored(s, within) if s in counted else s for s in (left, right))
        return SetComparison(at, symbol, left, right, within)

    def operation(
        self,
        at: Position,
        symbol: str,
        left: typed.Expression,
        right: typed.Expression,
        element: Scalar,
    ) -> typed.Expression:
        if isinstance(left, typed.Set) and isinstance(right, typed.Set):
            return constant_set(left.at, element, combined(symbol, left.value, right.value))
        mine, theirs = bounds_of(left), bounds_of(right)
        spans = {"-": mine, "*": combined("*", mine, theirs)}.get(symbol, mine + theirs)
        (bounds,) = around(spans or mine or theirs)
        return SetOperation(at, set_between(element, *bounds), symbol, left, right)
