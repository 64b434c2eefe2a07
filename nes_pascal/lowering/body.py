"""What the parts of lowering share as they write one routine, and ask of each other."""

from typing import Protocol

from nes_pascal.builtins import BuiltinDescriptor, Phase
from nes_pascal.ir import model as ir
from nes_pascal.ir.model import Bytes
from nes_pascal.ir.tasks import Instances, Task
from nes_pascal.ir.wide import WideBuilder
from nes_pascal.lowering.addresses import Addresses
from nes_pascal.lowering.levels import Residents
from nes_pascal.lowering.selections import Bindings, Context, Selection
from nes_pascal.lowering.sharing import Sharing
from nes_pascal.lowering.storage import Layout
from nes_pascal.semantics import typed
from nes_pascal.semantics.typed.strings import Computed


class Values(Protocol):
    """The way back into an expression, for the parts that meet one inside their own."""

    def value(self, node: typed.Expression, before_a_call: bool = False, size: int = 0) -> Bytes:
        """Its low `size` bytes, or all of it. `before_a_call` keeps it safe from later writes."""

    def hold(self, node: Computed) -> Selection:
        """Works it out into memory, where it stays until the statement ends."""


class Copies(Protocol):
    """Gives the copy of a routine or a task that is made for a call. It is lowered later."""

    sharing: Sharing
    addresses: Addresses

    def callee_for(
        self, declared: typed.Routine, bindings: Bindings, caller: ir.Routine
    ) -> ir.Callee: ...

    def instances_of(self, holder: typed.Variable) -> Instances: ...

    def task_for(
        self, holder: typed.Variable, declared: typed.Routine, bindings: Bindings, context: Context
    ) -> Task: ...


class Body:
    def __init__(self, layout: Layout, routine: ir.Routine, phase: Phase, has_checks: bool) -> None:
        self.source = layout.source
        self.program = layout.program
        self.layout = layout
        self.routine = routine
        self.phase = phase
        self.has_checks = has_checks
        self.checks_written = 0
        self.holder: typed.Variable | None = None  # in a task, of the instances that it runs for
        self.bound: dict[typed.Variable | typed.Opened, Selection] = {}
        self.residents: Residents | None = None  # in a recursive routine
        self.statement: typed.Statement | None = None
        self.out = WideBuilder()
        routine.blocks = self.out.blocks

    def builtin(self, builtin: BuiltinDescriptor) -> ir.Builtin:
        return ir.Builtin(
            builtin, self.phase, self.program.declared_globals, self.source.stalls_in(builtin)
        )

    def whole(self, variable: typed.Variable) -> Selection:
        if variable not in self.bound:
            if variable.home in (typed.Home.LOCAL, typed.Home.REFERENCE):
                if self.residents and self.residents.is_one(variable, self.statement):
                    return self.make_resident(variable)
                regions = self.layout.regions(variable, None)
                if not variable.type.is_flat:
                    self.layout.fix_in_memory(variable, regions, self.routine)
            else:
                regions = self.layout.lasting_regions(variable)
            self.bound[variable] = Selection(variable, regions)
        return self.bound[variable]

    def make_resident(self, local: typed.Variable) -> Selection:
        assert self.residents
        others = (each for each in self.bound if isinstance(each, typed.Variable))
        alike = sum(v is not local and (v.name, v.at) == (local.name, local.at) for v in others)
        self.bound[local] = self.residents.of(local, alike)
        return self.bound[local]
