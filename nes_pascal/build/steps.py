"""The steps of a build, as functions from bytes to bytes. They know nothing of SCons.

Each imports what it needs when it runs, so a build with nothing to do loads no compiler.
"""

import json
from collections.abc import Callable, Collection
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from nes_pascal.build.asset_options import AUDIO, Asset
from nes_pascal.build.settings import RomSettings
from nes_pascal.build.sources import Found, Library
from nes_pascal.build.store import Store
from nes_pascal.diagnostics import Code, Diagnostic, Failure, File, Location, Source

if TYPE_CHECKING:
    from nes_pascal.assets.models.bundle import Assets
    from nes_pascal.assets.models.interface import AnyInterface, AssetInterface
    from nes_pascal.build.memos import Shelved
    from nes_pascal.build.packing import Packer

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
    "worlds": ".world",
    "sheets": ".sheet",
    "texts": ".texts",
    "sprites": ".sprites",
    "data": ".data",
    "music": ".song",
    "sounds": ".sound",
}
CONVERTED = RAW | NAMED
_GROUPS = ("screens", "worlds", "data", "music", "sounds")  # these stand before a dot in Pascal
INTERFACE = ".interface"
ConvertedFiles = list[tuple[str, bytes]]  # each after its kind
_Model = TypeVar("_Model")


class CompilerOutputs(NamedTuple):
    assembly: bytes
    needs: bytes  # a `Needs`
    info: bytes  # a `ProgramInfo`
    code: bytes  # a `Code`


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
    return _with_interface(kind, files[0], asset, asset.interface, [])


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
    request = Request(asset.name, options.pop("file"), options, open_, [])
    key = f"{kind}.{asset.name}"
    return _with_interface(key, files[0], *convert(kind, request), request.warnings)


def convert_audio(kind: str, asset: Asset, files: list[File]) -> bytes:
    """It has no interface but its name, which is known before anything is converted."""
    from nes_pascal.assets.convert_sound import convert
    from nes_pascal.build.messages import Converted, encode

    return encode(Converted(*convert(kind, asset.name, files, json.loads(asset.options))))


def audio_interface(kind: str, name: str) -> bytes:
    from nes_pascal.assets.models.interface import SongInterface, SoundInterface
    from nes_pascal.build.messages import Offered, encode

    interface = SongInterface(name) if kind == "music" else SoundInterface(name)
    key = f"{kind}.{name}"
    return encode(Offered(key, key, interface))


def _with_interface(
    key: str, file: File, model: object, interface: "AnyInterface", warnings: list[Diagnostic]
) -> list[bytes]:
    from nes_pascal.build.messages import Converted, Offered, encode

    return [encode(Converted(model, warnings)), encode(Offered(key, file.path, interface))]


def asset_interface(
    interfaces: list[bytes], kinds: Collection[str], settings: RomSettings
) -> "AssetInterface":
    from nes_pascal.assets.models.interface import AssetInterface
    from nes_pascal.build.messages import Offered, decode

    found: dict[str, dict[str, Any]] = {kind: {} for kind in NAMED}
    paths: dict[tuple[str, str], Location] = {}
    optional = {kind for kind in RAW if kind in settings.optional_assets}
    for offered in (decode(each, Offered) for each in interfaces):
        each, code = offered.interface, Code.SPRITES_CONFIGURATION
        kind, at = str(each.__struct_config__.tag), Location(offered.path)
        paths[kind, each.name.lower()] = at
        if getattr(each, "is_raw", False) and "chr" not in kinds:
            hint = "set `chr` in the manifest, or pass --chr"
            raise Failure.of(code, at, f"these {kind} have no tiles", hint)
        if found[kind].setdefault(each.name.lower(), each) is not each or len(found[kind]) > 255:
            message = f"the ROM already has {kind} named `{each.name}`, or has more than 255"
            raise Failure.of(code, at, message)
        if offered.key.lower() in settings.optional_assets:
            optional.add(f"{kind}.{each.name}")
    for name in found["sheets"].keys() & found["sprites"].keys():
        message = f"the ROM has both a sheet and sprites named `{name}`"
        raise Failure.of(Code.SPRITES_CONFIGURATION, paths["sheets", name], message, "rename one")
    for name in found["texts"].keys() & {*found["sheets"], *found["sprites"], *_GROUPS}:
        message = f"the ROM has texts named `{name}`, and that name already leads to other assets"
        raise Failure.of(Code.SPRITES_CONFIGURATION, paths["texts", name], message, "rename them")
    named: dict[str, Any] = {kind: tuple(each.values()) for kind, each in found.items()}
    return AssetInterface(
        has_nametable="nametable" in kinds,
        has_collision_map="collision_map" in kinds,
        has_font="font" in kinds,
        optional=frozenset(optional),
        sprite_height=int(settings.sprite_size.partition("x")[2]),
        **named,
    )


def compile_pascal(
    source: File,
    found: Found,
    interfaces: list[bytes],
    kinds: Collection[str],
    settings: RomSettings,
    shelved: "Shelved | None" = None,
    has_a_spare_core: bool = False,
    profiles: Collection[File] = (),
) -> CompilerOutputs:
    """`kinds` are those of the assets that the ROM is given."""
    from nes_pascal.build.assistant import LARGE_BYTES, assisted
    from nes_pascal.build.messages import Needs, encode
    from nes_pascal.compiler import Options, compile_program
    from nes_pascal.debuginfo.recordings import shares_in

    assets = asset_interface(interfaces, kinds, settings)
    options = Options(*(getattr(settings, key) for key in Options._fields))
    options = options._replace(profiles=shares_in(profiles))
    arguments = Source(*source), Library(found), assets, options
    size = sum(len(each.data) for each in (source, *found.values()) if isinstance(each, File))
    with ExitStack() as stack:
        memo = stack.enter_context(shelved.memo()) if shelved else None
        if memo and not memo.earlier and size > LARGE_BYTES and has_a_spare_core:
            stack.enter_context(assisted(memo, arguments))
        compiled = compile_program(*arguments, memo=memo)
    needs = Needs(
        source.path, compiled.info.features, compiled.assets, settings.region, compiled.defines
    )
    return CompilerOutputs(
        compiled.assembly.encode(), encode(needs), encode(compiled.info), compiled.code.packed()
    )


def warnings_in(output: bytes) -> list[Diagnostic]:
    """Of a compilation's `info`, of a link, or of a converted asset that has a name."""
    from nes_pascal.build.messages import Warned, decode

    return decode(output, Warned).warnings


def features_in(needs: bytes) -> list[str]:
    """A build with nothing to do asks this too, so it does not load the types."""
    features: list[str] = json.loads(needs)["features"]
    return features


def loaded(converted: ConvertedFiles) -> "Assets":
    from nes_pascal.assets.models.bundle import Assets
    from nes_pascal.assets.models.data import Data
    from nes_pascal.assets.models.screens import Screen
    from nes_pascal.assets.models.sheets import Sheet
    from nes_pascal.assets.models.sound.songs import Song, Sound
    from nes_pascal.assets.models.sprites import SpriteAsset
    from nes_pascal.assets.models.texts import Texts
    from nes_pascal.assets.models.worlds import World
    from nes_pascal.build.messages import model_in

    def models(model: type[_Model], *kinds: str) -> list[_Model]:
        return [model_in(data, model) for kind, data in converted if kind in kinds]

    single = dict(converted)
    return Assets(
        chr=single.get("chr", b""),
        nametable=single.get("nametable", b""),
        collision_map=single.get("collision_map", b""),
        sprites={each.name: each for each in models(SpriteAsset, "metasprites", "sprites")},
        screens={each.name: each for each in models(Screen, "screens")},
        worlds={each.name: each for each in models(World, "worlds")},
        sheets={each.name: each for each in models(Sheet, "sheets")},
        texts={each.name: each for each in models(Texts, "texts")},
        data={each.interface.name: each for each in models(Data, "data")},
        music={each.name: each for each in models(Song, "music")},
        sounds={each.name: each for each in models(Sound, "sounds")},
        font=single.get("font", b""),
    )


def packer(
    needs: bytes, converted: ConvertedFiles, settings: RomSettings, store: Store | None = None
) -> "Packer":
    from nes_pascal.build.keeping import Keeper
    from nes_pascal.build.messages import Needs, decode
    from nes_pascal.build.packing import Packer

    kinds = [kind for kind, _ in converted]
    inputs = [needs, ascii((settings, kinds)).encode(), *(data for _, data in converted)]
    return Packer(decode(needs, Needs), loaded(converted), settings, Keeper(store, inputs))


def pack_assets(
    needs: bytes, converted: ConvertedFiles, settings: RomSettings, store: Store | None = None
) -> bytes:
    """ca65 source, for a board without banks. It is empty if the game needs a bigger one."""
    return packer(needs, converted, settings, store).small_source().encode()
