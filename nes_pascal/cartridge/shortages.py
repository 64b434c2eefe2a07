"""What to say when the ROM or the RAM is full. The compiler and the link can both find that."""

from nes_pascal.cartridge.memory_map import PRG_BYTES, RAM_BYTES, ZERO_PAGE_BYTES
from nes_pascal.diagnostics import Code
from nes_pascal.diagnostics.messages import Locatable
from nes_pascal.diagnostics.overflow import Overflow, Shortage, User, overflow

ZERO_PAGE_FOR_ASSEMBLY = 16

_LESS_ROM = {
    "routines": 'set `optimize = "size"`, and turn `checks` off if they are on',
    "constants": "shorten the largest tables, or give their elements a smaller type",
    "data": "shorten the largest `data`, or store it packed and unpack it in the game",
    "screens": "use fewer screens, or plainer ones: runs of one tile pack well",
    "sprites": "use fewer frames, or smaller figures",
    "music": "use fewer songs, or let them repeat more of their patterns",
    "sounds": "use fewer sounds, or shorter ones",
    "assembly files": "shorten the largest assembly file",
}
_LESS_RAM = {
    "globals": "shorten the largest arrays, or make those that never change constants",
    "locals": "shorten the largest local arrays; those of routines that call each other add up",
    "assembly files": "reserve less in the `BSS` segment",
}


def out_of_rom(at: Locatable, users: list[User], *, is_complete: bool = True) -> Overflow:
    used = sum(user.size for user in users)
    needs = f"needs {used}" if is_complete else f"needs at least {used}"
    message = f"the game {needs} bytes of ROM, and the cartridge has {PRG_BYTES}"
    shortage = Shortage("ROM", "bytes", used, PRG_BYTES, users)
    return overflow(Code.OUT_OF_ROM, at, message, shortage, _LESS_ROM)


def out_of_ram(at: Locatable, used: int, users: list[User], runtime_hint: str = "") -> Overflow:
    """`used` leaves out the zero page, but the users are those of both."""
    message = f"the program needs {used - RAM_BYTES} more bytes of RAM than the NES has"
    shortage = Shortage("RAM", "bytes", used, RAM_BYTES, users)
    ways_out = _LESS_RAM | ({"runtime": runtime_hint} if runtime_hint else {})
    return overflow(Code.OUT_OF_RAM, at, message, shortage, ways_out)


def out_of_zero_page(at: Locatable, used: int, users: list[User]) -> Overflow:
    message = f"the zero page has {ZERO_PAGE_BYTES} bytes, and the assembly files take it to {used}"
    way_out = f"keep to {ZERO_PAGE_FOR_ASSEMBLY} bytes of `ZEROPAGE`, and move the rest to `BSS`"
    shortage = Shortage("zero page", "bytes", used, ZERO_PAGE_BYTES, users)
    return overflow(Code.OUT_OF_RAM, at, message, shortage, {"assembly files": way_out})
