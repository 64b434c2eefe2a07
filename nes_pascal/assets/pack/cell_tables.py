"""Numbers the cells of worlds as the runtime wants them. Worlds that look alike share one table."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from nes_pascal.assets.models.worlds import ALL_SOLID, EMPTY, MAX_CELLS, World

FREE, SOLID, PARTLY_SOLID = range(3)


class Look(NamedTuple):
    """A cell, with its final tile numbers and without what the program never asks."""

    tiles: tuple[int, ...]
    palette: int
    solid: int
    kinds: tuple[int, ...]

    @property
    def solidity(self) -> int:
        return {0: FREE, ALL_SOLID: SOLID}.get(self.solid, PARTLY_SOLID)


Stack = tuple[Look, ...]  # a cell, and those that clearing it leaves in turn


def stacks_of(
    world: World, tiles: bytes, kinds: Mapping[str, int], features: Collection[str]
) -> list[Stack]:
    """`tiles` has the final number of each of the world's own."""
    numbers = kinds if "world_kind" in features else {}
    looks = [
        Look(
            tuple(tiles[number] for number in cell.tiles),
            cell.palette,
            cell.solid,
            tuple(numbers.get(kind, 0) for kind in cell.kinds),
        )
        for cell in world.cells
    ]

    def stack(number: int) -> Stack:
        chain = [number]
        while "clear_cell" in features and world.cells[chain[-1]].beneath not in (*chain, EMPTY):
            chain.append(world.cells[chain[-1]].beneath)
        return tuple(looks[each] for each in chain)

    return list(map(stack, range(len(looks))))


class CellTable:
    """The free cells come first, then the solid ones, so that a number says which it is."""

    def __init__(self, pattern_table: int, stacks: Sequence[Stack]) -> None:
        self.pattern_table = pattern_table
        self.stacks = sorted(dict.fromkeys(stacks), key=lambda s: (s[0].solidity, len(s)))

    def joined(self, other: "CellTable") -> "CellTable | None":
        """None if that would not fit, or would change what `nes.cell_of` gives in either world."""
        both = CellTable(self.pattern_table, self.stacks + other.stacks)
        firsts = (table.first_of_each_kind() for table in (self, other))
        is_alike = all(own == both.first_of_each_kind() for own in firsts)
        fits = self.pattern_table == other.pattern_table and len(both.stacks) <= MAX_CELLS
        return both if fits and is_alike else None

    def first_of_each_kind(self) -> dict[int, Stack]:
        return {stack[0].kinds[0]: stack for stack in reversed(self.stacks)}

    def first(self, solidity: int) -> int:
        """With none such, it is past the last cell if a byte can say that."""
        later = (n for n, stack in enumerate(self.stacks) if stack[0].solidity >= solidity)
        return next(later, min(len(self.stacks), MAX_CELLS - 1))

    def numbers_of(self, stacks: Sequence[Stack]) -> bytes:
        numbers = {stack: number for number, stack in enumerate(self.stacks)}
        return bytes(numbers.get(stack, EMPTY) for stack in stacks)

    @property
    def has_partly_solid(self) -> bool:
        return self.stacks[-1][0].solidity == PARTLY_SOLID

    @property
    def has_quarter_kinds(self) -> bool:
        return any(len(set(stack[0].kinds)) > 1 for stack in self.stacks)

    def pictures(self) -> list[bytes]:
        """The tiles of each quarter, and then the palettes."""
        looks = [stack[0] for stack in self.stacks]
        quarters = [bytes(look.tiles[n] for look in looks) for n in range(4)]
        return [*quarters, bytes(look.palette for look in looks)]

    def solids(self) -> bytes:
        return bytes(stack[0].solid for stack in self.stacks)

    def beneath(self) -> bytes:
        return self.numbers_of([stack[1:] for stack in self.stacks])

    def kinds(self) -> bytes:
        quarters = range(4 if self.has_quarter_kinds else 1)
        return bytes(stack[0].kinds[n] for n in quarters for stack in self.stacks)


def shared(tables: Sequence[CellTable]) -> tuple[list[CellTable], list[int]]:
    """Fewer tables, and which of them serves for each that was given."""
    merged: list[CellTable] = []
    places = []
    for own in tables:
        for place, other in enumerate(merged):
            if both := other.joined(own):
                merged[place] = both
                break
        else:
            place = len(merged)
            merged.append(own)
        places.append(place)
    return merged, places
