"""Lowers statements."""

from nes_pascal.ir.model import Block
from nes_pascal.ir.operations import Kind
from nes_pascal.ir.tasks import Step
from nes_pascal.ir.wide import Choice
from nes_pascal.lowering.expressions import CARRYING
from nes_pascal.lowering.places import FAILED_ASSERT, OUT_OF_RANGE
from nes_pascal.lowering.tasks import TaskLowering
from nes_pascal.semantics import typed
from nes_pascal.types import SMALLINT


class StatementLowering(TaskLowering):
    on_exit: Block

    def statements(self, body: list[typed.Statement]) -> None:
        for node in body:
            self.at = node.at
            self.statement(node)

    def statement(self, node: typed.Statement) -> None:
        match node:
            case typed.Assignment():
                self.assignment(node)
            case typed.Call(call=typed.RoutineCall() as call) if call.routine.task_type:
                self.enter_task(Step.CALL, call)
            case typed.Become():
                self.enter_task(Step.BECOME, node.call)
            case typed.Yield():
                self.yield_statement(node)
            case typed.Control():
                self.control(node)
            case typed.Call(call=typed.RoutineCall() | typed.ResolvedBuiltinCall() as call):
                self.invoke(call)
            case typed.If():
                self.if_statement(node)
            case typed.Increment():
                self.increment(node)
            case typed.ConditionLoop():
                self.condition_loop(node)
            case typed.For():
                self.for_loop(node)
            case typed.Case():
                self.case_statement(node)
            case typed.With():
                self.bound[node.opened] = self.select(node.opened.record, before_a_call=True)
                self.statements(node.body)
            case typed.Fill():
                self.fill(node)
            case typed.Break():
                self.jump(self.on_break)
            case typed.Continue():
                self.jump(self.on_continue)
            case typed.Exit():
                self.jump(self.on_exit)
            case typed.Assert() if self.checks:
                good, bad = Block(), Block()
                self.condition(node.condition, good, bad)
                self.fail(bad, good, FAILED_ASSERT, node.at)

    def assignment(self, node: typed.Assignment) -> None:
        if not node.target.type.is_flat:
            self.copy_whole(node)
            return
        target = self.select(node.target, node.value.calls)
        if target.is_far() or target.is_port():
            self.store(target, self.value(node.value))
        else:
            self.assign(self.near(target), node.value)

    def increment(self, node: typed.Increment) -> None:
        kind, operation = node.target.scalar, CARRYING[node.operator]
        is_checked = self.checks and kind.highest - kind.lowest + 1 < 1 << 8 * kind.size
        size = 2 if is_checked else kind.size  # so that a sum cannot wrap back into range
        amount = self.value(node.amount, node.target.calls, min(size, node.amount.type.size))
        amount, target = (
            self.extended(amount, size, node.amount.scalar.signed),
            self.select(node.target),
        )
        if not (target.is_far() or target.is_port() or is_checked):
            places = self.near(target)
            self.emit(operation, places, places, amount)
            return
        result = self.compute(
            operation, self.extended(self.load(target), size, kind.signed), amount
        )
        if is_checked:
            self.check_range(
                result, kind if kind.size == 2 else SMALLINT, kind, OUT_OF_RANGE, node.at
            )
        self.store(target, result[: kind.size])

    def if_statement(self, node: typed.If) -> None:
        after = Block()
        for condition, body in node.arms:
            yes, no = Block(), Block()
            self.at = condition.at
            self.condition(condition, yes, no)
            self.start(yes)
            self.statements(body)
            self.leave(Kind.JUMP, targets=[after])
            self.start(no)
        self.statements(node.otherwise)
        self.enter(after)

    def case_statement(self, node: typed.Case) -> None:
        arms, otherwise, after = [Block() for _ in node.arms], Block(), Block()
        labelled = zip(node.arms, arms, strict=True)
        choices = [Choice(*span, block) for (spans, _), block in labelled for span in spans]
        self.dispatch(self.value(node.selector), node.selector.scalar.signed, choices, otherwise)
        for (_, body), block in zip(node.arms, arms, strict=True):
            self.start(block)
            self.statements(body)
            self.leave(Kind.JUMP, targets=[after])
        self.start(otherwise)
        self.statements(node.otherwise)
        self.enter(after)
