"""A routine's finished code as plain data, before memory is laid out and labels are chosen."""

import zlib
from enum import IntEnum

from msgspec import Struct, msgpack

from nes_pascal.backend.demands import Demands
from nes_pascal.cartridge.code import Way
from nes_pascal.debuginfo.owners import Spot
from nes_pascal.ir.keys import Key


class Form(IntEnum):
    """What an item's operand is."""

    TEXT = 0  # complete, in the item's mode
    MEMORY = 1  # a variable
    NUMBER = 2
    LOW = 3  # of a variable's address
    HIGH = 4
    POINTER = 5
    ROUTINE = 6
    STATEMENT = 7  # none: it is an `asm` statement, of the inner items
    INNER = 8  # none: it leads to the item at `offset` in that statement


class Item(Struct, array_like=True, omit_defaults=True, gc=False):
    mnemonic: str
    at: Spot | None
    form: Form = Form.TEXT
    operand: str = ""
    mode: str = "IMPLIED"
    offset: int = 0
    index: int = 0  # a register
    alias: Key = ()  # the name of a local
    skip: str = ""  # a branch that hops over it
    use: tuple[Way, str, int] | None = None  # of a table or of the texts, with the amount
    inner: "list[Item] | None" = None


class Section(Struct, array_like=True):
    """As a `MachineBlock`."""

    items: list[Item]
    weight: int
    branch: str
    targets: list[int]
    sure_branch: str  # one that is always taken at its end, if any is known
    at: Spot | None


class Slot(Struct, array_like=True):
    """In which a parameter arrives."""

    number: int
    alias: Key


class Convention(Struct, array_like=True):
    """All that the code of its callers depends on, but for its summary."""

    takes: list[int | Slot | None]
    results: int
    clobbers: tuple[int, ...]
    sets_flags: bool
    top_slot: int


class Draft(Struct, array_like=True):
    packed: bytes  # the sections, which are read only if the routine is written out afresh
    convention: Convention
    variables: list[str]  # in the order of their first mention
    savings: dict[str, int]  # if each were in the zero page
    routines: list[str]
    aliases: list[Key]
    own_aliases: list[tuple[Key, str]]  # with their slots
    passages: list[str]
    pushes: int  # the most bytes that an `asm` statement has on the stack
    demands: Demands

    def sections(self) -> list[Section]:
        return msgpack.decode(zlib.decompress(self.packed), type=list[Section])


def packed(sections: list[Section]) -> bytes:
    return zlib.compress(msgpack.encode(sections), 1)
