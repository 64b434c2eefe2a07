"""Levels that scroll: the camera, the status bar and the cells."""

from dataclasses import replace

from nes_pascal.builtins.descriptor import BuiltinDescriptor, Effect, takes
from nes_pascal.types import BOOLEAN, BYTE, WORD, WORLD, Scalar

TITLE = "Worlds"
MOST_STATUS_ROWS = 24  # as in runtime/world/status.s
_POINT = takes(x=WORD, y=WORD)


def _reads(name: str, summary: str, result: Scalar) -> BuiltinDescriptor:
    return BuiltinDescriptor(name, _POINT, summary, result=result, effect=Effect.NONE)


def _value(name: str, summary: str, result: Scalar = WORD) -> BuiltinDescriptor:
    return replace(_reads(name, summary, result), parameters=(), bare=True)


SHOW_WORLD = BuiltinDescriptor(
    "show_world",
    (*takes(w=WORLD), *_POINT),
    "Shows a world, with the camera at that position. Changed cells are forgotten.",
    features=("palette_queue", "world"),
    effect=Effect.STALLS,
)
SET_CAMERA = BuiltinDescriptor(
    "set_camera",
    _POINT,
    "Moves the camera's top left corner there, by up to 8 pixels a frame each way.",
)
FOLLOW = BuiltinDescriptor(
    "follow",
    _POINT,
    "Moves the camera just enough to keep that point near the middle, in the dead zone.",
)
SET_DEAD_ZONE = BuiltinDescriptor(
    "set_dead_zone",
    takes(left=BYTE, top=BYTE, right=BYTE, bottom=BYTE),
    "Sets the box on the screen in which a followed point moves without any scrolling.",
)
CAMERA_X = _value("camera_x", "Gives the left edge of the next picture, in the world's pixels.")
CAMERA_Y = _value("camera_y", "Gives the top edge of the next picture, in the world's pixels.")
WORLD_WIDTH = _value("world_width", "Gives the width of the world, in pixels.")
WORLD_HEIGHT = _value("world_height", "Gives the height of the world, in pixels.")
SHOW_STATUS = BuiltinDescriptor(
    "show_status",
    takes(rows=BYTE),
    "Keeps that many rows of tiles still at the top of a world, as a bar. 0 is no bar.",
    features=("palette_queue", "world"),
    effect=Effect.STALLS,
)
WORLD_SOLID = _reads("world_solid", "Tells whether that pixel of the world is solid.", BOOLEAN)
WORLD_KIND = _reads(
    "world_kind",
    "Gives the class of the tile at that pixel, such as `worlds.coin`, or 0 for none.",
    BYTE,
)
WORLD_CELL = _reads("world_cell", "Gives the number of the 16x16 cell at that pixel.", BYTE)
CELL_OF = replace(
    _reads(
        "cell_of", "Gives the number of a cell of that class, or 0 if the world has none.", BYTE
    ),
    parameters=takes(kind=BYTE),
)
SET_WORLD_CELL = BuiltinDescriptor(
    "set_world_cell",
    (*_POINT, *takes(cell=BYTE)),
    "Replaces the cell at that pixel, until the next `nes.show_world`.",
    effect=Effect.STALLS,
)
CLEAR_WORLD_CELL = BuiltinDescriptor(
    "clear_world_cell",
    _POINT,
    "Takes away the top tile at that pixel, and shows what was drawn beneath it.",
    effect=Effect.STALLS,
)
CELL_CHANGES_LEFT = _value(
    "cell_changes_left", "Gives how many more cells of the world can be changed.", BYTE
)
