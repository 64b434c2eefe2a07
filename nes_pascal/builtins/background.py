"""Screens, single tiles and the scroll position."""

from nes_pascal.builtins.descriptor import BuiltinDescriptor, Effect, takes
from nes_pascal.diagnostics import Code
from nes_pascal.types import BOOLEAN, BYTE, SCREEN

TITLE = "Background"

SHOW_SCREEN = BuiltinDescriptor(
    "show_screen",
    takes(s=SCREEN),
    "Loads a screen's tiles, colours and collision map, and drops queued writes.",
    features=("palette_queue",),
    effect=Effect.STALLS,
)
SET_TILE = BuiltinDescriptor(
    "set_tile",
    takes(x=BYTE, y=BYTE, tile=BYTE),
    "Queues a tile; x is 0..31 and y is 0..29.",
    count_code=Code.SET_TILE_ARGUMENT_COUNT,
    effect=Effect.STALLS_IF_DRAWING,
)
SET_ATTRIBUTE = BuiltinDescriptor(
    "set_attribute",
    takes(x=BYTE, y=BYTE, value=BYTE),
    "Queues a raw attribute byte; x and y are 0..7.",
    count_code=Code.SET_ATTRIBUTE_ARGUMENT_COUNT,
    effect=Effect.STALLS_IF_DRAWING,
)
GET_TILE = BuiltinDescriptor(
    "get_tile",
    takes(x=BYTE, y=BYTE),
    "The tile already in the PPU, not one still queued. Takes 960 bytes of RAM.",
    result=BYTE,
    effect=Effect.NONE,
    count_code=Code.GET_TILE_ARGUMENT_COUNT,
)
CLEAR_BACKGROUND_UPDATES = BuiltinDescriptor(
    "clear_background_updates",
    (),
    "Drops all queued writes.",
    count_code=Code.CLEAR_UPDATES_ARGUMENT_COUNT,
)
BACKGROUND_UPDATES_OVERFLOWED = BuiltinDescriptor(
    "background_updates_overflowed",
    (),
    "Whether a write has been dropped because the queue was full.",
    result=BOOLEAN,
    effect=Effect.NONE,
    vblank_safe=True,
    count_code=Code.OVERFLOW_QUERY_ARGUMENT_COUNT,
)
CLEAR_BACKGROUND_UPDATE_OVERFLOW = BuiltinDescriptor(
    "clear_background_update_overflow",
    (),
    "Clears that flag.",
    count_code=Code.CLEAR_OVERFLOW_ARGUMENT_COUNT,
)
SET_SCROLL = BuiltinDescriptor(
    "set_scroll",
    takes(x=BYTE, y=BYTE),
    "Scrolls both axes together at the next NMI.",
    vblank_safe=True,
    count_code=Code.SET_SCROLL_ARGUMENT_COUNT,
)
