"""Lowers the routines that a program reaches. The NMI gets copies, so it has its own locals."""

from nes_pascal.builtin_traits import Phase
from nes_pascal.builtins import BuiltinId
from nes_pascal.diagnostics import Code, Failure
from nes_pascal.ir import model as ir
from nes_pascal.ir.builder import temporaries
from nes_pascal.ir.operations import Kind
from nes_pascal.lowering.calls import Binding, Bindings
from nes_pascal.lowering.places import Selection, Term
from nes_pascal.lowering.statements import StatementLowering
from nes_pascal.lowering.storage import Layout
from nes_pascal.semantics import typed

MAX_COPIED_OPERATIONS = 60_000  # several times what a cartridge holds


def lower(source: typed.Program, checks: bool) -> ir.Program:
    return _ProgramLowering(source, checks).run()


class _ProgramLowering:
    def __init__(self, source: typed.Program, checks: bool) -> None:
        self.source = source
        self.checks = checks
        self.program = ir.Program()
        self.layout = Layout(source, self.program)
        self.instances: dict[tuple[typed.Routine, Bindings, bool], ir.Routine] = {}
        self.pending: list[tuple[typed.Routine, Bindings, ir.Routine]] = []

    def run(self) -> ir.Program:
        self.lower_main_block()
        if self.source.on_vblank:
            self.program.on_vblank = self.instance(self.source.on_vblank, (), True)
        copied = 0
        while self.pending:
            declared, bindings, routine = self.pending.pop()
            self.lower_routine(declared, bindings, routine)
            if (copied := copied + routine.size() * any(bindings)) > MAX_COPIED_OPERATIONS:
                message = f"the copies of routines such as `{declared.name}` cannot fit the ROM"
                hint = "there is one for each mix of variables passed by reference; pass indexes"
                raise Failure.of(Code.OUT_OF_ROM, declared.at, message, hint)
        return self.program

    def callee(self, declared: typed.Routine, bindings: Bindings, in_nmi: bool) -> ir.Callee:
        if declared.is_external:
            return ir.External(declared.name, declared.at, self.program.every_global)
        return self.instance(declared, bindings, in_nmi)

    def instance(self, declared: typed.Routine, bindings: Bindings, in_nmi: bool) -> ir.Routine:
        if (key := (declared, bindings, in_nmi)) not in self.instances:
            self.instances[key] = ir.Routine(declared.name, declared.at, in_nmi=in_nmi)
            self.pending.append((declared, bindings, self.instances[key]))
        return self.instances[key]

    def writer(self, routine: ir.Routine, phase: Phase) -> StatementLowering:
        writer = StatementLowering(self.layout, routine, phase, self.checks)
        writer.source, writer.callee_for, writer.on_exit = self.source, self.callee, ir.Block()
        routine.blocks = writer.blocks
        return writer

    def lower_routine(
        self, declared: typed.Routine, bindings: Bindings, routine: ir.Routine
    ) -> None:
        phase = Phase.RUNNING if declared in self.source.running else Phase.SETUP
        writer = self.writer(routine, Phase.VBLANK if routine.in_nmi else phase)
        returned = [declared.result] if declared.result else []
        for parameter, binding in zip(declared.parameters, bindings, strict=True):
            routine.parameters += _receive(writer, parameter, binding)
            returned += [parameter] if parameter.mode == "var" and not binding else []
        writer.statements(declared.body)
        writer.enter(writer.on_exit)
        results = tuple(byte for each in returned for byte in writer.load(writer.whole(each)))
        writer.leave(Kind.RETURN, results)
        routine.result_size = len(results)
        for position, cell in enumerate(routine.parameters):
            if cell.variable:  # it has since been given an address, which callers know nothing of
                routine.parameters[position] = own = ir.Cell(highest=cell.highest)
                routine.blocks[0].ops.insert(0, ir.Op(Kind.COPY, (cell,), (own,), (), routine.at))

    def lower_main_block(self) -> None:
        source = self.source
        self.program.entry = ir.Routine(source.name, source.setup.at)
        writer = self.writer(self.program.entry, Phase.SETUP)
        writer.statements(source.setup.body)
        writer.phase = Phase.RUNNING
        writer.statements(source.main.body)
        writer.at = None
        if source.on_update or source.on_vblank or source.assets.instances:
            frame = ir.Block()
            writer.enter(frame)
            writer.call(writer.builtin(BuiltinId.NEXT_FRAME), ())
            if source.on_update:
                writer.call(self.instance(source.on_update, (), False), ())
            writer.leave(Kind.JUMP, targets=[frame])
        else:
            writer.leave(Kind.HALT)


def _receive(
    writer: StatementLowering, parameter: typed.Variable, binding: Binding | None
) -> list[ir.Cell]:
    if not binding:
        return [cell for cell in writer.whole(parameter).regions if isinstance(cell, ir.Cell)]
    index = temporaries(binding.index_size)
    for cell in index:
        cell.name = parameter.name
    terms = (Term(index, 0, binding.values - 1),) if index else ()
    writer.bound[parameter] = Selection(binding.root, list(binding.regions), 0, terms)
    return list(index)
