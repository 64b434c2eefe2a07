"""The checks on cells, text colours and signs."""

from nes_pascal.assets.models import colors
from nes_pascal.assets.models.interface import TextColor
from nes_pascal.assets.models.screens import COLUMNS, ROWS
from nes_pascal.builtins import sheets
from nes_pascal.diagnostics import Code
from nes_pascal.semantics import typed
from nes_pascal.semantics.bodies.hooks import hook, within
from nes_pascal.semantics.names.context import Context


@hook(sheets.DRAW_CELL)
def _cell(context: Context, call: typed.ResolvedBuiltinCall) -> None:
    x, y, _ = call.operands
    within(context, x, range(COLUMNS), Code.BAD_TILE_COORDINATE, "x, in cells,")
    within(context, y, range(ROWS), Code.BAD_TILE_COORDINATE, "y, in cells,")


@hook(sheets.SET_TEXT_COLOR)
def _text_color(context: Context, call: typed.ResolvedBuiltinCall) -> typed.Expression | None:
    (color,) = call.operands
    if not isinstance(color, typed.Constant):
        message = "the build makes room for each colour of text, so the colour is a constant"
        return context.error(Code.NOT_A_CONSTANT, color.at, message, "choose one with `case`")
    call.operands = [context.resources.cell(TextColor(colors.usual(color.value)), color.at)]
    return None


@hook(sheets.SHOW_SIGN)
def _sign(context: Context, call: typed.ResolvedBuiltinCall) -> None:
    spans = {
        "x": range(2 * COLUMNS),
        "y": range(2 * ROWS),
        "the width": range(1, COLUMNS + 1),
        "the height": range(1, ROWS + 1),
    }
    for value, (what, span) in zip(call.operands, spans.items(), strict=True):
        within(context, value, span, Code.BAD_TILE_COORDINATE, f"{what}, in tiles,")
    context.resources.notes.printed.add(ord(" "))
