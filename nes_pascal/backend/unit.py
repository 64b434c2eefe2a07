"""A program in its final form. `assembly` writes it for ca65, and `describe` for the tools."""

from nes_pascal.backend.demands import Demands
from nes_pascal.backend.listing import Lister, Listing
from nes_pascal.backend.selector import Selector
from nes_pascal.backend.symbols import Symbols
from nes_pascal.ir.model import Cell, Storage, Variable
from nes_pascal.optimize.tuning import Goal

NOWHERE = 0xFFFF  # the address of a label that was never written


class Unit:
    def __init__(self, selector: Selector, symbols: Symbols, demands: Demands) -> None:
        self.program, self.runtime = selector.program, selector.runtime
        self.symbols, self.memory = symbols, symbols.memory
        self.demands = demands
        self.label = symbols.label
        self.routines = list(selector.drafts)
        self.globals = [each for each in self.memory.variables if each.storage is Storage.GLOBAL]
        for variable in self.globals:  # assembly files import these, so they choose first
            self.label(variable)
        lister = Lister(selector.stages, selector.drafts, symbols)
        small = (each for each in self.routines if selector.tuning.goal_of(each) is Goal.SIZE)
        # The NMI shares no code, since its cycles are counted.
        self.listings: list[Listing] = lister.run([each for each in small if not each.in_nmi])
        self.tables: dict[Variable, Variable] = {}  # each with the first that holds the same
        firsts: dict[tuple[int | Cell, ...], Variable] = {}
        for table in self.mentioned(Storage.ROM):
            self.tables[table] = firsts.setdefault(tuple(table.contents), table)
        self.code_labels = {label for each in self.listings for label in each.code.resume_labels}

    def mentioned(self, storage: Storage) -> list[Variable]:
        return [each for each in self.symbols.mentioned if each.storage is storage]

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
