"""Where the link has put things."""

from msgspec import Struct

from nes_pascal.cartridge.memory_map import CARTRIDGE_RAM_BYTES, RAM_BYTES, ZERO_PAGE_BYTES
from nes_pascal.cartridge.model import Cartridge
from nes_pascal.debuginfo.program import NamedConstant
from nes_pascal.debuginfo.state import State
from nes_pascal.diagnostics import Diagnostic
from nes_pascal.diagnostics.overflow import User

RAM_SEGMENTS = ("BSS", "OAM", "WHOLE_PAGES", "BULK_BSS", "CARTRIDGE_BSS", "SAVES")


class Usage(Struct, frozen=True):
    rom: int
    ram: int  # without the zero page and the stack
    zero_page: int
    cartridge_ram: int = 0

    def of(self, cartridge: Cartridge) -> str:
        board = f" on {cartridge.mapper}" if cartridge.mapper != "nrom" else ""
        more = (
            f", cartridge RAM {self.cartridge_ram}/{CARTRIDGE_RAM_BYTES}"
            if cartridge.has_ram
            else ""
        )
        return (
            f"ROM {self.rom}/{cartridge.prg_bytes}{board}, RAM {self.ram}/{RAM_BYTES}{more}, "
            f"zero page {self.zero_page}/{ZERO_PAGE_BYTES}"
        )


class Placed(Struct, frozen=True, order=True):
    start: int
    size: int
    name: str  # in Pascal


class Origin(Struct, frozen=True, array_like=True):
    """What the code from an address on was made from."""

    start: int
    routine: str
    line: str = ""
    within: str = ""  # the routine whose code it is part of, after inlining


class Span(Struct, frozen=True, array_like=True):
    """Code that one line of Pascal became."""

    start: int
    size: int
    line: int


class Segment(Struct, frozen=True):
    name: str
    start: int
    size: int


class Module(Struct, frozen=True):
    """An object file, with its part of each segment."""

    name: str
    segments: list[Segment]

    @property
    def usage(self) -> Usage:
        sizes = {each.name: each.size for each in self.segments}
        ram, zero_page = sum(sizes.pop(each, 0) for each in RAM_SEGMENTS), sizes.pop("ZEROPAGE", 0)
        rom = sum(size for name, size in sizes.items() if name not in ("HEADER", "CHR"))
        return Usage(rom, ram, zero_page)

    @property
    def fixed_bytes(self) -> int:
        """Of the ROM, without the ends of the banks."""
        ends = (each.size for each in self.segments if each.name.startswith(("TAIL_", "VECTORS")))
        return self.usage.rom - sum(ends)

    def size_of(self, segment: str) -> int:
        return sum(each.size for each in self.segments if each.name == segment)


class Modules(Struct, frozen=True):
    program: Module
    assets: Module
    assembly: list[Module]  # the user's own
    runtime: list[Module]  # one for each feature
    board: list[Module]  # what the link has added to those

    def all(self) -> list[Module]:
        return [self.program, self.assets, *self.assembly, *self.runtime, *self.board]


class Lines(Struct, frozen=True):
    """Where lines of Pascal start in a routine, or in a part of one."""

    routine: str  # its label
    first: int  # how many start in earlier parts
    offsets: tuple[int, ...]


class Written(Struct, frozen=True):
    """Something that has been put in a bank of a big board, or in the fixed one."""

    label: str
    bank: int | None
    user: User
    lines: Lines | None = None


class Resident(Struct, frozen=True, order=True):
    start: int
    user: User


class FarUse(Struct, frozen=True):
    """A call or a read for which a routine changes banks."""

    routine: str
    kind: str  # of what it uses, as a `User`'s
    name: str
    cycles: int  # that this adds each time
    weight: int  # the compiler's guess at how often


class Layout(Struct, frozen=True):
    """What is in the ROM goes by its place, which `cartridge` turns into a bank and an address."""

    cartridge: Cartridge
    usage: Usage
    variables: list[Placed]
    routines: list[Placed]
    parts: list[Placed]  # of the variables that hold tasks and call sites
    locals: list[Placed]  # with `state`, and the variables of tasks
    features: list[str]
    state: State
    origins: list[Origin]
    lines: dict[str, list[Span]]  # by Pascal file
    modules: Modules
    stack: int  # bytes, at most
    residents: list[Resident]  # on a big board: the program's and the assets' parts of the banks
    far_uses: list[FarUse]
    constants: list[NamedConstant]
    cell_maps: list[bytes]  # as in `WorldFacts`

    @property
    def summary(self) -> str:
        return self.usage.of(self.cartridge)

    def memory_map(self) -> bytes:
        lines = [f"Bytes used: {self.summary}", f"Runtime features: {', '.join(self.features)}"]
        parts = [("Tasks and call sites", self.parts)] if self.parts else []
        for title, rows in (("Variables", self.variables), *parts, ("Routines", self.routines)):
            lines += [
                "",
                title,
                *(f"  {self.cartridge.spelt(r.start)} {r.size:5}  {r.name}" for r in rows),
            ]
        return "".join(f"{line}\n" for line in lines).encode()


class Linked(Struct, frozen=True):
    image: bytes
    layout: Layout
    warnings: list[Diagnostic] = []
    lacks_samples: bool = False  # those that its songs could spare
    letters: dict[str, bytes] = {}  # the glyph of each that a box of dialogue may show
