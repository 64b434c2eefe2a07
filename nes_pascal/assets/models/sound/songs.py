"""A song or a sound, ready for the driver but for its addresses."""

from typing import NamedTuple

from msgspec import Struct


class Link(NamedTuple):
    """Two bytes for an address in an earlier block or this one, or one for a place in a sample."""

    target: int
    offset: int = 0
    is_sample: bool = False


Block = tuple[int | Link, ...]


class Song(Struct, frozen=True):
    name: str
    path: str  # where an error in packing it is reported
    blocks: list[Block]
    samples: list[bytes]
    tracks: list[int]  # these four are blocks; there is a fifth track if there are hits
    shapes: int
    hits: int | None
    pads: int | None
    notes: tuple[int, int]  # the lowest and highest
    needs: list[str]  # of the parts that runtime/sound/sound.inc lists
    frames: int  # that are stored
    first_time: int  # the frames before it ends, or plays anything again
    repeated: int  # how many of those come round again
    without_samples: "Song | None" = None  # for a ROM that has no room, unless they were asked for


class Voice(Struct, frozen=True):
    channel: int
    steps: dict[str, Block]  # by console


class Sound(Struct, frozen=True):
    name: str
    path: str
    priority: int
    voices: list[Voice]
    samples: list[bytes]
    needs: list[str]
    frames: int
    without_samples: "Sound | None" = None


def size_of(block: Block) -> int:
    return len(block) + sum(isinstance(each, Link) and not each.is_sample for each in block)
