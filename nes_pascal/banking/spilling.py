"""Moves variables to the cartridge's RAM. It is as fast as the console's, so the largest go."""

from nes_pascal.cartridge import shortages
from nes_pascal.cartridge.boards import Board
from nes_pascal.cartridge.code import Reserved
from nes_pascal.cartridge.memory_map import CARTRIDGE_RAM_BYTES, RAM_BYTES
from nes_pascal.diagnostics import Location
from nes_pascal.diagnostics.overflow import User


def spill(
    variables: dict[Reserved, User],
    staying: list[User],
    outside: list[User],
    board: Board,
    mapper: str,
    at: Location,
) -> list[Reserved]:
    """Beside them, some users are `staying` in the console's RAM and some are `outside` it."""
    users = [*variables.values(), *staying, *outside]
    used, room = _total(users), CARTRIDGE_RAM_BYTES - _total(outside)
    if not board.has_ram or used > RAM_BYTES + CARTRIDGE_RAM_BYTES:
        raise shortages.out_of_ram(at, used, users, mapper)
    excess, spilt, refused = used - _total(outside) - RAM_BYTES, [], []
    for each in sorted(variables, key=lambda each: -each.size):
        if excess > 0 and each.size <= room:
            spilt.append(each)
            excess, room = excess - each.size, room - each.size
        elif excess > 0:
            refused.append(each)
    if excess > 0 and not refused:
        raise shortages.out_of_console_ram(at, staying)
    if excess > 0 or room < 0:
        larger = [each for each in spilt if each.size >= max((r.size for r in refused), default=0)]
        raise shortages.out_of_cartridge_ram(
            at, [*outside, *(variables[each] for each in (*larger, *refused[:1]))]
        )
    return spilt


def _total(users: list[User]) -> int:
    return sum(user.size for user in users)
