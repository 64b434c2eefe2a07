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
    "Shows it with that top left corner, and forgets changed cells.",
    features=("palette_queue", "world"),
    effect=Effect.STALLS,
)
SET_CAMERA = BuiltinDescriptor(
    "set_camera", _POINT, "Moves the corner there, by up to 8 pixels a frame each way."
)
FOLLOW = BuiltinDescriptor("follow", _POINT, "Moves the camera to keep that in the dead zone.")
SET_DEAD_ZONE = BuiltinDescriptor(
    "set_dead_zone",
    takes(left=BYTE, top=BYTE, right=BYTE, bottom=BYTE),
    "The part of the screen in which what is followed moves freely.",
)
CAMERA_X = _value("camera_x", "The left edge of the next picture.")
CAMERA_Y = _value("camera_y", "Its top edge.")
WORLD_WIDTH = _value("world_width", "In pixels.")
WORLD_HEIGHT = _value("world_height", "In pixels.")
SHOW_STATUS = BuiltinDescriptor(
    "show_status",
    takes(rows=BYTE),
    "Keeps so many rows of tiles still at the top of a world; 0 for none.",
    features=("palette_queue", "world"),
    effect=Effect.STALLS,
)
WORLD_SOLID = _reads("world_solid", "Whether that pixel is solid.", BOOLEAN)
WORLD_KIND = _reads("world_kind", "The class of the tile there, or 0.", BYTE)
WORLD_CELL = _reads("world_cell", "The number of the cell there.", BYTE)
CELL_OF = replace(
    _reads("cell_of", "The number of a cell of that class, or of the empty one.", BYTE),
    parameters=takes(kind=BYTE),
)
SET_WORLD_CELL = BuiltinDescriptor(
    "set_world_cell",
    (*_POINT, *takes(cell=BYTE)),
    "Changes the cell there, until the next `show_world`.",
    effect=Effect.STALLS,
)
CLEAR_WORLD_CELL = BuiltinDescriptor(
    "clear_world_cell",
    _POINT,
    "Takes its top tile away, and shows what was drawn beneath.",
    effect=Effect.STALLS,
)
CELL_CHANGES_LEFT = _value("cell_changes_left", "How many more cells can be changed.", BYTE)
