"""A layer as the world's 16x16 cells see it, whatever the size and the offset of its tiles.

Nothing here runs Python for each cell, since a world may have a million.
"""

from array import array
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import Generic, NamedTuple, TypeVar

from PIL import Image

from nes_pascal.assets.models.worlds import CELL, MAX_CELLS
from nes_pascal.assets.reading.enlargement import shrunk
from nes_pascal.assets.reading.pictures import as_rgba
from nes_pascal.assets.reading.repeats import paste_repeated
from nes_pascal.assets.reading.request import Request
from nes_pascal.diagnostics import Code

MAX_STACKS = 1 << 15  # far more than can look like few enough cells
MAX_PIECES = 1 << 21  # that are handled one by one
_Key = TypeVar("_Key", bound=Hashable)
Rows = list["array[int]"]


@dataclass(frozen=True, eq=False)
class Stamp:
    """A square tile at its true size."""

    size: int
    frames: tuple[Image.Image, ...] = ()  # none if it is not drawn
    ticks: tuple[int, ...] = ()  # none if it is still
    is_solid: bool = False
    kind: str = ""
    group: Hashable = None  # the stamps of one group leave a cell together


class Piece(NamedTuple):
    stamp: Stamp
    x: int  # from the corner of its cell
    y: int


Pieces = tuple[Piece, ...]  # the lowest first


class Coat(NamedTuple):
    rows: Rows  # for each cell, a place in `contents`
    contents: list[Pieces]


class Numbering(dict[_Key, int], Generic[_Key]):
    """Numbers its keys as they are looked up."""

    def __init__(self, request: Request) -> None:
        self.request = request

    def __missing__(self, key: _Key) -> int:
        if (number := len(self)) == MAX_STACKS:
            message = f"this has over {MAX_STACKS:,} different 16x16 areas"
            hint = f"a world can have {MAX_CELLS}; draw it with a few tiles, on a grid"
            raise self.request.failure(message, hint, Code.ILLEGAL_PICTURE)
        self[key] = number
        return number

    def row(self, keys: Iterable[_Key]) -> "array[int]":
        return array("H", map(self.__getitem__, keys))


def _covering(cells: int, origin: int, size: int, tiles: int) -> tuple[list[int], list[list[int]]]:
    """Along one side: how far into a tile each cell starts, and its first tile, its second...

    Where there is none, the number is `tiles`.
    """
    places = [divmod(CELL * n - origin, size) for n in range(cells)]
    phases = [phase for _, phase in places]
    return phases, [
        [
            first + n if 0 <= first + n < tiles and n * size < phase + CELL else tiles
            for first, phase in places
        ]
        for n in range((max(phases) + CELL - 1) // size + 1)
    ]


class Grid(NamedTuple):
    values: Sequence[int]  # row by row; 0 is empty
    columns: int
    size: int  # of a tile, in pixels
    x: int = 0
    y: int = 0


class Canvas:
    """A world's cells, on which coats are made."""

    def __init__(self, request: Request, width: int, height: int) -> None:
        self.request, self.width, self.height = request, width, height
        self.columns, self.rows = -(-width // CELL), -(-height // CELL)
        self.room = MAX_PIECES

    def spend(self, pieces: int) -> None:
        self.room -= pieces
        if self.room < 0:
            message = f"this takes more than {MAX_PIECES >> 20} million tiles to draw"
            hint = "use fewer layers, and fewer animated tiles that overlap"
            raise self.request.failure(message, hint, Code.WORLD_TOO_LARGE)

    def gridded(self, grid: Grid, stamp_of: Callable[[int], Stamp | None]) -> Coat:
        values, columns, size, x, y = grid
        lefts, across = _covering(self.columns, x, size, columns)
        tops, down = _covering(self.rows, y, size, rows := len(values) // columns)
        keys, numbered = Numbering[tuple[int, ...]](self.request), []
        for top, *covering in zip(tops, *down, strict=True):
            lines = [
                [*values[n * columns : (n + 1) * columns], 0] if n < rows else [0] * (columns + 1)
                for n in covering
            ]
            lanes = [map(line.__getitem__, each) for line in lines for each in across]
            numbered.append(keys.row(zip(lefts, repeat(top), *lanes)))
        corners = [(size * i, size * j) for j in range(len(down)) for i in range(len(across))]
        contents = [
            tuple(
                Piece(stamp, i - left, j - top)
                for (i, j), value in zip(corners, own, strict=True)
                if value and (stamp := stamp_of(value))
            )
            for left, top, *own in keys
        ]
        return Coat(numbered, contents)

    def scattered(self, placed: Iterable[Piece]) -> Coat:
        """These lie anywhere, from the world's corner."""
        found: dict[tuple[int, int], list[Piece]] = {}
        for stamp, x, y in placed:
            self.spend((stamp.size // CELL) ** 2 + 1)
            for row in range(max(y // CELL, 0), min(-(-(y + stamp.size) // CELL), self.rows)):
                end = min(-(-(x + stamp.size) // CELL), self.columns)
                for column in range(max(x // CELL, 0), end):
                    piece = Piece(stamp, x - CELL * column, y - CELL * row)
                    found.setdefault((row, column), []).append(piece)
        keys = Numbering[Pieces](self.request)
        rows = [array("H", [keys[()]]) * self.columns for _ in range(self.rows)]
        for (row, column), pieces in found.items():
            rows[row][column] = keys[tuple(pieces)]
        return Coat(rows, list(keys))

    def pictured(self, strip_at: Callable[[int, int, int], Image.Image], scale: int) -> Coat:
        """`strip_at` gives the enlarged picture from a line down, with a width and a height."""
        side, keys, rows = CELL * scale, Numbering[bytes](self.request), []
        contents: list[Pieces] = []
        for top in range(0, side * self.rows, side):
            strip = strip_at(top, side * self.columns, side)
            data = strip.transpose(Image.Transpose.TRANSPOSE).tobytes()  # a cell is then one run
            step = len(data) // self.columns
            rows.append(keys.row([data[at : at + step] for at in range(0, len(data), step)]))
            for number in range(len(contents), len(keys)):
                left = side * rows[-1].index(number)
                image = shrunk(as_rgba(strip.crop((left, 0, left + side, side))), scale)
                contents.append((Piece(Stamp(CELL, (image,), group=strip_at), 0, 0),))
        return Coat(rows, contents)

    def laid(
        self, image: Image.Image, x: int, y: int, repeats: tuple[bool, bool], scale: int
    ) -> Coat:
        """An RGBA picture that lies somewhere, in the editor's pixels."""

        def strip_at(top: int, width: int, height: int) -> Image.Image:
            band = Image.new("RGBA", (image.width, height))
            paste_repeated(band, image, 0, y - top, (False, repeats[1]))
            while repeats[0] and band.width < 256:  # a narrow picture would take too many pastes
                band, half = Image.new("RGBA", (2 * band.width, height)), band
                paste_repeated(band, half, 0, 0, (True, False))
            strip = Image.new("RGBA", (width, height))
            paste_repeated(strip, band, x, 0, (repeats[0], False))
            return strip

        return self.pictured(strip_at, scale)
