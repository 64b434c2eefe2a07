"""Rectangles, and what is solid in the background."""

from nes_pascal.builtins.descriptor import BuiltinDescriptor, Effect, Parameter, takes
from nes_pascal.types import BOOLEAN, BYTE, METASPRITE, RECT, SPRITE

TITLE = "Collision"
_OUT_RECT = Parameter("bounds", RECT, out=True)

POINT_IN_RECT = BuiltinDescriptor(
    "point_in_rect",
    takes(x=BYTE, y=BYTE, r=RECT),
    "Whether the rectangle covers the point.",
    result=BOOLEAN,
    effect=Effect.NONE,
)
COLLIDES = BuiltinDescriptor(
    "collides",
    takes(a=RECT, b=RECT),
    "Whether they overlap. Touching edges do not.",
    result=BOOLEAN,
    effect=Effect.NONE,
)
SPRITE_BOUNDS = BuiltinDescriptor(
    "sprite_bounds",
    (*takes(s=SPRITE, dx=BYTE, dy=BYTE, width=BYTE, height=BYTE), _OUT_RECT),
    "A box at the sprite's raw position plus the offsets.",
)
METASPRITE_BOUNDS = BuiltinDescriptor(
    "metasprite_bounds",
    (*takes(m=METASPRITE), _OUT_RECT),
    "The frame's collision box, or else the extent of its sprites.",
)
BACKGROUND_COLLISION = BuiltinDescriptor(
    "background_collision",
    takes(x=BYTE, y=BYTE),
    "Whether that pixel's tile is solid in the collision map.",
    result=BOOLEAN,
    effect=Effect.NONE,
)
