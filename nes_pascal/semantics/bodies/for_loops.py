"""Checks `for` loops. One with `in` becomes one that counts, through a table if need be."""

from collections.abc import Callable

from nes_pascal.diagnostics import Code
from nes_pascal.semantics import typed
from nes_pascal.semantics.bodies import folding, widths
from nes_pascal.semantics.bodies.open_arrays import through_all
from nes_pascal.semantics.bodies.parts import Parts
from nes_pascal.semantics.typed.open_arrays import Bound
from nes_pascal.semantics.typed.sets import SetConversion, SetMembership
from nes_pascal.syntax import tree
from nes_pascal.types import (
    BYTE,
    CHAR,
    INVALID,
    SMALLINT,
    STRING,
    ArrayType,
    Enumeration,
    Scalar,
    SetType,
    String,
    Type,
    are_alike,
    is_integer,
)
from nes_pascal.types.open_arrays import OpenArray, row_of
from nes_pascal.types.spans import merged

MAX_LISTED = 256  # values of a set with gaps


def _flattened(array: ArrayType, wanted: Type) -> ArrayType:
    """The same stripes, as one row of the elements that are wanted, however deep those lie."""
    count, element = array.count, array.element
    while isinstance(element, ArrayType) and not are_alike(element, wanted):
        if isinstance(element, String):
            break
        count, element = count * element.count, element.element
    return row_of(count, element)


def _is_measured(node: typed.Expression) -> bool:
    """It is a bound of an open array, or a formula of one."""
    operands = node.operands if isinstance(node, widths.Formula) else ()
    return isinstance(node, Bound) or any(map(_is_measured, operands))


class ForLoops:
    def __init__(
        self, parts: Parts, statements: Callable[[list[tree.Statement]], list[typed.Statement]]
    ) -> None:
        self.context, self.convert = parts.context, parts.convert
        self.operands, self.references = parts.operands, parts.references
        self.operators, self.statements = parts.operators, statements

    def whole_variable(self, place: typed.Expression) -> typed.VariablePlace:
        if isinstance(place, typed.VariablePlace):
            return place
        if place.type is not INVALID:
            message = "a loop counts with a variable, not with a part of one"
            self.context.error(Code.NOT_A_VARIABLE, place.at, message)
        return typed.VariablePlace(
            place.at, typed.Variable("", INVALID, place.at, typed.Home.LOCAL)
        )

    def counted(self, node: tree.For) -> typed.Statement:
        counter = self.whole_variable(self.references.countable(node.variable))
        loop = typed.For(node.at)
        loop.counter, loop.step = counter, node.step
        kind = base = counter.scalar.base
        if counter.type is not base:  # an empty loop may have bounds outside the subrange
            kind = Scalar(base.name, base.lowest, base.highest, ordered=True, base=base)
        first, loop.last_usage = self.operands.expression(node.first, kind), typed.Usage()
        loop.first = self.convert.require(first, kind)
        with self.context.noting(loop.last_usage):
            last = self.operands.expression(node.last, kind)
            loop.last = self.convert.require(last, kind)
        with self.context.inside(loop):
            loop.body = self.statements(node.body)
        top = last if node.step > 0 else first
        if _is_measured(top) and is_integer(base) and not (top.calls or base.signed):
            return self.unless_negative(top, loop)
        return loop

    def unless_negative(self, top: typed.Expression, loop: typed.For) -> typed.Statement:
        """`for B := 0 to high(A)` must not run for an empty array, though a byte cannot be -1."""
        base, limit = loop.counter.scalar.base, widths.settle_for(top, SMALLINT)
        skipped = typed.Assignment(loop.at, loop.counter, loop.first)  # as any empty loop does
        checked = widths.convert(typed.RangeCheck(limit, base), base)
        loop.first, loop.last = (loop.first, checked) if loop.step > 0 else (checked, loop.last)
        runs = self.operators.comparison(loop.at, ">=", top, folding.number(loop.at, 0))
        return typed.If(loop.at, [(runs, [loop])], [skipped])

    def through(self, node: tree.ForIn) -> typed.Statement:
        variable = self.whole_variable(self.references.target(node.variable))
        if isinstance(kind := self.context.symbol(node.source), Type):
            source = self.values_of(kind, node.source)
        else:
            source = self.operands.expression(node.source, variable.type)
        if text := typed.as_text(source):
            source = self.convert.require(text, STRING)
        if isinstance(source, typed.Set):
            return self.through_set(node, variable, source)
        if isinstance(source.type, SetType):
            return self.through_members(node, variable, source, source.type)
        if isinstance(source, typed.Place) and isinstance(source.type, ArrayType):
            return self.through_array(node, variable, source)
        if source.type is not INVALID:
            message = f"`for` cannot go through a value of type {source.type.name}"
            hint = "give it an array, a string, a set or an ordinal type"
            self.context.error(Code.NOTHING_TO_GO_THROUGH, node.source.at, message, hint)
        return self.idle(node, variable)

    def values_of(self, kind: Type, node: tree.Expression) -> typed.Expression:
        if kind is INVALID:
            return typed.Expression(node.at, INVALID)
        if not (isinstance(kind, Scalar) and kind.ordered):
            message, hint = f"{kind.name} is not an ordinal type", "name a variable of that type"
            return self.context.error(Code.NOTHING_TO_GO_THROUGH, node.at, message, hint)
        if isinstance(kind.base, Enumeration):
            members = (typed.Constant(node.at, kind.base, n) for n in kind.base.named)
            return typed.Set(node.at, [(each, each) for each in members if kind.holds(each.value)])
        low, high = (typed.Constant(node.at, kind.base, n) for n in (kind.lowest, kind.highest))
        return typed.Set(node.at, [(low, high)])

    def loop(
        self, node: tree.ForIn, counter: typed.VariablePlace, first: int, last: int
    ) -> typed.For:
        loop = typed.For(node.at)
        loop.counter, loop.step, loop.last_usage = counter, 1, typed.Usage()
        loop.first, loop.last = (
            typed.Constant(node.at, counter.scalar.base, n) for n in (first, last)
        )
        return loop

    def hidden_counter(self, node: tree.ForIn, kind: Scalar) -> typed.VariablePlace:
        return typed.VariablePlace(
            node.at, typed.Variable("index", kind, node.at, typed.Home.LOCAL)
        )

    def idle(self, node: tree.ForIn, variable: typed.VariablePlace) -> typed.For:
        """One that never runs, and whose body is checked all the same."""
        loop = self.loop(node, self.hidden_counter(node, BYTE), 1, 0)
        loop.element = variable.variable
        with self.context.inside(loop):
            loop.body = [typed.Continue(node.at), *self.statements(node.body)]
        return loop

    def through_set(
        self, node: tree.ForIn, variable: typed.VariablePlace, source: typed.Set
    ) -> typed.Statement:
        spans: list[typed.Span] = []
        for pair in source.members:
            low, high = (self.convert.require(each, variable.type) for each in pair)
            if not (isinstance(low, typed.Constant) and isinstance(high, typed.Constant)):
                return self.idle(node, variable)
            spans += [(low.value, high.value)] * (low.value <= high.value)
        if not (spans := merged(spans)):
            return self.idle(node, variable)
        if not isinstance(self.references.countable(node.variable), typed.Place):
            return self.idle(node, variable)
        if len(spans) == 1:
            with self.context.inside(loop := self.loop(node, variable, *spans[0])):
                loop.body = self.statements(node.body)
            return loop
        if sum(high - low + 1 for low, high in spans) > MAX_LISTED:
            message = f"this set has gaps, and more than {MAX_LISTED} members"
            hint = "write a loop for each range"
            self.context.error(Code.NOTHING_TO_GO_THROUGH, source.at, message, hint)
            return self.idle(node, variable)
        values, kind = [n for low, high in spans for n in range(low, high + 1)], variable.scalar
        stripes = [bytes(n >> 8 * byte & 255 for n in values) for byte in range(kind.size)]
        table = typed.table(source.at, "set", row_of(len(values), kind), stripes)
        return self.through_array(node, variable, table)

    def through_members(
        self,
        node: tree.ForIn,
        variable: typed.VariablePlace,
        source: typed.Expression,
        given: SetType,
    ) -> typed.Statement:
        """Asks a copy of the set about each value, so the body may change the set itself."""
        if not (kind := self.convert.sets.room_for(source.at, given.element, source)):
            return self.idle(node, variable)
        source = self.convert.sets.stored(source, kind)
        copy = typed.Variable("members", kind, source.at, typed.Home.LOCAL)
        copy.is_mentioned, members = True, typed.VariablePlace(source.at, copy)
        if self.context.routine:  # a task keeps the arrays among these across a `yield`
            self.context.routine.locals.append(copy)
        counter = self.hidden_counter(node, kind.element.base)
        loop = self.loop(node, counter, *kind.bounds)
        loop.element = variable.variable
        value = self.convert.require(counter, variable.type)
        self.context.resources.notes.computes_text |= kind.element.base is CHAR
        with self.context.inside(loop):
            loop.usage.reads |= {counter.variable: node.at, copy: source.at}
            loop.usage.writes[variable.variable] = variable.at
            body = [typed.Assignment(node.at, variable, value), *self.statements(node.body)]
            loop.body = [typed.If(node.at, [(SetMembership(node.at, counter, members), body)], [])]
        first = typed.Assignment(node.at, members, SetConversion(source.at, kind, (source,)))
        return typed.Call(node.at, typed.Expansion(node.at, [first, loop]))

    def through_array(
        self, node: tree.ForIn, variable: typed.VariablePlace, source: typed.Place
    ) -> typed.With:
        opened, array = typed.Opened(source), source.type
        assert isinstance(array, ArrayType)
        if isinstance(array, String):
            loop = self.loop(node, self.hidden_counter(node, BYTE), 1, 0)
            length = typed.ElementPlace(opened, array, typed.Constant(source.at, BYTE, 0))
            loop.last, loop.string = widths.convert(length, BYTE), source.variable
        elif isinstance(array, OpenArray):
            loop = through_all(node.at, opened)
        else:
            opened.type = array = _flattened(array, variable.type)
            loop = self.loop(node, self.hidden_counter(node, array.index.base), 0, array.count - 1)
        loop.element = variable.variable
        value = self.convert.require(typed.ElementPlace(opened, array, loop.counter), variable.type)
        with self.context.inside(loop):
            loop.usage.reads |= {loop.counter.variable: node.at, source.variable: source.at}
            loop.usage.writes[variable.variable] = variable.at
            loop.body = [typed.Assignment(node.at, variable, value), *self.statements(node.body)]
        return typed.With(node.at, opened, [loop])
