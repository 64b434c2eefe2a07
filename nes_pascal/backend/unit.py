"""A program in its final form. `assembly` writes it for ca65, and `describe` for the tools."""

from nes_pascal.backend.encoding import Encoder
from nes_pascal.backend.listing import Listing, list_routines
from nes_pascal.backend.machine import MachineRoutine
from nes_pascal.backend.memory import Memory
from nes_pascal.backend.modes import LABEL
from nes_pascal.backend.names import Names
from nes_pascal.backend.runtime import Runtime
from nes_pascal.ir.model import Cell, Storage, Variable
from nes_pascal.ir.program import Program

NOWHERE = 0xFFFF  # the address of a label that was never written


class Unit:
    def __init__(
        self,
        program: Program,
        routines: list[MachineRoutine],
        memory: Memory,
        runtime: Runtime,
        shares_code: bool,
    ) -> None:
        self.program = program
        self.memory = memory
        self.runtime = runtime
        self.encoder = Encoder(memory, Names(runtime.externals), program.whole_rom)
        self.label = self.encoder.label
        self.globals = [each for each in memory.variables if each.storage is Storage.GLOBAL]
        for variable in self.globals:  # assembly files import these, so they choose first
            self.label(variable)
        self.listings: list[Listing] = list_routines(routines, self.encoder, shares_code)
        self.tables: dict[Variable, Variable] = {}  # each with the first that holds the same
        firsts: dict[tuple[int | Cell, ...], Variable] = {}
        for table in self.mentioned(Storage.ROM):
            self.tables[table] = firsts.setdefault(tuple(table.contents), table)
        lines = (line for listing in self.listings for line in listing.lines)
        self.code_labels = {line.operand for line in lines if line.mnemonic == LABEL}

    def mentioned(self, storage: Storage) -> list[Variable]:
        return [each for each in self.encoder.mentioned if each.storage is storage]

    @property
    def stored_tables(self) -> list[Variable]:
        return [table for table, first in self.tables.items() if table is first]

    @property
    def rom_bytes(self) -> int:
        return sum(each.size for each in self.listings) + sum(t.size for t in self.stored_tables)

    def unreached_starts(self) -> dict[str, int]:
        """A task that nothing resumes has no code. The player still tells it by its address."""
        return {
            task.labels[0].name: NOWHERE - number
            for instances in self.program.instances
            for number, task in enumerate(instances.tasks)
            if task.labels[0].name not in self.code_labels
        }

    def instance_labels(self) -> dict[Variable, str]:
        """Under these, the player finds the variables that hold instances of tasks."""
        owners = [each.bytes[0].variable for each in self.program.instances]
        tasks = (task for each in self.program.instances for task in each.tasks)
        owners += [variable for task in tasks for variable, _ in task.residents]
        return {owner: f"nes_instances{self.label(owner)}" for owner in filter(None, owners)}
