"""The checks on text and bulk drawing, which also note the characters that need glyphs."""

from nes_pascal.assets.models import font
from nes_pascal.builtins import drawing, effects
from nes_pascal.diagnostics import Code
from nes_pascal.semantics import typed
from nes_pascal.semantics.bodies import fixed_point, folding, widths
from nes_pascal.semantics.bodies.conversions import Conversions
from nes_pascal.semantics.bodies.hooks import HOOKS, hook, within
from nes_pascal.semantics.names.context import Context
from nes_pascal.types import (
    BYTE,
    FIXED,
    INVALID,
    LONGINT,
    WORD,
    ArrayType,
    Scalar,
    String,
    innermost,
    is_fixed,
    is_integer,
)

__all__ = ["HOOKS"]

COLUMNS, ROWS, ATTRIBUTES = 64, 60, 16  # of all four nametables
_PRINTS = {
    drawing.PRINT_NUMBER: b" 0123456789",
    drawing.PRINT_DIGITS: b"0123456789",
    drawing.CLEAR_TILES: b" ",
}


@hook(
    drawing.PRINT,
    drawing.PRINT_CHAR,
    drawing.PRINT_NUMBER,
    drawing.PRINT_DIGITS,
    drawing.DRAW_TILES,
    drawing.FILL_TILES,
    drawing.CLEAR_TILES,
    drawing.DRAW_ATTRIBUTE,
)
def _draw(context: Context, call: typed.ResolvedBuiltinCall) -> typed.Expression | None:
    x, y, given, *_ = call.operands
    is_attribute = call.builtin is drawing.DRAW_ATTRIBUTE
    code = Code.BAD_ATTRIBUTE_COORDINATE if is_attribute else Code.BAD_TILE_COORDINATE
    within(context, x, range(ATTRIBUTES if is_attribute else COLUMNS), code, "x, in tiles,")
    within(context, y, range(ATTRIBUTES if is_attribute else ROWS), code, "y, in tiles,")
    if call.builtin in (drawing.PRINT_NUMBER, drawing.PRINT_DIGITS):
        value, *style = _printable(context, given)
        if value.type is INVALID:
            return value
        call.operands = [x, y, value, call.operands[3], *style]
    text = context.resources.notes
    text.printed.update(_PRINTS.get(call.builtin, b""))
    if call.builtin in (drawing.PRINT, drawing.PRINT_CHAR):
        if isinstance(given, typed.Text | typed.Constant):
            _note_printed(context, given)
        elif isinstance(given, typed.Place) and given.variable.contents:
            text.possible.update(_characters_in(given))
        else:
            text.prints_variables = True
    return _with_its_size(context, call) if call.builtin is drawing.DRAW_TILES else None


def _printable(context: Context, given: typed.Expression) -> list[typed.Expression]:
    """A word alone, or else 32 bits and the style to show them in."""
    convert, printed = Conversions(context), context.resources.notes.printed
    if is_fixed(given.type):
        if (value := convert.require(given, FIXED)).type is INVALID:
            return [value]
        printed.update(b"-.")
        style = drawing.SIGNED | drawing.HUNDREDTHS
        return [fixed_point.in_hundredths(value), typed.Constant(given.at, BYTE, style)]
    has_own_type = is_integer(given.type) and not folding.is_mask_of_a_word(given)
    kind = widths.needs_of(given).type if has_own_type else WORD
    if kind.signed:
        context.resources.notes.possible.update(b"-")  # a font of digits alone still builds
        return [convert.require(given, LONGINT), typed.Constant(given.at, BYTE, drawing.SIGNED)]
    if kind.size > WORD.size:
        return [convert.require(given, kind), typed.Constant(given.at, BYTE, 0)]
    return [convert.require(given, WORD)]


def _note_printed(context: Context, given: typed.Text | typed.Constant) -> None:
    """The user's own font is left to the packer, so that repainting it recompiles nothing."""
    codes = given.value if isinstance(given, typed.Text) else [given.value]
    context.resources.notes.printed.update(codes)
    if context.resources.assets.has_font:
        return
    if message := font.complaint_about(codes, font.built_in()):
        context.error(Code.MISSING_GLYPH, given.at, message, font.LAYOUT_HINT)


def _characters_in(place: typed.Place) -> bytes:
    data, kind = place.variable.contents[place.first_stripe], place.type
    if not isinstance(kind, String):
        return data
    return b"".join(data[n + 1 : n + 1 + data[n]] for n in range(0, len(data), kind.count))


def _with_its_size(context: Context, call: typed.ResolvedBuiltinCall) -> typed.Expression:
    tiles = call.operands[2]
    counts, kind = list[int](), tiles.type
    while isinstance(kind, ArrayType) and not isinstance(kind, String):
        counts.insert(0, kind.count)
        kind = kind.element
    is_tile = isinstance(kind, Scalar) and kind.size == 1 and kind is innermost(tiles.type)
    if not (isinstance(tiles, typed.Place) and is_tile and len(counts) in (1, 2)):
        message = f"expected an array of bytes, or an array of those, found {tiles.type.name}"
        return context.error(Code.TYPE_MISMATCH, tiles.at, message, "text is for `nes.print`")
    width, height = (*counts, 1)[:2]
    if width > COLUMNS or height > ROWS:
        message = f"this is {width} tiles by {height}, and there is room for {COLUMNS} by {ROWS}"
        hint = "make it an array of rows, as in `array[0..29, 0..31] of byte`"
        return context.error(Code.BAD_TILE_COORDINATE, tiles.at, message, hint)
    call.operands = [*call.operands, *(typed.Constant(call.at, BYTE, n) for n in (width, height))]
    return call


@hook(effects.SET_BRIGHTNESS, effects.FADE_TO)
def _brightness(context: Context, call: typed.ResolvedBuiltinCall) -> None:
    within(context, call.operands[0], range(5), Code.CONSTANT_OUT_OF_RANGE, "the brightness")


@hook(effects.SHOW_SCREENS)
def _screen_pair(context: Context, call: typed.ResolvedBuiltinCall) -> None:
    names = ["", *context.resources.ids["screens"]]
    for each in call.operands:
        if not isinstance(each, typed.Constant):
            message = "two screens that show together share their tiles, so both are constants"
            context.error(Code.NOT_A_CONSTANT, each.at, message, "choose a pair with `case`")
            return
    context.resources.screen_pairs.append([names[getattr(e, "value", 0)] for e in call.operands])
