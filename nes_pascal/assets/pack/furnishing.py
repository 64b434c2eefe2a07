"""Makes a screen ready for the cells and the colours of text that the program names."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from nes_pascal.assets.models import colors, tiles
from nes_pascal.assets.models.bundle import Assets
from nes_pascal.assets.models.interface import CellName, TextColor
from nes_pascal.assets.models.screens import KEEP, Screen
from nes_pascal.assets.models.sheets import Sheet
from nes_pascal.assets.models.sprites import CLEAR
from nes_pascal.assets.pack.repainting import (
    TooManyTiles,
    colors_of_areas,
    repainted,
    room_in,
    with_palettes,
)
from nes_pascal.assets.solve.agreement import FREE, Room, Slots, agree
from nes_pascal.assets.solve.palettes import COLORS, PALETTES, Colors
from nes_pascal.diagnostics import Code, Failure, Location, did_you_mean

_LEAST_CONTRAST = colors.brightness_of(colors.WHITE) // 4


class Look(NamedTuple):
    """How a 16x16 area is drawn."""

    tiles: list[bytes]
    palette: int


class Furnished(NamedTuple):
    screen: Screen
    looks: list[Look | None]  # by id; None for a cell that is not meant for this screen

    @property
    def tiles(self) -> list[bytes]:
        return list(dict.fromkeys(tile for look in self.looks if look for tile in look.tiles))


class Furnisher:
    def __init__(
        self,
        assets: Assets,
        named: Sequence[CellName | TextColor],
        space: bytes,
        at: Location,
        *,
        has_boxes: bool = False,
    ) -> None:
        """`space` is the font's, which signs are made of."""
        self.named = named
        self.space = space
        self.has_boxes = has_boxes
        self.at = at
        self.sheets = {e.sheet: assets.sheets[e.sheet] for e in named if isinstance(e, CellName)}
        self.inks = [each.color for each in named if isinstance(each, TextColor)]
        known = [*assets.screens, *assets.worlds]
        for sheet in self.sheets.values():
            _check_screens(sheet, known)

    def furnish(self, screen: Screen, is_alone: bool) -> Furnished:
        """A screen that shows beside another shares its palettes, so those stay as they are."""
        if not self.named:
            screen = self._ready_for_boxes(screen, is_alone)
            return Furnished(screen, [Look([self.space] * 4, _most_legible(screen))])
        cells = self._cells_on(screen)
        may_change = is_alone and not screen.has_fixed_palettes
        room = room_in(screen, may_change)
        if screen.palette[0] == KEEP and not any(screen.tiles):
            screen = self._with_a_backdrop(screen, room, cells)
        backdrop = colors.usual(screen.palette[0])
        if (palettes := self._agreed(room, cells, backdrop)) is None:
            raise self._no_room(screen, room, cells)
        try:
            screen = (repainted if may_change else with_palettes)(screen, palettes)
        except TooManyTiles as error:
            message = f"screen `{screen.name}` needs {error} tiles in the palettes that suit cells"
            hint = "use fewer tiles, or give the screen the `palette` that it was drawn with"
            raise Failure.of(Code.TOO_MANY_TILES, self.at, message, hint) from None
        screen = self._ready_for_boxes(screen, is_alone)
        looks: list[Look | None] = [Look([self.space] * 4, _most_legible(screen))]
        for each in self.named:
            if isinstance(each, TextColor):
                looks.append(Look([self.space] * 4, _nearest(screen, each.color)))
            else:
                looks.append(_look(cells[each], palettes, backdrop) if each in cells else None)
        return Furnished(screen, looks)

    def check_text_colors(self, screens: Sequence[Screen]) -> None:
        """No one knows which screen text is for, so a colour need only fit one of them."""
        shown = {ink for screen in screens for ink in _inks(screen)}
        for ink in (each for each in self.inks if each not in shown):
            message = f"no screen has room for text in the colour ${ink:02X}"
            hint = "each colour of text takes the last slot of one of a screen's four palettes;"
            hint += f"\nuse fewer colours, or one of those that fit: {_spelt(shown)}"
            raise Failure.of(Code.NO_ROOM_FOR_A_TEXT_COLOR, self.at, message, hint)

    def _ready_for_boxes(self, screen: Screen, is_alone: bool) -> Screen:
        """A spare palette gets the ink that they need, as it holds the last screen's colours."""
        if not (self.has_boxes and is_alone) or screen.has_given_palettes:
            return screen
        spare = [at for at in range(3, 4 * PALETTES, 4) if screen.palette[at] == KEEP]
        palette, best = list(screen.palette), _most_legible(screen)
        if spare and _contrast(screen, best) < _LEAST_CONTRAST:
            palette[spare[0]] = colors.BLACK
        elif 4 * best + 3 in spare:
            palette[4 * best + 3] = colors.WHITE
        return replace(screen, palette=palette)

    def _cells_on(self, screen: Screen) -> dict[CellName, bytes]:
        own = screen.name.removeprefix("worlds.").lower()
        numbers = {
            name: _in_terms_of(screen, sheet)
            for name, sheet in self.sheets.items()
            if sheet.screens is None or own in map(str.lower, sheet.screens)
        }
        return {
            each: tiles.recolored(self.sheets[each.sheet].cells[each.cell], numbers[each.sheet])
            for each in self.named
            if isinstance(each, CellName) and each.sheet in numbers
        }

    def _agreed(
        self, room: Room, cells: dict[CellName, bytes], backdrop: int
    ) -> list[Slots] | None:
        needs = [_needed(pixels, backdrop) for pixels in cells.values()]
        inks = [ink for ink in self.inks if ink != backdrop]
        if (palettes := agree(room, needs, inks)) is None:
            return None
        placed = [ink for ink in inks if any(slots[-1] == ink for slots in palettes)]
        if placed == inks:
            return palettes
        others = {color for slots in palettes for color in slots if color is not None}
        stand_ins = [colors.nearest(ink, others) for ink in inks]
        return agree(room, needs, list(dict.fromkeys(placed + stand_ins)))

    def _with_a_backdrop(self, screen: Screen, room: Room, cells: dict[CellName, bytes]) -> Screen:
        """An empty screen leaves the backdrop to the program, unless the cells need one."""
        for color in (KEEP, colors.BLACK, *_commonest(cells)):
            if self._agreed(room, cells, color) is not None:
                return replace(screen, palette=[color, *screen.palette[1:]])
        return screen

    def _no_room(self, screen: Screen, room: Room, cells: dict[CellName, bytes]) -> Failure:
        """It names the first cell that does not fit beside those before it."""
        backdrop, palettes = colors.usual(screen.palette[0]), list(room.palettes)
        needs = [_needed(pixels, backdrop) for pixels in cells.values()]
        fitting = 0
        while found := agree(room, needs[: fitting + 1], []):
            palettes, fitting = found, fitting + 1
        name, needed = list(cells)[fitting], needs[fitting]
        sheet = self.sheets[name.sheet]
        problem = "too many colours" if len(needed) > COLORS else "a fifth palette"
        message = f"on screen `{screen.name}`, `{name.name}` needs {problem}: {_spelt(needed)}"
        lines = [f"the backdrop is {_spelt([backdrop])}, and the palettes so far are:"]
        lines += [f"  {_spelt([c for c in each if c is not None])}" for each in palettes]
        if room.areas is None and any(screen.tiles):
            lines.append("these are fixed, so keep to them, and give the sheet the same `palette`")
        elif (other := _better_backdrop(screen, cells)) is not None:
            lines.append(f"all would fit if the screen had `backdrop = 0x{other:02X}`")
        else:
            lines.append("repaint the cell or the screen, so that they share more colours")
        if sheet.screens is None:
            lines.append("if it is never drawn there, list the sheet's `screens` in the manifest")
        return Failure.of(Code.CELL_DOES_NOT_FIT, Location(sheet.path), message, "\n".join(lines))


def _check_screens(sheet: Sheet, known: list[str]) -> None:
    for name in sheet.screens or ():
        if name.lower() not in map(str.lower, known):
            message = f"sheet `{sheet.name}` lists `{name}` under `screens`, and there is none such"
            hint = did_you_mean(name, known, "list the names of screens and worlds of this ROM")
            raise Failure.of(Code.BAD_ASSET_OPTION, Location(sheet.path), message, hint)


def _in_terms_of(screen: Screen, sheet: Sheet) -> dict[int, int]:
    """The sheet's NES colours as the screen has them. Each picture was matched by itself."""
    shared = {
        own: screen.sources[rgb] for rgb, own in sheet.sources.items() if rgb in screen.sources
    }
    taken = set(shared.values())
    others = [own for own in sheet.sources.values() if own not in shared]
    for own in others:
        if own in taken:  # colours that differ stay different
            shared[own] = colors.nearest(own, set(colors.DISTINCT) - taken - set(others) or {own})
            taken.add(shared[own])
    return {own: colors.usual(color) for own, color in shared.items()}


def _needed(pixels: bytes, backdrop: int) -> Colors:
    return frozenset(pixels) - {CLEAR, backdrop}


def _commonest(cells: dict[CellName, bytes]) -> list[int]:
    counts = Counter(color for pixels in cells.values() for color in _needed(pixels, CLEAR))
    return [color for color, _ in counts.most_common()]


def _better_backdrop(screen: Screen, cells: dict[CellName, bytes]) -> int | None:
    if screen.has_fixed_palettes or screen.palette[0] not in screen.sources.values():
        return None
    areas = colors_of_areas(screen)
    for color in (each for each in _commonest(cells) if each in screen.sources.values()):
        room = Room([FREE] * PALETTES, [own - {color} for own in areas])
        if agree(room, [_needed(pixels, color) for pixels in cells.values()], []):
            return color
    return None


def _look(pixels: bytes, palettes: list[Slots], backdrop: int) -> Look:
    needed = _needed(pixels, backdrop)
    number = next(n for n, slots in enumerate(palettes) if needed.issubset(slots))
    values = {CLEAR: 0, backdrop: 0} | {c: palettes[number].index(c) + 1 for c in needed}
    drawn = tiles.recolored(pixels, values)
    return Look([tiles.encode(drawn[at : at + 64]) for at in range(0, 256, 64)], number)


def _inks(screen: Screen) -> list[int]:
    """A slot that the screen leaves alone is white from reset."""
    return [colors.WHITE if each == KEEP else colors.usual(each) for each in screen.palette[3::4]]


def with_inks(screen: Screen) -> Screen:
    """Text takes a palette's last colour. Where the art has none, it gets one that can be seen."""
    if screen.has_given_palettes:
        return screen
    palette, backdrop = list(screen.palette), colors.usual(screen.palette[0])
    is_light = 2 * colors.brightness_of(backdrop) > colors.brightness_of(colors.WHITE)
    for number, ink in enumerate(_inks(screen)):
        is_loaded = number == 0 or palette[4 * number + 3] != KEEP
        if ink == backdrop and is_loaded:
            palette[4 * number + 3] = colors.BLACK if is_light else colors.WHITE
    return replace(screen, palette=palette)


def _contrast(screen: Screen, palette: int) -> int:
    backdrop = screen.palette[0]
    paper = colors.brightness_of(colors.BLACK if backdrop == KEEP else backdrop)
    return abs(colors.brightness_of(_inks(screen)[palette]) - paper)


def _most_legible(screen: Screen) -> int:
    return max(range(PALETTES), key=lambda palette: _contrast(screen, palette))


def _nearest(screen: Screen, ink: int) -> int:
    """The palette whose last colour is most like it, if that can be seen."""
    inks = _inks(screen)
    found = colors.nearest(ink, set(inks) - {colors.usual(screen.palette[0])} or set(inks))
    is_set = [color != KEEP for color in screen.palette[3::4]]
    return max((n for n in range(PALETTES) if inks[n] == found), key=is_set.__getitem__)


def _spelt(own: Iterable[int]) -> str:
    return " ".join(f"${color:02X}" for color in sorted(own) if color != KEEP) or "unused"
