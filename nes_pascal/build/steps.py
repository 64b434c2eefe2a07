"""The steps of a build, as functions from bytes to bytes. They know nothing of SCons.

Each imports what it needs when it runs, so a build with nothing to do loads no compiler.
"""

import json
from collections.abc import Collection
from typing import NamedTuple

from nes_pascal.build.files import File
from nes_pascal.build.settings import RomSettings
from nes_pascal.build.sources import Found, Library
from nes_pascal.diagnostics import Code, Diagnostic, Failure, Location, Source

# The suffix of each kind of asset once it is converted, by the manifest's key.
CONVERTED = {
    "chr": ".tiles",
    "nametable": ".screen",
    "metasprites": ".sprites",
    "collision_map": ".solid",
}
INTERFACE = ".interface"


class CompilerOutputs(NamedTuple):
    assembly: bytes
    needs: bytes  # features and assets: all that packing and the choice of objects depend on
    info: bytes  # symbols and warnings


def convert(kind: str, files: list[File]) -> list[bytes]:
    """The neutral data and, for sprites, the interface that the compiler reads."""
    from nes_pascal.assets import raw

    if kind == "chr":
        return [raw.read_chr(*files[0])]
    if kind == "nametable":
        return [raw.read_nametable([(path, data) for path, data in files])]
    if kind == "collision_map":
        return [raw.read_collision_map(Source(*files[0]))]
    from nes_pascal.assets.png2chr import read_png2chr

    asset = read_png2chr(Source(*files[0]))
    return [json.dumps(asset).encode(), json.dumps([files[0].path, asset.interface]).encode()]


def compile_pascal(
    source: File,
    found: Found,
    interfaces: list[bytes],
    kinds: Collection[str],
    settings: RomSettings,
) -> CompilerOutputs:
    """`kinds` are those of the assets that the ROM is given."""
    from nes_pascal.assets.interface import AssetInterface, SpriteInterface
    from nes_pascal.backend.generate import Options
    from nes_pascal.compiler import compile_program

    sprites: dict[str, SpriteInterface] = {}
    for path, row in map(json.loads, interfaces):
        sprite = SpriteInterface(*row)
        if "chr" not in kinds:
            message, hint = (
                "these sprites have no tiles",
                "set `chr` in the manifest, or pass --chr",
            )
            raise Failure.of(Code.SPRITES_CONFIGURATION, Location(path), message, hint)
        if sprites.setdefault(sprite.name.lower(), sprite) is not sprite:
            message = f"the ROM already has a sprite asset named `{sprite.name}`"
            raise Failure.of(Code.SPRITES_CONFIGURATION, Location(path), message)
    assets = AssetInterface(tuple(sprites.values()), "nametable" in kinds, "collision_map" in kinds)
    options = Options(
        settings.optimize,
        settings.background_queue,
        settings.checks,
        settings.defines,
    )
    output, use, state, warnings = compile_program(Source(*source), Library(found), assets, options)
    info = {"source": source.path, "warnings": warnings, "state": state, **output._asdict()}
    del info["assembly"]
    needs = {"features": output.features, "assets": use}
    return CompilerOutputs(
        output.assembly.encode(), *(json.dumps(d).encode() for d in (needs, info))
    )


def warnings_in(info: bytes) -> list[Diagnostic]:
    return [Diagnostic.from_json(row) for row in json.loads(info)["warnings"]]


def features_in(needs: bytes) -> list[str]:
    features: list[str] = json.loads(needs)["features"]
    return features


def pack_assets(needs: bytes, converted: list[tuple[str, bytes]], settings: RomSettings) -> bytes:
    """ca65 source. Each converted asset comes after its kind."""
    from nes_pascal.assets.interface import AssetUse
    from nes_pascal.assets.pack import Assets, pack
    from nes_pascal.assets.sprites import SpriteAsset

    single = dict(converted)
    sprites = [SpriteAsset.from_json(json.loads(d)) for k, d in converted if k == "metasprites"]
    assets = Assets(
        single.get("chr"), single.get("nametable"), single.get("collision_map"), sprites
    )
    use = AssetUse.from_json(json.loads(needs)["assets"])
    return pack(assets, use, features_in(needs), settings.mirroring).encode()
