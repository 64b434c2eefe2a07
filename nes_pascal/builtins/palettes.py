"""Colours."""

from nes_pascal.builtins.descriptor import BuiltinDescriptor, takes
from nes_pascal.diagnostics import Code
from nes_pascal.types import BYTE, COLOR, Type

TITLE = "Palettes"


def _palette(name: str, summary: str, **parameters: Type) -> BuiltinDescriptor:
    is_numbered = "palette" in parameters
    return BuiltinDescriptor(
        name,
        takes(**parameters),
        summary,
        queued_features=("palette_queue",),
        vblank_safe=True,
        count_code=Code.PALETTE_ARGUMENT_COUNT if is_numbered else Code.BUILTIN_ARGUMENT_COUNT,
        type_code=Code.PALETTE_ARGUMENT_TYPE if is_numbered else None,
    )


_FOUR_COLORS = {"palette": BYTE, "c0": COLOR, "c1": COLOR, "c2": COLOR, "c3": COLOR}
_ONE_COLOR = {"palette": BYTE, "index": BYTE, "color": COLOR}

SET_BACKGROUND_COLOR = _palette(
    "set_background_color", "Sets the backdrop, which is the colour behind everything.", color=COLOR
)
SET_BACKGROUND_PALETTE = _palette(
    "set_background_palette",
    "Sets the backdrop to `c0`, and a background palette to the other three colours.",
    **_FOUR_COLORS,
)
SET_SPRITE_PALETTE = _palette(
    "set_sprite_palette",
    "Sets the backdrop to `c0`, and a sprite palette to the other three colours.",
    **_FOUR_COLORS,
)
SET_BACKGROUND_PALETTE_COLOR = _palette(
    "set_background_palette_color", "Sets one colour of a background palette.", **_ONE_COLOR
)
SET_SPRITE_PALETTE_COLOR = _palette(
    "set_sprite_palette_color", "Sets one colour of a sprite palette.", **_ONE_COLOR
)
SET_SPRITE_COLORS = _palette(
    "set_sprite_colors",
    "Sets the three colours of a sprite palette, and keeps figures' own colours out of it.",
    palette=BYTE,
    c1=COLOR,
    c2=COLOR,
    c3=COLOR,
)
