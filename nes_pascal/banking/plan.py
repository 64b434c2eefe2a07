"""Placement from start to finish."""

from typing import NamedTuple

from nes_pascal.assets.pack.shelf import Shelf
from nes_pascal.banking.crossings import Crossings
from nes_pascal.banking.items import Items
from nes_pascal.banking.placement import NoRoom, Placement, with_switching, without_switching
from nes_pascal.banking.policy import THRIFTY, Policy
from nes_pascal.banking.source import CROSSINGS
from nes_pascal.cartridge import shortages
from nes_pascal.cartridge.code import TEXTS
from nes_pascal.cartridge.memory_map import PRG_BYTES, PRG_END
from nes_pascal.diagnostics import Code, Failure, Location
from nes_pascal.diagnostics.overflow import User

_JUMP_TO_MAIN = User("runtime", "core", 3)


class Plan(NamedTuple):
    crossings: Crossings
    prg_bytes: int


class Task(NamedTuple):
    items: Items
    shelf: Shelf
    residents: list[User]  # what the fixed bank holds besides
    imported: list[str]  # by the user's assembly
    mapper: str  # as the user has set it
    at: Location


def plan(task: Task, policy: Policy) -> Plan:
    """Raises `Overflow` if the board does not hold it."""
    items, board = task.items, task.shelf.board
    residents = [*task.residents, _JUMP_TO_MAIN]
    room = board.fixed_room - sum(user.size for user in residents)
    if (size := items.aliases[TEXTS].table.size) > PRG_END:
        message = (
            f"the literals that routines are given take {size} bytes, and the limit is {PRG_END}"
        )
        hint = "put some of them in typed constants, such as an array of strings"
        raise Failure.of(Code.OUT_OF_ROM, task.at, message, hint)
    everything = [*residents, *(item.user for item in items.all())]
    failure = shortages.out_of_rom(task.at, everything, task.mapper)
    may_fit = sum(user.size for user in everything) <= board.prg_bytes
    for each in (policy, THRIFTY) if may_fit else ():
        try:
            placement, prg_bytes = _placed(task, room, each)
        except NoRoom:
            continue
        crossings = Crossings(items, placement, board)
        crossings.write(each.quick_crossings)
        if crossings.fixed_bytes() <= placement.fixed.free:
            return Plan(crossings, prg_bytes)
        if placement.fixed.runs:  # the banks were full first
            continue
        users = [*residents, *(item.user for item in placement.fixed.items)]
        users.append(User(CROSSINGS, "crossings", crossings.fixed_bytes()))
        failure = shortages.out_of_fixed_bank(task.at, users, board)
    raise failure


def _placed(task: Task, fixed_room: int, policy: Policy) -> tuple[Placement, int]:
    items, shelf, board = task.items, task.shelf, task.shelf.board
    if shelf.switches_banks:
        most = board.banks_in(board.prg_bytes) - shelf.reserved_banks
        placement = Placement(fixed_room, board.bank_room, most)
        pinned = list(filter(None, map(items.named, task.imported)))
        with_switching(items, pinned, placement, policy)
    else:
        placement = without_switching(items, fixed_room, board.bank_room)
    prg_bytes = board.prg_bytes if shelf.reserved_banks else PRG_BYTES
    while board.banks_in(prg_bytes) < len(placement.used()):
        prg_bytes *= 2
    placement.renumber(board.banks_in(prg_bytes), board.slow_banks)
    return placement, prg_bytes
