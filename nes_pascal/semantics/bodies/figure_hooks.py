"""Notes what a program draws and animates, and checks the palettes that it gives to figures."""

from nes_pascal.builtins import figures, metasprites, palettes
from nes_pascal.diagnostics import Code
from nes_pascal.semantics import typed
from nes_pascal.semantics.bodies.hooks import hook, within
from nes_pascal.semantics.names.context import Context
from nes_pascal.semantics.program.notes import ANIMATE, DRAW
from nes_pascal.semantics.typed import Constant, ResolvedBuiltinCall
from nes_pascal.types import BYTE, INVALID


@hook(metasprites.METASPRITE_SET_PALETTE)
def _recolor(context: Context, call: ResolvedBuiltinCall) -> None:
    palette = call.operands[-1]
    if isinstance(palette, Constant) and palette.value != figures.OWN_PALETTE:
        within(context, palette, range(4), Code.BAD_PALETTE_FOR_A_SPRITE, "the palette")
        context.resources.notes.recolorings.setdefault(palette.value, palette.at)


@hook(figures.DRAW)
def _draw(context: Context, call: ResolvedBuiltinCall) -> None:
    context.resources.notes.calls.setdefault(DRAW, call.at)
    if isinstance(frame := call.operands[0], Constant):
        context.resources.notes.drawn_assets.setdefault(
            context.resources.asset_of(frame.value), frame.at
        )
    _recolor(context, call)


@hook(figures.ANIMATE, figures.START_ANIMATION, metasprites.METASPRITE_CURRENT_FRAME)
def _may_meet_any_frame(context: Context, call: ResolvedBuiltinCall) -> None:
    context.resources.notes.calls.setdefault(ANIMATE, call.at)


@hook(palettes.SET_SPRITE_COLORS)
def _sprite_colors(context: Context, call: ResolvedBuiltinCall) -> typed.Expression:
    palette, *colors = call.operands
    if not isinstance(palette, Constant):
        message = "the build keeps other figures out of this palette, so its number is a constant"
        hint = "`nes.set_sprite_palette_color` takes a variable"
        return context.error(Code.NOT_A_CONSTANT, palette.at, message, hint)
    within(context, palette, range(4), Code.BAD_SPRITE_PALETTE_INDEX, "the palette")
    context.resources.notes.sprite_palettes.add(palette.value)
    context.usage.builtins.setdefault(one := palettes.SET_SPRITE_PALETTE_COLOR, call.at)
    steps = (
        ResolvedBuiltinCall(call.at, INVALID, one, [palette, Constant(call.at, BYTE, slot), color])
        for slot, color in enumerate(colors, 1)
    )
    return typed.Expansion(call.at, [typed.Call(call.at, each) for each in steps])
