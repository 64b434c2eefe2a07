"""A picture file as frames, whatever its format. A still picture has one."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PIL import Image

from nes_pascal.diagnostics import Code, Failure, File, Location
from nes_pascal.diagnostics.messages import Locatable

MAX_PIXELS = 2048 * 2048
MAX_FILM_FRAMES = 1024
DIRECTIONS = ("forward", "reverse", "pingpong", "pingpong_reverse")


class Tag(NamedTuple):
    name: str
    first: int
    last: int
    direction: str
    repeat: int  # 0 for ever
    at: Locatable


class SliceKey(NamedTuple):
    frame: int  # it holds from this one on
    x: int
    y: int
    width: int
    height: int
    pivot: tuple[int, int] | None  # from its own corner


class Slice(NamedTuple):
    name: str
    keys: list[SliceKey]

    def at(self, frame: int) -> SliceKey | None:
        """None where it is hidden."""
        key = max((k for k in self.keys if k.frame <= frame), key=lambda k: k.frame, default=None)
        return key if key and key.width and key.height else None


class Frame(NamedTuple):
    image: Image.Image
    milliseconds: int  # 0 in a still picture


class Film(NamedTuple):
    size: tuple[int, int]
    length: int
    frame: Callable[[int], Frame]  # each is decoded only when it is asked for
    tags: Sequence[Tag] = ()
    slices: Sequence[Slice] = ()


def bad_image(file: File, message: str, hint: str = "") -> Failure:
    return Failure.of(Code.BAD_IMAGE, Location(file.path), message, hint)


def too_many_pixels(file: File, what: str = "this image", most: int = MAX_PIXELS) -> Failure:
    return bad_image(file, f"{what} has more than {most >> 20} million pixels")
