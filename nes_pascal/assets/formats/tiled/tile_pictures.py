"""Cuts the pictures of tiles out of their tilesets' images."""

from typing import NamedTuple

from PIL import Image, ImageChops

from nes_pascal.assets.formats.tags import ticks_of
from nes_pascal.assets.formats.tiled.cells import GID
from nes_pascal.assets.formats.tiled.document import is_solid
from nes_pascal.assets.formats.tiled.looks import color
from nes_pascal.assets.formats.tiled.maps import Layer, Map
from nes_pascal.assets.formats.tiled.tilesets import MAX_TILES, Tileset, Tilesets
from nes_pascal.assets.reading.names import ordinal
from nes_pascal.assets.reading.nodes import Node
from nes_pascal.assets.reading.pictures import open_still
from nes_pascal.assets.reading.request import Request
from nes_pascal.assets.solve.motion import frame_at
from nes_pascal.assets.solve.reels import MAX_MOMENTS
from nes_pascal.diagnostics import File

_FLIPS = {  # in the order in which they apply
    0x20000000: Image.Transpose.TRANSPOSE,
    0x80000000: Image.Transpose.FLIP_LEFT_RIGHT,
    0x40000000: Image.Transpose.FLIP_TOP_BOTTOM,
}


class Tile(NamedTuple):
    picture: Image.Image
    is_solid: bool
    frames: tuple[Image.Image, ...] = ()  # if it plays; the first is `picture`
    ticks: tuple[int, ...] = ()

    def at(self, time: int) -> Image.Image:
        return self.frames[frame_at(self.ticks, time)]


def image_of(request: Request, owner: File, node: Node) -> Image.Image:
    """Of a tileset, a tile or an image layer."""
    image = open_still(request, request.open(owner, node.get("image").of(str)))
    if (key := node.get("transparentcolor")).value:
        bands = ImageChops.difference(image, Image.new("RGBA", image.size, color(key))).split()
        differs = ImageChops.lighter(ImageChops.lighter(bands[0], bands[1]), bands[2])
        image.paste((0, 0, 0, 0), mask=differs.point(lambda value: 0 if value else 255))
    return image


class TilePictures:
    def __init__(self, request: Request, map_: Map, tilesets: Tilesets, plays: bool) -> None:
        self.request, self.map, self.tilesets = request, map_, tilesets
        self.size, self.plays = map_.cell[0], plays
        self.has_solids = False  # in any tileset that was used
        self.images: dict[int, Image.Image | None] = {}  # by the tileset's first gid
        self.stilled: dict[Node, None] = {}  # the tilesets of animated tiles that do not play
        self.tiles: dict[int, Tile] = {}

    def tile(self, cell: int, layer: Layer) -> Tile:
        if cell not in self.tiles:
            self.tiles[cell] = self._read(cell, layer)
        return self.tiles[cell]

    def _read(self, cell: int, layer: Layer) -> Tile:
        first = self.map.first_gid(cell & GID, layer.node)
        tileset = self.tilesets.open(self.map.file, self.map.tilesets[first])
        if first not in self.images:
            self.images[first] = self._image(tileset, tileset.node)
            self.has_solids |= any(map(is_solid, tileset.tiles.values()))
        sheet = self.images[first]

        def picture_of(number: int) -> Image.Image:
            image = self._cut(tileset.node, sheet, number) if sheet else self._own(tileset, number)
            for bit, flip in _FLIPS.items():
                image = image.transpose(flip) if cell & bit else image
            return image

        own = tileset.tiles.get(number := (cell & GID) - first)
        still = Tile(picture_of(number), bool(own and is_solid(own)))
        if not (own and own.get("animation").value):
            return still
        if not self.plays:
            self.stilled[tileset.node] = None
            return still
        listed = own.get("animation").items(1, MAX_MOMENTS)
        for place, each in enumerate(listed, 1):
            each.label = f"the {ordinal(place)} frame of {own.label}"
        frames = tuple(picture_of(each.get("tileid").number(0, MAX_TILES)) for each in listed)
        times = (each.get("duration").number(0, 0xFFFF) for each in listed)
        ticks = tuple(ticks_of(self.request, milliseconds) for milliseconds in times)
        return Tile(frames[0], still.is_solid, frames, ticks)

    def _image(self, tileset: Tileset, node: Node) -> Image.Image | None:
        return image_of(self.request, tileset.file, node) if node.get("image").value else None

    def _own(self, tileset: Tileset, number: int) -> Image.Image:
        """From a collection of images."""
        image = self._image(tileset, tileset.tiles[number]) if number in tileset.tiles else None
        if not image or image.size != (self.size, self.size):
            raise tileset.node.failure(f"has no tile {number} of {self.size}x{self.size} pixels")
        return image

    def _cut(self, node: Node, image: Image.Image, number: int) -> Image.Image:
        size = self.size
        width, height = (node.get(key).number(1, 0xFFFF) for key in ("tilewidth", "tileheight"))
        if (width, height) != (size, size):
            raise node.failure(f"has tiles of {width}x{height}, and the map's are {size}x{size}")
        margin, spacing = (node.get(key, 0).number(0, 256) for key in ("margin", "spacing"))
        fitting = (image.width - margin + spacing) // (size + spacing)
        row, column = divmod(number, node.get("columns", 0).number(0, 4096) or max(fitting, 1))
        x, y = (margin + n * (size + spacing) for n in (column, row))
        if x + size > image.width or y + size > image.height:
            raise node.failure(f"has an image that is too small to have tile {number}")
        return image.crop((x, y, x + size, y + size))
