"""Palettes and the background."""

from nes_pascal.builtins.descriptor import BuiltinDescriptor, takes
from nes_pascal.builtins.ids import BuiltinId
from nes_pascal.builtins.traits import BackendEmitter, Effect, SemanticHook
from nes_pascal.diagnostics import Code
from nes_pascal.types import (
    BOOLEAN,
    BYTE,
    COLOR,
    SCREEN,
    Type,
)


def _palette(
    id_: BuiltinId, hook: SemanticHook | None, summary: str, **parameters: Type
) -> BuiltinDescriptor:
    return BuiltinDescriptor(
        id_,
        takes(**parameters),
        summary,
        BackendEmitter.PALETTE,
        queued_features=("palette_queue",),
        hook=hook,
        vblank_safe=True,
        count_code=Code.PALETTE_ARGUMENT_COUNT if hook else Code.BUILTIN_ARGUMENT_COUNT,
        type_code=Code.PALETTE_ARGUMENT_TYPE if hook else None,
    )


_FOUR_COLORS = {"palette": BYTE, "c0": COLOR, "c1": COLOR, "c2": COLOR, "c3": COLOR}
_ONE_COLOR = {"palette": BYTE, "index": BYTE, "color": COLOR}
PALETTES = (
    _palette(BuiltinId.SET_BACKGROUND_COLOR, None, "Sets the backdrop.", color=COLOR),
    _palette(
        BuiltinId.SET_BACKGROUND_PALETTE,
        SemanticHook.BACKGROUND_PALETTE,
        "Sets the backdrop and a background palette.",
        **_FOUR_COLORS,
    ),
    _palette(
        BuiltinId.SET_SPRITE_PALETTE,
        SemanticHook.SPRITE_PALETTE,
        "Sets the backdrop and a sprite palette.",
        **_FOUR_COLORS,
    ),
    _palette(
        BuiltinId.SET_BACKGROUND_PALETTE_COLOR,
        SemanticHook.BACKGROUND_PALETTE,
        "Sets one colour of a background palette.",
        **_ONE_COLOR,
    ),
    _palette(
        BuiltinId.SET_SPRITE_PALETTE_COLOR,
        SemanticHook.SPRITE_PALETTE,
        "Sets one colour of a sprite palette.",
        **_ONE_COLOR,
    ),
)

BACKGROUND = (
    BuiltinDescriptor(
        BuiltinId.SHOW_SCREEN,
        takes(s=SCREEN),
        "Loads a screen's tiles, colours and collision map, and drops queued writes.",
        features=("palette_queue",),
    ),
    BuiltinDescriptor(
        BuiltinId.SET_TILE,
        takes(x=BYTE, y=BYTE, tile=BYTE),
        "Queues a tile; x is 0..31 and y is 0..29.",
        BackendEmitter.BACKGROUND_WRITE,
        hook=SemanticHook.TILE_COORDINATES,
        count_code=Code.SET_TILE_ARGUMENT_COUNT,
    ),
    BuiltinDescriptor(
        BuiltinId.SET_ATTRIBUTE,
        takes(x=BYTE, y=BYTE, value=BYTE),
        "Queues a raw attribute byte; x and y are 0..7.",
        BackendEmitter.BACKGROUND_WRITE,
        hook=SemanticHook.ATTRIBUTE_COORDINATES,
        count_code=Code.SET_ATTRIBUTE_ARGUMENT_COUNT,
    ),
    BuiltinDescriptor(
        BuiltinId.GET_TILE,
        takes(x=BYTE, y=BYTE),
        "The tile already in the PPU, not one still queued. Takes 960 bytes of RAM.",
        result=BYTE,
        hook=SemanticHook.TILE_COORDINATES,
        effect=Effect.NONE,
        count_code=Code.GET_TILE_ARGUMENT_COUNT,
    ),
    BuiltinDescriptor(
        BuiltinId.CLEAR_BACKGROUND_UPDATES,
        (),
        "Drops all queued writes.",
        BackendEmitter.BACKGROUND_WRITE,
        count_code=Code.CLEAR_UPDATES_ARGUMENT_COUNT,
    ),
    BuiltinDescriptor(
        BuiltinId.BACKGROUND_UPDATES_OVERFLOWED,
        (),
        "Whether a write has been dropped because the queue was full.",
        BackendEmitter.BACKGROUND_OVERFLOW,
        result=BOOLEAN,
        effect=Effect.NONE,
        vblank_safe=True,
        count_code=Code.OVERFLOW_QUERY_ARGUMENT_COUNT,
    ),
    BuiltinDescriptor(
        BuiltinId.CLEAR_BACKGROUND_UPDATE_OVERFLOW,
        (),
        "Clears that flag.",
        BackendEmitter.BACKGROUND_OVERFLOW,
        count_code=Code.CLEAR_OVERFLOW_ARGUMENT_COUNT,
    ),
    BuiltinDescriptor(
        BuiltinId.SET_SCROLL,
        takes(x=BYTE, y=BYTE),
        "Scrolls both axes together at the next NMI.",
        BackendEmitter.SCROLL,
        vblank_safe=True,
        count_code=Code.SET_SCROLL_ARGUMENT_COUNT,
    ),
)
