"""Lowers what makes a string or another whole value, straight into its target where it can."""

from collections.abc import Iterator

from nes_pascal.ir import model as ir
from nes_pascal.ir.model import Cell, Operand
from nes_pascal.ir.operations import Kind
from nes_pascal.lowering import string_helpers
from nes_pascal.lowering.body import Body, Values
from nes_pascal.lowering.calls import Calls
from nes_pascal.lowering.clamps import clamped
from nes_pascal.lowering.decimals import digits_of
from nes_pascal.lowering.helpers import Writer
from nes_pascal.lowering.results import result_of
from nes_pascal.lowering.selections import Selection
from nes_pascal.lowering.temporaries import Temporaries
from nes_pascal.semantics import typed
from nes_pascal.semantics.typed.strings import Computed, Edit, StringOperation
from nes_pascal.semantics.typed.walking import expressions_in
from nes_pascal.types import OPEN_STRING, STRING, Scalar, String, Type

MOST = STRING.capacity
FIRST_LETTERS = {"upcase": ord("a"), "lowercase": ord("A")}  # of those that each changes


def _bytes_of(selection: Selection, kind: Type) -> Selection:
    return selection if kind is OPEN_STRING else selection.divided(kind.size)


def _uncovered(node: typed.Expression) -> typed.Expression:
    """What it holds, unless holding that cuts it short."""
    if not isinstance(node, Computed):
        return node
    return _uncovered(node.value) if node.type in (OPEN_STRING, node.value.type) else node


def _pieces(node: typed.Expression) -> Iterator[typed.Expression]:
    """What is appended, one after another."""
    node = _uncovered(node)
    if isinstance(node, StringOperation) and node.operator in ("+", *FIRST_LETTERS):
        for operand in node.operands:
            yield from _pieces(operand)
    else:
        yield node


def _are_one(a: typed.Expression, b: typed.Expression) -> bool:
    match a, b:
        case typed.VariablePlace(variable=mine), typed.VariablePlace(variable=theirs):
            return mine is theirs
        case typed.Constant(value=first), typed.Constant(value=second):
            return first == second
        case typed.FieldPlace(field=one), typed.FieldPlace(field=other) if one != other:
            return False
        case typed.FieldPlace() | typed.ElementPlace(), _ if type(a) is type(b):
            return all(map(_are_one, a.operands, b.operands))
    return a is b


class Strings:
    def __init__(self, body: Body, values: Values, calls: Calls, temporaries: Temporaries) -> None:
        self.body, self.out, self.code = body, body.out, Writer(body)
        self.values, self.calls, self.temporaries = values, calls, temporaries
        self.places, self.bulk = calls.places, calls.bulk

    def hold(self, node: Computed) -> Selection:
        kind = node.variable.type
        held = self.body.bound[node.variable] = self.temporaries.take(kind, node.at)
        self.fill(held, kind, node.value)
        return held.divided(kind.size) if node.type is OPEN_STRING else held

    def fill(self, target: Selection, kind: Type, node: typed.Expression) -> None:
        if isinstance(kind, String):
            self.build(target.divided(kind.size), kind.capacity, [node], self.code.cell(0))
            return
        with self.temporaries.scope():
            call = _uncovered(node)
            assert isinstance(call, typed.RoutineCall)
            self.bulk.copy_between(target, kind, self.result(call), kind)

    def result(self, call: typed.RoutineCall) -> Selection:
        callee = self.calls.invoke(call)
        assert callee
        return result_of(self.body.layout, call.routine, callee, self.body.routine.in_nmi)

    def assign(self, node: typed.Assignment) -> None:
        """The length is stored last, so `S := S + ...` may go on reading S."""
        kind, value = node.target.type, _uncovered(node.value)
        target = self.places.select(node.target, before_a_call=True)
        if not isinstance(kind, String):
            self.fill(target, kind, value)
            return
        is_a_sum = isinstance(value, StringOperation) and value.operator == "+"
        extends = is_a_sum and _are_one(value.operands[0], node.target)
        is_private = node.target.variable.home is typed.Home.LOCAL
        is_in_the_way = any(
            (each.calls and not is_private)
            or ((each.calls or not extends) and self.mentions(each, target))
            for each in list(_pieces(value))[1:]
        )
        if is_in_the_way:
            size = String(kind.name, min(kind.capacity, self.longest(node.value)))
            self.fill(held := self.temporaries.take(size, node.at), size, value)
            self.bulk.copy_string(target, kind, held, size)
            return
        start = target.divided(kind.size)
        at = self.code.length(start) if extends else self.code.cell(0)
        self.build(start, kind.capacity, list(value.operands[1:]) if extends else [value], at)

    def longest(self, node: typed.Expression) -> int:
        kind = node.variable.type if isinstance(node, Computed) else node.type
        assert isinstance(kind, String)
        return kind.capacity

    def mentions(self, node: typed.Expression, target: Selection) -> bool:
        """Whether it may read that variable, under any name."""
        for each in expressions_in([node]):
            if isinstance(each, typed.Place):
                root = self.root_of(each.variable)
                if root is target.root or (root and root.home is typed.Home.PORT):
                    return True
        return target.is_port()

    def root_of(self, variable: typed.Variable) -> typed.Variable | None:
        bound = self.body.bound.get(variable)
        return bound.root if bound else variable

    def gone_through(self, node: typed.Place, loop: typed.For) -> Selection:
        """As in Free Pascal, `for ... in` does not see what it does to its string."""
        string, kind = self.places.select(node, before_a_call=True), node.type
        assert isinstance(kind, String)
        if string.root not in map(self.root_of, loop.changed):
            return string
        if kind is OPEN_STRING:
            return self.kept(string, node)
        self.bulk.copy_string(held := self.temporaries.take(kind, node.at), kind, string, kind)
        return held

    def build(self, target: Selection, room: int, parts: list[typed.Expression], at: Cell) -> None:
        for part in parts:
            with self.temporaries.scope():
                self.append(target, room, _uncovered(part), at)
        self.code.access.store(target, (at,))

    def append(self, target: Selection, room: int, node: typed.Expression, at: Cell) -> None:
        code, text = self.code, typed.as_text(node)
        if isinstance(node.type, Scalar) or (text and len(text.value) == 1):
            (character,) = text.value if text else self.values.value(node, before_a_call=True)
            with self.out.only_if(Kind.LESS, at, room):
                code.step(at)
                code.put(target, at, character)
        elif isinstance(node, StringOperation):
            self.append_operation(target, room, node, at)
        elif isinstance(node, typed.RoutineCall):
            self.append_part(target, room, at, _bytes_of(self.result(node), node.type))
        elif not text or text.value:
            self.append_part(target, room, at, self.operand(node))

    def append_operation(
        self, target: Selection, room: int, node: StringOperation, at: Cell
    ) -> None:
        code, (first, *rest) = self.code, node.operands
        if node.operator == "copy":
            source = self.operand(first, any(each.calls for each in rest))
            self.append_part(target, room, at, source, self.skipped(rest[0]), self.count(rest[1]))
        elif node.operator == "str":
            value, widths = self.values.value(first, before_a_call=True), [*map(self.count, rest)]
            digits, skip = digits_of(code, value, first.scalar.signed)
            for width in widths:
                length = self.out.byte(Kind.SUB, code.length(digits), skip)
                self.out.move(
                    [at], code.call(string_helpers.pad, [target], (at, room, length, width))
                )
            self.append_part(target, room, at, digits, skip, MOST)
        else:
            before = code.cell(at)
            for operand in node.operands:
                with self.temporaries.scope():
                    self.append(target, room, _uncovered(operand), at)
            if node.operator in FIRST_LETTERS:
                code.call(
                    string_helpers.recase, [target], (before, at, FIRST_LETTERS[node.operator])
                )

    def append_part(
        self, target: Selection, room: int, at: Cell, source: Selection, *part: Operand
    ) -> None:
        after = self.code.call(string_helpers.append, [target, source], (at, room, *part))
        self.out.move([at], after)

    def operand(self, node: typed.Expression, before_a_call: bool = False) -> Selection:
        """Its first byte. `before_a_call` keeps the text safe from later writes."""
        if isinstance(node, typed.Text):
            return self.calls.literal(node.value, is_for_a_routine=True)
        assert isinstance(node, typed.Place)
        string = _bytes_of(self.places.select(node, before_a_call=True), node.type)
        return self.kept(string, node) if before_a_call else string

    def kept(self, string: Selection, node: typed.Expression) -> Selection:
        (array,), root = string.regions, string.root
        if isinstance(node, Computed) or not root or root.home is typed.Home.ROM:
            return string
        assert isinstance(array, ir.Array)
        kind = String(STRING.name, min(self.longest(node), array.length - 1))
        self.bulk.copy_string(
            held := self.temporaries.take(kind, node.at), kind, string, OPEN_STRING
        )
        return held.divided(kind.size)

    def count(self, node: typed.Expression) -> Operand:
        return clamped(self.out, self.values, node, 0, MOST, MOST)[0]

    def skipped(self, node: typed.Expression) -> Operand:
        """How many characters come before that index."""
        return clamped(self.out, self.values, node, 1, MOST, MOST)[0]

    def index(self, node: typed.Expression) -> Operand:
        """0 unless a string can have it."""
        return clamped(self.out, self.values, node, 0, MOST, 0)[0]

    def edit(self, node: Edit) -> None:
        kind, first, last = node.target.type, node.operands[0], node.operands[-1]
        assert isinstance(kind, String)
        if node.operator == "insert":
            source = self.operand(first, node.target.calls or last.calls)
            target = self.operand(node.target)
            source = self.kept(source, first) if source.root is target.root else source
            self.code.call(
                string_helpers.insert, [target, source], (self.skipped(last), kind.capacity)
            )
        elif node.operator == "delete":
            target, index = self.operand(node.target), self.index(first)
            self.code.call(
                string_helpers.delete, [target], (index, kind.capacity, self.count(last))
            )
        else:
            target = self.operand(node.target)
            length = clamped(self.out, self.values, first, 0, kind.capacity, kind.capacity)
            self.code.access.store(target, length)
