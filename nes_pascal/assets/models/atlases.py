"""Compresses a grid of cells so that the runtime can still read any row or column of it.

A page is 16 cells each way. It lists 16 chunks, a chunk lists 4 blocks, and a block lists 4 cells,
each row by row. An atlas holds up to 256 pages, 256 chunks and 256 blocks, no two of them alike.
"""

from collections.abc import Iterable
from operator import itemgetter

from msgspec import Struct

PAGE = 16  # cells each way
_MOST = 256
_TRIED = 4  # of the latest atlases, for each page; trying all would not be linear
_BLOCKS_BY_CHUNK = [
    (y + j, x + i)
    for y in range(0, PAGE, 4)
    for x in range(0, PAGE, 4)
    for j in (0, 2)
    for i in (0, 2)
]
# Where each of a page's cells is in it, in the order in which its blocks list them.
_CELL_ORDER = [PAGE * (y + j) + x + i for y, x in _BLOCKS_BY_CHUNK for j in (0, 1) for i in (0, 1)]
_ROW_BY_ROW = itemgetter(*sorted(range(PAGE * PAGE), key=_CELL_ORDER.__getitem__))


class Atlas(Struct, frozen=True):
    pages: bytes
    chunks: bytes
    blocks: bytes

    def page(self, number: int) -> bytes:
        """Its cells, row by row."""
        blocks = _looked_up(self.pages[PAGE * number : PAGE * (number + 1)], self.chunks)
        return bytes(_ROW_BY_ROW(_looked_up(blocks, self.blocks)))


class Layout(Struct, frozen=True):
    atlases: list[Atlas]
    rows: list[list[tuple[int, int]]]  # for each page, its atlas and its number there

    def cell(self, column: int, row: int) -> int:
        atlas, page = self.rows[row // PAGE][column // PAGE]
        return self.atlases[atlas].page(page)[PAGE * (row % PAGE) + column % PAGE]

    def grid(self) -> list[bytes]:
        """The rows of cells, with their padding."""
        places = {place for row in self.rows for place in row}
        pages = {(atlas, page): self.atlases[atlas].page(page) for atlas, page in places}
        return [
            b"".join(pages[place][start : start + PAGE] for place in row)
            for row in self.rows
            for start in range(0, PAGE * PAGE, PAGE)
        ]


def _looked_up(numbers: bytes, table: bytes) -> bytes:
    return b"".join(table[4 * each : 4 * each + 4] for each in numbers)


def _cut(data: bytes, size: int) -> list[bytes]:
    return [data[start : start + size] for start in range(0, len(data), size)]


class _Growing:
    """Each of its tables is keyed by all the cells of an entry."""

    def __init__(self) -> None:
        self.pages: list[bytes] = []
        self.chunks: dict[bytes, int] = {}
        self.blocks: dict[bytes, int] = {}

    def growth(self, chunks: set[bytes], blocks: set[bytes]) -> int | None:
        """None if it has no room."""
        more_chunks, more_blocks = chunks.difference(self.chunks), blocks.difference(self.blocks)
        counts = len(self.chunks) + len(more_chunks), len(self.blocks) + len(more_blocks)
        fits = max(*counts, len(self.pages) + 1) <= _MOST
        return len(more_chunks) + len(more_blocks) if fits else None

    def add(self, cells: bytes) -> int:
        for table, size in ((self.chunks, 16), (self.blocks, 4)):
            for each in _cut(cells, size):
                table.setdefault(each, len(table))
        self.pages.append(cells)
        return len(self.pages) - 1

    def finished(self) -> Atlas:
        return Atlas(
            bytes(self.chunks[each] for page in self.pages for each in _cut(page, 16)),
            bytes(self.blocks[each] for chunk in self.chunks for each in _cut(chunk, 4)),
            b"".join(self.blocks),
        )


def compress(grid: Iterable[bytes], below: int, beside: int) -> Layout:
    """The rows are padded to whole pages with those two cells."""
    rows = list(grid)
    rows += [bytes([below]) * len(rows[0])] * (-len(rows) % PAGE)
    rows = [row + bytes([beside]) * (-len(row) % PAGE) for row in rows]
    atlases: list[_Growing] = []
    places: dict[bytes, tuple[int, int]] = {}

    def place(page: bytes) -> tuple[int, int]:
        if page not in places:
            cells = bytes(map(page.__getitem__, _CELL_ORDER))
            chunks, blocks = set(_cut(cells, 16)), set(_cut(cells, 4))
            latest = range(len(atlases))[-_TRIED:]
            able = [(g, n) for n in latest if (g := atlases[n].growth(chunks, blocks)) is not None]
            if not able:
                atlases.append(_Growing())
            number = min(able)[1] if able else len(atlases) - 1
            places[page] = number, atlases[number].add(cells)
        return places[page]

    placed = [
        [
            place(b"".join(row[left : left + PAGE] for row in rows[top : top + PAGE]))
            for left in range(0, len(rows[0]), PAGE)
        ]
        for top in range(0, len(rows), PAGE)
    ]
    return Layout([each.finished() for each in atlases], placed)
