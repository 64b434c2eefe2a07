"""Screens, single tiles and the scroll position."""

from nes_pascal.builtins.descriptor import BuiltinDescriptor, Effect, takes
from nes_pascal.diagnostics import Code
from nes_pascal.types import BOOLEAN, BYTE, SCREEN

TITLE = "Background"

SHOW_SCREEN = BuiltinDescriptor(
    "show_screen",
    takes(s=SCREEN),
    "Shows a screen, with its colours and its collision map. Waiting tiles are dropped.",
    features=("palette_queue",),
    effect=Effect.STALLS,
)
SET_TILE = BuiltinDescriptor(
    "set_tile",
    takes(x=BYTE, y=BYTE, tile=BYTE),
    "Puts a numbered tile at column `x` (0 to 31) of row `y` (0 to 29).",
    count_code=Code.SET_TILE_ARGUMENT_COUNT,
    effect=Effect.STALLS_IF_DRAWING,
)
SET_ATTRIBUTE = BuiltinDescriptor(
    "set_attribute",
    takes(x=BYTE, y=BYTE, value=BYTE),
    "Sets the byte that picks the palettes of 32x32 pixels. `x` and `y` go from 0 to 7.",
    count_code=Code.SET_ATTRIBUTE_ARGUMENT_COUNT,
    effect=Effect.STALLS_IF_DRAWING,
)
GET_TILE = BuiltinDescriptor(
    "get_tile",
    takes(x=BYTE, y=BYTE),
    "Gives the tile that shows there, not one that is waiting. Takes 960 bytes of RAM.",
    result=BYTE,
    effect=Effect.NONE,
    count_code=Code.GET_TILE_ARGUMENT_COUNT,
)
CLEAR_BACKGROUND_UPDATES = BuiltinDescriptor(
    "clear_background_updates",
    (),
    "Drops all the tiles and attributes that are waiting in the queue.",
    count_code=Code.CLEAR_UPDATES_ARGUMENT_COUNT,
)
BACKGROUND_UPDATES_OVERFLOWED = BuiltinDescriptor(
    "background_updates_overflowed",
    (),
    "Tells whether a tile or an attribute was dropped because the queue was full.",
    result=BOOLEAN,
    effect=Effect.NONE,
    vblank_safe=True,
    count_code=Code.OVERFLOW_QUERY_ARGUMENT_COUNT,
)
CLEAR_BACKGROUND_UPDATE_OVERFLOW = BuiltinDescriptor(
    "clear_background_update_overflow",
    (),
    "Makes `nes.background_updates_overflowed` false again.",
    count_code=Code.CLEAR_OVERFLOW_ARGUMENT_COUNT,
)
SET_SCROLL = BuiltinDescriptor(
    "set_scroll",
    takes(x=BYTE, y=BYTE),
    "Scrolls the background to that position, in pixels, from the next frame on.",
    vblank_safe=True,
    count_code=Code.SET_SCROLL_ARGUMENT_COUNT,
)
