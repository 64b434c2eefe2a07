"""How a value is stored in a saved game. Players' saves depend on all of it: see docs/saves.md.

A column is one scalar or string of a type, for all the elements of the arrays that it is in.
"""

from binascii import crc32, crc_hqx
from collections.abc import Iterator
from typing import NamedTuple

from nes_pascal.types import ArrayType, Enumeration, Record, Scalar, String, Type

HEADER_BYTES, ENTRY_BYTES, CHECKSUM_BYTES, HANDLE_BYTES = 4, 4, 2, 4
MOST_COLUMNS = 255
_HANDLES = ("sprite", "metasprite", "frame", "animation", "screen", "song", "sound")


def is_handle(kind: Type) -> bool:
    """These are stored by name, since their numbers differ from build to build."""
    return isinstance(kind, Scalar) and type(kind.base) is Scalar and kind.base.name in _HANDLES


def _hashed(text: str) -> bytes:
    return crc_hqx(text.encode(), 0xFFFF).to_bytes(2, "little")


def stored_handle(name: str) -> bytes:
    """All zeros for the empty name, which stands for no asset."""
    return crc32(name.lower().encode()).to_bytes(HANDLE_BYTES, "little")


class Column(NamedTuple):
    kind: Type  # a scalar or a string
    route: str = ""  # by the places of fields and the bounds of arrays
    names: str = ""  # of those fields
    elements: int = 1
    first_stripe: int = 0

    @property
    def shape(self) -> bytes:
        if isinstance(kind := self.kind, String):
            return _hashed(f"{self.route}:string[{kind.capacity}]")
        assert isinstance(kind, Scalar)
        name = "enumeration" if isinstance(kind.base, Enumeration) else kind.base.name
        return _hashed(f"{self.route}:{name}")

    @property
    def entry(self) -> bytes:
        return self.shape + _hashed(self.names.lower())

    @property
    def size(self) -> int:
        return self.elements * (HANDLE_BYTES if is_handle(self.kind) else self.kind.size)


def _within(whole: Column) -> Iterator[Column]:
    kind, route, names, elements, first_stripe = whole
    if isinstance(kind, Record):
        for place, field in enumerate(kind.fields.values()):
            path = f"{route}.{place}", f"{names}.{field.name}"
            yield from _within(
                Column(field.type, *path, elements, first_stripe + field.first_stripe)
            )
    elif isinstance(kind, ArrayType) and not isinstance(kind, String):
        route += f"[{kind.index.lowest}..{kind.index.highest}]"
        yield from _within(Column(kind.element, route, names, elements * kind.count, first_stripe))
    else:
        yield whole


def columns_of(kind: Type) -> list[Column]:
    return list(_within(Column(kind)))


def stored_bytes(columns: list[Column]) -> int:
    """From the header to the checksum."""
    return HEADER_BYTES + 1 + sum(ENTRY_BYTES + each.size for each in columns) + CHECKSUM_BYTES
