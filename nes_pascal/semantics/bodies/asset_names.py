"""Resolves the names that the manifest gives to assets, such as `screens.title`."""

from collections.abc import Iterable
from functools import cached_property

from nes_pascal.assets.models.interface import (
    CellName,
    SheetInterface,
    SpriteInterface,
    TextsInterface,
)
from nes_pascal.assets.models.kinds import MAX_READ_PROPERTIES, kind_numbers
from nes_pascal.diagnostics import Code, did_you_mean
from nes_pascal.semantics import typed
from nes_pascal.semantics.bodies.folding import number
from nes_pascal.semantics.names.context import Context
from nes_pascal.syntax.lexer import RESERVED, Token
from nes_pascal.types import FRAME_TYPES, PROPERTY, Type, is_integer


def _meant(key: str, names: Iterable[str]) -> str | None:
    """A reserved word may be written with `_` before it, as it must be at the start of a name."""
    spellings = {name.lower(): name for name in reversed(list(names))}
    word = key.removeprefix("_")
    keys = (key, word, f"_{word}") if word in RESERVED else (key,)
    return next((spellings[each] for each in keys if each in spellings), None)


class AssetNames:
    def __init__(self, context: Context) -> None:
        self.context = context

    def resolve(self, namespace: str, name: Token, wanted: Type | None) -> typed.Expression | None:
        """None if the namespace is no asset's. The program's own names win over empty tables."""
        context = self.context
        assets, is_declared = context.resources.assets, bool(context.scope.find(namespace))
        if asset := self.sprite_asset(namespace):
            return self.asset_member(asset, name, wanted)
        sheets = {each.name: each for each in assets.sheets}
        if sheet := _meant(namespace, sheets):
            return self.cell(sheets[sheet], name)
        files = {each.name: each for each in assets.texts}
        if file := _meant(namespace, files):
            return self.text(files[file], name)
        if namespace == "screens" and (assets.screens or not is_declared):
            return self.screen(name)
        if namespace == "data" and (assets.data or not is_declared):
            return self.data(name)
        is_free = not (is_declared or namespace in context.units)
        if namespace == "worlds" and (assets.worlds or is_free):
            return self.world(name, wanted)
        if namespace in ("music", "sounds") and (getattr(assets, namespace) or is_free):
            return self.audio(namespace, name)
        return None

    def sprite_asset(self, key: str) -> SpriteInterface | None:
        assets = self.context.resources.sprite_assets
        return assets.get(_meant(key, assets) or "")

    def screen(self, name: Token) -> typed.Expression:
        names = [screen.name for screen in self.context.resources.assets.screens]
        if known := _meant(name.key, names):
            return self.context.resources.screen(known, name)
        hint = did_you_mean(name.text, names, "list it under `screens` in the manifest")
        return self.context.error(
            Code.UNKNOWN_NAME, name, f"there is no screen `{name.text}`", hint
        )

    def world(self, name: Token, wanted: Type | None) -> typed.Expression:
        """Or a class of tiles or objects. If a name is both, `wanted` decides."""
        if wanted is PROPERTY:
            return self.object_property(name)
        resources = self.context.resources
        names, kinds = [each.name for each in resources.assets.worlds], self.kinds
        known, kind = _meant(name.key, names), _meant(name.key, kinds)
        if kind and (not known or (wanted and is_integer(wanted))):
            return number(name, kinds[kind])
        if known:
            return resources.world(known, name)
        if _meant(name.key, self.properties):
            message = f"`worlds.{name.text}` is a property, and each object has its own value"
            hint = f"write `nes.object_property(worlds.{name.text})`"
            return self.context.error(Code.MISUSE_OF_A_PROPERTY, name, message, hint)
        otherwise = "list a world under `worlds` in the manifest, or give a tile this class"
        hint = did_you_mean(name.text, [*names, *kinds], otherwise)
        return self.context.error(
            Code.UNKNOWN_NAME, name, f"there is no `worlds.{name.text}`", hint
        )

    def object_property(self, name: Token) -> typed.Expression:
        if not (known := _meant(name.key, self.properties)):
            otherwise = "give it to an object in the editor; text and colours are left out"
            hint = did_you_mean(name.text, self.properties, otherwise)
            message = f"no object has a property `{name.text}`"
            return self.context.error(Code.UNKNOWN_NAME, name, message, hint)
        position = self.context.resources.number("properties", known) - 1
        if position == MAX_READ_PROPERTIES:
            message = f"the program reads more than {MAX_READ_PROPERTIES} properties"
            hint = "let different kinds of object use the same names"
            return self.context.error(Code.TOO_MANY_PROPERTIES, name, message, hint)
        return typed.Constant(name, PROPERTY, min(position, MAX_READ_PROPERTIES))

    @cached_property
    def properties(self) -> list[str]:
        worlds = self.context.resources.assets.worlds
        return sorted({name for world in worlds for name in world.properties})

    @cached_property
    def kinds(self) -> dict[str, int]:
        return kind_numbers(self.context.resources.assets.worlds)

    def cell(self, sheet: SheetInterface, name: Token) -> typed.Expression:
        if known := _meant(name.key, sheet.cells):
            return self.context.resources.cell(CellName(sheet.name, known), name)
        hint = did_you_mean(name.text, sheet.cells, "list it under the sheet's `cells`")
        message = f"sheet `{sheet.name}` has no cell `{name.text}`"
        return self.context.error(Code.UNKNOWN_NAME, name, message, hint)

    def text(self, texts: TextsInterface, name: Token) -> typed.Expression:
        names = [*texts.passages, *texts.phrases]
        if known := _meant(name.key, names):
            return self.context.resources.text(
                f"{texts.name}.{known}", known in texts.phrases, name
            )
        hint = did_you_mean(name.text, names, f"add an entry `[{name.text}]` to its file")
        message = f"there is no `{texts.name}.{name.text}`"
        return self.context.error(Code.UNKNOWN_NAME, name, message, hint)

    def audio(self, kind: str, name: Token) -> typed.Expression:
        names = [each.name for each in getattr(self.context.resources.assets, kind)]
        if known := _meant(name.key, names):
            return self.context.resources.audio(kind, known, name)
        hint = did_you_mean(name.text, names, f"list it under `{kind}` in the manifest")
        return self.context.error(
            Code.UNKNOWN_NAME, name, f"there is no `{kind}.{name.text}`", hint
        )

    def data(self, name: Token) -> typed.Expression:
        tables = {each.name: each for each in self.context.resources.assets.data}
        kinds = {
            f"{t.name}_{kind}": n for t in tables.values() for n, kind in enumerate(t.kinds, 1)
        }
        if known := _meant(name.key, [*tables, *kinds]):
            is_table = known in tables
            return (
                self.context.resources.array(tables[known], name)
                if is_table
                else number(name, kinds[known])
            )
        hint = did_you_mean(name.text, [*tables, *kinds], "list it under `data` in the manifest")
        return self.context.error(Code.UNKNOWN_NAME, name, f"there is no `data.{name.text}`", hint)

    def asset_member(
        self, asset: SpriteInterface, name: Token, wanted: Type | None
    ) -> typed.Expression:
        stem, _, number = name.key.rpartition("_")
        key = (_meant(name.key, asset.animations) or name.key).lower()
        if number.isdigit() and (animation := _meant(stem, asset.animations)):
            key = f"{animation.lower()}_{number}"
        if found := self.context.resources.member(asset, name, key, wanted):
            return found
        frames = (f"{each}_{n}" for each, count in asset.animations.items() for n in range(count))
        names = list(frames if wanted in FRAME_TYPES else asset.animations)
        message = f"sprite asset `{asset.name}` has no frame or animation `{name.text}`"
        return self.context.error(Code.UNKNOWN_NAME, name, message, did_you_mean(name.text, names))

    def unknown_asset(self, code: Code, name: Token) -> typed.Expression:
        otherwise = "list it under `sprites` in the manifest, or pass it with --metasprite"
        hint = did_you_mean(name.text, self.context.resources.sprite_assets, otherwise)
        return self.context.error(code, name, f"no sprite asset is named `{name.text}`", hint)
