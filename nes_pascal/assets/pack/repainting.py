"""Gives a screen other palettes, and changes its tiles so that it looks the same."""

from collections.abc import Sequence
from functools import cache

from msgspec.structs import replace

from nes_pascal.assets.models import colors, tiles
from nes_pascal.assets.models.screens import (
    COLUMNS,
    KEEP,
    ROWS,
    Screen,
    TileAnimation,
    attribute_bytes,
    palette_at,
)
from nes_pascal.assets.solve.agreement import Room, Slots
from nes_pascal.assets.solve.palettes import PALETTES, Colors

_AREAS = [(column, row) for row in range(0, ROWS, 2) for column in range(0, COLUMNS, 2)]


class TooManyTiles(Exception):
    """Its argument is how many the screen would need."""


@cache
def _values_in(tile: bytes) -> frozenset[int]:
    return frozenset(tiles.decode(tile))


@cache
def _recolored(tile: bytes, values: tuple[int, ...]) -> bytes:
    return tiles.encode(tiles.recolored(tiles.decode(tile), dict(enumerate(values, 1))))


def _places(column: int, row: int) -> list[int]:
    first = row * COLUMNS + column
    return [first, first + 1, first + COLUMNS, first + COLUMNS + 1]


def _given_slots(screen: Screen) -> list[Slots]:
    own = [None if color == KEEP else colors.usual(color) for color in screen.palette]
    return [tuple(own[start + 1 : start + 4]) for start in range(0, 4 * PALETTES, 4)]


def _reels(screen: Screen) -> list[TileAnimation]:
    """A still tile has one pattern and no ticks."""
    reels = [TileAnimation(n, (tile,), ()) for n, tile in enumerate(tiles.split(screen.tiles))]
    for each in screen.animations:
        reels[each.tile] = each
    return reels


def _needs(screen: Screen, with_backdrop: bool = False) -> list[tuple[int, Colors]]:
    """Each area's palette, and the colours of it that show."""
    reels, found = _reels(screen), []
    for area in _AREAS:
        number = palette_at(screen.nametable, *area)
        drawn = (tile for at in _places(*area) for tile in reels[screen.nametable[at]].patterns)
        values = frozenset[int]().union(*map(_values_in, drawn))
        own = (screen.palette[4 * number + value] for value in values if value or with_backdrop)
        found.append((number, frozenset(own)))
    return found


def colors_of_areas(screen: Screen) -> set[Colors]:
    return {own for _, own in _needs(screen, with_backdrop=True)}


def room_in(screen: Screen, may_change: bool) -> Room:
    given = _given_slots(screen)
    if not may_change:
        return Room(given, None)
    needs = dict.fromkeys(_needs(screen))
    shown = {(number, color) for number, own in needs for color in own}
    palettes = [
        tuple(color if (number, color) in shown else None for color in slots)
        for number, slots in enumerate(given)
    ]
    return Room(palettes, [own for _, own in needs])


def with_palettes(screen: Screen, palettes: Sequence[Slots]) -> Screen:
    """Free slots stay as they are. Its tiles are left alone."""
    palette = list(screen.palette)
    for number, slots in enumerate(palettes):
        for place, color in enumerate(slots, 4 * number + 1):
            if color is not None and color != colors.usual(palette[place]):
                palette[place] = color
    return replace(screen, palette=palette)


def repainted(screen: Screen, palettes: Sequence[Slots]) -> Screen:
    reels, old = _reels(screen), _given_slots(screen)
    names, chosen = [0] * (COLUMNS * ROWS), []
    found: dict[tuple[tuple[bytes, ...], tuple[int, ...]], int] = {}
    for area, (before, needed) in zip(_AREAS, _needs(screen), strict=True):
        number = next(n for n in (before, *range(PALETTES)) if needed.issubset(palettes[n]))
        chosen.append(number)
        slots = palettes[number]
        values = tuple(slots.index(color) + 1 if color in needed else 0 for color in old[before])
        for at in _places(*area):
            reel = reels[screen.nametable[at]]
            patterns = tuple(_recolored(tile, values) for tile in reel.patterns)
            names[at] = found.setdefault((patterns, reel.ticks), len(found))
    if len(found) > tiles.TABLE_TILES:
        raise TooManyTiles(len(found))
    return replace(
        with_palettes(screen, palettes),
        tiles=b"".join(patterns[0] for patterns, _ in found),
        nametable=bytes(names) + attribute_bytes(chosen),
        animations=tuple(TileAnimation(n, *reel) for reel, n in found.items() if reel[1]),
    )
