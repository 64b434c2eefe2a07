"""Hardware sprites."""

from nes_pascal.builtins.descriptor import BuiltinDescriptor, Parameter, takes
from nes_pascal.diagnostics import Code
from nes_pascal.types import ANY_ARRAY, BOOLEAN, BYTE, SPRITE, Type

TITLE = "Hardware sprites"


def _sprite(name: str, summary: str, **rest: Type) -> BuiltinDescriptor:
    count_code = Code.SPRITE_ARGUMENT_COUNT
    return BuiltinDescriptor(name, takes(s=SPRITE, **rest), summary, count_code=count_code)


SPRITE_CREATE = BuiltinDescriptor(
    "sprite_create",
    (),
    "Reserves a hardware sprite, once for each place where the call is written.",
    result=SPRITE,
    count_code=Code.SPRITE_CREATE_ARGUMENT_COUNT,
)
SPRITE_CREATE_ALL = BuiltinDescriptor(
    "sprite_create_all",
    (Parameter("sprites", ANY_ARRAY, out=True),),
    "Gives each element of an array of `sprite` a hardware sprite of its own.",
)
SPRITE_SET_POSITION = _sprite("sprite_set_position", "Moves it.", x=BYTE, y=BYTE)
SPRITE_SET_X = _sprite("sprite_set_x", "Sets X.", x=BYTE)
SPRITE_SET_Y = _sprite("sprite_set_y", "Sets the raw OAM Y; 255 hides.", y=BYTE)
SPRITE_SET_TILE = _sprite("sprite_set_tile", "Sets the tile.", tile=BYTE)
SPRITE_SET_ATTRIBUTES = _sprite("sprite_set_attributes", "Sets the whole byte.", value=BYTE)
SPRITE_SET_PALETTE = _sprite("sprite_set_palette", "Picks palette 0..3.", palette=BYTE)
SPRITE_SET_FLIP_HORIZONTAL = _sprite("sprite_set_flip_horizontal", "Mirrors it.", on=BOOLEAN)
SPRITE_SET_FLIP_VERTICAL = _sprite("sprite_set_flip_vertical", "Turns it over.", on=BOOLEAN)
SPRITE_SET_BEHIND_BACKGROUND = _sprite(
    "sprite_set_behind_background", "Sets its priority.", on=BOOLEAN
)
SPRITE_HIDE = _sprite("sprite_hide", "Hides it; it keeps its position.")
SPRITE_SHOW = _sprite("sprite_show", "Shows it.")
SET_SPRITE_ZERO = BuiltinDescriptor(
    "set_sprite_zero",
    takes(x=BYTE, y=BYTE, tile=BYTE, attributes=BYTE),
    "Sets and shows sprite 0. Without CHR, tiles 1 and 2 are placeholder figures.",
    count_code=Code.SPRITE_ZERO_ARGUMENT_COUNT,
)
