"""Controllers, collision and random numbers."""

from types import MappingProxyType

from nes_pascal.builtins.descriptor import BuiltinDescriptor, takes
from nes_pascal.builtins.ids import BuiltinId
from nes_pascal.builtins.traits import BackendEmitter, Effect, Parameter, SemanticHook
from nes_pascal.diagnostics import Code
from nes_pascal.types import (
    BOOLEAN,
    BYTE,
    METASPRITE,
    RECT,
    SPRITE,
)

BUTTONS = MappingProxyType(
    {
        f"button_{name}": 1 << bit
        for bit, name in enumerate(("a", "b", "select", "start", "up", "down", "left", "right"))
    }
)
_OUT_RECT = Parameter("bounds", RECT, out=True)


def _controller(id_: BuiltinId, summary: str) -> BuiltinDescriptor:
    return BuiltinDescriptor(
        id_,
        takes(pad=BYTE, button=BYTE),
        summary,
        BackendEmitter.CONTROLLER,
        result=BOOLEAN,
        hook=SemanticHook.CONTROLLER,
        effect=Effect.NONE,
        vblank_safe=True,
        count_code=Code.CONTROLLER_ARGUMENT_COUNT,
        type_code=Code.CONTROLLER_ARGUMENT_TYPE,
    )


CONTROLLERS = (
    _controller(BuiltinId.CONTROLLER_DOWN, "Whether the button is held."),
    _controller(BuiltinId.CONTROLLER_PRESSED, "Whether it went down since the last handled frame."),
    _controller(BuiltinId.CONTROLLER_RELEASED, "Whether it came up since the last handled frame."),
)

COLLISION = (
    BuiltinDescriptor(
        BuiltinId.POINT_IN_RECT,
        takes(x=BYTE, y=BYTE, r=RECT),
        "Whether the rectangle covers the point.",
        result=BOOLEAN,
        effect=Effect.NONE,
    ),
    BuiltinDescriptor(
        BuiltinId.COLLIDES,
        takes(a=RECT, b=RECT),
        "Whether they overlap. Touching edges do not.",
        result=BOOLEAN,
        effect=Effect.NONE,
    ),
    BuiltinDescriptor(
        BuiltinId.SPRITE_BOUNDS,
        (*takes(s=SPRITE, dx=BYTE, dy=BYTE, width=BYTE, height=BYTE), _OUT_RECT),
        "A box at the sprite's raw position plus the offsets.",
    ),
    BuiltinDescriptor(
        BuiltinId.METASPRITE_BOUNDS,
        (*takes(m=METASPRITE), _OUT_RECT),
        "The frame's collision box, or else the extent of its sprites.",
        BackendEmitter.METASPRITE_CALL,
    ),
    BuiltinDescriptor(
        BuiltinId.BACKGROUND_COLLISION,
        takes(x=BYTE, y=BYTE),
        "Whether that pixel's tile is solid in the collision map.",
        BackendEmitter.BACKGROUND_COLLISION,
        result=BOOLEAN,
        hook=SemanticHook.COLLISION_MAP,
        effect=Effect.NONE,
    ),
)

RANDOM = (
    BuiltinDescriptor(BuiltinId.SEED_RANDOM, takes(seed=BYTE), "Starts a repeatable sequence."),
    BuiltinDescriptor(BuiltinId.RANDOM_BYTE, (), "The next random byte.", result=BYTE),
    BuiltinDescriptor(
        BuiltinId.RANDOM_RANGE,
        takes(low=BYTE, high=BYTE),
        "A number from low to high, each equally likely.",
        result=BYTE,
        hook=SemanticHook.RANDOM_RANGE,
    ),
)
