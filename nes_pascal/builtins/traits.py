"""The terms in which the registry describes a builtin."""

from enum import Enum, auto
from typing import NamedTuple

from nes_pascal.types import Type


class SemanticHook(Enum):
    BACKGROUND_PALETTE = auto()
    SPRITE_PALETTE = auto()
    TILE_COORDINATES = auto()
    ATTRIBUTE_COORDINATES = auto()
    CONTROLLER = auto()
    PALETTE_OF_SPRITE = auto()
    SPRITE_CREATE = auto()
    SPRITE_CREATE_ALL = auto()
    SPRITE_ZERO = auto()
    METASPRITE_CREATE = auto()
    METASPRITE_CREATE_ALL = auto()
    SAME_ASSET = auto()
    COLLISION_MAP = auto()
    RANDOM_RANGE = auto()
    DRAW = auto()
    SCREEN_PAIR = auto()
    BRIGHTNESS = auto()


class BackendEmitter(Enum):
    CALL = auto()  # call `nes_<name>`, as its feature's header declares it
    DRAW_THEN_CALL = auto()
    DRAW = auto()
    PALETTE = auto()
    BACKGROUND_WRITE = auto()
    NUMBER = auto()
    GLYPHS = auto()
    ROTATION = auto()
    BACKGROUND_OVERFLOW = auto()
    BACKGROUND_COLLISION = auto()
    SCROLL = auto()
    CONTROLLER = auto()
    SPRITE_FIELD = auto()
    SPRITE_PALETTE = auto()
    SPRITE_FLAG = auto()
    SPRITE_POSITION = auto()
    SPRITE_VISIBILITY = auto()
    SPRITE_ZERO = auto()
    METASPRITE_CALL = auto()
    METASPRITE_FLAG = auto()


class Effect(Enum):
    NONE = auto()  # the call may be dropped if nothing uses its result
    CHANGES_STATE = auto()  # never dropped, repeated or reordered
    WAITS = auto()  # and a debugger may read or write any global meanwhile


class Phase(Enum):
    """When a call can run."""

    SETUP = auto()  # only before `nes.run`
    RUNNING = auto()  # on the main thread, possibly under NMIs
    VBLANK = auto()


class Parameter(NamedTuple):
    name: str
    type: Type
    out: bool = False
