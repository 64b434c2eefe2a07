"""Lowers loops. They test at the bottom where they can, which saves a jump on each pass."""

from collections.abc import Callable

from nes_pascal.builtins import Phase, steps
from nes_pascal.debuginfo.checks import CheckKind
from nes_pascal.ir.builder import temporaries
from nes_pascal.ir.model import Block, Bytes
from nes_pascal.ir.operations import Kind, constant_value, to_bytes
from nes_pascal.lowering.access import Access
from nes_pascal.lowering.body import Body
from nes_pascal.lowering.checks import Checks
from nes_pascal.lowering.expressions import Expressions
from nes_pascal.semantics import typed
from nes_pascal.semantics.typed.open_arrays import Bound, Slice

MAX_REPEATED_NODES = 16  # a `while` condition up to this size is written at both ends of the loop


def _nodes(node: typed.Expression) -> int:
    return 1 + sum(map(_nodes, node.operands))


def _is_a_byte(node: typed.Expression) -> bool:
    return isinstance(node, typed.Constant) and 0 <= node.value <= 255


def _passes(node: typed.For) -> int:
    """How many, if that is known and from 1 to 256; else 0."""
    if not (isinstance(node.first, typed.Constant) and isinstance(node.last, typed.Constant)):
        return 0
    passes = (node.last.value - node.first.value) * node.step + 1
    return passes if 0 < passes <= 256 else 0


class Loops:
    def __init__(
        self, body: Body, values: Expressions, statements: Callable[[list[typed.Statement]], None]
    ) -> None:
        self.values = values
        self.statements = statements
        self.body = body
        self.out = body.out
        self.checks = Checks(body)
        self.access = Access(body)
        self.places = values.places
        self.on_break = self.on_continue = Block()  # the checker allows neither outside a loop

    def loop_body(self, node: typed.Loop, after: Block) -> None:
        outer = self.on_break, self.on_continue
        self.on_break, self.on_continue = after, Block()
        self.statements(node.body)
        self.out.enter(self.on_continue)
        self.on_break, self.on_continue = outer
        self.out.at = node.at

    def condition_loop(self, node: typed.ConditionLoop) -> None:
        head, after = Block(), Block()
        small = not node.condition.calls and _nodes(node.condition) <= MAX_REPEATED_NODES
        spins = (node.spins or self.polls_a_reference(node)) and self.body.phase is Phase.RUNNING
        tests_on_top = node.tests_first and (spins or not small)
        if node.tests_first and not tests_on_top:
            before = Block()
            self.values.condition(node.condition, before, after)
            self.out.start(before)
        self.out.enter(head)
        if spins:
            self.out.call(self.body.builtin(steps.SHOW_CHANGES), ())
        if tests_on_top:
            body = Block()
            self.values.condition(node.condition, body, after)
            self.out.start(body)
        self.loop_body(node, after)
        if tests_on_top:
            self.out.leave(Kind.JUMP, targets=[head])
        else:
            self.out.at = node.condition.at
            self.values.condition(node.condition, head, after)
        self.out.start(after)

    def polls_a_reference(self, node: typed.ConditionLoop) -> bool:
        """Only here is it known whether a parameter stands for something that the NMI shares."""
        given = (self.body.whole(v) for v in node.usage.reads if v.home is typed.Home.REFERENCE)
        shared = (r.volatile for each in given if not each.is_port() for r in each.regions)
        return not node.is_paced and any(shared)

    def for_loop(self, node: typed.For) -> None:
        if (passes := _passes(node)) and self.only_repeats(node):
            self.repeat(node, passes)
            return
        self.access.store(self.places.select(node.counter), self.values.value(node.first))
        last = self.values.value(node.last, before_a_call=True)
        is_steady = node.counter_is_stable and not self.places.select(node.counter).is_long()
        (self.steady_count if is_steady else self.wary_count)(node, last)

    def only_repeats(self, node: typed.For) -> bool:
        counter = node.counter.variable
        is_unseen = counter.home is typed.Home.LOCAL and counter not in node.usage.reads
        return is_unseen and not (node.has_break or self.checks.are_on)

    def repeat(self, node: typed.For, passes: int) -> None:
        """Counting down to zero needs no comparison."""
        left, head, after = temporaries(1), Block(), Block()
        self.out.move(left, (passes & 255,))
        self.out.enter(head)
        self.loop_body(node, after)
        self.out.emit(Kind.SUB, left, left, (1,))
        self.out.branch(Kind.EQUAL, left, (0,), after, head)
        self.out.start(after)
        self.access.store(self.places.select(node.counter), self.values.value(node.last))

    def steady_count(self, node: typed.For, last: Bytes) -> None:
        """Stepping first lets the test be the only branch; the step too far is then undone."""
        counter, one = self.access.near(self.places.select(node.counter)), to_bytes(1, len(last))
        forward, back = (Kind.ADD, Kind.SUB) if node.step > 0 else (Kind.SUB, Kind.ADD)
        head, after, undo = Block(), Block(), Block()
        self.leave_if_past(node, last, after)
        if self.stays_in_a_byte(node):
            counter, last, one = counter[:1], last[:1], one[:1]
        beyond = self.out.compute(forward, last, one)
        if len(last) == 2 and node.step > 0 and (known := constant_value(last)) is not None:
            self.count_by_pages(node, to_bytes(known + 1, 2), undo, after)
        else:
            self.out.enter(head)
            self.counted_body(node, after)
            self.out.emit(forward, counter, counter, one)
            self.out.branch_if_equal(counter, beyond, undo, head)
        self.out.start(undo)
        self.out.emit(back, counter, counter, one)
        self.out.enter(after)

    def stays_in_a_byte(self, node: typed.For) -> bool:
        """As one over a short open array does, though its bounds are smallints."""
        low, top = (node.first, node.last)[:: node.step]
        while isinstance(top, typed.Conversion | typed.RangeCheck) and top.type.size > 1:
            top = top.operands[0]
        if (
            isinstance(top, typed.Arithmetic)
            and top.operator == "-"
            and _is_a_byte(top.operands[1])
        ):
            top = top.operands[0]
        if not (isinstance(top, Bound) and _is_a_byte(low) and not isinstance(top.array, Slice)):
            return False
        return self.places.select(top.array).extended.most - top.is_high <= 255

    def count_by_pages(self, node: typed.For, beyond: Bytes, done: Block, after: Block) -> None:
        """Two loops, so that the inner one counts in a register and knows its high byte."""
        (low, high), page, head, carry = (
            self.access.near(self.places.select(node.counter)),
            Block(),
            Block(),
            Block(),
        )
        self.out.enter(page)
        self.out.enter(head)
        self.counted_body(node, after)
        self.out.emit(Kind.ADD, (low,), (low,), (1,))
        self.out.branch(Kind.EQUAL, (low,), (0,), carry, onward := Block() if beyond[0] else head)
        if beyond[0]:
            self.out.start(onward)
            self.out.branch_if_equal((low, high), beyond, done, head)
        self.out.start(carry)
        self.out.emit(Kind.ADD, (high,), (high,), (1,))
        self.out.branch(Kind.EQUAL, (high,), beyond[1:], page if beyond[0] else done, page)

    def wary_count(self, node: typed.For, last: Bytes) -> None:
        """For a counter that something else may change."""
        counter, head, after, step = self.places.select(node.counter), Block(), Block(), Block()
        self.out.enter(head)
        self.leave_if_past(node, last, after)
        self.counted_body(node, after)
        self.out.branch_if_equal(self.access.load(counter), last, after, step)
        self.out.start(step)
        forward = Kind.ADD if node.step > 0 else Kind.SUB
        self.access.store(
            counter, self.out.compute(forward, self.access.load(counter), to_bytes(1, len(last)))
        )
        self.out.leave(Kind.JUMP, targets=[head])
        self.out.start(after)

    def counted_body(self, node: typed.For, after: Block) -> None:
        if self.checks.are_on and (kind := node.counter.scalar) is not kind.base:
            self.checks.check_range(
                self.values.value(node.counter), kind, kind, CheckKind.OUT_OF_RANGE, node.at
            )
        self.loop_body(node, after)

    def leave_if_past(self, node: typed.For, last: Bytes, after: Block) -> None:
        within, counter = Block(), self.values.value(node.counter)
        low, high = (last, counter) if node.step > 0 else (counter, last)
        self.out.branch_if_less(low, high, node.counter.scalar.signed, after, within)
        self.out.start(within)
