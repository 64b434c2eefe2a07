"""Rectangles, and what is solid in the background."""

from nes_pascal.builtins.descriptor import BuiltinDescriptor, Effect, Parameter, takes
from nes_pascal.types import BOOLEAN, BYTE, METASPRITE, RECT, SPRITE

TITLE = "Collision"
_OUT_RECT = Parameter("bounds", RECT, out=True)

POINT_IN_RECT = BuiltinDescriptor(
    "point_in_rect",
    takes(x=BYTE, y=BYTE, r=RECT),
    "Tells whether the point is inside the rectangle.",
    result=BOOLEAN,
    effect=Effect.NONE,
)
COLLIDES = BuiltinDescriptor(
    "collides",
    takes(a=RECT, b=RECT),
    "Tells whether two rectangles overlap. Edges that only touch do not count.",
    result=BOOLEAN,
    effect=Effect.NONE,
)
SPRITE_BOUNDS = BuiltinDescriptor(
    "sprite_bounds",
    (*takes(s=SPRITE, dx=BYTE, dy=BYTE, width=BYTE, height=BYTE), _OUT_RECT),
    "Sets `bounds` to a box of that size, at the sprite's X and Y plus `dx` and `dy`.",
)
METASPRITE_BOUNDS = BuiltinDescriptor(
    "metasprite_bounds",
    (*takes(m=METASPRITE), _OUT_RECT),
    "Sets `bounds` to the metasprite's `box`, or else to the box around its sprites.",
)
BACKGROUND_COLLISION = BuiltinDescriptor(
    "background_collision",
    takes(x=BYTE, y=BYTE),
    "Tells whether that pixel is solid in the screen's collision map.",
    result=BOOLEAN,
    effect=Effect.NONE,
)
