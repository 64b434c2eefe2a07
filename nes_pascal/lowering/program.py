"""Lowers the routines that a program reaches. The NMI gets copies, so it has its own locals."""

from functools import partial

from nes_pascal.builtins import Phase, effects, figures, steps, worlds
from nes_pascal.diagnostics import Code, Failure
from nes_pascal.ir import model as ir
from nes_pascal.ir.operations import Kind
from nes_pascal.ir.program import ALL_OTHERS, Description, Program
from nes_pascal.ir.recursion import Recursive
from nes_pascal.ir.stages import Stages
from nes_pascal.ir.tasks import Instances, Task
from nes_pascal.lowering.addresses import Addresses
from nes_pascal.lowering.body import Body, Copies
from nes_pascal.lowering.recollection import Recollection
from nes_pascal.lowering.recursions import Recursions
from nes_pascal.lowering.results import begin_result, finish_result
from nes_pascal.lowering.selections import (
    Binding,
    Bindings,
    Context,
    Selection,
    Views,
    copy_key,
    part_of,
)
from nes_pascal.lowering.sharing import Sharing
from nes_pascal.lowering.sites import shared_views
from nes_pascal.lowering.statements import Statements
from nes_pascal.lowering.storage import Layout
from nes_pascal.lowering.task_copies import Pending, TaskCopies
from nes_pascal.memo import Memo
from nes_pascal.semantics import typed
from nes_pascal.semantics.program.standard_calls import standard_calls
from nes_pascal.types import is_returned_in_memory

MAX_COPIED_OPERATIONS = 200_000  # more than the largest cartridge holds

_ACT_AT_EACH_WAIT = {effects.ROTATE_SPRITES, figures.DRAW, worlds.SHOW_WORLD}


def lower(
    source: typed.Program, checks: bool, shares_code: bool = False, memo: Memo | None = None
) -> Stages:
    return _ProgramLowering(source, checks, shares_code, memo).run()


class _ProgramLowering:
    """The `Copies` that each routine's parts are given."""

    def __init__(
        self, source: typed.Program, checks: bool, shares_code: bool, memo: Memo | None
    ) -> None:
        self.source = source
        self.checks = checks
        self.program = Program()
        self.program.description = Description(
            source.assets, source.handles, source.owners, source.constants, standard_calls(source)
        )
        self.layout = Layout(source, self.program)
        self.copies: dict[tuple[typed.Routine, Bindings, bool], ir.Routine] = {}
        self.pending: Pending = []
        self.tasks = TaskCopies(source, self.layout, self.writer, self.pending)
        self.recursions = Recursions(self.layout)
        self.sharing, self.addresses = Sharing(source, shares_code), Addresses(self.layout)
        self.views: Views = {}
        if shares_code and source.call_state:
            block = self.layout.lasting[source.call_state][0].variable
            assert block
            self.views = shared_views(source, self.program, block)
        self.program.declared_globals = self.program.every_global & ~ALL_OTHERS
        self.stages = Stages(self.program, memo)
        self.recollection = memo and Recollection(self.layout, self, self.stages, memo, checks)

    def run(self) -> Stages:
        self.lower_main_block()
        if self.source.on_vblank:
            self.program.on_vblank = self.root(self.source.on_vblank, True)
        copied = 0
        while self.pending:
            declared, is_a_copy, write = self.pending.pop()
            if (copied := copied + write() * is_a_copy) > MAX_COPIED_OPERATIONS:
                message = f"the copies of routines such as `{declared.name}` cannot fit the ROM"
                hint = "there is one for each mix of variables passed by reference; pass indexes"
                raise Failure.of(Code.OUT_OF_ROM, declared.at, message, hint)
        self.recursions.finish()
        self.addresses.settle([*self.copies.values()])
        return self.stages

    def root_state(self, declared: typed.Routine) -> Selection | None:
        if not (declared.state and (whole := self.source.call_state)):
            return None
        return part_of(Selection(whole, self.layout.lasting[whole]), self.source.roots[declared])

    def root(self, callback: typed.Routine, in_nmi: bool) -> ir.Routine:
        state = self.root_state(callback)
        bindings = (Binding(state.root, tuple(state.regions), 1),) if state else ()
        copy = self.copy_of(callback, bindings, in_nmi)
        return self.recursions.gate(copy) if isinstance(copy, Recursive) else copy

    def instances_of(self, holder: typed.Variable) -> Instances:
        return self.tasks.instances_of(holder)

    def task_for(
        self, holder: typed.Variable, declared: typed.Routine, bindings: Bindings, context: Context
    ) -> Task:
        return self.tasks.task_for(holder, declared, bindings, context)

    def callee_for(
        self, declared: typed.Routine, bindings: Bindings, caller: ir.Routine
    ) -> ir.Callee:
        if declared.is_external:
            external = ir.External(declared.name, self.program.declared_globals)
            self.program.externals[external.symbol] = declared.at
            return external
        copy = self.copy_of(declared, bindings, caller.in_nmi)
        return self.recursions.callee(copy, caller) if isinstance(copy, Recursive) else copy

    def copy_of(self, declared: typed.Routine, bindings: Bindings, in_nmi: bool) -> ir.Routine:
        if (key := (declared, bindings, in_nmi)) not in self.copies:
            routine = self.copies[key] = (
                self.recursions.new_member(declared, in_nmi)
                if declared.recursion
                else ir.Routine(declared.name, declared.at, in_nmi=in_nmi)
            )
            routine.key = self.program.keys.claim(
                *declared.key, *copy_key(bindings), *(["nmi"] if in_nmi else [])
            )
            write = partial(self.lower_or_recall, declared, bindings, routine)
            self.pending.append((declared, any(bindings), write))
        return self.copies[key]

    def writer(self, routine: ir.Routine, declared: typed.Routine) -> Statements:
        return self.writer_on(self.layout, self, routine, declared)

    def writer_on(
        self, layout: Layout, copies: Copies, routine: ir.Routine, declared: typed.Routine
    ) -> Statements:
        phase = Phase.RUNNING if declared in self.source.running else Phase.SETUP
        phase = Phase.VBLANK if routine.in_nmi else phase
        return Statements(Body(layout, routine, phase, self.checks), copies, self.views)

    def lower_or_recall(
        self, declared: typed.Routine, bindings: Bindings, routine: ir.Routine
    ) -> int:
        work = partial(self.lower_routine, declared, bindings, routine)
        if self.recollection:
            return self.recollection.lower(declared, bindings, routine, work)
        work(self.layout, self)
        return routine.size()

    def lower_routine(
        self,
        declared: typed.Routine,
        bindings: Bindings,
        routine: ir.Routine,
        layout: Layout,
        copies: Copies,
    ) -> None:
        declared.read()
        writer, routine.parameters = self.writer_on(layout, copies, routine, declared), []
        result = declared.result
        returned = [result] if result and not is_returned_in_memory(result.type) else []
        for parameter, binding in zip(declared.parameters, bindings, strict=False):
            routine.parameters += writer.calls.receive(parameter, binding)
            returned += [parameter] if parameter.mode == "var" and not binding else []
        if declared.state:
            site = typed.Variable("site", declared.state, declared.at, typed.Home.REFERENCE)
            routine.parameters += writer.calls.receive(site, bindings[-1])
            writer.values.sites.take_state(declared, writer.body.bound[site])
        if declared.recursion:
            self.recursions.begin(writer, declared)
        begin_result(writer.body, declared)
        writer.all(declared.body)
        writer.out.enter(writer.on_exit)
        finish_result(writer.bulk, declared)
        results = tuple(
            byte
            for each in returned
            for byte in writer.access.gather(writer.body.whole(each), each.type)
        )
        writer.out.leave(Kind.RETURN, results)
        routine.result_size = len(results)
        for position, cell in enumerate(routine.parameters):
            if cell.variable:  # it has since been given an address, which callers know nothing of
                routine.parameters[position] = own = ir.Cell(highest=cell.highest)
                routine.blocks[0].ops.insert(0, ir.Op(Kind.COPY, (cell,), (own,), (), routine.at))

    def lower_main_block(self) -> None:
        source = self.source
        self.program.entry = ir.Routine(source.name, source.setup.at)
        self.program.entry.key = self.program.keys.claim(source.name, "(main)")
        writer = self.writer(self.program.entry, source.setup)
        writer.values.sites.take_state(source.setup, self.root_state(source.setup))
        writer.all(source.setup.body)
        writer.body.phase = Phase.RUNNING
        writer.values.sites.take_state(source.main, self.root_state(source.main))
        writer.all(source.main.body)
        writer.out.at = None
        needs_frames = not _ACT_AT_EACH_WAIT.isdisjoint(source.builtins)
        if source.on_update or source.on_vblank or source.assets.instances or needs_frames:
            frame = ir.Block()
            writer.out.enter(frame)
            writer.out.call(writer.body.builtin(steps.NEXT_FRAME), ())
            if source.on_update:
                writer.out.call(self.root(source.on_update, False), ())
            writer.out.leave(Kind.JUMP, targets=[frame])
        else:
            writer.out.leave(Kind.HALT)
