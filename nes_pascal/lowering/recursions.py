"""Lowers the calls into and among recursive routines, and what each does as it starts."""

from nes_pascal.debuginfo.checks import CheckKind
from nes_pascal.ir import model as ir
from nes_pascal.ir.builder import Builder, temporaries
from nes_pascal.ir.operations import Kind, to_bytes
from nes_pascal.ir.recursion import Descent, Recursive
from nes_pascal.lowering.calls import MAX_COPIED_BYTES
from nes_pascal.lowering.levels import Residents, keep_addressed_scalars, new_recursion
from nes_pascal.lowering.statements import Statements
from nes_pascal.lowering.storage import Layout
from nes_pascal.semantics import typed


class Recursions:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.made = layout.recursions
        self.residents: dict[tuple[typed.Routine, bool], Residents] = {}
        self.gates: dict[Recursive, ir.Routine] = {}

    def new_member(self, declared: typed.Routine, in_nmi: bool) -> Recursive:
        assert declared.recursion
        if (key := (declared.recursion, in_nmi)) not in self.made:
            self.made[key] = new_recursion(self.layout, *key)
        recursion = self.made[key]
        if (declared, in_nmi) not in self.residents:
            self.residents[declared, in_nmi] = Residents(self.layout, declared, recursion)
        recursion.members.append(member := Recursive(declared.name, declared.at, recursion))
        return member

    def callee(self, member: Recursive, caller: ir.Routine) -> ir.Callee:
        if isinstance(caller, Recursive) and caller.recursion is member.recursion:
            return Descent(member)
        return self.gate(member)

    def gate(self, member: Recursive) -> ir.Routine:
        if member not in self.gates:
            gate = self.gates[member] = ir.Routine(member.name, member.at, in_nmi=member.in_nmi)
            gate.key = self.layout.program.keys.claim(*member.key, "(gate)")
            member.recursion.gates.append(gate)
        return self.gates[member]

    def begin(self, writer: Statements, declared: typed.Routine) -> None:
        """Its parameters have been received. The depth is checked even without `checks`."""
        body, out, member = writer.body, writer.out, writer.body.routine
        assert isinstance(member, Recursive)
        level, too_deep, fine = member.recursion.level, ir.Block(), ir.Block()
        out.at, body.residents = declared.at, self.residents[declared, member.in_nmi]
        out.branch_if_equal(level, to_bytes(member.recursion.depth + 1, len(level)), too_deep, fine)
        writer.checks.fail(too_deep, fine, CheckKind.TOO_DEEP, declared.at)
        passed_down = body.residents.passed_down(MAX_COPIED_BYTES)
        for variable in sorted(passed_down, key=lambda each: (each.at.offset, each.name)):
            arrived = body.bound.get(variable)
            if arrived and not arrived.regions[0].variable:
                writer.access.store(body.make_resident(variable), writer.access.load(arrived))
            elif not arrived and variable.home is typed.Home.LOCAL:
                body.make_resident(variable)

    def finish(self) -> None:
        """Once all are lowered, and so it is known what each takes and gives."""
        for recursion in self.made.values():
            for member in recursion.members:
                keep_addressed_scalars(member)
        for member, gate in self.gates.items():
            out, results = Builder(), temporaries(member.result_size)
            gate.parameters = [ir.Cell(each.name, each.highest) for each in member.parameters]
            out.at, gate.blocks, gate.result_size = gate.at, out.blocks, member.result_size
            out.call(Descent(member), tuple(gate.parameters), results)
            out.leave(Kind.RETURN, results)
