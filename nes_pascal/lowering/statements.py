"""Lowers statements."""

from nes_pascal.debuginfo.checks import CheckKind
from nes_pascal.ir.model import Block, Bytes
from nes_pascal.ir.operations import Kind
from nes_pascal.ir.tasks import Step
from nes_pascal.ir.wide import Choice
from nes_pascal.lowering.access import Access
from nes_pascal.lowering.assembly import lower_assembly
from nes_pascal.lowering.body import Body, Copies
from nes_pascal.lowering.checks import Checks
from nes_pascal.lowering.expressions import CARRYING, Expressions
from nes_pascal.lowering.lookups import look_up
from nes_pascal.lowering.loops import Loops
from nes_pascal.lowering.moves import Moves
from nes_pascal.lowering.selections import Views
from nes_pascal.lowering.tasks import Tasks
from nes_pascal.semantics import typed
from nes_pascal.semantics.typed.strings import Computed, Edit, Move
from nes_pascal.types import BYTE, INVALID, SMALLINT, SetType, String, is_returned_in_memory


class Statements:
    def __init__(self, body: Body, copies: Copies, views: Views) -> None:
        self.body, self.out = body, body.out
        self.checks, self.access = Checks(body), Access(body)
        self.values = values = Expressions(body, copies, views)
        self.places, self.bulk, self.calls = values.places, values.bulk, values.calls
        self.loops, self.tasks = Loops(body, values, self.all), Tasks(body, copies, values)
        self.on_exit = Block()

    def all(self, body: list[typed.Statement]) -> None:
        for node in body:
            self.out.at, outer, self.body.statement = node.at, self.body.statement, node
            with self.values.temporaries.scope():
                self.statement(node)
            self.body.statement = outer

    def statement(self, node: typed.Statement) -> None:
        match node:
            case typed.Assignment(target=typed.Place(type=SetType())):
                self.values.sets.assign(node)
            case typed.Assignment():
                self.assignment(node)
            case typed.Call(call=typed.RoutineCall() as call) if call.routine.task_type:
                self.tasks.enter_task(Step.CALL, call)
            case typed.Become():
                self.tasks.enter_task(Step.BECOME, node.call)
            case typed.Yield():
                self.tasks.yield_statement(node)
            case typed.Control():
                self.tasks.control(node)
            case typed.Call(call=typed.RoutineCall() | typed.ResolvedBuiltinCall() as call):
                self.call(call)
            case typed.If():
                self.if_statement(node)
            case typed.Increment():
                self.increment(node)
            case typed.ConditionLoop():
                self.loops.condition_loop(node)
            case typed.For():
                self.loops.for_loop(node)
            case typed.Case():
                self.case_statement(node)
            case typed.With():
                self.with_statement(node)
            case typed.Fill():
                self.bulk.fill(node)
            case Edit():
                self.values.strings.edit(node)
            case Move():
                Moves(self.body, self.values, self.places).move(node)
            case typed.Assembly():
                lower_assembly(node, self.body, self.places)
            case typed.Break():
                self.out.jump(self.loops.on_break)
            case typed.Continue():
                self.out.jump(self.loops.on_continue)
            case typed.Exit():
                self.out.jump(self.on_exit)
            case typed.Assert() if self.checks.are_on:
                good, bad = Block(), Block()
                self.values.condition(node.condition, good, bad)
                self.checks.fail(bad, good, CheckKind.FAILED_ASSERT, node.at, node.message)

    def with_statement(self, node: typed.With) -> None:
        place = node.opened.record
        match node.body:
            case [typed.For() as loop] if isinstance(place.type, String):
                opened = self.values.strings.gone_through(place, loop)
            case _:
                opened = self.places.select(place, before_a_call=True)
        self.body.bound[node.opened] = opened
        self.all(node.body)

    def call(self, node: typed.AnyCall) -> None:
        """A function's result is dropped."""
        if node.type is INVALID or is_returned_in_memory(node.type):
            self.calls.invoke(node)
        else:
            self.values.value(node)

    def assignment(self, node: typed.Assignment) -> None:
        if not node.target.type.is_flat:
            is_stored = isinstance(node.value, typed.Place) and not isinstance(node.value, Computed)
            (self.bulk.copy_whole if is_stored else self.values.strings.assign)(node)
            return
        target = self.places.select(node.target, node.value.calls)
        if target.is_long() or target.is_port():
            self.access.store(target, self.values.value(node.value))
        else:
            self.values.assign(self.access.near(target), node.value)

    def increment(self, node: typed.Increment) -> None:
        kind, operation = node.target.scalar, CARRYING[node.operator]
        if self.checks.are_on and kind.highest - kind.lowest + 1 < 1 << 8 * kind.size:
            self.checked_increment(node)
            return
        amount, target = self.amount(node, node.amount, kind.size), self.places.select(node.target)
        if target.is_long() or target.is_port():
            self.access.store(target, self.out.compute(operation, self.access.load(target), amount))
        else:
            places = self.access.near(target)
            self.out.emit(operation, places, places, amount)

    def amount(self, node: typed.Increment, given: typed.Expression, size: int) -> Bytes:
        value = self.values.value(given, node.target.calls, min(size, given.type.size))
        return self.out.extended(value, size, given.scalar.signed)

    def checked_increment(self, node: typed.Increment) -> None:
        """In 16 bits at least, so that the sum cannot wrap back into range."""
        kind, may_step_back = (
            node.target.scalar,
            node.amount.type is BYTE and _subtracts(node.amount),
        )
        size = max(kind.size, 2)
        amount = self.amount(node, _unwrapped(node.amount) if may_step_back else node.amount, size)
        target = self.places.select(node.target)
        before = self.out.extended(self.access.load(target), size, kind.signed)
        result = self.out.compute(
            CARRYING[node.operator], before, (amount[0], 0) if may_step_back else amount
        )
        if may_step_back:  # a negative difference of bytes gets where it should by wrapping
            with self.out.only_if(Kind.LESS, amount[1], 128, holds=False):
                self.out.copy(result[1], 0)
        self.checks.check_range(
            result, kind if kind.size > 1 else SMALLINT, kind, CheckKind.OUT_OF_RANGE, node.at
        )
        self.access.store(target, result[: kind.size])

    def if_statement(self, node: typed.If) -> None:
        after = Block()
        for condition, body in node.arms:
            yes, no = Block(), Block()
            self.out.at = condition.at
            self.values.condition(condition, yes, no)
            self.out.start(yes)
            self.all(body)
            self.out.leave(Kind.JUMP, targets=[after])
            self.out.start(no)
        self.all(node.otherwise)
        self.out.enter(after)

    def case_statement(self, node: typed.Case) -> None:
        arms, otherwise, after = [Block() for _ in node.arms], Block(), Block()
        labelled = zip(node.arms, arms, strict=True)
        choices = [Choice(*span, block) for (spans, _), block in labelled for span in spans]
        if not look_up(node, self.values, otherwise, after):
            selector = self.values.value(node.selector)
            self.out.dispatch(selector, node.selector.scalar.signed, choices, otherwise)
            for (_, body), block in zip(node.arms, arms, strict=True):
                self.out.start(block)
                self.all(body)
                self.out.leave(Kind.JUMP, targets=[after])
        self.out.start(otherwise)
        self.all(node.otherwise)
        self.out.enter(after)


def _subtracts(node: typed.Expression) -> bool:
    if not (isinstance(node, typed.Arithmetic) and node.operator in CARRYING):
        return False
    return node.operator == "-" or any(map(_subtracts, node.operands))


def _unwrapped(node: typed.Expression) -> typed.Expression:
    """A formula of bytes as a smallint with the same low byte."""
    if isinstance(node, typed.Arithmetic) and node.operator in CARRYING:
        return typed.Arithmetic(node.at, SMALLINT, node.operator, *map(_unwrapped, node.operands))
    return typed.Conversion(node.at, SMALLINT, (node,))
