"""Lowers the statements of tasks, and those that control their instances."""

from nes_pascal.ir.builder import temporaries
from nes_pascal.ir.model import Block, Bytes
from nes_pascal.ir.operations import Kind, constant_value, to_bytes
from nes_pascal.ir.tasks import Step
from nes_pascal.lowering.access import Access
from nes_pascal.lowering.body import Body, Copies
from nes_pascal.lowering.expressions import Expressions
from nes_pascal.lowering.selections import Context, Selection, part_of
from nes_pascal.semantics import typed
from nes_pascal.semantics.program.call_sites import state_of_a_call
from nes_pascal.semantics.program.task_graph import successors
from nes_pascal.types import Record


class Tasks:
    def __init__(self, body: Body, copies: Copies, values: Expressions) -> None:
        self.copies = copies
        self.values = values
        self.body = body
        self.out = body.out
        self.access = Access(body)
        self.places, self.bulk, self.sites = values.places, values.bulk, values.sites
        self.calls, self.running = values.calls, values.running
        self.context: Context = ()

    def yield_statement(self, node: typed.Yield) -> None:
        count = self.values.value(node.count)
        if (known := constant_value(count)) in (0, 1):
            for _ in range(known):
                self.running.step(Step.YIELD)
            return
        count = count[:1] if known and known <= 256 else count
        left, zero, again, done = temporaries(len(count)), (0,) * len(count), Block(), Block()
        self.out.move(left, count)
        if not known:
            self.out.branch_if_equal(left, zero, done, before := Block())
            self.out.start(before)
        self.out.enter(again)
        self.running.step(Step.YIELD)
        self.out.emit(Kind.SUB, left, left, to_bytes(1, len(left)))
        self.out.branch_if_equal(left, zero, done, again)
        self.out.start(done)

    def enter_task(self, step: Step, call: typed.RoutineCall) -> None:
        assert self.body.holder
        _, bindings, arguments, _ = self.calls.passed(call)
        if step is Step.BECOME:
            reached = successors(call.routine)
            context = tuple(each for each in self.context if each[0] in reached)
        else:
            context = _context(call.routine, self.sites.parts.get(call))
        self.running.step(
            step, arguments, self.copies.task_for(self.body.holder, call.routine, bindings, context)
        )

    def control(self, node: typed.Control) -> None:
        if not node.instance:
            assert self.body.holder
            self.out.copy(self.running.task.instances.byte(0, self.running.task.index), 0)
            self.running.step(Step.LEAVE)
            return
        holder, chosen = (
            node.instance.variable,
            self.places.select(node.instance, before_a_call=True),
        )
        instances = self.copies.instances_of(holder)
        index = self.access.total(
            chosen, len(instances.new_index()), chosen.offset + instances.first & 255
        )
        if node.verb == "resume":
            self.out.call(instances.resumer, index)
            self.running.after_calling(self.body.source.instances[holder].resumer)
            return
        if node.call:
            self.start_instance(node.call, holder, chosen, index)
        else:
            self.access.store(chosen, (0,))
        if holder is self.body.holder:
            self.running.leave_if_interrupted()

    def start_instance(
        self, call: typed.RoutineCall, holder: typed.Variable, chosen: Selection, index: Bytes
    ) -> None:
        _, bindings, arguments, _ = self.calls.passed(call)
        arguments, state = tuple(map(self.out.snapshot, index + arguments)), None
        if variable := self.body.source.instances[holder].state:
            state = self.body.whole(variable)._replace(offset=chosen.offset, terms=chosen.terms)
            kind = state_of_a_call(call.routine)
            assert kind
            self.bulk.clear(state, kind)
        task = self.copies.task_for(holder, call.routine, bindings, _context(call.routine, state))
        self.running.step(Step.START, arguments, task)


def _context(task: typed.Routine, state: Selection | None) -> Context:
    kind: Record | None = state_of_a_call(task)
    if not (kind and state):
        return ()
    stateful = [each for each in successors(task) if each.state]
    parts = (tuple(part_of(state, field).regions) for field in kind.fields.values())
    return tuple(zip(stateful, parts, strict=True))
