"""Lowers tasks, and the statements that control their instances."""

from collections.abc import Callable

from nes_pascal.ir import model as ir
from nes_pascal.ir.builder import temporaries
from nes_pascal.ir.model import Block, Bytes
from nes_pascal.ir.operations import Kind, constant_value, to_bytes
from nes_pascal.ir.tasks import RUNNING, Instances, Step, Task, TaskStep
from nes_pascal.lowering.calls import Bindings
from nes_pascal.lowering.loops import LoopLowering
from nes_pascal.lowering.places import Selection, Term
from nes_pascal.lowering.sites import part_of
from nes_pascal.semantics import typed
from nes_pascal.semantics.program.call_sites import shaped_like, state_of_a_call
from nes_pascal.semantics.program.task_graph import successors
from nes_pascal.types import Record, innermost

# The state of each stateful task that one call may come to run.
Context = tuple[tuple[typed.Routine, tuple[ir.Region, ...]], ...]


class TaskLowering(LoopLowering):
    instances_of: Callable[[typed.Variable], Instances]
    task_for: Callable[[typed.Variable, typed.Routine, Bindings, Context], Task]
    context: Context = ()

    @property
    def task(self) -> Task:
        assert isinstance(self.routine, Task)
        return self.routine

    def own_part(self, root: typed.Variable | None, regions: list[ir.Region]) -> Selection:
        """The running instance's, of something that each has."""
        first, count = self.task.instances.first, self.task.instances.count
        terms = (Term(self.task.index, first, first + count - 1),) if self.task.index else ()
        return Selection(root, regions, -first, terms)

    def make_resident(self, local: typed.Variable) -> Selection:
        """Gives a local a place of its own in each instance, so that it can have an address."""
        assert self.holder
        kind = shaped_like(self.holder.type, local.type)
        whole = typed.Variable(local.name, kind, local.at, typed.Home.GLOBAL)
        name = f"{self.holder.full_name}.{self.task.name}.{local.name}"
        variable = ir.Variable(name, kind.size, ir.Storage.GLOBAL)
        variable.at = local.at
        regions = self.layout.regions(whole, variable)
        self.program.add_global(variable, regions)
        self.task.residents.append((variable, regions))
        return self.own_part(local, regions)

    def step(self, step: Step, arguments: Bytes = (), target: Task | None = None) -> None:
        callee = TaskStep(step, target)
        self.call(callee, arguments)
        if step is not Step.START:
            self.task.steps.append(callee)
        elif target:
            target.is_started = True
        if callee.halts:
            self.leave(Kind.HALT)
            self.start(self.block)

    def yield_statement(self, node: typed.Yield) -> None:
        count = self.value(node.count)
        if (known := constant_value(count)) in (0, 1):
            for _ in range(known):
                self.step(Step.YIELD)
            return
        count = count[:1] if known and known <= 256 else count
        left, zero, again, done = temporaries(len(count)), (0,) * len(count), Block(), Block()
        self.move(left, count)
        if not known:
            self.branch_if_equal(left, zero, done, before := Block())
            self.start(before)
        self.enter(again)
        self.step(Step.YIELD)
        self.emit(Kind.SUB, left, left, to_bytes(1, len(left)))
        self.branch_if_equal(left, zero, done, again)
        self.start(done)

    def enter_task(self, step: Step, call: typed.RoutineCall) -> None:
        assert self.holder
        _, bindings, arguments = self.passed(call)
        if step is Step.BECOME:
            reached = successors(call.routine)
            context = tuple(each for each in self.context if each[0] in reached)
        else:
            context = _context(call.routine, self.sites.get(call))
        self.step(step, arguments, self.task_for(self.holder, call.routine, bindings, context))

    def control(self, node: typed.Control) -> None:
        if not node.instance:
            assert self.holder
            self.copy(self.task.instances.byte(0, self.task.index), 0)
            self.step(Step.LEAVE)
            return
        holder, chosen = node.instance.variable, self.select(node.instance, before_a_call=True)
        instances = self.instances_of(holder)
        index = self.total(
            chosen, len(instances.new_index()), chosen.offset + instances.first & 255
        )
        if node.verb == "resume":
            self.call(instances.resumer, index)
            self.after_calling(self.source.instances[holder].resumer)
            return
        if node.call:
            self.start_instance(node.call, holder, chosen, index)
        else:
            self.store(chosen, (0,))
        if holder is self.holder:
            self.leave_if_interrupted()

    def start_instance(
        self, call: typed.RoutineCall, holder: typed.Variable, chosen: Selection, index: Bytes
    ) -> None:
        _, bindings, arguments = self.passed(call)
        arguments, state = tuple(map(self.snapshot, index + arguments)), None
        if variable := self.source.instances[holder].state:
            state = self.whole(variable)._replace(offset=chosen.offset, terms=chosen.terms)
            kind = state_of_a_call(call.routine)
            assert kind
            self.clear(state, kind)
        task = self.task_for(holder, call.routine, bindings, _context(call.routine, state))
        self.step(Step.START, arguments, task)

    def after_calling(self, callee: typed.Routine) -> None:
        if self.is_interrupted_by(callee):
            self.leave_if_interrupted(clears_state=bool(callee.state))

    def leave_if_interrupted(self, clears_state: bool = False) -> None:
        """What was stopped or started may have been this very instance."""
        instances, interrupted, going_on = self.task.instances, Block(), Block()
        instances.is_interruptible = True
        status = instances.byte(0, self.task.index)
        self.branch(Kind.EQUAL, (status,), (RUNNING,), going_on, interrupted)
        self.start(interrupted)
        assert self.holder
        declared = self.source.instances[self.holder]
        if clears_state and declared.state:  # the callee has gone on writing it since the `start`
            regions = self.whole(declared.state).regions
            self.clear(self.own_part(declared.state, regions), innermost(declared.state.type))
        self.step(Step.LEAVE)
        self.enter(going_on)


def _context(task: typed.Routine, state: Selection | None) -> Context:
    kind: Record | None = state_of_a_call(task)
    if not (kind and state):
        return ()
    stateful = [each for each in successors(task) if each.state]
    parts = (tuple(part_of(state, field).regions) for field in kind.fields.values())
    return tuple(zip(stateful, parts, strict=True))
