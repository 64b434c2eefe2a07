"""Gives each screen a pattern table. Screens that show together get the same one."""

from typing import NamedTuple

from msgspec.structs import replace

from nes_pascal.assets.models import tiles
from nes_pascal.assets.models.screens import COLUMNS, KEEP, ROWS, Screen, TileAnimation
from nes_pascal.assets.pack.pattern_tables import Banks
from nes_pascal.assets.pack.tile_sets import TileSets
from nes_pascal.diagnostics import Code, Failure, Location


class PlacedScreen(NamedTuple):
    screen: Screen
    table: int  # counting through the banks; with CHR-RAM, its set of tiles
    nametable: bytes
    animations: tuple[TileAnimation, ...]  # with their tiles' final numbers


def place_screens(
    screens: list[Screen], pairs: list[list[str]], banks: Banks | TileSets
) -> list[PlacedScreen]:
    by_name = {screen.name: screen for screen in screens}
    groups = {name: [name] for name in by_name}
    for first, second in pairs if screens else ():
        by_name[first] = _with_colors_of(by_name[first], by_name[second], banks.at)
        joined = list(dict.fromkeys(groups[first] + groups[second]))
        groups |= dict.fromkeys(joined, joined)

    def own_tiles(names: tuple[str, ...]) -> list[bytes]:
        return [tile for name in names for tile in _tiles_of(by_name[name])]

    placed = {}
    distinct = dict.fromkeys(map(tuple, groups.values()))
    for names in sorted(distinct, key=lambda names: -len(own_tiles(names))):
        own = own_tiles(names)
        table, numbers = banks.place("` with `".join(names), own) if own else (0, [])
        for screen in (by_name[name] for name in names):
            count = len(screen.tiles) // tiles.TILE_BYTES
            renumbered, numbers = dict(enumerate(numbers[:count])), numbers[count:]
            nametable = screen.nametable
            names_part = tiles.recolored(nametable[: COLUMNS * ROWS], renumbered)
            animations = tuple(replace(a, tile=renumbered[a.tile]) for a in screen.animations)
            placed[screen.name] = PlacedScreen(
                screen, table, names_part + nametable[COLUMNS * ROWS :], animations
            )
    return [placed[screen.name] for screen in screens]


def _tiles_of(screen: Screen) -> list[bytes]:
    own = tiles.split(screen.tiles)
    for each in screen.animations:
        own[each.tile] = b"".join(each.patterns) + repr(each.ticks).encode()
    return own


def _with_colors_of(first: Screen, second: Screen, at: Location) -> Screen:
    pairs = list(zip(first.palette, second.palette, strict=True))
    if any(a != b and KEEP not in (a, b) for a, b in pairs):
        message = (
            f"screens `{first.name}` and `{second.name}` show together, with different palettes"
        )
        hint = "give both the same `palette`; `nes-pascal preview` shows the colours of each"
        raise Failure.of(Code.SCREENS_DO_NOT_MATCH, at, message, hint)
    return replace(first, palette=[b if a == KEEP else a for a, b in pairs])
