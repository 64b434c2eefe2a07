"""What an Aseprite file holds. Its pixels stay packed until they are drawn."""

from dataclasses import dataclass, field
from typing import NamedTuple

from nes_pascal.assets.reading.film import Slice, Tag
from nes_pascal.diagnostics import File

RGBA, GREY, INDEXED = 32, 16, 8  # bits for each pixel


class Layer(NamedTuple):
    name: str
    parent: int | None
    is_group: bool
    is_shown: bool  # it and its groups are visible, and it is no reference layer
    is_background: bool
    blend_mode: int
    opacity: int
    tileset: int | None


class Pixels(NamedTuple):
    width: int
    height: int
    data: bytes
    is_packed: bool = True


class TileBits(NamedTuple):
    """The masks that take a tilemap's cell apart."""

    number: int
    flip_x: int
    flip_y: int
    flip_diagonal: int


class Cel(NamedTuple):
    x: int
    y: int
    opacity: int
    z_index: int
    pixels: Pixels  # in a tilemap, each is a cell of 32 bits
    tile_bits: TileBits | None


class Tileset(NamedTuple):
    tile_size: tuple[int, int]
    column: Pixels | None  # its tiles, one below the other, unless they are in another file
    empty: int  # the cell that has no tile


class Moment(NamedTuple):
    """One frame."""

    milliseconds: int
    cels: dict[int, Cel]  # by layer
    palette: bytearray  # red, green, blue and alpha, 256 times


@dataclass
class Sprite:
    file: File
    size: tuple[int, int]
    depth: int
    clear_index: int
    composes_groups: bool  # each is drawn by itself first, and has an opacity of its own
    layers: list[Layer] = field(default_factory=list)
    frames: list[Moment] = field(default_factory=list)
    tilesets: dict[int, Tileset] = field(default_factory=dict)
    tags: list[Tag] = field(default_factory=list)
    slices: list[Slice] = field(default_factory=list)
