"""Chooses what goes in the fixed bank, where every bank can use it at no cost."""

from collections import defaultdict
from collections.abc import Iterable

from nes_pascal.banking.items import PAGE, Item, Items, Routine, Table
from nes_pascal.banking.policy import Policy

GATE_BYTES = 12  # roughly
_SMALL_PROGRAM = 1.75  # times the usual share, if that holds all the code


class FixedBank:
    def __init__(self) -> None:
        self.items: dict[Item, None] = {}
        self.size = 0

    def add(self, items: Iterable[Item]) -> None:
        for item in items:
            self.size += item.size * (item not in self.items)
            self.items[item] = None

    def closure(self, root: Item, limit: float, longest: float = 4 * PAGE) -> list[Item] | None:
        """All that must join it so that it never switches banks, but for long tables."""
        found, size = {root: None} if root not in self.items else {}, 0
        for item in (pending := list(found)):
            size += item.size
            for other in item.needs() if isinstance(item, Routine) else ():
                if isinstance(other, Table) and other.size > longest:
                    size += GATE_BYTES
                elif other not in found and other not in self.items:
                    found[other] = None
                    pending.append(other)
            if size > limit:
                return None
        return pending

    def add_if_within(self, root: Item | None, limit: float) -> None:
        self.add((root and self.closure(root, limit - self.size)) or ())


def choose_fixed(
    items: Items, forced: list[Item], pinned: list[Item], room: int, policy: Policy
) -> FixedBank:
    """What is `forced` fits no other bank. The user's assembly refers to what is `pinned`."""
    bank, everything = FixedBank(), float("inf")
    for item in pinned:
        bank.add(bank.closure(item, everything, everything) or ())
    for item in forced:
        bank.add([item, *(item.followers if isinstance(item, Routine) else ())])
    share = (room - bank.size) * policy.shared
    limit, for_all = bank.size + share, bank.size + share * _SMALL_PROGRAM
    bank.add_if_within(items.callback, limit)  # a vblank has no time to switch
    bank.add_if_within(items.entry, for_all)
    gains = _gains(items)
    costs = {item: bank.closure(item, share / 2) for item in gains}
    worth = {
        item: gains[item] / max(sum(each.size for each in own), 1)
        for item, own in costs.items()
        if own
    }
    for item in sorted(worth, key=lambda item: -worth[item]):
        bank.add_if_within(item, limit)
    return bank


def _gains(items: Items) -> dict[Item, int]:
    """An item can share a bank with its busiest user, so only the others gain."""
    users: dict[Item, dict[Routine, int]] = defaultdict(dict)
    for routine in items.routines:
        for link, weight in routine.links.items():
            users[link.target][routine] = users[link.target].get(routine, 0) + weight
    return {
        item: sum(own.values()) - max(own.values()) for item, own in users.items() if len(own) > 1
    }
