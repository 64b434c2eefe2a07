"""How a value is stored in a saved game. Players' saves depend on all of it: see docs/saves.md.

A column is one scalar or string of a type, or a piece of a set,
for all the elements of the arrays that it is in.
"""

from binascii import crc32, crc_hqx
from collections.abc import Iterator
from typing import NamedTuple

from nes_pascal.types import (
    MAX_SET_MEMBERS,
    ArrayType,
    Enumeration,
    Record,
    Scalar,
    SetType,
    String,
    Type,
    Variant,
)

HEADER_BYTES, ENTRY_BYTES, CHECKSUM_BYTES, HANDLE_BYTES = 4, 4, 2, 4
MOST_COLUMNS = 255
SINGLE_SET_BYTES = 4  # have a column each, so that a set can grow; the rest share one
HANDLES = (
    "sprite",
    "metasprite",
    "frame",
    "animation",
    "screen",
    "sheet_cell",
    "world",
    "song",
    "sound",
    "passage",
    "phrase",
)


def is_handle(kind: Type) -> bool:
    """These are stored by name, since their numbers differ from build to build."""
    return isinstance(kind, Scalar) and type(kind.base) is Scalar and kind.base.name in HANDLES


def _hashed(text: str) -> bytes:
    return crc_hqx(text.encode(), 0xFFFF).to_bytes(2, "little")


def stored_handle(name: str) -> bytes:
    """All zeros for the empty name, which stands for no asset."""
    return crc32(name.lower().encode()).to_bytes(HANDLE_BYTES, "little")


class Guard(NamedTuple):
    """A variant that a column is in, and the records whose tags say if it is in use."""

    variant: Variant
    elements: int
    first_stripe: int


def _name_of(kind: Scalar) -> str:
    return "enumeration" if isinstance(kind.base, Enumeration) else kind.base.name


class Column(NamedTuple):
    kind: Type  # a scalar, a string or a set
    route: str = ""  # by the places of fields and the bounds of arrays
    names: str = ""  # of those fields
    elements: int = 1
    first_stripe: int = 0
    guards: tuple[Guard, ...] = ()
    piece: range = range(0)  # of a set's bytes, with room for more than it may have

    @property
    def shape(self) -> bytes:
        if isinstance(kind := self.kind, String):
            return _hashed(f"{self.route}:string[{kind.capacity}]")
        if isinstance(kind, SetType):
            first, last = (kind.byte_numbers.start + self.piece[end] for end in (0, -1))
            return _hashed(f"{self.route}:set of {_name_of(kind.element)} {first}..{last}")
        assert isinstance(kind, Scalar)
        return _hashed(f"{self.route}:{_name_of(kind)}")

    @property
    def entry(self) -> bytes:
        return self.shape + _hashed(self.names.lower())

    @property
    def size(self) -> int:
        each = HANDLE_BYTES if is_handle(self.kind) else len(self.piece) or self.kind.size
        return self.elements * each


def _within(whole: Column) -> Iterator[Column]:
    kind, route, names, elements, first_stripe, guards, _ = whole
    if isinstance(kind, Record):
        for field, place, variants in kind.portions():
            path, first = (
                (route + place, f"{names}.{field.name}"),
                first_stripe + field.first_stripe,
            )
            own = tuple(Guard(each, elements, first_stripe) for each in variants)
            yield from _within(Column(field.type, *path, elements, first, guards + own))
    elif isinstance(kind, ArrayType) and not isinstance(kind, String):
        route += f"[{kind.index.lowest}..{kind.index.highest}]"
        yield from _within(
            whole._replace(kind=kind.element, route=route, elements=elements * kind.count)
        )
    elif isinstance(kind, SetType):
        for start in range(min(kind.size, SINGLE_SET_BYTES + 1)):
            stop = start + 1 if start < SINGLE_SET_BYTES else max(kind.size, MAX_SET_MEMBERS // 8)
            yield whole._replace(names=f"{names}#{start}", piece=range(start, stop))
    else:
        yield whole


def columns_of(kind: Type) -> list[Column]:
    return list(_within(Column(kind)))


def stored_bytes(columns: list[Column]) -> int:
    """From the header to the checksum."""
    return HEADER_BYTES + 1 + sum(ENTRY_BYTES + each.size for each in columns) + CHECKSUM_BYTES
