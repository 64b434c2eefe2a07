"""Gives a level's faces their palettes and tiles.

Colours, areas and tiles are all sorted, so that where a level places a tile makes no difference.
Levels that are drawn with one tileset then tend to get the same cells.
"""

from array import array
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from nes_pascal.assets.formats.levels.stacks import BEYOND, Face
from nes_pascal.assets.models.colors import Rgb, brightness
from nes_pascal.assets.models.screens import TileAnimation
from nes_pascal.assets.models.tiles import TILE_BYTES
from nes_pascal.assets.models.worlds import ALL_SOLID, EMPTY, MAX_CELLS, Cell
from nes_pascal.assets.reading.pictures import MAX_COLORS
from nes_pascal.assets.reading.request import Request
from nes_pascal.assets.solve.areas import Artwork, Misfit, TooManyTiles, encoded, solve_areas
from nes_pascal.assets.solve.reels import MAX_FRAMES, Reel

MAX_FACES = 4 * MAX_CELLS  # some become one cell, but never so many
MAX_ATTEMPTS = 64
_NO_KINDS = "", "", "", ""
EMPTY_CELL = Cell((0, 0, 0, 0), 0, 0, _NO_KINDS, EMPTY)
OUTSIDE_CELL = EMPTY_CELL._replace(solid=ALL_SOLID)
BLANK_FACE = Face((Reel(BEYOND * 64, ()),) * 4, 0, _NO_KINDS)


class TooManyColors(Exception):
    """So many that they cannot even be numbered."""


class TooManyFrames(Exception):
    """Its argument is how many."""


class TooManyCells(Exception):
    """Its argument is how many."""


Unfit = (Misfit, TooManyTiles, TooManyColors, TooManyFrames, TooManyCells)


class Coloring(NamedTuple):
    tiles: bytes
    animations: tuple[TileAnimation, ...]
    palette: list[int]
    cells: dict[Face, Cell]  # with nothing beneath them yet
    sources: dict[str, int]


def _rgb(pixel: bytes) -> Rgb | None:
    return (pixel[0], pixel[1], pixel[2]) if pixel[3] else None


class Colorist:
    def __init__(self, request: Request, uses: Mapping[Face, int], background: Rgb | None) -> None:
        self.request, self.uses = request, uses
        self._counts: dict[Reel, Counter[bytes]] = {}
        pixels, plain = Counter[Rgb | None](), Counter[Rgb | None]()
        for face, count in uses.items():
            for counts in map(self.counts, face.tiles):
                for pixel in counts.keys() - {BEYOND}:
                    pixels[_rgb(pixel)] += count * counts[pixel]
                    plain[_rgb(pixel)] += count if len(counts) == 1 else 0
            if len(pixels) > MAX_COLORS:
                break
        # A colour that fills whole tiles is more likely the sky than one that is merely common.
        self.backdrops = sorted(
            pixels, key=lambda c: (bool(c), c != background, -plain[c], -pixels[c], c)
        )

    def counts(self, reel: Reel) -> Counter[bytes]:
        if reel not in self._counts:
            words = Counter(array("I", reel.pixels))
            self._counts[reel] = Counter({array("I", [w]).tobytes(): n for w, n in words.items()})
        return self._counts[reel]

    def ordered(self, extras: Sequence[Face] = ()) -> list[Face]:
        """As the solver numbers its areas. It gives out palettes in this order."""

        def key(face: Face) -> tuple[object, ...]:
            own = {rgb for reel in face.tiles for each in self.counts(reel) if (rgb := _rgb(each))}
            return -len(own), sorted(own), face

        return sorted({BLANK_FACE, *self.uses, *extras}, key=key)

    def _artwork(self, faces: list[Face]) -> Artwork:
        reels = {reel for face in faces for reel in face.tiles}
        pixels = {pixel for reel in reels for pixel in self.counts(reel)}
        opaque = sorted({rgb for each in pixels if (rgb := _rgb(each))})
        if len(opaque) > MAX_COLORS:
            raise TooManyColors
        if len(faces) > MAX_FACES:
            raise TooManyCells(len(faces))
        if (frames := sum(len(reel.ticks) for reel in reels)) > MAX_FRAMES:
            raise TooManyFrames(frames)
        colors = [None, *sorted(opaque, key=brightness)]
        numbers = {array("I", pixel)[0]: colors.index(_rgb(pixel)) for pixel in pixels}
        indexed = {
            reel: Reel(bytes(map(numbers.__getitem__, array("I", reel.pixels))), reel.ticks)
            for reel in reels
        }
        return Artwork(
            "a world",
            [tuple(map(indexed.__getitem__, face.tiles)) for face in faces],
            colors,
            list(map(colors.index, self.backdrops)),
            [self.uses.get(face, 0) for face in faces],
        )

    def colored(self, extras: Sequence[Face] = ()) -> Coloring:
        """The faces that the level places, and some more."""
        if len(self.backdrops) > MAX_COLORS:
            raise TooManyColors
        faces = self.ordered(extras)
        palette, chosen, patterns, sources = solve_areas(self.request, self._artwork(faces))
        reels = sorted({reel for area in patterns for reel in area})  # the blank one is first
        numbers, cells = {reel: n for n, reel in enumerate(reels)}, {}
        for face, number, area in zip(faces, chosen, patterns, strict=True):
            first, second, third, fourth = map(numbers.__getitem__, area)
            tiles = first, second, third, fourth
            cells[face] = Cell(tiles, number or 0, face.solid, face.kinds, EMPTY)
        if (count := len({OUTSIDE_CELL, *cells.values()})) > MAX_CELLS:
            raise TooManyCells(count)
        return Coloring(*encoded(reels), palette, cells, sources)

    @cached_property
    def own(self) -> Coloring:
        return self.colored()

    def with_most_of(self, extras: list[Face], most_tiles: int) -> Coloring:
        """It fails only if the level's own faces do. The first extras are the most wanted."""
        best, kept, pending = (own := self.own), list[Face](), [extras] if extras else []
        room = max(len(own.tiles), TILE_BYTES * most_tiles)
        for _ in range(MAX_ATTEMPTS):
            if not pending:
                break
            tried, is_full = pending.pop(0), False
            try:
                found = self.colored(kept + tried)
                is_full = len(found.tiles) > room
                if not is_full and found.palette[0] == own.palette[0]:
                    best, kept = found, kept + tried
                    continue
            except Unfit as problem:
                is_full = not isinstance(problem, Misfit | TooManyColors)
            parts = [tried[:middle], tried[middle:]] if (middle := len(tried) // 2) else []
            pending = parts if is_full else parts + pending  # later ones would find no room either
        return best
