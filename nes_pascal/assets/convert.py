"""Picks the reader for an asset. Each is imported only when it is needed."""

from contextlib import suppress

from msgspec.structs import replace

from nes_pascal.assets.formats.raw import IMAGES, read_collision_map
from nes_pascal.assets.models.data import Data
from nes_pascal.assets.models.interface import AnyInterface, ScreenInterface
from nes_pascal.assets.models.screens import Screen
from nes_pascal.assets.models.sprites import SpriteAsset
from nes_pascal.assets.reading.json_document import parse_json
from nes_pascal.assets.reading.request import Request, suffix_of
from nes_pascal.diagnostics import Code, Failure, File, Source

MAPS = ("tmx", "tmj", "json")
_ADVICE = {
    "ase": "export a PNG or, for sprites, use Export Sprite Sheet with JSON Data and Tags",
    "chr": "tiles go under `chr`, of the ROM or of a .nam, .rle or .msb file",
    "tsx": "name the map that uses this tileset",
    "jpg": "JPEG smears colours; save it as a PNG",
}
_ADVICE |= {"aseprite": _ADVICE["ase"], "tsj": _ADVICE["tsx"], "jpeg": _ADVICE["jpg"]}


def convert(kind: str, request: Request) -> tuple[Screen | SpriteAsset | Data, AnyInterface]:
    """Its neutral form, and its interface. `kind` is the manifest's key."""
    if kind == "screens":
        screen = _screen(request)
        if collision_map := request.options.get("collision_map"):
            screen = replace(screen, solid=read_collision_map(Source(*collision_map)))
        return screen, ScreenInterface(screen.name, bool(screen.solid), not screen.tiles)
    if kind == "sprites":
        asset = replace(_sprites(request), palette_number=request.options.get("palette_number"))
        return asset, asset.interface
    from nes_pascal.assets.formats import data

    if request.suffix in (*IMAGES, "ase", "aseprite", "tsx", "tsj", "nss"):
        raise _unknown(request, "a Tiled map, CSV or a binary file")
    readers = dict.fromkeys(MAPS, data.read_tiled_data) | dict.fromkeys(
        ("csv", "tsv"), data.read_csv
    )
    table = readers.get(request.suffix, data.read_binary)(request)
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
    if request.suffix in ("nam", "rle", "nrle", "nss"):
        from nes_pascal.assets.formats.screen_tool import read_nametable_screen

        return read_nametable_screen(request)
    raise _unknown(request, "a PNG, a Tiled map, or a .nam, .rle or .nss file")


def _sprites(request: Request) -> SpriteAsset:
    from nes_pascal.assets.formats import aseprite, png2chr, screen_tool, sheets

    if request.suffix in IMAGES:
        return sheets.read_sheet(request)
    if request.suffix in ("msb", "nss"):
        return screen_tool.read_metasprites(request)
    if request.suffix != "json":
        raise _unknown(
            request, "a PNG, JSON from Aseprite or PNG2CHR Studio, or a .msb or .nss file"
        )
    root = parse_json(Source(*request.file), Code.SPRITES_NOT_JSON, Code.SPRITES_CONTENT)
    if isinstance(root.value, dict) and "frames" in root.value:
        return aseprite.read_aseprite(request, root)
    return png2chr.read_with_options(request)


def files_named_by(kind: str, file: File) -> list[str]:
    """All that a reader may open because of this file. Its errors are left for the reader."""
    suffix = suffix_of(file.path)
    with suppress(Failure):
        if kind == "sprites" and suffix == "json":
            from nes_pascal.assets.formats.aseprite import image_named_by

            root = parse_json(Source(*file), Code.SPRITES_NOT_JSON, Code.SPRITES_CONTENT)
            return [image_named_by(root, file.path)] if root.get("frames").value else []
        is_map = kind == "data" and suffix in MAPS
        if is_map or (kind == "screens" and suffix not in (*IMAGES, "nam", "rle", "nrle", "nss")):
            from nes_pascal.assets.formats.tiled.document import parse

            names, pending = [], [parse(file).value]
            for item in (each for each in pending if isinstance(each, dict)):
                names += [item.get("source"), None if is_map else item.get("image")]
                lists = (item.get(key) for key in ("tilesets", "tiles", "layers"))
                pending += [inner for each in lists if isinstance(each, list) for inner in each]
            return [name for name in names if name and isinstance(name, str)]
    return []
