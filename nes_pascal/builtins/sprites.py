"""Hardware sprites and metasprites."""

from nes_pascal.builtins.descriptor import BuiltinDescriptor, takes
from nes_pascal.builtins.ids import BuiltinId
from nes_pascal.builtins.traits import BackendEmitter, Effect, Parameter, SemanticHook
from nes_pascal.diagnostics import Code
from nes_pascal.types import (
    ANIMATION,
    ANY_ARRAY,
    BOOLEAN,
    BYTE,
    FRAME,
    METASPRITE,
    SPRITE,
    Type,
)


def _sprite(
    id_: BuiltinId, emitter: BackendEmitter, summary: str, **rest: Type
) -> BuiltinDescriptor:
    count_code = Code.SPRITE_ARGUMENT_COUNT
    return BuiltinDescriptor(id_, takes(s=SPRITE, **rest), summary, emitter, count_code=count_code)


def _metasprite(
    id_: BuiltinId, emitter: BackendEmitter, summary: str, **rest: Type
) -> BuiltinDescriptor:
    count_code = Code.METASPRITE_ARGUMENT_COUNT
    return BuiltinDescriptor(
        id_, takes(m=METASPRITE, **rest), summary, emitter, count_code=count_code
    )


SPRITES = (
    BuiltinDescriptor(
        BuiltinId.SPRITE_CREATE,
        (),
        "Reserves a hardware sprite, once for each place where the call is written.",
        None,
        result=SPRITE,
        hook=SemanticHook.SPRITE_CREATE,
        count_code=Code.SPRITE_CREATE_ARGUMENT_COUNT,
    ),
    BuiltinDescriptor(
        BuiltinId.SPRITE_CREATE_ALL,
        (Parameter("sprites", ANY_ARRAY, out=True),),
        "Gives each element of an array of `sprite` a hardware sprite of its own.",
        None,
        hook=SemanticHook.SPRITE_CREATE_ALL,
    ),
    _sprite(
        BuiltinId.SPRITE_SET_POSITION, BackendEmitter.SPRITE_POSITION, "Moves it.", x=BYTE, y=BYTE
    ),
    _sprite(BuiltinId.SPRITE_SET_X, BackendEmitter.SPRITE_FIELD, "Sets X.", x=BYTE),
    _sprite(
        BuiltinId.SPRITE_SET_Y,
        BackendEmitter.SPRITE_POSITION,
        "Sets the raw OAM Y; 255 hides.",
        y=BYTE,
    ),
    _sprite(BuiltinId.SPRITE_SET_TILE, BackendEmitter.SPRITE_FIELD, "Sets the tile.", tile=BYTE),
    _sprite(
        BuiltinId.SPRITE_SET_ATTRIBUTES,
        BackendEmitter.SPRITE_FIELD,
        "Sets the whole byte.",
        value=BYTE,
    ),
    _sprite(
        BuiltinId.SPRITE_SET_PALETTE,
        BackendEmitter.SPRITE_PALETTE,
        "Picks palette 0..3.",
        palette=BYTE,
    )._replace(hook=SemanticHook.PALETTE_OF_SPRITE),
    _sprite(
        BuiltinId.SPRITE_SET_FLIP_HORIZONTAL, BackendEmitter.SPRITE_FLAG, "Mirrors it.", on=BOOLEAN
    ),
    _sprite(
        BuiltinId.SPRITE_SET_FLIP_VERTICAL, BackendEmitter.SPRITE_FLAG, "Turns it over.", on=BOOLEAN
    ),
    _sprite(
        BuiltinId.SPRITE_SET_BEHIND_BACKGROUND,
        BackendEmitter.SPRITE_FLAG,
        "Sets its priority.",
        on=BOOLEAN,
    ),
    _sprite(
        BuiltinId.SPRITE_HIDE, BackendEmitter.SPRITE_VISIBILITY, "Hides it; it keeps its position."
    ),
    _sprite(BuiltinId.SPRITE_SHOW, BackendEmitter.SPRITE_VISIBILITY, "Shows it."),
    BuiltinDescriptor(
        BuiltinId.SET_SPRITE_ZERO,
        takes(x=BYTE, y=BYTE, tile=BYTE, attributes=BYTE),
        "Sets and shows sprite 0. Without CHR, tiles 1 and 2 are placeholder figures.",
        BackendEmitter.SPRITE_ZERO,
        hook=SemanticHook.SPRITE_ZERO,
        count_code=Code.SPRITE_ZERO_ARGUMENT_COUNT,
    ),
)

METASPRITES = (
    BuiltinDescriptor(
        BuiltinId.METASPRITE_CREATE,
        takes(frame=FRAME),
        "Makes a hidden instance, once for each place where the call is written.",
        None,
        result=METASPRITE,
        hook=SemanticHook.METASPRITE_CREATE,
        count_code=Code.BAD_METASPRITE_CREATE,
        type_code=Code.BAD_METASPRITE_CREATE,
    ),
    BuiltinDescriptor(
        BuiltinId.METASPRITE_CREATE_ALL,
        (Parameter("metasprites", ANY_ARRAY, out=True), *takes(frame=FRAME)),
        "Gives each element of an array of `metasprite` a hidden instance of its own.",
        None,
        hook=SemanticHook.METASPRITE_CREATE_ALL,
    ),
    _metasprite(
        BuiltinId.METASPRITE_SET_POSITION,
        BackendEmitter.METASPRITE_CALL,
        "Moves it.",
        x=BYTE,
        y=BYTE,
    ),
    _metasprite(
        BuiltinId.METASPRITE_SET_FRAME,
        BackendEmitter.METASPRITE_CALL,
        "Shows a frame and deselects the animation.",
        frame=FRAME,
    )._replace(hook=SemanticHook.SAME_ASSET),
    _metasprite(
        BuiltinId.METASPRITE_SET_FLIP_HORIZONTAL,
        BackendEmitter.METASPRITE_FLAG,
        "Mirrors it.",
        on=BOOLEAN,
    ),
    _metasprite(
        BuiltinId.METASPRITE_SET_FLIP_VERTICAL,
        BackendEmitter.METASPRITE_FLAG,
        "Turns it over.",
        on=BOOLEAN,
    ),
    _metasprite(
        BuiltinId.METASPRITE_HIDE,
        BackendEmitter.METASPRITE_FLAG,
        "Hides it; its animation runs on.",
    ),
    _metasprite(BuiltinId.METASPRITE_SHOW, BackendEmitter.METASPRITE_FLAG, "Shows it."),
    _metasprite(
        BuiltinId.METASPRITE_SET_ANIMATION,
        BackendEmitter.METASPRITE_CALL,
        "Starts an animation, unless it is already the selected one.",
        animation=ANIMATION,
    )._replace(hook=SemanticHook.SAME_ASSET),
    _metasprite(
        BuiltinId.METASPRITE_RESTART_ANIMATION,
        BackendEmitter.METASPRITE_CALL,
        "Restarts the selected animation.",
    ),
    _metasprite(
        BuiltinId.METASPRITE_ANIMATION_FINISHED,
        BackendEmitter.METASPRITE_CALL,
        "Whether an animation that does not loop has ended.",
    )._replace(result=BOOLEAN, effect=Effect.NONE),
)
