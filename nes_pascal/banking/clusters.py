"""Gathers routines and tables into clusters that each fit a bank, busiest link first."""

from collections import Counter
from collections.abc import Collection

from nes_pascal.banking.items import STUB_BYTES, Item, Items, Link, Routine, Table
from nes_pascal.banking.policy import Policy

HOT = 8  # the weight of a loop


class Cluster:
    def __init__(self, items: dict[Item, None], links: Collection[Link]) -> None:
        self.items = items
        self.outward = {  # each may need a slow crossing
            link for link in links if link.target not in items or _may_stray(link.target)
        }
        self.size = sum(item.room for item in items)
        self.room = self.size + STUB_BYTES * len(self.outward)

    def joined(self, other: "Cluster") -> "Cluster":
        return Cluster(self.items | other.items, self.outward | other.outward)


def _may_stray(item: Item) -> bool:
    return isinstance(item, Routine) and item.may_stray


def alone(item: Item, fixed: Collection[Item] = (), harmless: Collection[Item] = ()) -> Cluster:
    if not isinstance(item, Routine):
        return Cluster({item: None}, ())
    members = dict.fromkeys(each for each in (item, *item.followers) if each not in fixed)
    return Cluster(members, [link for link in item.links if link.target not in harmless])


def _harmless(items: Items, fixed: Collection[Item]) -> set[Item]:
    """What is in the fixed bank, and never switches."""
    found = {item for item in fixed if not isinstance(item, Routine)}
    found |= {item for item in items.routines if item in fixed and item.code.is_shared}
    for routine in items.routines:
        if routine in fixed and found.issuperset(routine.needs()) and not routine.later_parts:
            found.add(routine)
    return found


class Clustering:
    def __init__(
        self, items: Items, fixed: Collection[Item], bank_room: int, policy: Policy
    ) -> None:
        self.bank_room = bank_room
        self.homes: dict[Item, Cluster] = {}
        harmless = _harmless(items, fixed)
        for item in items.all():
            if item not in fixed and item not in self.homes:
                cluster = alone(item, fixed, harmless)
                self.homes |= {each: cluster for each in cluster.items if each not in self.homes}
        for resumer in items.routines:
            if all(each in self.homes for each in (resumer, *resumer.tasks)):
                self.join([resumer, *resumer.tasks], bank_room * policy.cluster)
        for routine, target, weight in self.edges(items):
            is_near = target in self.homes[routine].items or self.join(
                [routine, target], bank_room * policy.cluster
            )
            if not is_near and policy.copies_tables and isinstance(target, Table):
                self.copy(routine, target, weight)

    def edges(self, items: Items) -> list[tuple[Routine, Item, int]]:
        """First those of a table that has one reader. Among equals, callees stay first."""
        weights: Counter[tuple[Routine, Item]] = Counter()
        for routine in (each for each in items.routines if each in self.homes):
            for link, weight in routine.links.items():
                if link.target in self.homes:
                    weights[routine, link.target] += weight
        users = Counter(target for _, target in weights)

        def rank(edge: tuple[Routine, Item, int]) -> tuple[bool, int, bool]:
            _, target, weight = edge
            is_table = isinstance(target, Table)
            is_private = isinstance(target, Table) and target.can_be_copied and users[target] == 1
            return not is_private, -weight, not is_table

        return sorted(((*pair, weight) for pair, weight in weights.items()), key=rank)

    def join(self, members: list[Item], limit: float) -> bool:
        first, *others = parts = list(dict.fromkeys(self.homes[each] for each in members))
        if not others or sum(each.size for each in parts) > limit:
            return not others
        for other in others:
            first = first.joined(other)
        return first.room <= limit and self.replace(parts, first)

    def copy(self, routine: Routine, table: Table, weight: int) -> None:
        pays = weight >= HOT or table.size <= 2 * STUB_BYTES
        own = self.homes[routine]
        if table.can_be_copied and pays and own.size + table.room <= self.bank_room:
            larger = own.joined(alone(table))
            if larger.room <= self.bank_room:
                self.replace([own], larger)

    def replace(self, parts: list[Cluster], whole: Cluster) -> bool:
        self.homes |= {each: whole for each in whole.items if self.homes[each] in parts}
        return True

    def clusters(self) -> list[Cluster]:
        return list(dict.fromkeys(self.homes.values()))
