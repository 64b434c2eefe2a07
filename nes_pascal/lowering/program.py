"""Lowers the routines that a program reaches. The NMI gets copies, so it has its own locals."""

from nes_pascal.builtins import BuiltinId, Phase
from nes_pascal.ir import model as ir
from nes_pascal.ir.operations import Kind
from nes_pascal.lowering.statements import StatementLowering
from nes_pascal.lowering.storage import Layout
from nes_pascal.semantics import typed


def lower(source: typed.Program) -> ir.Program:
    return _ProgramLowering(source).run()


class _ProgramLowering:
    def __init__(self, source: typed.Program) -> None:
        self.source = source
        self.program = ir.Program()
        self.layout = Layout(source, self.program)
        self.instances: dict[tuple[typed.Routine, bool], ir.Routine] = {}
        self.pending: list[tuple[typed.Routine, ir.Routine]] = []

    def run(self) -> ir.Program:
        self.lower_main_block()
        if self.source.on_vblank:
            self.program.on_vblank = self.instance(self.source.on_vblank, True)
        while self.pending:
            self.lower_routine(*self.pending.pop())
        return self.program

    def instance(self, declared: typed.Routine, in_nmi: bool) -> ir.Routine:
        if (declared, in_nmi) not in self.instances:
            routine = ir.Routine(declared.name, declared.at, in_nmi=in_nmi)
            self.instances[declared, in_nmi] = routine
            self.pending.append((declared, routine))
        return self.instances[declared, in_nmi]

    def writer(self, phase: Phase) -> StatementLowering:
        in_nmi = phase is Phase.VBLANK
        return StatementLowering(
            self.program, self.layout, phase, lambda callee: self.instance(callee, in_nmi)
        )

    def lower_routine(self, declared: typed.Routine, routine: ir.Routine) -> None:
        phase = Phase.RUNNING if declared in self.source.running else Phase.SETUP
        writer = self.writer(Phase.VBLANK if routine.in_nmi else phase)

        def cells(variables: list[typed.Variable]) -> list[ir.Cell]:
            return [r for v in variables for r in writer.regions(v) if isinstance(r, ir.Cell)]

        routine.parameters = cells(declared.parameters)
        writer.statements(declared.body)
        writer.leave(Kind.RETURN, tuple(cells([declared.result] if declared.result else [])))
        routine.blocks = writer.blocks

    def lower_main_block(self) -> None:
        source, writer = self.source, self.writer(Phase.SETUP)
        writer.statements(source.setup.body)
        writer.phase = Phase.RUNNING
        writer.statements(source.main.body)
        writer.at = None
        if source.on_update or source.on_vblank or source.assets.instances:
            frame = ir.Block()
            writer.enter(frame)
            writer.call(writer.builtin(BuiltinId.NEXT_FRAME), ())
            if source.on_update:
                writer.call(self.instance(source.on_update, False), ())
            writer.leave(Kind.JUMP, targets=[frame])
        else:
            writer.leave(Kind.HALT)
        self.program.entry = ir.Routine(source.name, source.setup.at)
        self.program.entry.blocks = writer.blocks
