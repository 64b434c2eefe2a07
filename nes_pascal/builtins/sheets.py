"""Cells in full colour, coloured text, and signs."""

from nes_pascal.builtins.descriptor import BuiltinDescriptor, Effect, takes
from nes_pascal.types import BYTE, COLOR, SHEET_CELL

TITLE = "Cells, text colours and signs"

DRAW_CELL = BuiltinDescriptor(
    "draw_cell",
    takes(x=BYTE, y=BYTE, c=SHEET_CELL),
    "Draws a sheet's cell in its own colours; x and y count cells of 16x16 pixels.",
    ("drawing", "palette_queue"),
    effect=Effect.STALLS,
)
SET_TEXT_COLOR = BuiltinDescriptor(
    "set_text_color",
    takes(color=COLOR),
    "Colours all that is printed from now on. The colour is a constant.",
    ("palette_queue",),
)
SHOW_SIGN = BuiltinDescriptor(
    "show_sign",
    takes(x=BYTE, y=BYTE, width=BYTE, height=BYTE),
    "Lays a blank rectangle over the picture, to print on. It is measured in tiles.",
    ("drawing", "palette_queue"),
    effect=Effect.STALLS,
)
HIDE_SIGN = BuiltinDescriptor(
    "hide_sign",
    (),
    "Takes the sign away, and brings back what was under it.",
    ("drawing", "palette_queue"),
    effect=Effect.STALLS,
    bare=True,
)
