"""The things that are placed, and what each needs to have in view."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from nes_pascal.assets.pack.shelf import Shelf, packed_bytes
from nes_pascal.banking.reach import with_branches_in_reach
from nes_pascal.cartridge.code import TEXTS, Code, RoutineCode, Step, Use, Way
from nes_pascal.diagnostics.overflow import User

PAGE = 0x100
CALL_BYTES = 3
STUB_BYTES, ACCESSOR_BYTES = 9, 4  # of a slow crossing: beside the caller, and beside a table


class Item:
    """What must stay in one piece, unless it is a table that is split into pages."""

    def __init__(self, label: str, kind: str, name: str, size: int) -> None:
        self.label = label
        self.kind = kind  # as a `User`'s
        self.name = name
        self.size = size

    @property
    def user(self) -> User:
        return User(self.kind, self.name, self.size)

    @property
    def room(self) -> int:
        """The most that it can take of its bank."""
        return self.size


class Packed(Item):
    """Assets that only the runtime reads."""

    lines: list[str]


class Table(Item):
    def __init__(self, label: str, kind: str, name: str, values: list[str]) -> None:
        super().__init__(label, kind, name, len(values))
        self.values = values
        self.reach = 0  # how far from a place that is looked up it may then be read
        self.readers: set[str] = set()  # instructions

    @property
    def room(self) -> int:
        return self.size + ACCESSOR_BYTES * len(self.readers)

    @property
    def can_be_copied(self) -> bool:
        """The address of a text passes from routine to routine."""
        return self.size <= PAGE and self.label != TEXTS


class Link(NamedTuple):
    """An instruction, and what must be in view while it runs."""

    target: Item
    way: Way
    instruction: str
    offset: int = 0  # into the target, of a plain read


class Routine(Item):
    def __init__(self, code: RoutineCode) -> None:
        self.code = code
        self.steps = [part for step in code.steps for part in step.in_full or [step]]
        if code.is_shared:  # the calls that would bring it a use have been written in full
            self.steps = [
                Step(each.text, each.size, opens_line=each.opens_line) for each in code.steps
            ]
        grown = [
            Step("", CALL_BYTES) if each.use and each.use.way is Way.POINT else each
            for each in self.steps
        ]
        size = sum(each.size for each in with_branches_in_reach(grown))
        super().__init__(code.label, "routines", code.name, size)
        self.links: dict[Link, int] = {}  # with their weights
        self.followers: list[Item] = []  # these are copied to wherever it goes
        self.tasks: list[Routine] = []

    def needs(self) -> Iterator[Item]:
        yield from (*self.followers, *self.tasks)
        yield from (link.target for link in self.links)


class Alias(NamedTuple):
    table: Table
    offset: int = 0


class Items:
    def __init__(self, code: Code, shelf: Shelf) -> None:
        self.aliases: dict[str, Alias] = {}  # every table's label
        self.tables = self._tables(code, shelf)
        self.packed = [_packed(*blob) for blob in shelf.blobs]
        self.by_label = {each.label: Routine(each) for each in code.routines}
        for routine in self.by_label.values():
            self._connect(routine)
        followed = {each for routine in self.by_label.values() for each in routine.followers}
        self.routines = [  # callees first
            each for each in self.by_label.values() if not each.code.is_shared or each in followed
        ]
        self.entry, self.callback = self.by_label[code.entry], self.by_label.get(code.callback)

    def all(self) -> list[Item]:
        return [*self.routines, *self.tables, *self.packed]

    def named(self, label: str) -> Item | None:
        return self.aliases[label].table if label in self.aliases else self.by_label.get(label)

    def link(self, step: Step) -> Link | None:
        """None if no crossing can stand in for it."""
        if not (use := step.use) or use.way is Way.ADDRESS:
            return None
        if use.way is Way.CALL:
            callee = self.by_label[use.label]
            return None if callee.code.is_shared else Link(callee, use.way, f"jsr {use.label}")
        (table, start), (mnemonic, operand) = self.aliases[use.label], step.text.split()
        if use.way is Way.VIEW:
            return Link(table, use.way, f"jsr {operand}")
        offset = start + use.amount if use.way is Way.READ else 0
        return Link(table, use.way, f"{mnemonic} {operand}", offset)

    def _tables(self, code: Code, shelf: Shelf) -> list[Table]:
        texts = Table(TEXTS, "constants", "literals that routines are given", [])
        distinct: dict[str, Table] = {}
        for each in code.tables:
            if each.is_text:
                self.aliases[each.label] = Alias(texts, len(texts.values))
                texts.values += each.values.split(",")
                continue
            if each.values not in distinct:
                distinct[each.values] = Table(
                    each.label, "constants", each.name, each.values.split(",")
                )
            self.aliases[each.label] = Alias(distinct[each.values])
        texts.size = len(texts.values)
        data = [
            Table(label, "data", name, list(map(str, own)))
            for label, (name, own) in shelf.arrays.items()
        ]
        self.aliases |= {each.label: Alias(each) for each in (texts, *data)}
        return [texts, *distinct.values(), *data]

    def _connect(self, routine: Routine) -> None:
        routine.tasks = [self.by_label[label] for label in routine.code.tasks]
        others: list[Use] = []
        for step in routine.steps:
            if step.use and (link := self.link(step)):
                routine.links[link] = routine.links.get(link, 0) + step.use.weight
                if isinstance(link.target, Table):
                    _note_reading(link.target, link, step.use)
            elif step.use:
                others.append(step.use)
        viewed = {link.target for link in routine.links if link.way in (Way.VIEW, Way.POINT)}
        for item in dict.fromkeys(self.named(use.label) for use in others):
            # The runtime reads a short table, such as a check's, whose address is given to it.
            is_handed_over = isinstance(item, Table) and item.can_be_copied and item not in viewed
            if item and (is_handed_over or isinstance(item, Routine)):
                routine.followers.append(item)


def _note_reading(table: Table, link: Link, use: Use) -> None:
    if link.way is not Way.VIEW:
        table.readers.add(link.instruction)
    if link.way is not Way.POINT:
        table.reach = max(table.reach, use.amount if link.way is Way.VIEW else PAGE)


def _packed(label: str, kind: str, name: str, lines: list[str]) -> Packed:
    item = Packed(label, kind, name, packed_bytes(lines))
    item.lines = lines
    return item
