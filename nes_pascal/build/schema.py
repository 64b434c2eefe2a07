"""The manifest's JSON Schema, made from the tables that the manifest is checked by."""

from nes_pascal.assets import sound_options
from nes_pascal.assets.models import option_shapes as shapes
from nes_pascal.assets.models.option_shapes import TEXT, Schema
from nes_pascal.build import asset_options
from nes_pascal.build.manifest import BUILD_KEYS
from nes_pascal.build.settings import CHOICES, HIGHEST, RomSettings
from nes_pascal.web.settings import EXPORT_KEYS

_MEANINGS = {
    "source": "The program: a .pas or .nsp file",
    "output": "Where the ROM goes",
    "mirroring": "How the two screens of the console's memory lie",
    "mapper": "The cartridge's board; auto is the simplest that serves",
    "region": "The consoles that the ROM is for",
    "save_slots": "How many saved games there are",
    "sprite_size": "The size of hardware sprites",
    "changed_cells": "How many cells of a world can be changed at once",
    "optimize": "What the optimizer aims at",
    "background_queue": "Tile writes for each frame",
    "checks": "Whether the game checks indexes, ranges and asserts as it runs",
    "fceux_labels": "Whether to write FCEUX's label files too",
    "defines": "Names for {$ifdef}",
    "optional_assets": "Assets that the program may leave unused, such as screens.title",
    "unit_paths": "Folders of units and includes",
    "asm": "Your own ca65 files",
    "chr": "Numbered tiles: a PNG, or 8,192 bytes of CHR",
    "nametable": "Tiles and attributes, for nes.load_background",
    "metasprites": "PNG2CHR Studio animation files",
    "collision_map": "30 rows of 32 characters, 1 for solid and 0 for free",
    "font": "A PNG of glyphs",
    "screens": "Pictures that fill the screen, by name",
    "worlds": "Scrolling levels, by name",
    "sheets": "Cells to draw on screens, by name",
    "texts": "Files of dialogue, by name",
    "sprites": "Figures and their animations, by name",
    "data": "Constant arrays, by name",
    "music": "Songs, by name",
    "sounds": "Sound effects, by name",
}


def _table(properties: dict[str, Schema], description: str = "") -> Schema:
    schema = {"type": "object", "properties": properties, "additionalProperties": False}
    return schema | ({"description": description} if description else {})


def _option(kind: str, key: str) -> Schema:
    if key in asset_options.ALWAYS_FILES:
        return TEXT.schema | {"description": "A path in quotes"}
    rules = sound_options.RULES if kind in asset_options.AUDIO else asset_options.RULES
    shape, wording = rules[key]
    schema: Schema = getattr(shape, "schema", {})
    if key in asset_options.PERHAPS_FILES:
        schema = {"anyOf": [schema, TEXT.schema]}
    return schema | {"description": wording[0].upper() + wording[1:]}


def _assets(kind: str) -> Schema:
    options = _table({key: _option(kind, key) for key in ("file", *asset_options.KEYS[kind])})
    options |= {} if kind in asset_options.AUDIO else {"required": ["file"]}
    return {"type": "object", "additionalProperties": {"anyOf": [TEXT.schema, options]}}


def _setting(key: str) -> Schema:
    """As `settings.checked` goes about it."""
    default = RomSettings._field_defaults[key]
    if key in asset_options.KEYS:
        return _assets(key)
    if key in CHOICES:
        return shapes.in_any_case(CHOICES[key]).schema | {"default": default}
    if isinstance(default, int):
        shape = shapes.FLAG if isinstance(default, bool) else shapes.number(1, HIGHEST[key])
        return shape.schema | {"default": default}
    return (shapes.listing(TEXT) if isinstance(default, tuple) else TEXT).schema


def _shaped(keys: dict[str, tuple[shapes.Shape, str]]) -> dict[str, Schema]:
    return {
        key: shape.schema | {"description": wording[0].upper() + wording[1:]}
        for key, (shape, wording) in keys.items()
    }


def manifest_schema() -> Schema:
    """It allows all that a build does. A build also has rules that span several keys."""
    settings = {
        key: _setting(key) | {"description": _MEANINGS.get(key, "")} for key in RomSettings._fields
    }
    extend = TEXT.schema | {"description": "Another ROM, of which this is a variant"}
    emulator = shapes.ANY_TEXT.schema | {"description": "The command that plays a ROM"}
    roms = {"type": "object", "additionalProperties": _table(settings | {"extend": extend})}
    exports = {"type": "object", "additionalProperties": _table(_shaped(EXPORT_KEYS))}
    tables = {
        "rom": roms | {"description": "A table for each ROM, as in [rom.game]"},
        "defaults": _table(settings, "Settings for every ROM"),
        "build": _table(_shaped(BUILD_KEYS), "The cache"),
        "export": exports | {"description": "How a ROM is exported, as in [export.game]"},
        "run": _table({"emulator": emulator}, "How `nes-pascal run` plays"),
    }
    heading = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "nes-pascal.toml"}
    return heading | _table(tables)
