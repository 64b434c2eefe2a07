"""What one step hands to the next. Each is a file of JSON, read back by its type."""

import json
from typing import Generic, TypeVar

import msgspec
from msgspec import Struct

from nes_pascal.assets.models.interface import AnyInterface, AssetUse
from nes_pascal.diagnostics import Diagnostic

_Model = TypeVar("_Model")


class Converted(Struct, Generic[_Model], frozen=True):
    """An asset, whatever format it came in."""

    model: _Model
    warnings: list[Diagnostic]


class Offered(Struct, frozen=True):
    """All that the compiler reads of an asset."""

    path: str
    interface: AnyInterface


class Needs(Struct, frozen=True):
    """All that packing and the choice of runtime objects depend on."""

    source: str
    features: list[str]
    assets: AssetUse


class Warned(Struct, frozen=True):
    """Any message that has warnings."""

    warnings: list[Diagnostic]


def encode(message: Struct) -> bytes:
    """Through `json`, which can also write a file name that is not UTF-8."""
    return json.dumps(msgspec.to_builtins(message)).encode()


def decode(data: bytes, kind: type[_Model]) -> _Model:
    return msgspec.convert(json.loads(data), kind)


def model_in(data: bytes, model: type[_Model]) -> _Model:
    """Of a `Converted`."""
    return msgspec.convert(json.loads(data)["model"], model)
