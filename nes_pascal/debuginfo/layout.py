"""Where the link has put things."""

from msgspec import Struct

from nes_pascal.cartridge.memory_map import PRG_BYTES, RAM_BYTES, ZERO_PAGE_BYTES
from nes_pascal.cartridge.model import Cartridge
from nes_pascal.debuginfo.state import State

RAM_SEGMENTS = ("BSS", "OAM", "BULK_BSS", "CARTRIDGE_BSS", "SAVES")


class Usage(Struct, frozen=True):
    rom: int
    ram: int  # without the zero page and the stack
    zero_page: int

    def __str__(self) -> str:
        return (
            f"ROM {self.rom}/{PRG_BYTES}, RAM {self.ram}/{RAM_BYTES}, "
            f"zero page {self.zero_page}/{ZERO_PAGE_BYTES}"
        )


class Placed(Struct, frozen=True, order=True):
    start: int
    size: int
    name: str  # in Pascal


class Origin(Struct, frozen=True):
    """What the code from an address on was made from."""

    start: int
    routine: str
    line: str = ""


class Span(Struct, frozen=True):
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


class Modules(Struct, frozen=True):
    program: Module
    assets: Module
    assembly: list[Module]  # the user's own
    runtime: list[Module]


class Layout(Struct, frozen=True):
    """What is in the ROM goes by its place, which `cartridge` turns into a bank and an address."""

    cartridge: Cartridge
    usage: Usage
    variables: list[Placed]
    routines: list[Placed]
    parts: list[Placed]  # of the variables that hold tasks and call sites
    features: list[str]
    state: State
    origins: list[Origin]
    lines: dict[str, list[Span]]  # by Pascal file
    modules: Modules

    def memory_map(self) -> bytes:
        lines = [f"Bytes used: {self.usage}", f"Runtime features: {', '.join(self.features)}"]
        parts = [("Tasks and call sites", self.parts)] if self.parts else []
        for title, rows in (("Variables", self.variables), *parts, ("Routines", self.routines)):
            lines += ["", title, *(f"  ${row.start:04X} {row.size:5}  {row.name}" for row in rows)]
        return "".join(f"{line}\n" for line in lines).encode()


class Linked(Struct, frozen=True):
    image: bytes
    layout: Layout
