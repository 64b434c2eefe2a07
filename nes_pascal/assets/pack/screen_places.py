"""Gives each screen a pattern table. Screens that show together get the same one."""

from typing import NamedTuple

from msgspec.structs import replace

from nes_pascal.assets.models import tiles
from nes_pascal.assets.models.screens import COLUMNS, KEEP, ROWS, Screen, TileAnimation
from nes_pascal.assets.pack.furnishing import Furnished, Furnisher
from nes_pascal.assets.pack.pattern_tables import Banks
from nes_pascal.assets.pack.tile_sets import TileSets
from nes_pascal.diagnostics import Code, Failure, Location


class PlacedLook(NamedTuple):
    tiles: list[int]
    palette: int


class PlacedScreen(NamedTuple):
    screen: Screen
    table: int  # counting through the banks; with CHR-RAM, its set of tiles
    nametable: bytes
    animations: tuple[TileAnimation, ...]  # with their tiles' final numbers
    looks: tuple[PlacedLook | None, ...] = ()  # of the sheets' cells, by id


def place_screens(
    screens: list[Screen],
    pairs: list[list[str]],
    banks: Banks | TileSets,
    furnisher: Furnisher | None,
) -> list[PlacedScreen]:
    by_name = {screen.name: screen for screen in screens}
    groups = {name: [name] for name in by_name}
    for first, second in pairs if screens else ():
        by_name[first] = _with_colors_of(by_name[first], by_name[second], banks.at)
        joined = list(dict.fromkeys(groups[first] + groups[second]))
        groups |= dict.fromkeys(joined, joined)
    furnished = {name: Furnished(screen, []) for name, screen in by_name.items()}
    if furnisher:
        furnished = {n: furnisher.furnish(s, len(groups[n]) == 1) for n, s in by_name.items()}
        by_name = {name: each.screen for name, each in furnished.items()}
        furnisher.check_text_colors(list(by_name.values()))

    def own_tiles(names: tuple[str, ...]) -> list[bytes]:
        own = [tile for name in names for tile in _tiles_of(by_name[name])]
        return own + [tile for name in names for tile in furnished[name].tiles]

    placed = {}
    distinct = dict.fromkeys(map(tuple, groups.values()))
    for names in sorted(distinct, key=lambda names: -len(own_tiles(names))):
        own = own_tiles(names)
        table, numbers = banks.place("` with `".join(names), own) if own else (0, [])
        number_of = dict(zip(own, numbers, strict=True))
        for screen in (by_name[name] for name in names):
            count = len(screen.tiles) // tiles.TILE_BYTES
            renumbered, numbers = dict(enumerate(numbers[:count])), numbers[count:]
            nametable = screen.nametable
            names_part = tiles.recolored(nametable[: COLUMNS * ROWS], renumbered)
            animations = tuple(replace(a, tile=renumbered[a.tile]) for a in screen.animations)
            looks = tuple(
                PlacedLook([number_of[tile] for tile in look.tiles], look.palette) if look else None
                for look in furnished[screen.name].looks
            )
            placed[screen.name] = PlacedScreen(
                screen, table, names_part + nametable[COLUMNS * ROWS :], animations, looks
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
