"""Decides which bank each item is in."""

from collections.abc import Iterator
from typing import NamedTuple

from nes_pascal.banking.clusters import Cluster, Clustering, alone
from nes_pascal.banking.fixed_bank import choose_fixed
from nes_pascal.banking.items import PAGE, Item, Items, Routine, Table
from nes_pascal.banking.policy import Policy

FIXED = -1  # in place of a bank
_FOR_CROSSINGS = 0x800  # of the fixed bank, which split tables leave


class NoRoom(Exception):
    """The banks are full."""


class Run(NamedTuple):
    """Some pages of a split table. More follow them, as far as a read can reach."""

    table: Table
    first: int
    pages: int

    @property
    def label(self) -> str:
        return f"pages{self.table.label}_{self.first}"

    @property
    def size(self) -> int:
        table, end = self.table, self.first + self.pages
        beyond = max(_pages(table.viewed), end - 1 in table.overrun)
        return (self.pages + min(beyond, _pages(table.size) - end)) * PAGE


def _pages(size: int) -> int:
    return -(-size // PAGE)


class Bank:
    def __init__(self, room: int) -> None:
        self.free = room
        self.runs: list[Run] = []  # these come first, and so start on pages
        self.items: dict[Item, None] = {}


class Placement:
    def __init__(self, fixed_room: int, bank_room: int, most_banks: int) -> None:
        self.fixed = Bank(fixed_room)
        self.banks = [Bank(bank_room) for _ in range(most_banks)]
        self.homes: dict[Item, int] = {}  # a split table has none
        self.switches = True

    def used(self) -> list[Bank]:
        return [bank for bank in self.banks if bank.items or bank.runs]

    def bank(self, number: int) -> Bank:
        return self.fixed if number == FIXED else self.banks[number]

    def numbered(self) -> Iterator[tuple[int, Bank]]:
        yield from (*enumerate(self.banks), (FIXED, self.fixed))

    def renumber(self, count: int, slow: tuple[int, ...]) -> None:
        """Into a ROM of so many banks, with code in those that are mapped soonest."""
        used = sorted(
            self.used(), key=lambda bank: not any(isinstance(each, Routine) for each in bank.items)
        )
        banks = dict(zip(sorted(range(count), key=lambda n: n in slow), used, strict=False))
        self.banks = [banks.get(number) or Bank(0) for number in range(count)]
        self.homes = {item: number for number, bank in self.numbered() for item in bank.items}


def without_switching(items: Items, fixed_room: int, bank_room: int) -> Placement:
    """All of it in the fixed bank and one other."""
    placement = Placement(fixed_room, bank_room, 1)
    placement.switches = False
    for item in sorted(items.all(), key=lambda item: -item.size):
        _put(Cluster({item: None}, ()), item.size, [placement.banks[0], placement.fixed])
    return placement


def with_switching(items: Items, pinned: list[Item], placement: Placement, policy: Policy) -> None:
    """Fills an empty placement. It leaves the fixed bank's crossings out of account."""
    room = placement.banks[0].free
    everything: list[Item] = [*items.routines, *items.packed]
    forced = [each for each in everything if alone(each, items.pinned).room > room]
    fixed = choose_fixed(items, forced, [*pinned, *items.pinned], placement.fixed.free, policy)
    placement.fixed.items, placement.fixed.free = fixed.items, placement.fixed.free - fixed.size
    clusters = Clustering(items, fixed.items, room, policy).clusters()
    long: list[Table] = []
    for cluster in sorted(clusters, key=lambda each: -each.room):
        first, *others = cluster.items
        can_be_split = isinstance(first, Table) and first.size > PAGE and not others
        banks = (
            sorted(placement.banks, key=lambda bank: -bank.free)
            if policy.scatters
            else placement.banks
        )
        if not (can_be_split and policy.scatters) and any(
            cluster.room <= bank.free for bank in banks
        ):
            _put(cluster, cluster.room, banks)
        elif isinstance(first, Table) and can_be_split:
            long.append(first)
        elif any(isinstance(each, Routine) for each in cluster.items):
            raise NoRoom
        else:
            _put(cluster, cluster.size, [placement.fixed])
    spare = placement.fixed.free - _FOR_CROSSINGS - sum(2 * _pages(each.size) for each in long)
    last_resort = Bank(spare)
    for table in long:
        _split(
            table,
            [*placement.banks, last_resort],
            1 if policy.scatters and table.size < 8 * PAGE else room,
        )
    if last_resort.runs:
        placement.fixed.runs = last_resort.runs
        placement.fixed.free -= spare - last_resort.free + PAGE  # which may go to aligning them


def _put(cluster: Cluster, size: int, banks: list[Bank]) -> None:
    if not (bank := next((each for each in banks if size <= each.free), None)):
        raise NoRoom
    bank.items |= cluster.items
    bank.free -= size


def _split(table: Table, banks: list[Bank], longest: int) -> None:
    first, pages = 0, _pages(table.size)
    for bank in banks:
        run = Run(table, first, min(pages - first, bank.free // PAGE, longest))
        while run.pages > 0 and run.size > bank.free:
            run = run._replace(pages=run.pages - 1)
        if run.pages > 0:
            bank.runs.append(run)
            bank.free -= run.size
            first += run.pages
    if first < pages:
        raise NoRoom
