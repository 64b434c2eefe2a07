"""The tables of objects that runtime/world/objects.inc reads.

A world's objects are numbered group by group, and a group is of those that lie close together. The
world has a list of entries, each with the box around a group, its size, its address and its bank.

A group starts with the address of its sorts, what turns the place of a member's first byte into its
number, and by how many cells a member may reach to the right and down. Then it has a column for
each byte of its members: two for X, one or two for Y, and the sort. Of two, the first is the low
byte of the cell, which is all that a scan needs to pass most members by.

Objects are of one sort if they differ only in where they are. A table of sorts starts with their
count, and has a column for each of their bytes that is ever other than zero.
"""

from collections.abc import Iterator, Mapping, Sequence
from math import isqrt
from typing import NamedTuple

from nes_pascal.assets.models.kinds import PROPERTY_BYTES
from nes_pascal.assets.models.worlds import CELL, World, WorldObject
from nes_pascal.assets.pack.labels import exported, far_pointers
from nes_pascal.assets.pack.shelf import Blob, Shelf, bank_symbol, byte_lines
from nes_pascal.diagnostics import Code, Failure, Location
from nes_pascal.types import FIXED, SMALLINT

OBJECT_TABLE = "object_table"  # the feature
_USUAL_GROUP, _LARGEST_GROUP = 16, 48
_MOST_TOGETHER = 6200  # bytes that stay in one bank
_MOST_SORTS = 255
_FIRST_MEMBER = 6
_KIND = 4  # its place among the bytes of a sort
_COARSE = 64  # pixels, in which an entry's box is counted
_HALF_A_CELL = CELL // 2  # as in objects.inc
_LAST_ENTRY = "0,255,0,255,0,0,0,0"  # it lies everywhere, and has no members

Group = list[WorldObject]


def grouped(world: World) -> list[Group]:
    """A scan passes every group and looks into a few, so they grow with their number."""

    def divided(objects: Group, parts: int) -> Iterator[Group]:
        across, down = [each.x for each in objects], [each.y for each in objects]
        is_wide = not world.scrolls_down or max(across) - min(across) >= max(down) - min(down)
        objects = sorted(objects, key=lambda each: (each.x, each.y)[:: 1 if is_wide else -1])
        if parts == 1:
            yield objects
            return
        middle = len(objects) * (parts // 2) // parts
        yield from divided(objects[:middle], parts // 2)
        yield from divided(objects[middle:], parts - parts // 2)

    count = len(world.objects)
    size = min(max(isqrt(count), _USUAL_GROUP), _LARGEST_GROUP)
    return list(divided(list(world.objects), -(-count // size))) if count else []


def _extents(group: Group) -> list[list[tuple[int, int]]]:
    """For each axis, the start and the size of each member."""
    return [[(each.x, each.width) for each in group], [(each.y, each.height) for each in group]]


def _box(group: Group) -> Iterator[int]:
    for extents in _extents(group):
        yield min(start for start, _ in extents) // _COARSE
        yield min(max(map(sum, extents)) // _COARSE, 255)


def _reach(extents: list[tuple[int, int]]) -> int:
    last_pixels = ((start + _HALF_A_CELL) % CELL + size - 1 for start, size in extents)
    return min(max(0, *last_pixels) // CELL, 255)


def _in_two_columns(extents: list[tuple[int, int]]) -> list[int]:
    starts = [start + _HALF_A_CELL for start, _ in extents]
    return [each >> 4 & 0xFF for each in starts] + [
        each >> 8 & 0xF0 | each & 0xF for each in starts
    ]


class Properties(NamedTuple):
    """Those that the program reads."""

    names: Sequence[str]
    fractions: frozenset[str]  # in any world, and so in all


class _Run(NamedTuple):
    """Groups that share a table of sorts, and a bank."""

    groups: list[Group]
    sorts: dict[bytes, int]


class ObjectPacker:
    def __init__(
        self,
        worlds: Sequence[World],
        kinds: Mapping[str, int],
        properties: Properties,
        at: Location,
    ) -> None:
        self.worlds, self.kinds, self.properties, self.at = worlds, kinds, properties, at
        self.sorts = {id(each): self.sort_of(each, w) for w in worlds for each in w.objects}
        different = zip(*set(self.sorts.values()), strict=True)
        others = (n for n, column in enumerate(different) if any(column) and n != _KIND)
        self.columns = [_KIND, *others]
        self.are_deep = any(each.y > 255 for world in worlds for each in world.objects)

    def sort_of(self, thing: WorldObject, world: World) -> bytes:
        """As the current object has it, from its width on."""
        sizes = (size.to_bytes(2, "little") for size in (thing.width, thing.height))
        values = (self.value(thing, world, name) for name in self.properties.names)
        return b"".join([*sizes, bytes([self.kinds.get(thing.kind, 0)]), *values])

    def value(self, thing: WorldObject, world: World, name: str) -> bytes:
        value = thing.properties.get(name) or self.kinds.get(thing.choices.get(name, ""), 0)
        kind, unit = (FIXED, 256) if name in self.properties.fractions else (SMALLINT, 1)
        if name not in world.fractions or name in thing.choices:
            value *= unit
        if not kind.holds(value):
            message = (
                f"the `{thing.kind}` at {thing.x}, {thing.y} in world `{world.name}` has "
                f"`{name}` = {value // unit}, which does not fit a `{kind.name}`"
            )
            hint = "keep it within -32768..32767, and multiply it in the program"
            raise Failure.of(Code.PROPERTY_TOO_LARGE, self.at, message, hint)
        return value.to_bytes(kind.size, "little", signed=True).ljust(PROPERTY_BYTES, b"\0")

    def pack(self, shelf: Shelf) -> None:
        labels = [f"nes_groups_{number}" for number in range(len(self.worlds))]
        is_far = False
        for label, world in zip(labels, self.worlds, strict=True):
            is_far = self.pack_world(label, world, shelf)
        shelf.lines += far_pointers("nes_groups", labels or ["0"], is_far)
        shelf.lines += exported("nes_object_columns", bytes(self.columns))
        most = max((len(world.objects) for world in self.worlds), default=0)
        shelf.defines |= {
            "OBJECT_COLUMNS": len(self.columns),
            "PROPERTY_BYTES": PROPERTY_BYTES * len(self.properties.names),
            "TAKEN_BYTES": -(-most // 8),
        }
        if self.are_deep:
            shelf.defines["HAS_DEEP_OBJECTS"] = 1

    def pack_world(self, label: str, world: World, shelf: Shelf) -> bool:
        """Says whether it is far."""
        entries, first = [f"{label}:"], 0
        for run in self.runs(grouped(world)):
            sorts = f"{label}_sorts_{first}"
            table = bytes(sort[column] for column in self.columns for sort in run.sorts)
            lines = [f"{sorts}:", *byte_lines(bytes([len(run.sorts)]) + table)]
            listed = []
            for group in run.groups:
                own = f"{label}_{first}"
                lines += [f"{own}: .word {sorts},{(first - _FIRST_MEMBER) & 0xFFFF}"]
                lines += byte_lines(self.members(group, run.sorts))
                listed.append(f".byte {','.join(map(str, _box(group)))},{len(group)},<{own},>{own}")
                first += len(group)
            is_far = shelf.store("objects", [Blob(sorts, "objects", world.name, lines)])
            entries += [f"{each},{f'<{bank_symbol(sorts)}' if is_far else 0}" for each in listed]
        entries.append(f".byte {_LAST_ENTRY}")
        return shelf.store("objects", [Blob(label, "objects", world.name, entries)])

    def runs(self, groups: Sequence[Group]) -> list[_Run]:
        runs: list[_Run] = []
        size = 0
        for group in groups:
            own = dict.fromkeys(self.sorts[id(each)] for each in group)
            count = len(own.keys() | runs[-1].sorts.keys()) if runs else _MOST_SORTS + 1
            size += (added := _FIRST_MEMBER + 5 * len(group))
            if count > _MOST_SORTS or size + count * len(self.columns) >= _MOST_TOGETHER:
                runs.append(_Run([], {}))
                size = added
            runs[-1].groups.append(group)
            for sort in own:
                runs[-1].sorts.setdefault(sort, len(runs[-1].sorts) + 1)
        return runs

    def members(self, group: Group, sorts: Mapping[bytes, int]) -> bytes:
        across, down = _extents(group)
        ys = _in_two_columns(down) if self.are_deep else [each.y for each in group]
        own_sorts = (sorts[self.sorts[id(each)]] for each in group)
        return bytes([_reach(across), _reach(down), *_in_two_columns(across), *ys, *own_sorts])
