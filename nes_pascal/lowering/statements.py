"""Lowers statements. Loops test at the bottom where they can, which saves a jump on each pass."""

from nes_pascal.builtins import BuiltinId, Phase
from nes_pascal.ir.model import Block, Bytes, Place
from nes_pascal.ir.operations import Kind, to_bytes
from nes_pascal.lowering.expressions import ARITHMETIC, ExpressionLowering
from nes_pascal.semantics import typed

MAX_REPEATED_NODES = 16  # a `while` condition up to this size is written at both ends of the loop


def _nodes(node: typed.Expression) -> int:
    return 1 + sum(map(_nodes, node.operands))


class StatementLowering(ExpressionLowering):
    on_break: Block
    on_continue: Block

    def statements(self, body: list[typed.Statement]) -> None:
        for node in body:
            self.at = node.at
            self.statement(node)

    def statement(self, node: typed.Statement) -> None:
        match node:
            case typed.Assignment():
                self.assign(self.place(node.target, node.value.calls), node.value)
            case typed.Call(call=typed.RoutineCall() | typed.ResolvedBuiltinCall() as call):
                self.invoke(call)
            case typed.If():
                self.if_statement(node)
            case typed.Increment():
                amount = self.value(node.amount, node.target.calls)
                target = self.place(node.target)
                self.emit(ARITHMETIC[node.operator], target, target, amount)
            case typed.ConditionLoop():
                self.condition_loop(node)
            case typed.For():
                self.for_loop(node)
            case typed.Break():
                self.jump(self.on_break)
            case typed.Continue():
                self.jump(self.on_continue)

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

    def loop_body(self, node: typed.Loop, after: Block) -> None:
        outer = getattr(self, "on_break", after), getattr(self, "on_continue", after)
        self.on_break, self.on_continue = after, Block()
        self.statements(node.body)
        self.enter(self.on_continue)
        self.on_break, self.on_continue = outer
        self.at = node.at

    def condition_loop(self, node: typed.ConditionLoop) -> None:
        head, after = Block(), Block()
        small = not node.condition.calls and _nodes(node.condition) <= MAX_REPEATED_NODES
        spins = node.spins and self.phase is Phase.RUNNING
        tests_on_top = node.tests_first and (spins or not small)
        if node.tests_first and not tests_on_top:
            before = Block()
            self.condition(node.condition, before, after)
            self.start(before)
        self.enter(head)
        if spins:
            self.call(self.builtin(BuiltinId.SHOW_CHANGES), ())
        if tests_on_top:
            body = Block()
            self.condition(node.condition, body, after)
            self.start(body)
        self.loop_body(node, after)
        if tests_on_top:
            self.leave(Kind.JUMP, targets=[head])
        else:
            self.at = node.condition.at
            self.condition(node.condition, head, after)
        self.start(after)

    def for_loop(self, node: typed.For) -> None:
        counter = self.place(node.counter)
        self.assign(counter, node.first)
        last = self.value(node.last, before_a_call=True)
        one = to_bytes(1, len(counter))
        forward, back = (Kind.ADD, Kind.SUB) if node.step > 0 else (Kind.SUB, Kind.ADD)
        head, after, step = Block(), Block(), Block()
        if not node.counter_is_stable:
            self.enter(head)
        self.leave_if_past(node, counter, last, after)
        if node.counter_is_stable:
            # Stepping first lets the test be the only branch; the step too far is then undone.
            beyond = self.compute(forward, last, one)
            self.enter(head)
            self.loop_body(node, after)
            self.emit(forward, counter, counter, one)
            self.branch(Kind.EQUAL, counter, beyond, step, head)
            self.start(step)
            self.emit(back, counter, counter, one)
            self.enter(after)
        else:
            self.loop_body(node, after)
            self.branch(Kind.EQUAL, counter, last, after, step)
            self.start(step)
            self.emit(forward, counter, counter, one)
            self.leave(Kind.JUMP, targets=[head])
            self.start(after)

    def leave_if_past(
        self, node: typed.For, counter: tuple[Place, ...], last: Bytes, after: Block
    ) -> None:
        within = Block()
        low, high = (last, counter) if node.step > 0 else (counter, last)
        self.branch(Kind.LESS, low, high, after, within)
        self.start(within)
