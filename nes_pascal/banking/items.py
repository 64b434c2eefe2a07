"""The things that are placed, and what each needs to have in view."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from nes_pascal.assets.pack.shelf import Shelf, packed_bytes
from nes_pascal.banking.dividing import divided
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
        self.viewed = 0  # the most bytes that the runtime reads from one address
        self.overrun: set[int] = set()  # pages from which an index may reach into the next
        self.readers: set[str] = set()  # instructions

    @property
    def room(self) -> int:
        return self.size + ACCESSOR_BYTES * len(self.readers)

    def page_of(self, offset: int) -> int:
        """An array that counts from 1 is read from one before its start."""
        return min(max(offset, 0), self.size - 1) // PAGE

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
    """Or a part of one, which `whole` then names."""

    def __init__(self, code: RoutineCode, whole: str, first_line: int = 0) -> None:
        self.code = code
        self.whole = whole
        self.first_line = first_line  # how many lines of Pascal begin in the earlier parts
        grown = [
            Step("", CALL_BYTES) if each.use and each.use.way is Way.POINT else each
            for each in code.steps
        ]
        in_reach = with_branches_in_reach(grown)
        self.may_outgrow_branches = in_reach is not grown
        size = sum([each.size for each in in_reach])
        super().__init__(code.label, "routines", code.name, size)
        self.links: dict[Link, int] = {}  # with their weights
        self.followers: list[Item] = []  # these are copied to wherever it goes
        self.tasks: list[Routine] = []
        self.later_parts: list[Routine] = []  # of the first
        self.gate_bytes = 0  # of its own bank, for the far ends of narrow gates

    @property
    def room(self) -> int:
        return self.size + self.gate_bytes

    @property
    def may_stray(self) -> bool:
        """It may return from another bank than it was called in."""
        return bool(self.tasks or self.later_parts)

    def needs(self) -> Iterator[Item]:
        yield from (*self.followers, *self.tasks, *self.later_parts)
        yield from (link.target for link in self.links if link.way is not Way.JUMP)


def _in_full(code: RoutineCode) -> RoutineCode:
    """Shared lines are then called only where they use nothing in ROM."""
    if code.is_shared:
        return replace(code, steps=[replace(step, use=None) for step in code.steps])
    return replace(code, steps=[part for step in code.steps for part in step.in_full or [step]])


class Alias(NamedTuple):
    table: Table
    offset: int = 0


class Items:
    def __init__(self, code: Code, shelf: Shelf, longest: int) -> None:
        """A routine is divided if it could take more of a bank than `longest`."""
        self.aliases: dict[str, Alias] = {}  # every table's label
        self.has_narrow_gates = shelf.is_cramped
        self.tables = self._tables(code, shelf)
        self.packed = [_packed(*blob) for blob in shelf.blobs]
        self.by_label: dict[str, Routine] = {}
        self.pinned: dict[Item, None] = {}  # to the fixed bank
        for each in sorted(code.routines, key=lambda each: not each.is_shared):
            self._add(_in_full(each), longest)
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
        if use.way is Way.JUMP:
            return Link(self.by_label[use.label], use.way, step.text.strip())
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
        for label in code.pooled_data:
            self.aliases[label] = Alias(texts, len(texts.values))
            texts.values += map(str, shelf.arrays[label][1])
        texts.size = len(texts.values)
        data = [
            Table(label, "data", name, list(map(str, own)))
            for label, (name, own) in shelf.arrays.items()
            if label not in self.aliases
        ]
        self.aliases |= {each.label: Alias(each) for each in (texts, *data)}
        return [texts, *distinct.values(), *data]

    def _add(self, code: RoutineCode, longest: int) -> None:
        gated = set(code.resume_labels) if self.has_narrow_gates else set()

        def cost(step: Step) -> int:
            return self._cost(step) + CALL_BYTES * (step.label in gated)

        costs = [self._cost(each) if each.use or each.branch else each.size for each in code.steps]
        is_long = sum(costs) + CALL_BYTES * len(gated) > longest and not code.is_shared
        parts, lines = [], 0
        for each in divided(code, cost, longest) if is_long else [code]:
            parts.append(Routine(each, code.label, lines))
            lines += sum(step.opens_line for step in each.steps) if is_long else 0
        parts[0].later_parts = parts[1:]
        self.by_label |= {each.label: each for each in reversed(parts)}
        for part in parts:
            self._connect(part)
            part.gate_bytes = CALL_BYTES * len(part.code.resume_labels) * self.has_narrow_gates
        if len(parts) > 1:
            self._pin_addressed_tables(parts)

    def _cost(self, step: Step) -> int:
        """The most that it can add to its bank."""
        if not (use := step.use):
            return step.size + (CALL_BYTES if step.branch else 0)
        if isinstance(other := self.named(use.label), Routine) and other.code.is_shared:
            return CALL_BYTES + other.size
        return CALL_BYTES + (0 if use.way is Way.ADDRESS else STUB_BYTES)

    def _pin_addressed_tables(self, parts: list[Routine]) -> None:
        """An address that one part takes and another uses must be the same in both their banks."""
        users: dict[Item, set[Routine]] = {}
        for part in parts:
            self.pinned |= {each: None for each in part.followers if isinstance(each, Table)}
            for link in part.links:
                if (
                    link.way in (Way.VIEW, Way.POINT)
                    and isinstance(link.target, Table)
                    and link.target.can_be_copied
                ):
                    users.setdefault(link.target, set()).add(part)
        self.pinned |= {table: None for table, own in users.items() if len(own) > 1}

    def _connect(self, routine: Routine) -> None:
        tasks = (self.by_label[label] for label in routine.code.tasks)
        routine.tasks = [part for task in tasks for part in (task, *task.later_parts)]
        others: list[Use] = []
        using = [step for step in routine.code.steps if step.use]
        for step in using:
            if step.use and (link := self.link(step)):
                routine.links[link] = routine.links.get(link, 0) + step.use.weight
                if isinstance(link.target, Table):
                    _note_reading(link.target, link, step.use)
            elif step.use:
                others.append(step.use)
        uses = (step.use for step in using if step.use)
        viewed = {use.label for use in uses if use.way in (Way.VIEW, Way.POINT)}
        for item in dict.fromkeys(
            self.named(use.label) for use in others if use.label not in viewed
        ):
            # The runtime reads a short table, such as a check's, whose address is given to it.
            if isinstance(item, Routine) or (isinstance(item, Table) and item.can_be_copied):
                routine.followers.append(item)


def _note_reading(table: Table, link: Link, use: Use) -> None:
    if link.way is Way.VIEW:
        table.viewed = max(table.viewed, use.amount)
        return
    table.readers.add(link.instruction)
    if link.way is Way.READ and link.offset > 0 and link.offset % PAGE:
        table.overrun.add(table.page_of(link.offset))


def _packed(label: str, kind: str, name: str, lines: list[str]) -> Packed:
    item = Packed(label, kind, name, packed_bytes(lines))
    item.lines = lines
    return item
