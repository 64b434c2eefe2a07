"""The 6502's addressing modes, and what an instruction costs in each."""

from enum import Enum
from typing import NamedTuple

from nes_pascal.cartridge.code import Use
from nes_pascal.debuginfo.owners import Spot

LABEL = ":"  # in place of a mnemonic

_MODIFIES = frozenset({"inc", "dec", "asl", "lsr", "rol", "ror"})
_OWN_CYCLES = {"jmp": 3, "jsr": 6, "rts": 6, "pha": 3, "php": 3, "pla": 4, "plp": 4}


class Mode(Enum):
    """Each has its form in ca65, its bytes, and the cycles of a read that crosses no page."""

    NONE = "", 0, 0
    IMPLIED = "", 1, 2
    IMMEDIATE = "#{}", 2, 2
    ZERO_PAGE = "{}", 2, 3
    ZERO_PAGE_X = "{},x", 2, 4
    ZERO_PAGE_Y = "{},y", 2, 4
    ABSOLUTE = "{}", 3, 4
    ABSOLUTE_X = "{},x", 3, 4
    ABSOLUTE_Y = "{},y", 3, 4
    INDIRECT_Y = "({}),y", 2, 5
    RELATIVE = "{}", 2, 2  # a branch that is not taken

    def __init__(self, form: str, size: int, cycles: int) -> None:
        self.form = form
        self.size = size
        self.cycles = cycles


# By index register.
IN_ZERO_PAGE = (Mode.ZERO_PAGE, Mode.ZERO_PAGE_X, Mode.ZERO_PAGE_Y)
ANYWHERE = (Mode.ABSOLUTE, Mode.ABSOLUTE_X, Mode.ABSOLUTE_Y)
_CROSSES_PAGES = (Mode.ABSOLUTE_X, Mode.ABSOLUTE_Y, Mode.INDIRECT_Y)


def most_cycles(mnemonic: str, mode: Mode) -> int:
    """With any page crossed, and any branch taken."""
    if mnemonic in _OWN_CYCLES:
        return _OWN_CYCLES[mnemonic]
    extra = 2 if mnemonic in _MODIFIES or mode is Mode.RELATIVE else 0
    return mode.cycles + extra + (mode in _CROSSES_PAGES)


class Line(NamedTuple):
    """An instruction whose operand has its place in memory, and so its mode."""

    mnemonic: str
    mode: Mode
    operand: str = ""
    at: Spot | None = None
    use: Use | None = None
    is_local: bool = False  # its operand is the label of a block
    in_full: "tuple[Line, ...]" = ()  # as for a `Step`
    is_written_out: bool = False  # by the program, so it stays where it is

    @property
    def size(self) -> int:
        return self.mode.size

    @property
    def cycles(self) -> int:
        return most_cycles(self.mnemonic, self.mode)

    def __str__(self) -> str:
        if self.mnemonic == LABEL:
            return f"{self.operand}:"
        return f"        {self.mnemonic} {self.mode.form.format(self.operand)}".rstrip()


def hop(branch: str, over: Line) -> Line:
    return Line(branch, Mode.RELATIVE, f"*+{Mode.RELATIVE.size + over.size}", over.at)
