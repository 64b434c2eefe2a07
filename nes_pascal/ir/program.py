"""A whole program: its globals, and the routines that it starts from."""

from typing import NamedTuple

from nes_pascal.assets.models.interface import AssetUse
from nes_pascal.cartridge.memory_map import PRG_END
from nes_pascal.debuginfo.owners import Owners, Spot
from nes_pascal.debuginfo.program import NamedConstant
from nes_pascal.debuginfo.state import Handles
from nes_pascal.diagnostics import Position
from nes_pascal.ir.keys import Key, Keys
from nes_pascal.ir.model import Array, Bytes, Cell, Region, Routine, Storage, Variable
from nes_pascal.ir.operations import to_bytes
from nes_pascal.ir.recursion import Recursion
from nes_pascal.ir.tasks import Instances, Resumable

FIRST_GLOBAL_BIT = 8  # those below stand for registers and flags, but for these two:
# No code names them. They mark a set that has all globals of a kind, however many there may be.
ALL_DECLARED, ALL_OTHERS = 1 << 6, 1 << 7


class Description(NamedTuple):
    """What the checker has found that no pass changes, but that the output has to tell."""

    assets: AssetUse
    handles: Handles
    owners: Owners
    constants: list[NamedConstant]
    standard_calls: dict[str, set[Spot]]  # the user's lines that lead to a standard unit's passage


class Program:
    description: Description  # a program that is read from text has none

    def __init__(self) -> None:
        self.globals: dict[Variable, list[Region]] = {}
        self.tracked: list[Region] = []  # in the order of their bits
        self.every_global = ALL_DECLARED | ALL_OTHERS
        self.declared_globals = ALL_DECLARED  # without the locals and parts of tasks that join them
        self.externals: dict[str, Position] = {}  # where each symbol of the user's is declared
        self.entry = Routine("main")
        self.on_vblank: Routine | None = None
        self.texts: dict[bytes, Variable] = {}  # the literals that are passed to routines
        self.pooled: dict[Variable, None] = {}  # the tables and assets that are passed likewise
        self.spaces: set[Array] = set()  # all of the RAM and of the ROM, as open arrays see them
        self.whole_rom = Variable("ROM", PRG_END, Storage.PORT)  # in which they read those
        self.keys = Keys()
        self.products: dict[tuple[Key, Variable | None], Array] = {}
        self.numbers: dict[Key, Cell] = {}
        self.check_text: set[int] = set()  # the characters that a failed check may show
        self.instances: list[Instances] = []
        self.recursions: list[Recursion] = []
        self.addresses: dict[tuple[Variable, int], tuple[Cell, ...]] = {}

    def add_global(self, variable: Variable, regions: list[Region]) -> None:
        self.globals[variable] = regions
        self.track(regions)

    def new_cells(self, owner: Routine, name: str, size: int) -> tuple[Cell, ...]:
        """A global that the program has not declared."""
        variable = Variable(f"{owner.name}.{name}", size, Storage.GLOBAL)
        variable.at, variable.key = owner.at, (*owner.key, name)
        cells = tuple(Cell(f"{variable.name}.{n}", 255, variable, n) for n in range(size))
        if cells:
            self.add_global(variable, [*cells])
        return cells

    def track(self, regions: list[Region]) -> None:
        """Makes them count among the globals that analyses follow from routine to routine."""
        for region in regions:
            if not region.volatile:
                region.bit = 1 << FIRST_GLOBAL_BIT + len(self.tracked)
                self.tracked.append(region)
                self.every_global |= region.bit

    def number(self, key: Key, value: int) -> Cell:
        """A constant that may change without changing the code that uses it."""
        if key not in self.numbers:
            variable = Variable(".".join(key), 1, Storage.NUMBER, value)
            variable.key, self.numbers[key] = key, Cell(f"#{variable.name}", 255, variable)
        return self.numbers[key]

    def multiples(
        self, factor: int, count: int, byte: int, base: Variable | None = None, start: int = 0
    ) -> Array:
        """A table with that byte of the first so many, which may be added to an address."""
        key = (
            "(multiples)",
            *map(str, (factor, count, byte)),
            *((*base.key, str(start)) if base else ()),
        )
        if (key, base) not in self.products:
            variable, steps = Variable(f"multiples of {factor}", count, Storage.ROM), range(count)
            numbers = [factor * each >> 8 * byte & 255 for each in steps]
            halves = (
                [self.address_in(base, start + factor * n)[byte] for n in steps] if base else []
            )
            variable.key, variable.contents = key, halves or numbers
            table = Array(variable.name, 255 if base else max(numbers), variable)
            table.length, variable.table, self.products[key, base] = count, table, table
        return self.products[key, base]

    def address_of(self, array: Array, offset: int = 0) -> Bytes:
        assert array.variable
        return self.address_in(array.variable, array.offset + offset)

    def address_in(self, target: Variable, offset: int) -> tuple[int | Cell, ...]:
        if target.storage is Storage.PORT:
            return to_bytes(target.address + offset, 2)
        if (target, offset) not in self.addresses:
            address = Variable(target.name, 2, Storage.ADDRESS, offset)
            address.target = target
            halves = (Cell(sign + target.name, 255, address, n) for n, sign in enumerate("<>"))
            self.addresses[target, offset] = tuple(halves)
        return self.addresses[target, offset]

    def resumables(self) -> list[Resumable]:
        tasks = (task for each in self.instances for task in each.tasks)
        return [*tasks, *(member for each in self.recursions for member in each.members)]

    def routines(self, last_first: bool = False) -> list[Routine]:
        """The reachable routines, each after those that it calls."""
        found: dict[Routine, None] = {}

        def visit(routine: Routine) -> None:
            for callee in routine.called()[:: -1 if last_first else 1]:
                if callee not in found:
                    visit(callee)
            found[routine] = None

        for root in filter(None, (self.on_vblank, self.entry)):
            visit(root)
        return list(found)
