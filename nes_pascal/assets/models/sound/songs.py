"""A song or a sound, ready for the driver but for what it shares with others."""

from typing import NamedTuple

from msgspec import Struct


class Run(NamedTuple):
    values: tuple[int, ...] = ()
    loop: int = -1


class Instrument(NamedTuple):
    runs: tuple[Run, ...]  # by kind of macro
    arpeggio_way: int


class Order(Struct, frozen=True):
    """What one channel plays."""

    patterns: list[int]
    loop: int | None  # the place in `patterns` that it goes back to


class Song(Struct, frozen=True):
    name: str
    path: str  # where an error in packing it is reported
    times: list[int]
    orders: list[Order]
    patterns: list[tuple[int, ...]]
    instruments: list[Instrument]
    vibrato_depth: int


class Voice(Struct, frozen=True):
    channel: int
    steps: dict[str, bytes]  # by console


class Sound(Struct, frozen=True):
    name: str
    path: str
    priority: int
    voices: list[Voice]
