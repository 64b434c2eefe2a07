"""The steps of a build, as functions from bytes to bytes. They know nothing of SCons.

Each imports what it needs when it runs, so a build with nothing to do loads no compiler.
"""

import json
from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, Any, NamedTuple

from nes_pascal.build.asset_options import AUDIO, Asset
from nes_pascal.build.settings import RomSettings
from nes_pascal.build.sources import Found, Library
from nes_pascal.diagnostics import Code, Diagnostic, Failure, File, Location, Source

if TYPE_CHECKING:
    from nes_pascal.assets.models.interface import AssetInterface
    from nes_pascal.assets.pack.arrangement import Arrangement, Assets

# The suffix of each kind of asset once it is converted, by the manifest's key.
RAW = {
    "chr": ".tiles",
    "nametable": ".names",
    "metasprites": ".raw",
    "collision_map": ".solid",
    "font": ".glyphs",
}
NAMED = {
    "screens": ".screen",
    "sprites": ".sprites",
    "data": ".data",
    "music": ".song",
    "sounds": ".sound",
}
CONVERTED = RAW | NAMED
INTERFACE = ".interface"
Converted = list[tuple[str, bytes]]  # each after its kind


class CompilerOutputs(NamedTuple):
    assembly: bytes
    needs: bytes  # features and assets: all that packing and the choice of objects depend on
    info: bytes  # symbols and warnings


def convert(kind: str, files: list[File]) -> list[bytes]:
    """The neutral data and, for sprites, the interface that the compiler reads."""
    from nes_pascal.assets.formats import raw

    if kind == "chr":
        return [raw.read_chr(*files[0])]
    if kind == "font":
        return [raw.read_font(files[0])]
    if kind == "nametable":
        return [raw.read_nametable([(path, data) for path, data in files])]
    if kind == "collision_map":
        return [raw.read_collision_map(Source(*files[0]))]
    from nes_pascal.assets.formats.png2chr import read_png2chr

    asset = read_png2chr(Source(*files[0]))
    return _with_interface("sprites", files[0], asset, asset.interface)


def convert_named(
    kind: str, asset: Asset, files: list[File], open_: Callable[[File, str], File]
) -> list[bytes]:
    """`files` are those that the asset lists, in its order."""
    if kind in AUDIO:
        return [convert_audio(kind, asset, files), audio_interface(kind, asset.name)]
    from nes_pascal.assets.convert import convert
    from nes_pascal.assets.reading.request import Request

    options = asset.as_table() | {
        key: file for (key, _), file in zip(asset.files, files, strict=True)
    }
    request = Request(asset.name, options.pop("file"), options, open_)
    return _with_interface(kind, files[0], *convert(kind, request))


def convert_audio(kind: str, asset: Asset, files: list[File]) -> bytes:
    """A sound that is written as notes has no file."""
    from nes_pascal.assets.convert_sound import convert

    return json.dumps(convert(kind, asset.name, files, json.loads(asset.options))).encode()


def audio_interface(kind: str, name: str) -> bytes:
    """Only a name, so it is known before anything is converted."""
    return json.dumps([kind, f"{kind}.{name}", [name]]).encode()


def _with_interface(kind: str, file: File, neutral: object, interface: object) -> list[bytes]:
    return [json.dumps(each).encode() for each in (neutral, [kind, file.path, interface])]


def _asset_interface(interfaces: list[bytes], kinds: Collection[str]) -> "AssetInterface":
    from nes_pascal.assets.models import interface

    types: dict[str, Any] = {
        "sprites": interface.SpriteInterface,
        "screens": interface.ScreenInterface,
        "data": interface.DataInterface,
        **dict.fromkeys(AUDIO, interface.AudioInterface),
    }
    found: dict[str, dict[str, Any]] = {kind: {} for kind in types}
    for kind, path, row in map(json.loads, interfaces):
        each, code = types[kind](*row), Code.SPRITES_CONFIGURATION
        if getattr(each, "is_raw", False) and "chr" not in kinds:
            hint = "set `chr` in the manifest, or pass --chr"
            raise Failure.of(code, Location(path), f"these {kind} have no tiles", hint)
        if found[kind].setdefault(each.name.lower(), each) is not each or len(found[kind]) > 255:
            message = f"the ROM already has {kind} named `{each.name}`, or has more than 255"
            raise Failure.of(code, Location(path), message)
    return interface.AssetInterface(
        has_nametable="nametable" in kinds,
        has_collision_map="collision_map" in kinds,
        has_font="font" in kinds,
        **{kind: tuple(each.values()) for kind, each in found.items()},
    )


def compile_pascal(
    source: File,
    found: Found,
    interfaces: list[bytes],
    kinds: Collection[str],
    settings: RomSettings,
) -> CompilerOutputs:
    """`kinds` are those of the assets that the ROM is given."""
    from nes_pascal.backend.generate import Options
    from nes_pascal.compiler import compile_program

    assets = _asset_interface(interfaces, kinds)
    options = Options(
        settings.optimize,
        settings.background_queue,
        settings.checks,
        settings.defines,
    )
    output, use, state, origins, warnings = compile_program(
        Source(*source), Library(found), assets, options
    )
    info = {"source": source.path, "warnings": warnings, "state": state, **output._asdict()}
    del info["assembly"]
    info["origins"] = origins
    info["askers"] = {
        feature: sorted({at.locate()[:2] for at in places})
        for feature, places in output.askers.items()
    }
    needs = {"features": output.features, "assets": use, "source": source.path}
    return CompilerOutputs(
        output.assembly.encode(), *(json.dumps(d).encode() for d in (needs, info))
    )


def warnings_in(info: bytes) -> list[Diagnostic]:
    """Of a compilation, or of a converted song or sound."""
    return [Diagnostic.from_json(row) for row in json.loads(info)["warnings"]]


def features_in(needs: bytes) -> list[str]:
    features: list[str] = json.loads(needs)["features"]
    return features


def loaded(converted: Converted) -> "Assets":
    from nes_pascal.assets.models.screens import Screen
    from nes_pascal.assets.models.sprites import SpriteAsset
    from nes_pascal.assets.pack.arrangement import Assets

    def rows(*kinds: str) -> list[Any]:
        return [json.loads(data) for kind, data in converted if kind in kinds]

    single = dict(converted)
    return Assets(
        single.get("chr", b""),
        single.get("nametable", b""),
        single.get("collision_map", b""),
        {row[0]: SpriteAsset.from_json(row) for row in rows("metasprites", "sprites")},
        {row[0]: Screen(*row) for row in rows("screens")},
        {interface[0]: bytes.fromhex(contents) for interface, contents in rows("data")},
        {row["name"]: row for row in rows("music")},
        {row["name"]: row for row in rows("sounds")},
        single.get("font", b""),
    )


def arranged(needs: bytes, assets: "Assets", settings: RomSettings) -> "Arrangement":
    from nes_pascal.assets.models.interface import AssetUse
    from nes_pascal.assets.pack.arrangement import arrange

    wanted = json.loads(needs)
    use, at = AssetUse.from_json(wanted["assets"]), Location(wanted["source"])
    return arrange(assets, use, wanted["features"], settings.mapper, at)


def pack_assets(needs: bytes, converted: Converted, settings: RomSettings) -> bytes:
    """ca65 source."""
    from nes_pascal.assets.models.interface import AssetUse
    from nes_pascal.assets.pack.rom import pack

    assets, use = loaded(converted), AssetUse.from_json(json.loads(needs)["assets"])
    art = arranged(needs, assets, settings)
    return pack(assets, use, features_in(needs), art, settings.mapper, settings.mirroring).encode()
