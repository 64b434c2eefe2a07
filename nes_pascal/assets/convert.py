"""Picks the reader for an asset. Each is imported only when it is needed."""

import re
from contextlib import suppress

from msgspec.structs import replace

from nes_pascal.assets.formats.raw import IMAGES, read_collision_map
from nes_pascal.assets.formats.sprite_json import open_sprite_json, sheet_named_by
from nes_pascal.assets.models.data import Data
from nes_pascal.assets.models.interface import AnyInterface, ScreenInterface
from nes_pascal.assets.models.screens import Screen
from nes_pascal.assets.models.sheets import Sheet
from nes_pascal.assets.models.sprites import SpriteAsset
from nes_pascal.assets.models.texts import Texts
from nes_pascal.assets.models.worlds import World
from nes_pascal.assets.reading.request import Request, suffix_of
from nes_pascal.diagnostics import Code, Failure, File, Source

MAPS = ("tmx", "tmj", "json")
TABLES = ("csv", "tsv")
NAMETABLES = ("nam", "rle", "nrle", "nss")
_BEFORE_TXT = re.compile(r"\.(csv|tsv|tmx|tmj)\.txt$")  # Notepad adds .txt, and Windows hides it
_ADVICE = {
    "chr": "tiles go under `chr`, of the ROM or of a .nam, .rle or .msb file",
    "tsx": "name the map that uses this tileset",
    "ldtk": "list it under `worlds`",
    "ldtkl": "name the project's .ldtk file under `worlds`, and this level with `level`",
    "jpg": "JPEG smears colours; save it as a PNG",
}
_ADVICE |= {
    "tx": "name the map that uses this template",
    "tsj": _ADVICE["tsx"],
    "jpeg": _ADVICE["jpg"],
}


def convert(
    kind: str, request: Request
) -> tuple[Screen | Sheet | Texts | World | SpriteAsset | Data, AnyInterface]:
    """Its neutral form, and its interface. `kind` is the manifest's key."""
    if kind == "screens":
        screen = _screen(request)
        if collision_map := request.options.get("collision_map"):
            screen = replace(screen, solid=read_collision_map(Source(*collision_map)))
        is_animated = request.options.get("animated", False)
        return screen, ScreenInterface(
            screen.name, bool(screen.solid), not screen.tiles, is_animated
        )
    if kind == "worlds":
        given = request.options.pop("parallax", None)
        world = _world(request)
        if given:
            from nes_pascal.assets.formats.parallax import bands_of

            world = replace(world, bands=bands_of(request, world, given))
        return world, world.interface
    if kind == "sheets":
        sheet = _sheet(request)
        return sheet, sheet.interface
    if kind == "texts":
        from nes_pascal.assets.formats.texts import read_texts

        texts = read_texts(request)
        return texts, texts.interface
    if kind == "sprites":
        asset = replace(_sprites(request), palette_number=request.options.get("palette_number"))
        return asset, asset.interface
    table = _data(request)
    return table, table.interface


def _unknown(request: Request, known: str) -> Failure:
    message = f"a .{request.suffix} file cannot be used here, only {known}"
    return request.failure(message, _ADVICE.get(request.suffix, ""), Code.UNKNOWN_FORMAT)


def _screen(request: Request) -> Screen:
    if request.suffix in IMAGES:
        from nes_pascal.assets.formats.png import read_png_screen

        return read_png_screen(request)
    if request.suffix in MAPS:
        from nes_pascal.assets.formats.tiled.screen import read_tiled_screen

        return read_tiled_screen(request)
    if request.suffix in NAMETABLES:
        from nes_pascal.assets.formats.screen_tool import read_nametable_screen

        return read_nametable_screen(request)
    raise _unknown(request, "a PNG, an Aseprite file, a Tiled map, or a .nam, .rle or .nss file")


def _is_ldtk(file: File) -> bool:
    """LDtk can also save its projects as .json."""
    suffix = suffix_of(file.path)
    return suffix == "ldtk" or (suffix == "json" and b'"jsonVersion"' in file.data)


def _world(request: Request) -> World:
    if request.suffix in IMAGES:
        from nes_pascal.assets.formats.levels.picture import read_picture_world

        return read_picture_world(request)
    if _is_ldtk(request.file):
        from nes_pascal.assets.formats.ldtk.world import read_ldtk_world

        return read_ldtk_world(request)
    if request.suffix in MAPS:
        from nes_pascal.assets.formats.tiled.world import read_tiled_world

        return read_tiled_world(request)
    raise _unknown(request, "a Tiled map, an LDtk project, a PNG or an Aseprite file")


def _sheet(request: Request) -> Sheet:
    if request.suffix not in IMAGES:
        raise _unknown(request, "a PNG, a GIF, a BMP or an Aseprite file")
    from nes_pascal.assets.formats.cell_sheet import read_cell_sheet

    return read_cell_sheet(request)


def _sprites(request: Request) -> SpriteAsset:
    if request.suffix in IMAGES:
        from nes_pascal.assets.formats.figures import read_figure

        return read_figure(request)
    if request.suffix in ("msb", "nss"):
        from nes_pascal.assets.formats.screen_tool import read_metasprites

        return read_metasprites(request)
    if request.suffix != "json":
        known = "a PNG, a GIF, an Aseprite file, JSON from Aseprite or PNG2CHR Studio, .msb or .nss"
        raise _unknown(request, known)
    root = open_sprite_json(request.file)
    if (sheet := sheet_named_by(root, request.file)) is not None:
        from nes_pascal.assets.formats.aseprite.export import read_export

        return read_export(request, root, sheet)
    from nes_pascal.assets.formats.png2chr import read_with_options

    return read_with_options(request)


def _data(request: Request) -> Data:
    suffix = request.suffix
    if hidden := _BEFORE_TXT.search(request.file.path.lower()):
        suffix = hidden[1]
        message = f"this is read as a .{suffix} file, though its name ends in .txt"
        hint = f"rename it to end in .{suffix}, or in .bin if its bytes are what you want"
        request.warn(Code.MISLEADING_FILE_NAME, message, hint)
    if suffix in (*IMAGES, "tsx", "tsj", "nss"):
        raise _unknown(request, "a Tiled map, CSV or a binary file")
    if suffix in MAPS:
        from nes_pascal.assets.formats.tiled.data import read_tiled_data

        return read_tiled_data(request)
    if suffix in TABLES:
        from nes_pascal.assets.formats.csv_table import read_csv

        return read_csv(request)
    from nes_pascal.assets.formats.binary import read_binary

    return read_binary(request)


def files_named_by(kind: str, file: File) -> list[str]:
    """All that a reader may open because of this file. Its errors are left for the reader."""
    suffix = suffix_of(file.path)
    with suppress(Failure):
        if kind == "sprites":
            sheet = sheet_named_by(open_sprite_json(file), file) if suffix == "json" else None
            return [sheet] if sheet else []
        if kind == "worlds" and _is_ldtk(file):
            from nes_pascal.assets.formats.ldtk import project

            return list(project.files_named_in(file))
        # Tiled's tilesets and templates can have any suffix.
        if kind != "texts" and suffix not in (*IMAGES, *NAMETABLES, *TABLES, "bin", "ldtkl"):
            from nes_pascal.assets.formats.tiled.document import files_named_in

            return files_named_in(file, with_images=kind != "data")
    return []
