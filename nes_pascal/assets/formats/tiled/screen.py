"""Draws one screen of a Tiled map, and finds what is solid in it."""

from collections.abc import Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace
from PIL import Image

from nes_pascal.assets.formats.tiled.cells import GID, Span
from nes_pascal.assets.formats.tiled.looks import (
    Look,
    adorned_if_legal,
    color,
    look_of,
    warn_of_blending,
)
from nes_pascal.assets.formats.tiled.maps import Layer, Map
from nes_pascal.assets.formats.tiled.objects import ObjectReader, object_nodes
from nes_pascal.assets.formats.tiled.outlines import rectangle
from nes_pascal.assets.formats.tiled.solids import (
    Solids,
    collision_layers,
    require_not_solid,
    solid_outline,
)
from nes_pascal.assets.formats.tiled.tile_pictures import Tile, TilePictures, image_of
from nes_pascal.assets.formats.tiled.tilesets import Tilesets
from nes_pascal.assets.models.screens import COLUMNS, HEIGHT, ROWS, WIDTH, Screen
from nes_pascal.assets.reading.nodes import Node
from nes_pascal.assets.reading.pictures import indexed
from nes_pascal.assets.reading.repeats import paste_repeated
from nes_pascal.assets.reading.request import Request
from nes_pascal.assets.solve.motion import Motion
from nes_pascal.assets.solve.screen import solve_screen
from nes_pascal.diagnostics import Code


class _Coat(NamedTuple):
    """One layer's picture."""

    look: Look
    image: Image.Image
    x: int
    y: int
    moving: Sequence[tuple[Tile, tuple[int, int]]]  # each with its place in the image

    def put_on(self, canvas: Image.Image, is_plain: bool, time: int = 0) -> None:
        look, spread = self.look.plain() if is_plain else self.look, Image.new("RGBA", canvas.size)
        for tile, place in self.moving:
            self.image.paste(tile.at(time), place)
        paste_repeated(spread, self.image, self.x, self.y, look.repeats)
        canvas.paste(look.tinted(spread), mask=spread)


class Painter:
    def __init__(self, request: Request, map_: Map) -> None:
        self.request, self.map, self.size = request, map_, map_.cell[0]
        self.left, self.top = (self.size * n for n in request.options.get("at", (0, 0)))
        backdrop = map_.root.get("backgroundcolor")
        fill = (*color(backdrop)[:3], 255) if backdrop.value else 0
        self.image = Image.new("RGBA", (WIDTH, HEIGHT), fill)
        self.plain = self.image.copy()  # without tints and repeats
        self.ground = self.image.copy()
        self.coats: list[_Coat] = []  # kept only for an animated screen
        self.motion = Motion(request, (WIDTH, HEIGHT))
        self.adorned: list[Layer] = []  # those that have some
        self.solids = Solids(COLUMNS, ROWS, self.left, self.top)
        self.has_solids = False
        tilesets = Tilesets(request)
        self.objects = ObjectReader(request, map_, tilesets)
        self.tiles = TilePictures(request, map_, tilesets, request.options.get("animated", False))

    def paint(self, layer: Layer, is_collision: bool) -> None:
        self.has_solids |= is_collision or layer.is_solid
        if layer.kind == "objectgroup":
            is_shown = not is_collision and look_of(layer).opacity > 0
            for node in filter(self.objects.is_visible, object_nodes(layer)):
                self.paint_object(layer, node, is_collision, is_shown)
        elif layer.kind == "tilelayer":
            self.paint_tiles(layer, is_collision)
        elif layer.kind == "imagelayer" and layer.node.get("image").value:
            require_not_solid(layer, is_collision)
            image = image_of(self.request, self.map.file, layer.node)
            self.lay(layer, image, layer.x - self.left, layer.y - self.top)

    def paint_object(self, layer: Layer, node: Node, is_collision: bool, is_shown: bool) -> None:
        each = self.objects.read(layer, node, is_collision or layer.is_solid)
        if each.tileset and is_shown:
            hint = "put scenery on a tile layer; hide a layer of figures, which `data` still reads"
            raise node.failure("is a tile, and a screen does not draw objects", hint)
        if each.is_solid:
            self.has_solids = True
            self.solids.mark(solid_outline(each))

    def paint_tiles(self, layer: Layer, is_collision: bool) -> None:
        size, drawn = self.size, Image.new("RGBA", (WIDTH, HEIGHT))
        left, top = self.left - layer.x, self.top - layer.y
        right, bottom = ceil((left + WIDTH) / size), ceil((top + HEIGHT) / size)
        window = Span(left // size, top // size, right, bottom)
        moving = []
        for number, cell in enumerate(self.map.cells(layer, window)):
            if not cell & GID:
                continue
            row, column = divmod(number, window.columns)
            x, y = layer.x + (window.left + column) * size, layer.y + (window.top + row) * size
            if not is_collision:
                tile, place = self.tiles.tile(cell, layer), (x - self.left, y - self.top)
                drawn.paste(tile.picture, place)
                moving += [(tile, place)] if tile.frames else []
            if is_collision or layer.is_solid or self.tiles.tile(cell, layer).is_solid:
                self.solids.mark(rectangle(x, y, size, size))
        for tileset in self.tiles.stilled:
            message = f"{tileset.label} has animated tiles, and they stand still on a screen"
            hint = "give the screen `animated = true` to play them"
            self.request.warn(Code.ART_SHOWN_DIFFERENTLY, message, hint, tileset)
        if moving or drawn.getbbox():
            self.lay(layer, drawn, 0, 0, moving)

    def lay(
        self,
        layer: Layer,
        image: Image.Image,
        x: int,
        y: int,
        moving: Sequence[tuple[Tile, tuple[int, int]]] = (),
    ) -> None:
        """Puts a layer's picture over those below it."""
        if not (look := look_of(layer)).opacity:
            return
        warn_of_blending(self.request, layer, look)
        if look != look.plain():
            self.adorned.append(layer)
        coat = _Coat(look, image, x, y, moving)
        coat.put_on(self.image, is_plain=False)
        coat.put_on(self.plain, is_plain=True)
        if self.request.options.get("animated"):
            self.coats.append(coat)
        for tile, place in moving:
            self.motion.cover(*place, self.size, tile.ticks)

    def redrawn(self, is_plain: bool, time: int) -> Image.Image:
        canvas = self.ground.copy()
        for coat in self.coats:
            coat.put_on(canvas, is_plain, time)
        return canvas

    def solved(self, is_plain: bool) -> Screen:
        first = indexed(self.request.file.path, self.plain if is_plain else self.image)
        recording = self.motion.record(partial(self.redrawn, is_plain))
        return solve_screen(self.request, *recording.reels(first))

    def collision_map(self) -> bytes:
        if not (self.has_solids or self.tiles.has_solids):
            return b""
        return b"".join(row.to_bytes(4, "little") for row in self.solids.rows)


def _require_a_screen(request: Request, map_: Map) -> None:
    if map_.cell not in ((8, 8), (16, 16)):
        hint = "`worlds` take larger tiles; or list it under `data` to get its tile numbers"
        problem = f"has tiles of {map_.cell[0]}x{map_.cell[1]}, and a screen's are 8x8 or 16x16"
        raise map_.root.failure(problem, hint)
    columns, rows = map_.span.columns, map_.span.rows
    width, height = columns * map_.cell[0], rows * map_.cell[1]
    if (width > WIDTH or height > HEIGHT) and "at" not in request.options:
        message = f"this map is {width}x{height} pixels, and a screen is {WIDTH}x{HEIGHT}"
        hint = "scroll it as one of the `worlds`, pick a part with `at = [column, row]`,"
        hint += " or list it under `data`"
        raise request.failure(message, hint)
    column, row = request.options.get("at", (0, 0))
    if column >= columns or row >= rows:
        raise request.failure(f"`at` is outside the map, which is {columns}x{rows} tiles")


def read_tiled_screen(request: Request) -> Screen:
    request.allow("at collision_layer palette colors backdrop collision_map animated")
    map_ = Map(request.file)
    _require_a_screen(request, map_)
    chosen = collision_layers(request, map_)
    painter = Painter(request, map_)
    for layer, is_collision in zip(map_.layers, chosen, strict=True):
        if layer.is_visible or is_collision:
            painter.paint(layer, is_collision)
    screen = adorned_if_legal(request, painter.adorned, painter.solved)
    return replace(screen, solid=painter.collision_map())
