"""The tables that runtime/world/ reads.

A world has a header (see world.inc) and a list of its rows of pages, each an address and a bank. A
row gives each page's address and the number of its atlas. An atlas starts with the addresses of its
eight tables: for each quarter of a chunk its block, and for each quarter of a block its cell. Its
pages follow.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from nes_pascal.assets.models.atlases import PAGE, Atlas, compress
from nes_pascal.assets.models.kinds import MAX_KINDS
from nes_pascal.assets.models.screens import HEIGHT, WIDTH
from nes_pascal.assets.models.worlds import CELL, OUTSIDE, World
from nes_pascal.assets.pack.cell_tables import PARTLY_SOLID, SOLID, CellTable, shared, stacks_of
from nes_pascal.assets.pack.screen_places import PlacedScreen
from nes_pascal.assets.pack.shelf import Blob, Shelf, bank_symbol, byte_lines, packed_bytes
from nes_pascal.assets.pack.world_plan import WorldPlan
from nes_pascal.diagnostics import Code, Failure, Location
from nes_pascal.diagnostics.overflow import User

MOST_ATLASES = 255
_MOST_TOGETHER = 6200  # bytes of a world that stay in one bank; the fullest atlas is just under it
_PAIRS = (0, 1, 3, 0, 2, 3)  # the quarters that any line crosses are neighbours in this
_IS_DOUBLED, _KINDS_BY_QUARTER = 0x80, 0x40


class _Piece(NamedTuple):
    label: str
    lines: list[str]


def _labelled(label: str, lines: list[str]) -> _Piece:
    return _Piece(label, [f"{label}:", *lines])


def _atlas(label: str, atlas: Atlas, cells: bytes) -> _Piece:
    blocks = atlas.blocks.translate(cells.ljust(256))
    tables = [own[quarter::4] for own in (atlas.chunks, blocks) for quarter in range(4)]
    listed = (f"{label}_{first + quarter}" for first in (0, 4) for quarter in _PAIRS)
    lines = [f".addr {','.join(listed)}", f"{label}_pages:", *byte_lines(atlas.pages)]
    for number, table in enumerate(tables):
        lines += [f"{label}_{number}:", *byte_lines(table)]
    return _labelled(label, lines)


def _in_blobs(name: str, pieces: Sequence[_Piece]) -> Iterator[tuple[Blob, list[str]]]:
    """Each blob, with the labels of its pieces."""
    groups: list[list[_Piece]] = []
    room = 0
    for piece in pieces:
        if (size := packed_bytes(piece.lines)) > room:
            groups.append([])
            room = _MOST_TOGETHER
        groups[-1].append(piece)
        room -= size
    for group in groups:
        lines = [line for piece in group for line in piece.lines]
        yield Blob(group[0].label, "worlds", name, lines), [piece.label for piece in group]


class WorldPacker:
    def __init__(
        self,
        plan: WorldPlan,
        placed: Sequence[PlacedScreen],
        kinds: dict[str, int],
        features: Collection[str],
        shelf: Shelf,
        at: Location,
    ) -> None:
        """`placed` are the screens that stand for the worlds."""
        self.plan, self.features, self.shelf, self.at = plan, features, shelf, at
        self.kinds = kinds
        if len(kinds) > MAX_KINDS:
            raise self.too_many(f"have {len(kinds)} classes of tiles and objects", MAX_KINDS)
        pairs = list(zip(plan.worlds, placed, strict=True))
        self.stacks = [stacks_of(world, own.nametable, kinds, features) for world, own in pairs]
        own_tables = map(CellTable, (each.table for each in placed), self.stacks)
        self.tables, self.table_numbers = shared(list(own_tables))
        self.atlases: list[str] = []
        self.banks: dict[str, str] = {}  # the symbol for each label
        self.defines = plan.defines(features)

    def too_many(self, problem: str, most: int) -> Failure:
        message = f"the worlds {problem}, and a ROM can have {most}"
        return Failure.of(Code.BAD_ASSET_OPTION, self.at, message)

    def bank(self, label: str) -> str:
        return f"<{self.banks[label]}" if label in self.banks else "0"

    def store(self, group: str, name: str, pieces: Sequence[_Piece]) -> None:
        for blob, labels in _in_blobs(name, pieces):
            if self.shelf.store(group, [blob]):
                self.banks |= dict.fromkeys(labels, bank_symbol(blob.label))

    def pack(self) -> None:
        self.pack_cells()
        headers = [self.pack_world(*each) for each in enumerate(self.plan.worlds)]
        if len(self.atlases) > MOST_ATLASES:
            raise self.too_many(f"repeat so little that they take {len(self.atlases)} tables", 255)
        for name, labels in (("nes_world", headers), ("nes_atlas", self.atlases)):
            columns = {"low": "<{}".format, "high": ">{}".format, "prg": self.bank}
            for suffix, value in columns.items():
                is_read = labels and (suffix != "prg" or self.banks)
                values = f" .byte {','.join(map(value, labels))}" if is_read else ""
                self.shelf.lines += [f".export {name}_{suffix}", f"{name}_{suffix}:{values}"]
        self.shelf.defines |= self.defines

    def pack_cells(self) -> None:
        optional = []
        if "world_solid" in self.features and any(each.has_partly_solid for each in self.tables):
            optional.append(CellTable.solids)
            self.defines["SOLIDS_TABLE"] = len(optional)
        if "clear_cell" in self.features:
            optional.append(CellTable.beneath)
            self.defines["BENEATH_TABLE"] = len(optional)
        if any(each.has_quarter_kinds for each in self.tables):
            self.defines["HAS_QUARTER_KINDS"] = 1
        kinds = []
        for number, table in enumerate(self.tables):
            name = self.plan.worlds[self.table_numbers.index(number)].name
            data = b"".join([*table.pictures(), *(column(table) for column in optional)])
            self.store("worlds", name, [_labelled(f"nes_cells_{number}", byte_lines(data))])
            label, lines = _labelled(f"nes_kinds_{number}", byte_lines(table.kinds()))
            kinds.append(Blob(label, "worlds", name, lines))
        if "world_kind" in self.features and self.shelf.store("kinds", kinds, is_hot=True):
            self.banks |= {each.label: bank_symbol(each.label) for each in kinds}

    def cell_numbers(self, world: int) -> bytes:
        """What the ROM calls each of its own."""
        return self.tables[self.table_numbers[world]].numbers_of(self.stacks[world])

    def pack_world(self, number: int, world: World) -> str:
        """Gives the label of its header."""
        label, first = f"nes_world_{number}", len(self.atlases)
        atlases, rows = world.layout.atlases, world.layout.rows
        if len(rows[0]) * PAGE < self.plan.near_columns:
            outside = compress([bytes([OUTSIDE])], OUTSIDE, OUTSIDE)
            rows = [[*row, (len(atlases), 0)] for row in rows]
            atlases = atlases + outside.atlases
        cells = self.cell_numbers(number)
        self.atlases += [f"{label}_atlas_{n}" for n in range(len(atlases))]
        pieces = [_labelled(label, self.header(number, world, f"{label}_rows"))]
        for top, row in enumerate(rows):
            pages = [(f"{label}_atlas_{a}_pages+{PAGE * page}", first + a) for a, page in row]
            entries = [f".byte <({page}),>({page}),{atlas & 255}" for page, atlas in pages]
            pieces.append(_labelled(f"{label}_row_{top}", entries))
        pieces += [_atlas(*each, cells) for each in zip(self.atlases[first:], atlases, strict=True)]
        self.store("worlds", world.name, pieces)
        self.shelf.lines += [
            f"{label}_rows:",
            *(f".byte <{row},>{row},{self.bank(row)}" for row, _ in pieces[1 : 1 + len(rows)]),
        ]
        return label

    def header(self, number: int, world: World, rows: str) -> list[str]:
        own = self.table_numbers[number]
        table, cells, kinds = self.tables[own], f"nes_cells_{own}", f"nes_kinds_{own}"
        sides, count = (world.width, world.height), len(table.stacks)
        in_cells = (-(-side // CELL) for side in sides)
        near = zip(in_cells, (self.plan.near_columns, PAGE), strict=True)
        words = [
            *sides,
            *(max(side - view, 0) for side, view in zip(sides, (WIDTH, HEIGHT), strict=True)),
            *(CELL * max(side - kept, 0) for side, kept in near),
        ]
        tables = ",".join(f"{cells}+{count * n}" for n in range(5))
        flags = _IS_DOUBLED if world.name in self.plan.doubled else 0
        flags |= _KINDS_BY_QUARTER if table.has_quarter_kinds else 0
        return [
            f".word {','.join(map(str, words))}",
            f".lobytes {tables}",
            f".hibytes {tables}",
            f".byte {count - 1},{self.bank(cells)},{self.bank(kinds)},{flags}",
            f".byte {table.first(SOLID)},{table.first(PARTLY_SOLID)}",
            f".addr {kinds if 'world_kind' in self.features else 0},{rows}",
        ]


def world_sizes(shelf: Shelf) -> Iterator[User]:
    """Of a shelf that has kept its blobs apart. A shared table counts for its first world."""
    sizes: Counter[tuple[str, str]] = Counter()
    for blob in (each for each in shelf.blobs if each.kind in ("worlds", "objects")):
        sizes[blob.kind, blob.name] += packed_bytes(blob.lines)
    return (User(*owner, size) for owner, size in sizes.items())
