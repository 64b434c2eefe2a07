"""The registry of `nes.*` builtins: one immutable descriptor each.

The checker finds a descriptor by name, once; every later stage goes by its `BuiltinId`. Hooks are
implemented in `semantics/hooks.py`, emitters in `backend/emitters/`, and a `RuntimeFeature` is the
name of a file in `runtime/`.
"""

from enum import Enum, auto
from types import MappingProxyType
from typing import NamedTuple

from nes_pascal.builtin_traits import BackendEmitter, Effect, Parameter, SemanticHook
from nes_pascal.datatypes import (
    ANIMATION,
    ANY_ARRAY,
    BOOLEAN,
    BYTE,
    COLOR,
    FRAME,
    METASPRITE,
    RECT,
    SCREEN,
    SPRITE,
    Scalar,
    Type,
)
from nes_pascal.diagnostics import Code

RuntimeFeature = str

BUTTONS = MappingProxyType(
    {
        f"button_{name}": 1 << bit
        for bit, name in enumerate(("a", "b", "select", "start", "up", "down", "left", "right"))
    }
)


class BuiltinId(Enum):
    """In lower case, an id is also the builtin's public name."""

    WAIT_FRAME = auto()
    SET_BACKGROUND_COLOR = auto()
    SET_BACKGROUND_PALETTE = auto()
    SET_SPRITE_PALETTE = auto()
    SET_BACKGROUND_PALETTE_COLOR = auto()
    SET_SPRITE_PALETTE_COLOR = auto()
    SHOW_SCREEN = auto()
    SET_TILE = auto()
    SET_ATTRIBUTE = auto()
    GET_TILE = auto()
    CLEAR_BACKGROUND_UPDATES = auto()
    BACKGROUND_UPDATES_OVERFLOWED = auto()
    CLEAR_BACKGROUND_UPDATE_OVERFLOW = auto()
    SET_SCROLL = auto()
    CONTROLLER_DOWN = auto()
    CONTROLLER_PRESSED = auto()
    CONTROLLER_RELEASED = auto()
    SPRITE_CREATE = auto()
    SPRITE_CREATE_ALL = auto()
    SPRITE_SET_POSITION = auto()
    SPRITE_SET_X = auto()
    SPRITE_SET_Y = auto()
    SPRITE_SET_TILE = auto()
    SPRITE_SET_ATTRIBUTES = auto()
    SPRITE_SET_PALETTE = auto()
    SPRITE_SET_FLIP_HORIZONTAL = auto()
    SPRITE_SET_FLIP_VERTICAL = auto()
    SPRITE_SET_BEHIND_BACKGROUND = auto()
    SPRITE_HIDE = auto()
    SPRITE_SHOW = auto()
    SET_SPRITE_ZERO = auto()
    METASPRITE_CREATE = auto()
    METASPRITE_CREATE_ALL = auto()
    METASPRITE_SET_POSITION = auto()
    METASPRITE_SET_FRAME = auto()
    METASPRITE_SET_FLIP_HORIZONTAL = auto()
    METASPRITE_SET_FLIP_VERTICAL = auto()
    METASPRITE_HIDE = auto()
    METASPRITE_SHOW = auto()
    METASPRITE_SET_ANIMATION = auto()
    METASPRITE_RESTART_ANIMATION = auto()
    METASPRITE_ANIMATION_FINISHED = auto()
    POINT_IN_RECT = auto()
    COLLIDES = auto()
    SPRITE_BOUNDS = auto()
    METASPRITE_BOUNDS = auto()
    BACKGROUND_COLLISION = auto()
    SEED_RANDOM = auto()
    RANDOM_BYTE = auto()
    RANDOM_RANGE = auto()
    # The steps that the special constructs turn into. Programs cannot call them by name.
    RUN = auto()
    LOAD_BACKGROUND = auto()
    NEXT_FRAME = auto()
    SHOW_CHANGES = auto()
    CHECK_FAILED = auto()


class BuiltinDescriptor(NamedTuple):
    id: BuiltinId
    parameters: tuple[Parameter, ...]
    summary: str
    emitter: BackendEmitter | None = BackendEmitter.CALL  # None: the hook replaces the call
    features: tuple[RuntimeFeature, ...] = ()  # besides those that the emitter refers to
    queued_features: tuple[RuntimeFeature, ...] = ()  # only for calls after `nes.run`
    result: Scalar | None = None  # None for a statement
    hook: SemanticHook | None = None
    effect: Effect = Effect.CHANGES_STATE
    vblank_safe: bool = False
    bare: bool = False  # usually written without `()`
    count_code: Code = Code.BUILTIN_ARGUMENT_COUNT
    type_code: Code | None = None  # in place of the usual code for a mismatch

    @property
    def name(self) -> str:
        return self.id.name.lower()

    @property
    def signature(self) -> str:
        parameters = "; ".join(f"{'out ' * p.out}{p.name}: {p.type.name}" for p in self.parameters)
        call = f"nes.{self.name}" if self.bare else f"nes.{self.name}({parameters})"
        return f"{call}: {self.result.name}" if self.result else call

    @property
    def fix_text(self) -> str:
        return f"it is `{self.signature}`"


def _takes(**types: Type) -> tuple[Parameter, ...]:
    return tuple(Parameter(name, kind) for name, kind in types.items())


_Id, _Hook, _Emit = BuiltinId, SemanticHook, BackendEmitter
_Builtin = BuiltinDescriptor
_OUT_RECT = Parameter("bounds", RECT, out=True)


def _palette(
    id_: BuiltinId, hook: SemanticHook | None, summary: str, **parameters: Type
) -> BuiltinDescriptor:
    return _Builtin(
        id_,
        _takes(**parameters),
        summary,
        _Emit.PALETTE,
        queued_features=("palette_queue",),
        hook=hook,
        vblank_safe=True,
        count_code=Code.PALETTE_ARGUMENT_COUNT if hook else Code.BUILTIN_ARGUMENT_COUNT,
        type_code=Code.PALETTE_ARGUMENT_TYPE if hook else None,
    )


def _controller(id_: BuiltinId, summary: str) -> BuiltinDescriptor:
    return _Builtin(
        id_,
        _takes(pad=BYTE, button=BYTE),
        summary,
        _Emit.CONTROLLER,
        result=BOOLEAN,
        hook=_Hook.CONTROLLER,
        effect=Effect.NONE,
        vblank_safe=True,
        count_code=Code.CONTROLLER_ARGUMENT_COUNT,
        type_code=Code.CONTROLLER_ARGUMENT_TYPE,
    )


def _sprite(id_: BuiltinId, emitter: BackendEmitter, summary: str, **rest: Type) -> _Builtin:
    count_code = Code.SPRITE_ARGUMENT_COUNT
    return _Builtin(id_, _takes(s=SPRITE, **rest), summary, emitter, count_code=count_code)


def _metasprite(id_: BuiltinId, emitter: BackendEmitter, summary: str, **rest: Type) -> _Builtin:
    count_code = Code.METASPRITE_ARGUMENT_COUNT
    return _Builtin(id_, _takes(m=METASPRITE, **rest), summary, emitter, count_code=count_code)


_FRAME = (
    _Builtin(
        _Id.WAIT_FRAME,
        (),
        "Waits for the next NMI, then reads the pads and advances animations.",
        _Emit.DRAW_THEN_CALL,
        effect=Effect.WAITS,
        bare=True,
    ),
)

_FOUR_COLORS = {"palette": BYTE, "c0": COLOR, "c1": COLOR, "c2": COLOR, "c3": COLOR}
_ONE_COLOR = {"palette": BYTE, "index": BYTE, "color": COLOR}
_PALETTES = (
    _palette(_Id.SET_BACKGROUND_COLOR, None, "Sets the backdrop.", color=COLOR),
    _palette(
        _Id.SET_BACKGROUND_PALETTE,
        _Hook.BACKGROUND_PALETTE,
        "Sets the backdrop and a background palette.",
        **_FOUR_COLORS,
    ),
    _palette(
        _Id.SET_SPRITE_PALETTE,
        _Hook.SPRITE_PALETTE,
        "Sets the backdrop and a sprite palette.",
        **_FOUR_COLORS,
    ),
    _palette(
        _Id.SET_BACKGROUND_PALETTE_COLOR,
        _Hook.BACKGROUND_PALETTE,
        "Sets one colour of a background palette.",
        **_ONE_COLOR,
    ),
    _palette(
        _Id.SET_SPRITE_PALETTE_COLOR,
        _Hook.SPRITE_PALETTE,
        "Sets one colour of a sprite palette.",
        **_ONE_COLOR,
    ),
)

_BACKGROUND = (
    _Builtin(
        _Id.SHOW_SCREEN,
        _takes(s=SCREEN),
        "Loads a screen's tiles, colours and collision map, and drops queued writes.",
        features=("palette_queue",),
    ),
    _Builtin(
        _Id.SET_TILE,
        _takes(x=BYTE, y=BYTE, tile=BYTE),
        "Queues a tile; x is 0..31 and y is 0..29.",
        hook=_Hook.TILE_COORDINATES,
        count_code=Code.SET_TILE_ARGUMENT_COUNT,
    ),
    _Builtin(
        _Id.SET_ATTRIBUTE,
        _takes(x=BYTE, y=BYTE, value=BYTE),
        "Queues a raw attribute byte; x and y are 0..7.",
        hook=_Hook.ATTRIBUTE_COORDINATES,
        count_code=Code.SET_ATTRIBUTE_ARGUMENT_COUNT,
    ),
    _Builtin(
        _Id.GET_TILE,
        _takes(x=BYTE, y=BYTE),
        "The tile already in the PPU, not one still queued. Takes 960 bytes of RAM.",
        result=BYTE,
        hook=_Hook.TILE_COORDINATES,
        effect=Effect.NONE,
        count_code=Code.GET_TILE_ARGUMENT_COUNT,
    ),
    _Builtin(
        _Id.CLEAR_BACKGROUND_UPDATES,
        (),
        "Drops all queued writes.",
        count_code=Code.CLEAR_UPDATES_ARGUMENT_COUNT,
    ),
    _Builtin(
        _Id.BACKGROUND_UPDATES_OVERFLOWED,
        (),
        "Whether a write has been dropped because the queue was full.",
        _Emit.BACKGROUND_OVERFLOW,
        result=BOOLEAN,
        effect=Effect.NONE,
        vblank_safe=True,
        count_code=Code.OVERFLOW_QUERY_ARGUMENT_COUNT,
    ),
    _Builtin(
        _Id.CLEAR_BACKGROUND_UPDATE_OVERFLOW,
        (),
        "Clears that flag.",
        _Emit.BACKGROUND_OVERFLOW,
        count_code=Code.CLEAR_OVERFLOW_ARGUMENT_COUNT,
    ),
    _Builtin(
        _Id.SET_SCROLL,
        _takes(x=BYTE, y=BYTE),
        "Scrolls both axes together at the next NMI.",
        _Emit.SCROLL,
        vblank_safe=True,
        count_code=Code.SET_SCROLL_ARGUMENT_COUNT,
    ),
)

_CONTROLLERS = (
    _controller(_Id.CONTROLLER_DOWN, "Whether the button is held."),
    _controller(_Id.CONTROLLER_PRESSED, "Whether it went down since the last handled frame."),
    _controller(_Id.CONTROLLER_RELEASED, "Whether it came up since the last handled frame."),
)

_SPRITES = (
    _Builtin(
        _Id.SPRITE_CREATE,
        (),
        "Reserves a hardware sprite, once for each place where the call is written.",
        None,
        result=SPRITE,
        hook=_Hook.SPRITE_CREATE,
        count_code=Code.SPRITE_CREATE_ARGUMENT_COUNT,
    ),
    _Builtin(
        _Id.SPRITE_CREATE_ALL,
        (Parameter("sprites", ANY_ARRAY, out=True),),
        "Gives each element of an array of `sprite` a hardware sprite of its own.",
        None,
        hook=_Hook.SPRITE_CREATE_ALL,
    ),
    _sprite(_Id.SPRITE_SET_POSITION, _Emit.SPRITE_POSITION, "Moves it.", x=BYTE, y=BYTE),
    _sprite(_Id.SPRITE_SET_X, _Emit.SPRITE_FIELD, "Sets X.", x=BYTE),
    _sprite(_Id.SPRITE_SET_Y, _Emit.SPRITE_POSITION, "Sets the raw OAM Y; 255 hides.", y=BYTE),
    _sprite(_Id.SPRITE_SET_TILE, _Emit.SPRITE_FIELD, "Sets the tile.", tile=BYTE),
    _sprite(_Id.SPRITE_SET_ATTRIBUTES, _Emit.SPRITE_FIELD, "Sets the whole byte.", value=BYTE),
    _sprite(
        _Id.SPRITE_SET_PALETTE, _Emit.SPRITE_PALETTE, "Picks palette 0..3.", palette=BYTE
    )._replace(hook=_Hook.PALETTE_OF_SPRITE),
    _sprite(_Id.SPRITE_SET_FLIP_HORIZONTAL, _Emit.SPRITE_FLAG, "Mirrors it.", on=BOOLEAN),
    _sprite(_Id.SPRITE_SET_FLIP_VERTICAL, _Emit.SPRITE_FLAG, "Turns it over.", on=BOOLEAN),
    _sprite(_Id.SPRITE_SET_BEHIND_BACKGROUND, _Emit.SPRITE_FLAG, "Sets its priority.", on=BOOLEAN),
    _sprite(_Id.SPRITE_HIDE, _Emit.SPRITE_VISIBILITY, "Hides it; it keeps its position."),
    _sprite(_Id.SPRITE_SHOW, _Emit.SPRITE_VISIBILITY, "Shows it."),
    _Builtin(
        _Id.SET_SPRITE_ZERO,
        _takes(x=BYTE, y=BYTE, tile=BYTE, attributes=BYTE),
        "Sets and shows sprite 0. Without CHR, tiles 1 and 2 are placeholder figures.",
        _Emit.SPRITE_ZERO,
        hook=_Hook.SPRITE_ZERO,
        count_code=Code.SPRITE_ZERO_ARGUMENT_COUNT,
    ),
)

_METASPRITES = (
    _Builtin(
        _Id.METASPRITE_CREATE,
        _takes(frame=FRAME),
        "Makes a hidden instance, once for each place where the call is written.",
        None,
        result=METASPRITE,
        hook=_Hook.METASPRITE_CREATE,
        count_code=Code.BAD_METASPRITE_CREATE,
        type_code=Code.BAD_METASPRITE_CREATE,
    ),
    _Builtin(
        _Id.METASPRITE_CREATE_ALL,
        (Parameter("metasprites", ANY_ARRAY, out=True), *_takes(frame=FRAME)),
        "Gives each element of an array of `metasprite` a hidden instance of its own.",
        None,
        hook=_Hook.METASPRITE_CREATE_ALL,
    ),
    _metasprite(_Id.METASPRITE_SET_POSITION, _Emit.METASPRITE_CALL, "Moves it.", x=BYTE, y=BYTE),
    _metasprite(
        _Id.METASPRITE_SET_FRAME,
        _Emit.METASPRITE_CALL,
        "Shows a frame and deselects the animation.",
        frame=FRAME,
    )._replace(hook=_Hook.SAME_ASSET),
    _metasprite(
        _Id.METASPRITE_SET_FLIP_HORIZONTAL, _Emit.METASPRITE_FLAG, "Mirrors it.", on=BOOLEAN
    ),
    _metasprite(
        _Id.METASPRITE_SET_FLIP_VERTICAL, _Emit.METASPRITE_FLAG, "Turns it over.", on=BOOLEAN
    ),
    _metasprite(_Id.METASPRITE_HIDE, _Emit.METASPRITE_FLAG, "Hides it; its animation runs on."),
    _metasprite(_Id.METASPRITE_SHOW, _Emit.METASPRITE_FLAG, "Shows it."),
    _metasprite(
        _Id.METASPRITE_SET_ANIMATION,
        _Emit.METASPRITE_CALL,
        "Starts an animation, unless it is already the selected one.",
        animation=ANIMATION,
    )._replace(hook=_Hook.SAME_ASSET),
    _metasprite(
        _Id.METASPRITE_RESTART_ANIMATION, _Emit.METASPRITE_CALL, "Restarts the selected animation."
    ),
    _metasprite(
        _Id.METASPRITE_ANIMATION_FINISHED,
        _Emit.METASPRITE_CALL,
        "Whether an animation that does not loop has ended.",
    )._replace(result=BOOLEAN, effect=Effect.NONE),
)

_COLLISION = (
    _Builtin(
        _Id.POINT_IN_RECT,
        _takes(x=BYTE, y=BYTE, r=RECT),
        "Whether the rectangle covers the point.",
        result=BOOLEAN,
        effect=Effect.NONE,
    ),
    _Builtin(
        _Id.COLLIDES,
        _takes(a=RECT, b=RECT),
        "Whether they overlap. Touching edges do not.",
        result=BOOLEAN,
        effect=Effect.NONE,
    ),
    _Builtin(
        _Id.SPRITE_BOUNDS,
        (*_takes(s=SPRITE, dx=BYTE, dy=BYTE, width=BYTE, height=BYTE), _OUT_RECT),
        "A box at the sprite's raw position plus the offsets.",
    ),
    _Builtin(
        _Id.METASPRITE_BOUNDS,
        (*_takes(m=METASPRITE), _OUT_RECT),
        "The frame's collision box, or else the extent of its sprites.",
        _Emit.METASPRITE_CALL,
    ),
    _Builtin(
        _Id.BACKGROUND_COLLISION,
        _takes(x=BYTE, y=BYTE),
        "Whether that pixel's tile is solid in the collision map.",
        _Emit.BACKGROUND_COLLISION,
        result=BOOLEAN,
        hook=_Hook.COLLISION_MAP,
        effect=Effect.NONE,
    ),
)

_RANDOM = (
    _Builtin(_Id.SEED_RANDOM, _takes(seed=BYTE), "Starts a repeatable sequence."),
    _Builtin(_Id.RANDOM_BYTE, (), "The next random byte.", result=BYTE),
    _Builtin(
        _Id.RANDOM_RANGE,
        _takes(low=BYTE, high=BYTE),
        "A number from low to high, each equally likely.",
        result=BYTE,
        hook=_Hook.RANDOM_RANGE,
    ),
)

_STEPS = (
    _Builtin(_Id.RUN, (), "Starts rendering.", _Emit.DRAW_THEN_CALL, effect=Effect.WAITS),
    _Builtin(_Id.LOAD_BACKGROUND, (), "Fills nametable 0."),
    _Builtin(_Id.CHECK_FAILED, (), "Halts on a red screen."),
    _Builtin(
        _Id.NEXT_FRAME,
        (),
        "Waits for a frame that has not been handled.",
        _Emit.DRAW_THEN_CALL,
        effect=Effect.WAITS,
    ),
    _Builtin(
        _Id.SHOW_CHANGES,
        (),
        "Stands in for a wait in a loop that has none.",
        _Emit.DRAW,
        effect=Effect.WAITS,
    ),
)

GROUPS = MappingProxyType(
    {
        "The frame": _FRAME,
        "Palettes": _PALETTES,
        "Background": _BACKGROUND,
        "Controllers": _CONTROLLERS,
        "Hardware sprites": _SPRITES,
        "Metasprites": _METASPRITES,
        "Collision": _COLLISION,
        "Random numbers": _RANDOM,
    }
)
BY_NAME = MappingProxyType({entry.name: entry for group in GROUPS.values() for entry in group})
BY_ID = MappingProxyType({entry.id: entry for entry in (*BY_NAME.values(), *_STEPS)})
