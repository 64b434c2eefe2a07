"""Text and bulk drawing. In a program that has any, single tiles go the same way, to keep order."""

from nes_pascal.backend.emitters.site import Site, call_runtime, emitter
from nes_pascal.builtins import BuiltinId
from nes_pascal.builtins.traits import BackendEmitter
from nes_pascal.ir.model import Cell

_WHILE_DRAWING = {
    BuiltinId.SET_TILE: "draw_set_tile",
    BuiltinId.SET_ATTRIBUTE: "draw_set_attribute",
    BuiltinId.CLEAR_BACKGROUND_UPDATES: "drop_drawing",
}


@emitter(BackendEmitter.BACKGROUND_WRITE)
def _background_write(site: Site) -> None:
    call_runtime(site, _WHILE_DRAWING[site.id] if "drawing" in site.runtime.requested else "")


@emitter(BackendEmitter.NUMBER)
def _number(site: Site) -> None:
    site.arguments += (ord(" " if site.id is BuiltinId.PRINT_NUMBER else "0"),)
    call_runtime(site, "print_number")


@emitter(BackendEmitter.GLYPHS)
def _glyphs(site: Site) -> None:
    x, y, *rest = site.arguments
    size, character = ((1, 1), rest[0]) if site.id is BuiltinId.PRINT_CHAR else (rest, ord(" "))
    site.call(site.runtime.routine("nes_glyph"), (character,), (tile := Cell(),))
    site.call(site.runtime.routine("nes_fill_tiles"), (x, y, *size, tile))


@emitter(BackendEmitter.ROTATION)
def _rotation(site: Site) -> None:
    site.set("nes_rotating", site.arguments)
