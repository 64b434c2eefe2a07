"""What passes between steps, and between processes. Each is JSON, read back by its type."""

import json
from enum import Enum
from typing import Generic, TypedDict, TypeVar

import msgspec
from msgspec import Struct

from nes_pascal.assets.models.interface import AnyInterface, AssetUse
from nes_pascal.build.settings import RomSettings
from nes_pascal.debuginfo.layout import Linked
from nes_pascal.diagnostics import Diagnostic, Location
from nes_pascal.diagnostics.overflow import Shortage
from nes_pascal.web.settings import ExportSettings

_Model = TypeVar("_Model")


class Converted(Struct, Generic[_Model], frozen=True):
    """An asset, whatever format it came in."""

    model: _Model
    warnings: list[Diagnostic]


class Offered(Struct, frozen=True):
    """All that the compiler reads of an asset."""

    key: str  # in the manifest, such as `screens.title` or `metasprites`
    path: str
    interface: AnyInterface


class Needs(Struct, frozen=True):
    """All that packing and the choice of runtime objects depend on."""

    source: str
    features: list[str]
    assets: AssetUse
    region: str
    defines: dict[str, int]  # for the runtime's files that include `board.inc`


class Warned(Struct, frozen=True):
    """Any message that has warnings."""

    warnings: list[Diagnostic]


class Stage(Enum):
    """How far a question takes a ROM. None replaces the ROM's file."""

    COMPILED = "compiled"  # which needs neither ca65 nor ld65
    LINKED = "linked"


class Question(Struct, frozen=True):
    stage: Stage
    names: list[str] = []  # of ROMs; with no names and no files it is about all of them
    files: list[str] = []  # absolute; each stands for the ROMs that are made from it
    first_only: bool = False


class Product(Struct):
    """What there is of one ROM. A part is None if its step failed or was not run."""

    name: str
    settings: RomSettings
    top: str = ""  # where its paths lead from
    folder: str = ""  # of its intermediates
    files: list[str] = []  # those of the question that it is made from
    diagnostics: list[Diagnostic] = []
    shortage: Shortage | None = None
    converted: list[tuple[str, bytes]] | None = None  # each after its kind
    needs: bytes | None = None  # a `Needs`
    info: bytes | None = None  # a `ProgramInfo`
    linked: Linked | None = None
    export: ExportSettings | None = None  # if it is a ROM of a manifest
    declared_at: Location | None = None  # likewise


class Answer(Struct, frozen=True):
    declared: list[str] = []  # the names of all the project's ROMs
    unknown: list[str] = []  # those of the question's names that are not among them
    products: list[Product] = []
    problems: list[Diagnostic] = []  # of the project as a whole
    printed: str = ""  # by the SConstruct and its own commands


class BuiltRom(TypedDict):
    path: str
    size: int
    at: float | None  # when it was replaced, if it was
    linked: str  # the path of a `Linked`
    info: str  # and of a `ProgramInfo`
    assets: list[str]  # and of each `Converted`


class Listing(Struct, frozen=True):
    """A look into a folder that shaped the graph."""

    folder: str
    pattern: str
    names: list[str]  # all that it held, whether they match or not


class Request(Struct, frozen=True):
    arguments: list[str]  # for SCons


class Report(Struct, frozen=True):
    """Of a whole build."""

    succeeded: bool
    messages: str
    roms: list[BuiltRom] = []  # those that are now up to date
    inputs: list[str] = []
    listings: list[Listing] = []
    emulator: str = ""
    was_abandoned: bool = False  # since a save outdated it


def encode(message: Struct) -> bytes:
    """`json` is several times slower, but it can write a file name that is not UTF-8."""
    try:
        return msgspec.json.encode(message)
    except UnicodeEncodeError:
        return json.dumps(msgspec.to_builtins(message)).encode()


def decode(data: bytes, kind: type[_Model]) -> _Model:
    try:
        return msgspec.json.decode(data, type=kind)
    except msgspec.DecodeError:
        return msgspec.convert(json.loads(data), kind)


def model_in(data: bytes, model: type[_Model]) -> _Model:
    """Of a `Converted`."""
    return decode(data, Converted[model]).model  # type: ignore[valid-type]
