"""Text and bulk drawing. In a program that has any, single tiles go the same way, to keep order."""

from nes_pascal.backend.emitters.site import Site, call_runtime, emitter
from nes_pascal.builtins import background, drawing, effects, sheets
from nes_pascal.ir.model import Cell, Operand

_WHILE_DRAWING = {
    background.SET_TILE: "draw_set_tile",
    background.SET_ATTRIBUTE: "draw_set_attribute",
    background.CLEAR_BACKGROUND_UPDATES: "drop_drawing",
}


@emitter(background.SET_TILE, background.SET_ATTRIBUTE, background.CLEAR_BACKGROUND_UPDATES)
def _background_write(site: Site) -> None:
    call_runtime(site, _WHILE_DRAWING[site.builtin] if site.setting.has_drawing else "")


@emitter(sheets.SET_TEXT_COLOR)
def _text_color(site: Site) -> None:
    site.set("nes_text_color", site.arguments)


def _color(site: Site, length: Operand) -> None:
    """The colour goes first, so that text never shows in the wrong one."""
    if site.program_calls(sheets.SET_TEXT_COLOR):
        site.call(site.runtime.routine("nes_color_text"), (*site.arguments[:2], length))


@emitter(drawing.PRINT)
def _string(site: Site) -> None:
    if site.program_calls(sheets.SET_TEXT_COLOR):
        call_runtime(site, "color_string")
    call_runtime(site)


@emitter(drawing.PRINT_NUMBER, drawing.PRINT_DIGITS)
def _number(site: Site) -> None:
    is_word = len(site.arguments) == 5  # with its place and its width
    _color(site, site.arguments[-1 if is_word else -2])
    site.arguments += (ord(" " if site.builtin is drawing.PRINT_NUMBER else "0"),)
    call_runtime(site, "print_number" if is_word else "print_long")


@emitter(drawing.PRINT_CHAR, drawing.CLEAR_TILES)
def _glyphs(site: Site) -> None:
    x, y, *rest = site.arguments
    if site.builtin is drawing.PRINT_CHAR:
        _color(site, 1)
    size, character = ((1, 1), rest[0]) if site.builtin is drawing.PRINT_CHAR else (rest, ord(" "))
    site.call(site.runtime.routine("nes_glyph"), (character,), (tile := Cell(),))
    site.arguments = x, y, *size, tile
    call_runtime(site, "fill_tiles")


@emitter(effects.ROTATE_SPRITES)
def _rotation(site: Site) -> None:
    site.set("nes_rotating", site.arguments)
