"""Lowers expressions. A value stays an operand that names its variable for as long as that is safe.

It is copied to a temporary only when something that is evaluated later contains a call.
"""

from nes_pascal.debuginfo.checks import CheckKind
from nes_pascal.ir.builder import temporaries
from nes_pascal.ir.model import Block, Bytes, Cell, Element, Place
from nes_pascal.ir.operations import Kind, constant_value, evaluate
from nes_pascal.ir.wide import Choice
from nes_pascal.lowering.access import Access
from nes_pascal.lowering.body import Body, Copies
from nes_pascal.lowering.bulk import Bulk
from nes_pascal.lowering.calls import Calls
from nes_pascal.lowering.checks import Checks
from nes_pascal.lowering.equality import Equality
from nes_pascal.lowering.open_arrays import OpenArrays
from nes_pascal.lowering.places import Places
from nes_pascal.lowering.running_task import RunningTask
from nes_pascal.lowering.selections import Selection, Views
from nes_pascal.lowering.sets import Sets
from nes_pascal.lowering.sites import Sites
from nes_pascal.lowering.string_queries import answer
from nes_pascal.lowering.strings import Strings
from nes_pascal.lowering.temporaries import Temporaries
from nes_pascal.lowering.true_values import by_true_values
from nes_pascal.semantics import typed
from nes_pascal.semantics.typed.open_arrays import Bound
from nes_pascal.semantics.typed.sets import SetCast, SetComparison, SetExpression, SetMembership
from nes_pascal.semantics.typed.strings import Computed, StringQuery
from nes_pascal.syntax.operators import COMPARISONS
from nes_pascal.types import NARROW_INTEGERS

# The low bytes of these results do not depend on the high bytes of their operands.
CARRYING = {"+": Kind.ADD, "-": Kind.SUB, "*": Kind.MUL}

_BYTEWISE = {"and": Kind.AND, "or": Kind.OR, "xor": Kind.XOR}

_DIVISIONS = {"div": (Kind.DIV, Kind.SIGNED_DIV), "mod": (Kind.MOD, Kind.SIGNED_MOD)}


class Expressions:
    """The `Values` that the other parts are given."""

    def __init__(self, body: Body, copies: Copies, views: Views) -> None:
        self.body, self.out = body, body.out
        self.checks, self.access, self.places = Checks(body), Access(body), Places(body, self)
        self.bulk, self.sites = Bulk(body, self, self.places), Sites(body, self, views)
        self.sets = Sets(body, self, self.bulk)
        self.running = RunningTask(body, self.bulk)
        self.temporaries = Temporaries(body, self.running)
        rows = OpenArrays(body, copies, self.bulk, self.temporaries)
        self.calls = Calls(
            body, copies, self, self.places, self.bulk, self.sites, self.running, rows
        )
        self.strings = Strings(body, self, self.calls, self.temporaries)

    def hold(self, node: Computed) -> Selection:
        return self.strings.hold(node)

    def value(self, node: typed.Expression, before_a_call: bool = False, size: int = 0) -> Bytes:
        size = size or node.type.size
        if isinstance(node, typed.Constant | typed.Handle):
            return self.body.layout.constant(node.scalar, node.value, size)
        if isinstance(node, typed.Place):
            return self.access.load(self.places.select(node), before_a_call)[:size]
        if isinstance(node, typed.Conversion):
            (inner,) = node.operands
            value = self.value(inner, before_a_call, min(size, inner.type.size))
            return self.out.extended(value, size, inner.scalar.signed)
        if isinstance(node, typed.FieldValue):
            return self.value(node.operands[0], before_a_call)[node.field.first_stripe :][:size]
        if isinstance(node, typed.RangeCheck):
            if not self.checks.are_on:
                return self.value(node.operands[0], before_a_call, size)
            value = self.value(node.operands[0], before_a_call=True)
            self.checks.check_range(value, node.scalar, node.bounds, node.what, node.at)
            return value[:size]
        if isinstance(node, typed.Set | SetExpression | SetCast):
            return self.sets.value(node)[:size]
        if isinstance(node, StringQuery):
            return answer(self.strings, node)[:size]
        if isinstance(node, Bound):
            length = self.places.select(node.array).extended.length[:size]
            return self.out.compute(Kind.SUB, length, (1, 0)[:size]) if node.is_high else length
        if isinstance(node, typed.Delay):
            return self.sites.delayed(node)[:size]
        if places := _bytes_shifted(node):
            return self.moved_by_bytes(node.operands[0], places, before_a_call, size)
        if not isinstance(node, typed.AnyCall):
            result = temporaries(size)
            self.assign(result, node)
            return result
        stripes = (each for each in node.type.stripes() for _ in range(each.length))
        result = tuple(Cell(highest=self.body.layout.highest(each)) for each in stripes)
        self.calls.invoke(node, result)
        return result[:size]

    def moved_by_bytes(
        self, node: typed.Expression, places: int, before_a_call: bool, size: int
    ) -> Bytes:
        """Shifted up or down by whole bytes, which takes no code."""
        if places > 0:
            return ((0,) * places + self.value(node, before_a_call, max(size - places, 1)))[:size]
        value = self.value(node, before_a_call, min(size - places, node.type.size))
        return self.out.extended(value[-places:], size, node.scalar.signed)

    def operands(self, node: typed.Expression, size: int = 0) -> tuple[Bytes, Bytes]:
        """The right operand is evaluated first."""
        left, right = node.operands
        second = self.value(right, left.calls, size)
        return self.value(left, False, size), second

    def assign(self, dst: tuple[Place, ...], node: typed.Expression) -> None:
        """`dst` may be narrower than the value."""
        if _bytes_shifted(node):
            self.out.move(dst, self.value(node, False, len(dst)))
        elif isinstance(node, typed.Arithmetic):
            self.arithmetic(dst, node)
        elif isinstance(node, typed.ByTrueValues):
            self.out.move(dst, self.true_values(node)[: len(dst)])
        elif isinstance(node, typed.Conversion) and len(dst) <= node.operands[0].type.size:
            self.assign(dst, node.operands[0])
        elif not isinstance(node, typed.Operation | typed.Membership):
            self.out.move(dst, self.value(node, False, len(dst)))
        elif isinstance(node, typed.Logical) and _is_plain_negation(node):
            self.out.emit(Kind.XOR, dst, self.value(node.operands[0]), (1,))
        elif isinstance(local := dst[0], Cell) and not local.variable:
            yes, no = Block(), Block()  # with no copy after it, a test of it can be threaded
            self.condition(node, yes, no)
            self.out.choose(local, yes, no)
        else:
            yes, no, truth = Block(), Block(), Cell(highest=1)
            self.condition(node, yes, no)
            self.out.choose(truth, yes, no)
            self.out.copy(dst[0], truth)

    def arithmetic(self, dst: tuple[Place, ...], node: typed.Arithmetic) -> None:
        symbol, size, signed = node.operator, len(dst), node.scalar.signed
        if symbol in CARRYING:
            self.out.emit(CARRYING[symbol], dst, *self.operands(node, size))
        elif symbol in _BYTEWISE:
            self.out.bytewise(_BYTEWISE[symbol], dst, *self.operands(node, size))
        elif symbol == "sqr":
            value = self.out.steady(self.value(node.operands[0], False, size))
            self.out.emit(Kind.MUL, dst, value, value)
        elif symbol == "not":
            self.out.bytewise(
                Kind.XOR, dst, self.value(node.operands[0], False, size), (255,) * size
            )
        elif symbol == "shl":
            count = self.value(node.operands[1], node.operands[0].calls)
            self.shift_by(Kind.SHL, dst, self.value(node.operands[0], False, size), count)
        elif size < node.type.size:
            self.out.move(dst, self.value(node)[:size])
        elif symbol == "shr":
            self.shift_by(Kind.SAR if signed else Kind.SHR, dst, *self.operands(node))
        elif symbol in _DIVISIONS:
            a, b = self.operands(node)
            self.out.emit(_DIVISIONS[symbol][signed], dst, a, self.divisor(b, node))
        else:
            self.out.move(dst, self.magnitude(node) if symbol == "abs" else self.extreme(node))

    def shift_by(self, kind: Kind, dst: tuple[Place, ...], value: Bytes, count: Bytes) -> None:
        """The shifts of a constant byte, such as `1 shl N`, are looked up."""
        if len(value) == 1 and isinstance(byte := value[0], int) and constant_value(count) is None:
            shifts = bytes(evaluate(kind, (byte,), (each,))[0] for each in range(9))
            self.out.move(
                dst,
                (Element(self.body.layout.table("shifts", shifts), 0, self.out.capped(count, 8)),),
            )
        else:
            self.out.shift_by(kind, dst, value, count)

    def divisor(self, value: Bytes, node: typed.Operation) -> Bytes:
        if self.checks.are_on:
            value, good, bad = self.out.steady(value), Block(), Block()
            self.out.branch_if_equal(value, (0,) * len(value), bad, good)
            self.checks.fail(bad, good, CheckKind.DIVISION_BY_ZERO, node.at)
        return value

    def true_values(self, node: typed.ByTrueValues) -> Bytes:
        """`min` and `max` take arguments, which go from left to right."""
        order = node.operands if node.operator in ("min", "max") else node.operands[::-1]
        values = {each: self.value(each, before_a_call=True) for each in order}
        a, b = values[node.operands[0]], values[node.operands[-1]]
        return by_true_values(
            self.out, node, a, self.divisor(b, node) if node.operator in _DIVISIONS else b
        )

    def magnitude(self, node: typed.Arithmetic) -> Bytes:
        result = temporaries(node.type.size)
        self.assign(result, node.operands[0])
        if node.scalar.signed:
            with self.out.only_if(Kind.LESS, result[-1], 128, holds=False):
                self.out.emit(Kind.SUB, result, (0,) * len(result), result)
        return result

    def extreme(self, node: typed.Arithmetic) -> Bytes:
        result, replace, done = temporaries(node.type.size), Block(), Block()
        self.assign(result, node.operands[0])
        other = self.out.steady(self.value(node.operands[1]))
        targets = (done, replace) if node.operator == "min" else (replace, done)
        self.out.branch_if_less(result, other, node.scalar.signed, *targets)
        self.out.start(replace)
        self.out.move(result, other)
        self.out.enter(done)
        return result

    def condition(self, node: typed.Expression, yes: Block, no: Block) -> None:
        with self.temporaries.scope():
            self.branch(node, yes, no)

    def branch(self, node: typed.Expression, yes: Block, no: Block) -> None:
        if isinstance(node, typed.Comparison) and node.is_of_wholes:
            Equality(self.body, self, self.places).branch(node, yes, no)
        elif isinstance(node, typed.Comparison):
            self.comparison(node, yes, no)
        elif isinstance(node, typed.Constant):
            self.out.leave(Kind.JUMP, targets=[yes if node.value else no])
        elif isinstance(node, SetComparison):
            self.sets.compare(node, yes, no)
        elif isinstance(node, SetMembership):
            self.sets.membership(node, yes, no)
        elif isinstance(node, typed.Membership):
            (operand,), choices = node.operands, [Choice(*span, yes) for span in node.spans]
            self.out.dispatch(self.value(operand), operand.scalar.signed, choices, no)
        elif not isinstance(node, typed.Logical):
            self.out.branch(Kind.EQUAL, self.value(node), (0,), no, yes)
        elif node.operator == "not":
            self.condition(node.operands[0], no, yes)
        else:
            undecided = Block()
            targets = (undecided, no) if node.operator == "and" else (yes, undecided)
            self.condition(node.operands[0], *targets)
            self.out.start(undecided)
            self.condition(node.operands[1], yes, no)

    def comparison(self, node: typed.Comparison, yes: Block, no: Block) -> None:
        symbol, (a, b) = node.operator, self.operands(node)
        left_is_signed, right_is_signed = (side.scalar.signed for side in node.operands)
        if left_is_signed != right_is_signed:
            a, b, comparable = self.out.steady(a), self.out.steady(b), Block()
            if_negative = COMPARISONS[symbol](-left_is_signed, -right_is_signed)
            top = (a if left_is_signed else b)[-1:]
            self.out.branch(Kind.LESS, top, (128,), comparable, yes if if_negative else no)
            self.out.start(comparable)
        if symbol in (">", "<="):
            a, b = b, a
        if symbol in ("<>", ">=", "<="):
            yes, no = no, yes
        if symbol in ("=", "<>"):
            self.out.branch_if_equal(a, b, yes, no)
        else:
            self.out.branch_if_less(a, b, left_is_signed and right_is_signed, yes, no)


def _bytes_shifted(node: typed.Expression) -> int:
    """By how many whole bytes it shifts a wide or fixed-point value up; negative for down."""
    if not (isinstance(node, typed.Arithmetic) and node.operator in ("shl", "shr")):
        return 0
    count, is_plain = node.operands[1], node.type in NARROW_INTEGERS
    if is_plain or not isinstance(count, typed.Constant) or count.value % 8:
        return 0
    places = count.value // 8 if count.value < 8 * node.type.size else 0
    return places if node.operator == "shl" else -places


def _is_plain_negation(node: typed.Logical) -> bool:
    is_test = isinstance(node.operands[0], typed.Operation | typed.Membership)
    return node.operator == "not" and not is_test
