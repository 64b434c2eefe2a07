"""Text, and runs and rectangles of tiles."""

from nes_pascal.builtins.descriptor import BuiltinDescriptor, Effect, takes
from nes_pascal.types import ANY_ARRAY, ANY_NUMBER, BOOLEAN, BYTE, CHAR, OPEN_STRING, Type

TITLE = "Text and bulk drawing"
SIGNED, HUNDREDTHS = 0x80, 0x40  # the styles of runtime/drawing/print_long.s


def _draws(name: str, summary: str, **rest: Type) -> BuiltinDescriptor:
    parameters = takes(x=BYTE, y=BYTE, **rest)
    return BuiltinDescriptor(name, parameters, summary, ("drawing",), effect=Effect.STALLS)


PRINT = _draws("print", "Prints a string, starting at column `x` of row `y`.", text=OPEN_STRING)
PRINT_CHAR = _draws("print_char", "Prints one character at column `x` of row `y`.", c=CHAR)
PRINT_NUMBER = _draws(
    "print_number",
    "Prints a number, with spaces in front to fill `width`. If too wide, only its end shows.",
    value=ANY_NUMBER,
    width=BYTE,
)
PRINT_DIGITS = _draws(
    "print_digits",
    "Prints a number, with zeros in front to fill `width`.",
    value=ANY_NUMBER,
    width=BYTE,
)
DRAW_TILES = _draws(
    "draw_tiles",
    "Draws an array of tile numbers as a row, or an array of rows as a rectangle.",
    tiles=ANY_ARRAY,
)
FILL_TILES = _draws(
    "fill_tiles", "Fills a rectangle with one numbered tile.", width=BYTE, height=BYTE, tile=BYTE
)
CLEAR_TILES = _draws("clear_tiles", "Fills a rectangle with spaces.", width=BYTE, height=BYTE)
DRAW_ATTRIBUTE = _draws(
    "draw_attribute",
    "Sets the byte that picks the palettes of 32x32 pixels. `x` and `y` go from 0 to 15.",
    value=BYTE,
)
DRAWING = BuiltinDescriptor(
    "drawing",
    (),
    "Tells whether some text or other drawing has yet to reach the screen.",
    features=("drawing",),
    result=BOOLEAN,
    effect=Effect.NONE,
)
