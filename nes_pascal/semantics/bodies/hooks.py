"""The checks on builtin calls that types cannot express. A hook may also replace its call."""

from collections.abc import Callable

from nes_pascal.builtins import (
    BuiltinDescriptor,
    background,
    chance,
    collision,
    controllers,
    metasprites,
    palettes,
    sprites,
)
from nes_pascal.builtins.controllers import BUTTONS
from nes_pascal.cartridge.memory_map import OAM_ENTRIES
from nes_pascal.diagnostics import Code
from nes_pascal.semantics import typed
from nes_pascal.semantics.names.context import Context
from nes_pascal.semantics.program.state import place_name
from nes_pascal.semantics.typed import Constant, Expression, Handle, ResolvedBuiltinCall
from nes_pascal.types import FRAME_TYPES, METASPRITE, SPRITE, ArrayType, Type

Hook = Callable[[Context, ResolvedBuiltinCall], Expression | None]
HOOKS: dict[BuiltinDescriptor, Hook] = {}


def hook(*builtins: BuiltinDescriptor) -> Callable[[Hook], Hook]:
    def register(function: Hook) -> Hook:
        HOOKS.update(dict.fromkeys(builtins, function))
        return function

    return register


def within(context: Context, value: Expression, span: range, code: Code, what: str) -> None:
    if isinstance(value, Constant) and value.value not in span:
        context.error(code, value.at, f"{what} is {value.value}, outside {span[0]}..{span[-1]}")


def _palette(context: Context, call: ResolvedBuiltinCall, code: Code) -> None:
    within(context, call.operands[0], range(4), code, "the palette")
    if _sets_one_color(call):
        within(context, call.operands[1], range(4), Code.BAD_COLOR_INDEX, "the colour index")


def _sets_one_color(call: ResolvedBuiltinCall) -> bool:
    return call.builtin in (
        palettes.SET_BACKGROUND_PALETTE_COLOR,
        palettes.SET_SPRITE_PALETTE_COLOR,
    )


@hook(palettes.SET_BACKGROUND_PALETTE, palettes.SET_BACKGROUND_PALETTE_COLOR)
def _background_palette(context: Context, call: ResolvedBuiltinCall) -> None:
    _palette(context, call, Code.BAD_BACKGROUND_PALETTE_INDEX)


@hook(palettes.SET_SPRITE_PALETTE, palettes.SET_SPRITE_PALETTE_COLOR)
def _sprite_palette(context: Context, call: ResolvedBuiltinCall) -> None:
    _palette(context, call, Code.BAD_SPRITE_PALETTE_INDEX)
    if isinstance(palette := call.operands[0], Constant) and not _sets_one_color(call):
        context.resources.notes.sprite_palettes.add(palette.value)
    context.resources.notes.tinted_palettes.update(
        [palette.value] if isinstance(palette, Constant) else range(4)
    )


@hook(background.SET_TILE, background.GET_TILE)
def _tile_coordinates(context: Context, call: ResolvedBuiltinCall) -> None:
    within(context, call.operands[0], range(32), Code.BAD_TILE_COORDINATE, "the tile's x")
    within(context, call.operands[1], range(30), Code.BAD_TILE_COORDINATE, "the tile's y")


@hook(background.SET_ATTRIBUTE)
def _attribute_coordinates(context: Context, call: ResolvedBuiltinCall) -> None:
    for value, axis in zip(call.operands, "xy", strict=False):
        within(context, value, range(8), Code.BAD_ATTRIBUTE_COORDINATE, f"the attribute's {axis}")


@hook(controllers.BUTTONS_DOWN, controllers.BUTTONS_PRESSED, controllers.BUTTONS_RELEASED)
def _pad(context: Context, call: ResolvedBuiltinCall) -> None:
    within(context, call.operands[0], range(1, 3), Code.BAD_PAD_NUMBER, "the pad")


@hook(controllers.CONTROLLER_DOWN, controllers.CONTROLLER_PRESSED, controllers.CONTROLLER_RELEASED)
def _controller(context: Context, call: ResolvedBuiltinCall) -> None:
    _pad(context, call)
    if isinstance(buttons := call.operands[1], Constant) and not buttons.value:
        hint = f"use one of {', '.join(f'nes.{name}' for name in BUTTONS)}; join several with `or`"
        context.error(Code.NOT_A_BUTTON, buttons.at, "this is 0, which names no button", hint)


@hook(sprites.SPRITE_SET_PALETTE)
def _palette_of_sprite(context: Context, call: ResolvedBuiltinCall) -> None:
    within(context, call.operands[1], range(4), Code.BAD_PALETTE_FOR_A_SPRITE, "the palette")


@hook(sprites.SPRITE_CREATE)
def _sprite_create(context: Context, call: ResolvedBuiltinCall) -> Handle:
    handle = Handle(call.at, SPRITE)
    context.resources.sprites.append(handle)
    return handle


@hook(sprites.SET_SPRITE_ZERO)
def _sprite_zero(context: Context, call: ResolvedBuiltinCall) -> None:
    context.resources.notes.named_entries.setdefault(0, call.at)
    context.resources.notes.uses_sprite_zero = True


@hook(metasprites.METASPRITE_CREATE)
def _metasprite_create(context: Context, call: ResolvedBuiltinCall) -> Expression:
    frame, resources = call.operands[-1], context.resources
    if not isinstance(frame, Constant):
        message = "a metasprite is made at compile time, so its first frame is a constant"
        hint = "name any frame of its asset, then call `nes.metasprite_set_frame`"
        return context.error(Code.BAD_METASPRITE_CREATE, frame.at, message, hint)
    handle = Handle(call.at, METASPRITE)
    handle.value = len(resources.metasprites)
    handle.asset = resources.asset_of(frame.value)
    resources.metasprites.append((handle, frame.value))
    return handle


def _create_all(context: Context, call: ResolvedBuiltinCall, kind: Type, one: Hook) -> Expression:
    def places(whole: typed.Place) -> list[typed.Place]:
        if not isinstance(array := whole.type, ArrayType):
            return [whole]
        values = range(array.index.lowest, array.index.highest + 1)[: OAM_ENTRIES + 1]
        indexes = [Constant(call.at, array.index.base, value) for value in values]
        return [p for index in indexes for p in places(typed.ElementPlace(whole, array, index))]

    whole = call.operands[0]
    targets = places(whole) if isinstance(whole, typed.Place) and not whole.calls else []
    if whole.type.is_flat or not targets or targets[0].type is not kind:
        return context.error(Code.TYPE_MISMATCH, whole.at, f"expected an array of {kind.name}")
    steps: list[typed.Statement] = []
    for target in targets[: OAM_ENTRIES + 1]:
        if not isinstance(handle := one(context, call), Handle):
            break
        handle.owner = place_name(target)
        steps.append(typed.Assignment(call.at, target, handle))
    return typed.Expansion(call.at, steps)


@hook(sprites.SPRITE_CREATE_ALL)
def _sprite_create_all(context: Context, call: ResolvedBuiltinCall) -> Expression:
    return _create_all(context, call, SPRITE, _sprite_create)


@hook(metasprites.METASPRITE_CREATE_ALL)
def _metasprite_create_all(context: Context, call: ResolvedBuiltinCall) -> Expression:
    return _create_all(context, call, METASPRITE, _metasprite_create)


@hook(metasprites.METASPRITE_SET_FRAME, metasprites.METASPRITE_SET_ANIMATION)
def _same_asset(context: Context, call: ResolvedBuiltinCall) -> None:
    handle, look = call.operands
    if not (isinstance(handle, Handle) and isinstance(look, Constant)):
        return
    if (asset := context.resources.asset_of(look.value)) != handle.asset:
        code = Code.WRONG_FRAME if look.type in FRAME_TYPES else Code.WRONG_ANIMATION
        message = f"this {look.type.name} is `{asset}`'s, but the metasprite is a `{handle.asset}`"
        context.error(code, look.at, message)


@hook(collision.BACKGROUND_COLLISION)
def _collision_map(context: Context, call: ResolvedBuiltinCall) -> None:
    assets = context.resources.assets
    if not (assets.has_collision_map or any(each.has_collision_map for each in assets.screens)):
        hint = "set `collision_map` for the ROM or for a screen, or pass --collision-map"
        context.error(Code.COLLISION_MAP_NOT_CONFIGURED, call.at, "there is no collision map", hint)


@hook(chance.RANDOM_RANGE)
def _random_range(context: Context, call: ResolvedBuiltinCall) -> None:
    low, high = call.operands
    if isinstance(low, Constant) and isinstance(high, Constant) and low.value > high.value:
        message = f"the range {low.value}..{high.value} is reversed"
        context.error(Code.REVERSED_RANDOM_RANGE, low.at, message, "give the lower bound first")
