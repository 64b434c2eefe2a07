"""Text, and runs and rectangles of tiles."""

from nes_pascal.builtins.descriptor import BuiltinDescriptor, Effect, takes
from nes_pascal.types import ANY_ARRAY, ANY_NUMBER, BOOLEAN, BYTE, CHAR, OPEN_STRING, Type

TITLE = "Text and bulk drawing"
SIGNED, HUNDREDTHS = 0x80, 0x40  # the styles of runtime/drawing/print_long.s


def _draws(name: str, summary: str, **rest: Type) -> BuiltinDescriptor:
    parameters = takes(x=BYTE, y=BYTE, **rest)
    return BuiltinDescriptor(name, parameters, summary, ("drawing",), effect=Effect.STALLS)


PRINT = _draws("print", "Prints a string.", text=OPEN_STRING)
PRINT_CHAR = _draws("print_char", "Prints one character.", c=CHAR)
PRINT_NUMBER = _draws(
    "print_number",
    "Prints in decimal, with spaces before it. Only the last digits show if it is too wide.",
    value=ANY_NUMBER,
    width=BYTE,
)
PRINT_DIGITS = _draws(
    "print_digits", "The same, with zeros before it.", value=ANY_NUMBER, width=BYTE
)
DRAW_TILES = _draws(
    "draw_tiles", "Draws an array as a run, or its rows as a rectangle.", tiles=ANY_ARRAY
)
FILL_TILES = _draws("fill_tiles", "Fills a rectangle.", width=BYTE, height=BYTE, tile=BYTE)
CLEAR_TILES = _draws("clear_tiles", "Fills a rectangle with spaces.", width=BYTE, height=BYTE)
DRAW_ATTRIBUTE = _draws(
    "draw_attribute", "Writes an attribute byte; x and y are 0..15.", value=BYTE
)
DRAWING = BuiltinDescriptor(
    "drawing",
    (),
    "Whether some of that is not yet on the screen.",
    features=("drawing",),
    result=BOOLEAN,
    effect=Effect.NONE,
)
