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
    "Reserves one hardware sprite. Running the same call again gives the same sprite.",
    result=SPRITE,
    count_code=Code.SPRITE_CREATE_ARGUMENT_COUNT,
)
SPRITE_CREATE_ALL = BuiltinDescriptor(
    "sprite_create_all",
    (Parameter("sprites", ANY_ARRAY, out=True),),
    "Gives each element of an array of `sprite` a hardware sprite of its own.",
)
SPRITE_SET_POSITION = _sprite("sprite_set_position", "Moves the sprite.", x=BYTE, y=BYTE)
SPRITE_SET_X = _sprite("sprite_set_x", "Sets the sprite's X.", x=BYTE)
SPRITE_SET_Y = _sprite(
    "sprite_set_y",
    "Sets the sprite's Y, exactly as the hardware takes it. 255 hides the sprite.",
    y=BYTE,
)
SPRITE_SET_TILE = _sprite(
    "sprite_set_tile", "Chooses the numbered tile that the sprite shows.", tile=BYTE
)
SPRITE_SET_ATTRIBUTES = _sprite(
    "sprite_set_attributes",
    "Sets the byte that holds the sprite's palette, flips and priority.",
    value=BYTE,
)
SPRITE_SET_PALETTE = _sprite(
    "sprite_set_palette", "Chooses the sprite's palette, from 0 to 3.", palette=BYTE
)
SPRITE_SET_FLIP_HORIZONTAL = _sprite(
    "sprite_set_flip_horizontal", "Mirrors the sprite from left to right.", on=BOOLEAN
)
SPRITE_SET_FLIP_VERTICAL = _sprite(
    "sprite_set_flip_vertical", "Turns the sprite upside down.", on=BOOLEAN
)
SPRITE_SET_BEHIND_BACKGROUND = _sprite(
    "sprite_set_behind_background",
    "Puts the sprite behind the background, or in front of it.",
    on=BOOLEAN,
)
SPRITE_HIDE = _sprite("sprite_hide", "Hides the sprite. It keeps its position.")
SPRITE_SHOW = _sprite("sprite_show", "Shows the sprite.")
SET_SPRITE_ZERO = BuiltinDescriptor(
    "set_sprite_zero",
    takes(x=BYTE, y=BYTE, tile=BYTE, attributes=BYTE),
    "Sets and shows sprite 0. In a game without `chr`, tiles 1 and 2 are placeholders.",
    count_code=Code.SPRITE_ZERO_ARGUMENT_COUNT,
)
