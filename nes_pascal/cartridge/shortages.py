"""What to say when the ROM or the RAM is full. The compiler and the link can both find that."""

from nes_pascal.cartridge.boards import AUTO, Board, allowed_by
from nes_pascal.cartridge.memory_map import CARTRIDGE_RAM_BYTES, RAM_BYTES, ZERO_PAGE_BYTES
from nes_pascal.diagnostics import Code
from nes_pascal.diagnostics.messages import Locatable
from nes_pascal.diagnostics.overflow import Overflow, Shortage, User, overflow

ZERO_PAGE_FOR_ASSEMBLY = 16

_LESS_ROM = {
    "routines": 'set `optimize = "size"`, and turn `checks` off if they are on',
    "constants": "shorten the largest tables, or give their elements a smaller type",
    "data": "shorten the largest `data`, or store it packed and unpack it in the game",
    "screens": "use fewer screens, or plainer ones: runs of one tile pack well",
    "objects": "place fewer, or let more of them have the same size and properties",
    "worlds": "use fewer worlds, or let them repeat more of their 32- and 64-pixel squares",
    "sprites": "use fewer frames, or smaller figures",
    "music": "use fewer songs, or let them repeat more of their patterns",
    "texts": "shorten the texts",
    "sounds": "use fewer sounds, or shorter ones",
    "assembly files": "shorten the largest assembly file",
}
_LESS_RAM = {
    "globals": "shorten the largest arrays, or make those that never change constants",
    "locals": "shorten the largest local arrays, or lower the `depth` of a recursive routine;\n"
    "the locals of routines that call each other add up",
    "assembly files": "reserve less in the `BSS` segment",
}
_LESS_FIXED = {
    "routines": "shorten the longest statements of the largest routine",
    "constants": "divide the longest routines into several",
    "assembly files": "shorten the largest assembly file, or move its tables to `data`",
    "music": "shorten the longest songs, so that each fits a bank",
    "samples": "shorten the longest samples, lower their rate, or give a song `samples = false`",
    "sprites": "divide the figure with the most frames into several",
    "far calls": "use fewer places at which tasks wait, or smaller arrays",
}


def _ram_of(board: Board) -> int:
    return RAM_BYTES + (CARTRIDGE_RAM_BYTES if board.has_ram else 0)


def most_rom(mapper: str) -> int:
    return max(board.prg_bytes for board in allowed_by(mapper))


def most_ram(mapper: str) -> int:
    return max(map(_ram_of, allowed_by(mapper)))


def with_a_board(failure: Overflow, board: Board | None) -> Overflow:
    """Adds which board would hold the game."""
    (first,) = failure.diagnostics
    line = f'the board `{board.name}` would hold it: set `mapper = "{AUTO}"`' if board else ""
    failure.diagnostics = [first._replace(hint=f"{first.hint}\n{line}".rstrip())]
    return failure


def out_of_rom(
    at: Locatable, users: list[User], mapper: str, *, is_complete: bool = True
) -> Overflow:
    used, limit = sum(user.size for user in users), most_rom(mapper)
    needs = f"needs {used}" if is_complete else f"needs at least {used}"
    cartridge = "the largest board" if mapper == AUTO else f"the board `{mapper}`"
    message = f"the game {needs} bytes of ROM, and {cartridge} has {limit}"
    message += ", of which not all can be filled" if used <= limit else ""
    failure = overflow(
        Code.OUT_OF_ROM, at, message, Shortage("ROM", "bytes", used, limit, users), _LESS_ROM
    )
    larger = (board for board in allowed_by(AUTO) if board.prg_bytes > max(used, limit))
    return with_a_board(failure, next(larger, None))


def out_of_fixed_bank(at: Locatable, users: list[User], board: Board) -> Overflow:
    used, limit = sum(user.size for user in users), board.fixed_room
    message = f"the fixed bank of `{board.name}` has room for {limit} bytes, and needs {used}"
    shortage = Shortage("fixed bank", "bytes", used, limit, users)
    failure = overflow(Code.FIXED_BANK_FULL, at, message, shortage, _LESS_FIXED)
    larger = (each for each in allowed_by(AUTO) if each.window and each.fixed_room >= used)
    return with_a_board(failure, next(larger, None))


def _less_ram(users: list[User], runtime_hint: str = "") -> dict[str, str]:
    if any(user.name == "cell_changes" for user in users) and not runtime_hint:
        runtime_hint = "cell_changes is for the cells that the game changes; lower `changed_cells`"
    if any(user.name == "battery" for user in users):
        runtime_hint = "battery is for saved games; lower `save_slots`, or save less"
    return _LESS_RAM | ({"runtime": runtime_hint} if runtime_hint else {})


def out_of_ram(
    at: Locatable, used: int, users: list[User], mapper: str, runtime_hint: str = ""
) -> Overflow:
    """`used` leaves out the zero page, but the users are those of both."""
    limit = most_ram(mapper)
    owners = "the NES has" if limit == RAM_BYTES else "the NES and the cartridge have"
    message = f"the program needs {used - limit} more bytes of RAM than {owners}"
    shortage = Shortage("RAM", "bytes", used, limit, users)
    ways_out = _less_ram(users, runtime_hint)
    failure = overflow(Code.OUT_OF_RAM, at, message, shortage, ways_out)
    larger = (board for board in allowed_by(AUTO) if _ram_of(board) >= max(used, limit + 1))
    return with_a_board(failure, next(larger, None))


def out_of_console_ram(at: Locatable, users: list[User]) -> Overflow:
    """`users` are those that cannot move to a cartridge."""
    used = sum(user.size for user in users)
    message = (
        f"the NES has {RAM_BYTES} bytes of RAM, and the runtime and the assembly files need {used}"
    )
    shortage = Shortage("RAM", "bytes", used, RAM_BYTES, users)
    return overflow(Code.OUT_OF_RAM, at, message, shortage, _LESS_RAM)


def out_of_cartridge_ram(at: Locatable, users: list[User]) -> Overflow:
    """`users` are all that must be there, since the console's RAM is full without them."""
    used = sum(user.size for user in users)
    message = f"the cartridge has {CARTRIDGE_RAM_BYTES} bytes of RAM, and {used} must go there"
    shortage = Shortage("RAM", "bytes", used, CARTRIDGE_RAM_BYTES, users)
    return overflow(Code.OUT_OF_RAM, at, message, shortage, _less_ram(users))


def out_of_zero_page(at: Locatable, used: int, users: list[User]) -> Overflow:
    message = f"the zero page has {ZERO_PAGE_BYTES} bytes, and the assembly files take it to {used}"
    way_out = f"keep to {ZERO_PAGE_FOR_ASSEMBLY} bytes of `ZEROPAGE`, and move the rest to `BSS`"
    shortage = Shortage("zero page", "bytes", used, ZERO_PAGE_BYTES, users)
    return overflow(Code.OUT_OF_RAM, at, message, shortage, {"assembly files": way_out})
