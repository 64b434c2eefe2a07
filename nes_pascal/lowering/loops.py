"""Lowers loops. They test at the bottom where they can, which saves a jump on each pass."""

from nes_pascal.builtins import Phase, steps
from nes_pascal.ir.builder import temporaries
from nes_pascal.ir.model import Block, Bytes
from nes_pascal.ir.operations import Kind, constant_value, to_bytes
from nes_pascal.lowering.bulk import BulkLowering
from nes_pascal.lowering.places import OUT_OF_RANGE
from nes_pascal.semantics import typed

MAX_REPEATED_NODES = 16  # a `while` condition up to this size is written at both ends of the loop


def _nodes(node: typed.Expression) -> int:
    return 1 + sum(map(_nodes, node.operands))


def _passes(node: typed.For) -> int:
    """How many, if that is known and from 1 to 256; else 0."""
    if not (isinstance(node.first, typed.Constant) and isinstance(node.last, typed.Constant)):
        return 0
    passes = (node.last.value - node.first.value) * node.step + 1
    return passes if 0 < passes <= 256 else 0


class LoopLowering(BulkLowering):
    on_break: Block
    on_continue: Block

    def statements(self, body: list[typed.Statement]) -> None:
        raise NotImplementedError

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
        spins = (node.spins or self.polls_a_reference(node)) and self.phase is Phase.RUNNING
        tests_on_top = node.tests_first and (spins or not small)
        if node.tests_first and not tests_on_top:
            before = Block()
            self.condition(node.condition, before, after)
            self.start(before)
        self.enter(head)
        if spins:
            self.call(self.builtin(steps.SHOW_CHANGES), ())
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

    def polls_a_reference(self, node: typed.ConditionLoop) -> bool:
        """Only here is it known whether a parameter stands for something that the NMI shares."""
        given = (self.whole(v) for v in node.usage.reads if v.home is typed.Home.REFERENCE)
        shared = (r.volatile for each in given if not each.is_port() for r in each.regions)
        return not node.is_paced and any(shared)

    def for_loop(self, node: typed.For) -> None:
        if (passes := _passes(node)) and self.only_repeats(node):
            self.repeat(node, passes)
            return
        self.store(self.select(node.counter), self.value(node.first))
        last = self.value(node.last, before_a_call=True)
        (self.steady_count if node.counter_is_stable else self.wary_count)(node, last)

    def only_repeats(self, node: typed.For) -> bool:
        counter = node.counter.variable
        is_unseen = counter.home is typed.Home.LOCAL and counter not in node.usage.reads
        return is_unseen and not (node.has_break or self.checks)

    def repeat(self, node: typed.For, passes: int) -> None:
        """Counting down to zero needs no comparison."""
        left, head, after = temporaries(1), Block(), Block()
        self.move(left, (passes & 255,))
        self.enter(head)
        self.loop_body(node, after)
        self.emit(Kind.SUB, left, left, (1,))
        self.branch(Kind.EQUAL, left, (0,), after, head)
        self.start(after)
        self.store(self.select(node.counter), self.value(node.last))

    def steady_count(self, node: typed.For, last: Bytes) -> None:
        """Stepping first lets the test be the only branch; the step too far is then undone."""
        counter, one = self.near(self.select(node.counter)), to_bytes(1, len(last))
        forward, back = (Kind.ADD, Kind.SUB) if node.step > 0 else (Kind.SUB, Kind.ADD)
        head, after, undo = Block(), Block(), Block()
        self.leave_if_past(node, last, after)
        beyond = self.compute(forward, last, one)
        if len(last) == 2 and node.step > 0 and (known := constant_value(last)) is not None:
            self.count_by_pages(node, to_bytes(known + 1, 2), undo, after)
        else:
            self.enter(head)
            self.counted_body(node, after)
            self.emit(forward, counter, counter, one)
            self.branch_if_equal(counter, beyond, undo, head)
        self.start(undo)
        self.emit(back, counter, counter, one)
        self.enter(after)

    def count_by_pages(self, node: typed.For, beyond: Bytes, done: Block, after: Block) -> None:
        """Two loops, so that the inner one counts in a register and knows its high byte."""
        (low, high), page, head, carry = (
            self.near(self.select(node.counter)),
            Block(),
            Block(),
            Block(),
        )
        self.enter(page)
        self.enter(head)
        self.counted_body(node, after)
        self.emit(Kind.ADD, (low,), (low,), (1,))
        if beyond[0]:
            self.branch_if_equal((low, high), beyond, done, onward := Block())
            self.start(onward)
        self.branch(Kind.EQUAL, (low,), (0,), carry, head)
        self.start(carry)
        self.emit(Kind.ADD, (high,), (high,), (1,))
        self.branch(Kind.EQUAL, (high,), beyond[1:], page if beyond[0] else done, page)

    def wary_count(self, node: typed.For, last: Bytes) -> None:
        """For a counter that something else may change."""
        counter, head, after, step = self.select(node.counter), Block(), Block(), Block()
        self.enter(head)
        self.leave_if_past(node, last, after)
        self.counted_body(node, after)
        self.branch_if_equal(self.load(counter), last, after, step)
        self.start(step)
        forward = Kind.ADD if node.step > 0 else Kind.SUB
        self.store(counter, self.compute(forward, self.load(counter), to_bytes(1, len(last))))
        self.leave(Kind.JUMP, targets=[head])
        self.start(after)

    def counted_body(self, node: typed.For, after: Block) -> None:
        if self.checks and (kind := node.counter.scalar) is not kind.base:
            self.check_range(self.value(node.counter), kind, kind, OUT_OF_RANGE, node.at)
        self.loop_body(node, after)

    def leave_if_past(self, node: typed.For, last: Bytes, after: Block) -> None:
        within, counter = Block(), self.value(node.counter)
        low, high = (last, counter) if node.step > 0 else (counter, last)
        self.branch_if_less(low, high, node.counter.scalar.signed, after, within)
        self.start(within)
