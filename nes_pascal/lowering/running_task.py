"""What a task does to the instance that it is running for."""

from nes_pascal.ir import model as ir
from nes_pascal.ir.model import Block, Bytes
from nes_pascal.ir.operations import Kind
from nes_pascal.ir.tasks import RUNNING, Step, Task, TaskStep
from nes_pascal.lowering.body import Body
from nes_pascal.lowering.bulk import Bulk
from nes_pascal.lowering.selections import Selection, Term
from nes_pascal.semantics import typed
from nes_pascal.semantics.program.call_sites import shaped_like
from nes_pascal.types import innermost


class RunningTask:
    def __init__(self, body: Body, bulk: Bulk) -> None:
        self.bulk = bulk
        self.body = body
        self.out = body.out

    @property
    def task(self) -> Task:
        assert isinstance(self.body.routine, Task)
        return self.body.routine

    def own_part(self, root: typed.Variable | None, regions: list[ir.Region]) -> Selection:
        """The running instance's, of something that each has."""
        first, count = self.task.instances.first, self.task.instances.count
        terms = (Term(self.task.index, first, first + count - 1),) if self.task.index else ()
        return Selection(root, regions, -first, terms)

    def make_resident(self, local: typed.Variable) -> Selection:
        """Gives a local a place of its own in each instance, so that it can have an address."""
        assert self.body.holder
        kind = shaped_like(self.body.holder.type, local.type)
        whole = typed.Variable(local.name, kind, local.at, typed.Home.GLOBAL)
        name = f"{self.body.holder.full_name}.{self.task.name}.{local.name}"
        variable = ir.Variable(name, kind.size, ir.Storage.GLOBAL)
        variable.at = local.at
        regions = self.body.layout.regions(whole, variable)
        self.body.program.add_global(variable, regions)
        self.task.residents.append((variable, regions))
        return self.own_part(local, regions)

    def step(self, step: Step, arguments: Bytes = (), target: Task | None = None) -> None:
        callee = TaskStep(step, target)
        self.out.call(callee, arguments)
        if step is not Step.START:
            self.task.steps.append(callee)
        elif target:
            target.is_started = True
        if callee.halts:
            self.out.leave(Kind.HALT)
            self.out.start(self.out.block)

    def is_interrupted_by(self, callee: typed.Routine) -> bool:
        """Whether it may stop or start the running instance."""
        return self.body.holder in self.body.source.reaches[callee].writes

    def after_calling(self, callee: typed.Routine) -> None:
        if self.is_interrupted_by(callee):
            self.leave_if_interrupted(clears_state=bool(callee.state))

    def leave_if_interrupted(self, clears_state: bool = False) -> None:
        """What was stopped or started may have been this very instance."""
        instances, interrupted, going_on = self.task.instances, Block(), Block()
        instances.is_interruptible = True
        status = instances.byte(0, self.task.index)
        self.out.branch(Kind.EQUAL, (status,), (RUNNING,), going_on, interrupted)
        self.out.start(interrupted)
        assert self.body.holder
        declared = self.body.source.instances[self.body.holder]
        if clears_state and declared.state:  # the callee has gone on writing it since the `start`
            regions = self.body.whole(declared.state).regions
            self.bulk.clear(self.own_part(declared.state, regions), innermost(declared.state.type))
        self.step(Step.LEAVE)
        self.out.enter(going_on)
