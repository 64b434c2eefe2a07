"""Gives Pascal variables their IR regions, one for each stripe of their type."""

from collections.abc import Sequence

from nes_pascal.assets.models.interface import data_symbol
from nes_pascal.diagnostics import Position
from nes_pascal.ir import model as ir
from nes_pascal.ir.keys import Key, digest
from nes_pascal.ir.operations import to_bytes
from nes_pascal.ir.program import Program
from nes_pascal.ir.recursion import Recursion
from nes_pascal.semantics import typed
from nes_pascal.semantics.program.state import leaves_of
from nes_pascal.types import (
    ANIMATION_TYPES,
    BOOLEAN,
    COLOR,
    FRAME_TYPES,
    METASPRITE,
    PASSAGE,
    PHRASE,
    SCREEN,
    SHEET_CELL,
    SONG,
    SOUND,
    SPRITE,
    WORLD,
    Scalar,
    Stripe,
    Type,
)

MAX_FILE_NAME = 31  # as in runtime/core/checks.s
MAX_MESSAGE = 255  # as much as a string holds


def table_names(declared: typed.Variable, stripe: Stripe) -> tuple[str, Key]:
    """Only a constant that the program names has a key."""
    key = (*declared.key[:-1], declared.key[-1] + stripe.path) if declared.key else ()
    return declared.name + stripe.path, key


class Layout:
    def __init__(self, source: typed.Program, program: Program) -> None:
        self.source = source
        self.program = program
        self.metasprites = len(source.assets.instances)
        self.lasting: dict[typed.Variable, list[ir.Region]] = {}  # all but locals
        self.own_tables: dict[tuple[Key, tuple[int | ir.Cell, ...]], ir.Array] = {}
        self.tables: dict[tuple[int | ir.Cell, ...], ir.Array] = {}
        self.recursions: dict[tuple[typed.Recursion, bool], Recursion] = {}  # the NMI has its own
        self.helpers: dict[object, ir.Routine] = {}  # for strings, by what each is made for
        self.results: dict[object, list[ir.Region]] = {}  # that routines leave in memory
        self.whole_rom = ir.Array("ROM", 255, program.whole_rom)
        self.whole_rom.length = program.whole_rom.size  # its index is an address
        handles = source.handles
        self.asset_names: dict[Type, list[str]] = {  # by number
            SCREEN: handles["screens"],
            WORLD: handles["worlds"],
            SHEET_CELL: handles["cells"],
            **dict.fromkeys((PASSAGE, PHRASE), handles["text_names"]),
            SONG: handles["songs"],
            SOUND: handles["sounds"],
            **dict.fromkeys((*FRAME_TYPES, *ANIMATION_TYPES), handles["frames"]),
        }
        for declared in source.globals:
            variable = ir.Variable(declared.full_name, declared.type.size, ir.Storage.GLOBAL)
            variable.at, variable.parts = declared.at, declared.parts
            variable.leaves = [] if declared in source.instances else leaves_of(declared)
            regions = self.lasting[declared] = self.regions(declared, variable)
            for region in regions:
                region.volatile = declared in source.shared
            program.add_global(variable, regions)

    def highest(self, stripe: Stripe) -> int:
        """Enumerations and subranges are not trusted: `inc` or a cast can take them further."""
        if stripe.scalar is METASPRITE:
            return max(self.metasprites - 1, 0)
        return stripe.scalar.base.highest if stripe.scalar.base in (BOOLEAN, COLOR, SPRITE) else 255

    def regions(self, declared: typed.Variable, variable: ir.Variable | None) -> list[ir.Region]:
        regions: list[ir.Region] = []
        offset = 0
        for stripe in declared.type.stripes():
            kind = ir.Array if stripe.indexed else ir.Cell
            region = kind(declared.name + stripe.path, self.highest(stripe), variable, offset)
            if isinstance(region, ir.Array):
                region.length = stripe.length
            regions.append(region)
            offset += stripe.length
        return regions

    def lasting_regions(self, declared: typed.Variable) -> list[ir.Region]:
        if declared not in self.lasting and declared.asset:
            regions = self.lasting[declared] = self.regions(declared, None)
            for number, (region, stripe) in enumerate(
                zip(regions, declared.type.stripes(), strict=True)
            ):
                symbol = data_symbol(declared.asset, number)
                region.variable, region.offset = (
                    ir.Variable(symbol, stripe.length, ir.Storage.ASSET),
                    0,
                )
                region.variable.key = tuple(declared.name.split("."))
        elif declared not in self.lasting and declared.home is typed.Home.ROM:
            stripes = enumerate(declared.type.stripes())
            self.lasting[declared] = [self.stripe(declared, each, n) for n, each in stripes]
        elif declared not in self.lasting:
            port = ir.Variable(declared.name, declared.type.size, ir.Storage.PORT, declared.address)
            port.key = self.program.keys.claim(declared.full_name, "(port)")
            self.lasting[declared] = self.regions(declared, port)
            for region in self.lasting[declared]:
                region.volatile, region.highest = True, 255
        return self.lasting[declared]

    def constant(self, kind: Scalar, value: int, size: int) -> tuple[int | ir.Cell, ...]:
        """An asset's number depends on which others there are, so code goes by its name."""
        if not (value and kind in self.asset_names):
            return to_bytes(value, size)
        key = kind.name, self.asset_names[kind][value]
        halves = zip((key, (*key, "(high)")), to_bytes(value, size), strict=False)
        return tuple(self.program.number(*half) for half in halves)

    def stripe(self, declared: typed.Variable, stripe: Stripe, number: int) -> ir.Array:
        """Each stands alone in ROM, so equal ones merge and unread ones cost nothing."""
        (name, key), kind = table_names(declared, stripe), stripe.scalar
        held: list[int | ir.Cell] = list(declared.contents[number])
        if kind in self.asset_names:
            halves = declared.contents[number - stripe.byte :][: kind.size]
            values = (int.from_bytes(each, "little") for each in zip(*halves, strict=True))
            held = [self.constant(kind, each, kind.size)[stripe.byte] for each in values]
        return self.own_table(name, held, key) if key else self.table(name, held)

    def own_table(self, name: str, contents: Sequence[int | ir.Cell], key: Key) -> ir.Array:
        if known := self.own_tables.get(identity := (key, tuple(contents))):
            return known
        variable = ir.Variable(name, len(contents), ir.Storage.ROM)
        highest = max((each if isinstance(each, int) else 255 for each in contents), default=255)
        table = variable.table = self.own_tables[identity] = ir.Array(name, highest, variable)
        variable.key, variable.contents = self.program.keys.claim(*key), contents
        table.length = len(contents)
        return table

    def table(self, name: str, contents: Sequence[int | ir.Cell]) -> ir.Array:
        """One that has no name in the program, and is known by what it holds."""
        if (held := tuple(contents)) not in self.tables:
            spelt = [each if isinstance(each, int) else each.name for each in held]
            self.tables[held] = self.own_table(name, held, (name, digest(spelt)))
        return self.tables[held]

    def text(self, text: bytes) -> ir.Array:
        return self.table("text", bytes([len(text)]) + text)

    def address_of_text(self, text: bytes) -> tuple[int | ir.Cell, ...]:
        variable = self.text(text).variable
        assert variable
        self.program.texts[text] = variable
        return self.program.address_in(variable, 0)

    def check(self, key: Key, what: int, at: Position, message: bytes) -> tuple[ir.Cell, ...]:
        """What a failed check passes on: where its record is, its line, and where its message is.

        The code only names the check. Its line is defined apart, so that it may move.
        """
        where = at.locate()
        file = where.path.replace("\\", "/").rpartition("/")[2]
        name = file.encode(errors="replace")[:MAX_FILE_NAME]
        low, high = to_bytes(min(where.line, 0xFFFF), 2)
        record = self.own_table("check", bytes([high, what, *name, 0]), key)
        self.program.check_text.update(name, b":0123456789", message)
        passed = [*self.program.address_of(record), self.program.number((*key, "line"), low)]
        if shown := message[:MAX_MESSAGE]:
            table = self.own_table("text", bytes([len(shown), *shown]), (*key, "message"))
            passed += self.program.address_of(table)
        return tuple(each for each in passed if isinstance(each, ir.Cell))

    def fix_in_memory(
        self, declared: typed.Variable, regions: list[ir.Region], owner: ir.Routine
    ) -> None:
        """Gives a local an address, so that it can be indexed or reached from another routine."""
        variable = ir.Variable(
            f"{owner.name}.{declared.name}", declared.type.size, ir.Storage.FRAME
        )
        variable.at, variable.key = declared.at, (*owner.key, declared.name, str(len(owner.frame)))
        for region in regions:
            region.variable = variable
        self.program.track(regions)
        owner.frame.append(variable)
