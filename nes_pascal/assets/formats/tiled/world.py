"""Reads a Tiled map as a world."""

from array import array
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import islice

from nes_pascal.assets.formats.levels.coats import Coat, Grid, Stamp
from nes_pascal.assets.formats.levels.level import Level, Ruler, canvas_for
from nes_pascal.assets.formats.levels.roster import Roster
from nes_pascal.assets.formats.levels.scales import scale_of_tiles
from nes_pascal.assets.formats.levels.world import make_world
from nes_pascal.assets.formats.tiled.cells import GID
from nes_pascal.assets.formats.tiled.document import class_of, measure
from nes_pascal.assets.formats.tiled.document import is_solid as says_solid
from nes_pascal.assets.formats.tiled.looks import (
    Look,
    adorned_if_legal,
    color,
    look_of,
    warn_of_blending,
)
from nes_pascal.assets.formats.tiled.maps import Layer, Map
from nes_pascal.assets.formats.tiled.roles import Role, roles_of
from nes_pascal.assets.formats.tiled.solids import require_not_solid
from nes_pascal.assets.formats.tiled.tile_pictures import TilePictures, image_of
from nes_pascal.assets.formats.tiled.tilesets import Tileset, Tilesets
from nes_pascal.assets.formats.tiled.world_objects import WorldObjects
from nes_pascal.assets.models.worlds import MAX_CELLS, World
from nes_pascal.assets.reading.enlargement import shrunk
from nes_pascal.assets.reading.request import Request
from nes_pascal.diagnostics import Code, Failure


class _Reader:
    def __init__(self, request: Request, map_: Map) -> None:
        self.request, self.map, self.tilesets = request, map_, Tilesets(request)
        self.tiles = TilePictures(
            request, map_, self.tilesets, request.options.get("animated", True)
        )
        self.cells: Callable[[Layer], array[int]] = cache(map_.cells)
        self.used = cache(self._used)
        self.layers = list(zip(map_.layers, roles_of(request, map_, self._names), strict=True))
        self.drawn = [
            layer
            for layer, role in self.layers
            if role is Role.SHOWN and layer.kind != "objectgroup" and look_of(layer).opacity
        ]
        self.placed = {cell: layer for layer in self.drawn for cell in self.used(layer)}
        size, span = map_.cell[0], map_.span
        pictures = (self.tiles.tile(cell, layer).picture for cell, layer in self.placed.items())
        self.scale = scale_of_tiles(request, size, pictures)
        self.size = size // self.scale
        self.canvas = canvas_for(request, span.columns * size, span.rows * size, self.scale)
        self.roster = Roster(self.canvas, self.scale)
        for tileset in self.all_tilesets():
            for tile in tileset.tiles.values():
                self.roster.kind(class_of(tile), tile)
        self.solid_kinds = self.roster.solid_kinds() or set()
        self.objects = WorldObjects(map_, self.tilesets, self.roster)

    def _used(self, layer: Layer) -> list[int]:
        cells = set(self.cells(layer)) if layer.kind == "tilelayer" else ()
        return sorted(cell for cell in cells if cell & GID)

    def _tileset(self, cell: int, layer: Layer) -> tuple[int, Tileset]:
        first = self.map.first_gid(cell & GID, layer.node)
        return first, self.tilesets.open(self.map.file, self.map.tilesets[first])

    def _names(self, layer: Layer) -> set[str]:
        with suppress(Failure):  # a hidden layer may have lost its tileset
            nodes = {self._tileset(cell, layer)[1].node for cell in self.used(layer)}
            return {node.get("name", "").of(str) for node in nodes}
        return set()

    def all_tilesets(self) -> Iterator[Tileset]:
        """One that cannot be read is an error only where a tile of it is wanted."""
        for reference in self.map.tilesets.values():
            with suppress(Failure):
                yield self.tilesets.open(self.map.file, reference)

    def stamp(self, layer: Layer, look: Look | None, is_solid: bool, cell: int) -> Stamp | None:
        """Without a look, it is not drawn."""
        if not cell & GID:
            return None
        first, tileset = self._tileset(cell, layer)
        own = tileset.tiles.get((cell & GID) - first)
        kind = self.roster.kind(class_of(own), own) if own else ""
        is_solid |= kind in self.solid_kinds or bool(own and says_solid(own))
        group = layer.node, bool(kind)
        if not look:
            return Stamp(self.size, (), (), is_solid, kind, group)
        tile = self.tiles.tile(cell, layer)
        frames = (look.tinted(shrunk(each, self.scale)) for each in tile.frames or [tile.picture])
        return Stamp(self.size, tuple(frames), tile.ticks, is_solid, kind, group)

    def tile_coat(self, layer: Layer, look: Look | None, is_solid: bool) -> Coat:
        x, y = (round(each / self.scale) for each in self.map.corner_of(layer))
        grid = Grid(self.cells(layer), self.map.span.columns, self.size, x, y)
        return self.canvas.gridded(grid, cache(partial(self.stamp, layer, look, is_solid)))

    def image_coat(self, layer: Layer, look: Look) -> Coat:
        image = look.tinted(image_of(self.request, self.map.file, layer.node))
        return self.canvas.laid(image, layer.x, layer.y, look.repeats, self.scale)

    def coats(self, is_plain: bool) -> Iterator[Coat]:
        for layer, role in self.layers:
            if role not in (Role.SHOWN, Role.COLLISION):
                continue
            look = look_of(layer) if layer in self.drawn else None
            look = look.plain() if look and is_plain else look
            if layer.kind == "tilelayer":
                yield self.tile_coat(layer, look, role is Role.COLLISION or layer.is_solid)
            elif layer.kind == "imagelayer" and layer.node.get("image").value:
                require_not_solid(layer, role is Role.COLLISION)
                yield from [self.image_coat(layer, look)] if look else []
        yield from self.objects.solid_coats()

    def spares(self) -> Iterator[Stamp]:
        placed = {cell & GID for cell in self.placed}
        users = {self._tileset(cell, layer)[0]: layer for cell, layer in self.placed.items()}
        for first, layer in users.items():
            for number, tile in self._tileset(first, layer)[1].tiles.items():
                if class_of(tile) and first + number not in placed and 0 <= number <= GID:
                    with suppress(Failure):  # Tiled keeps the class of a tile that is cropped away
                        stamp = self.stamp(layer, look_of(layer).plain(), False, first + number)
                        yield from [stamp] if stamp else []

    def read_objects(self) -> None:
        for layer, role in self.layers:
            if role is Role.MARKERS:
                self.objects.read_markers(layer, self.cells(layer), self.all_tilesets())
            elif layer.kind == "objectgroup":
                self.objects.read_objects(layer, role)

    def world(self, is_plain: bool) -> World:
        map_, background = self.map, self.map.root.get("backgroundcolor")
        red, green, blue, _ = color(background) if background.value else (0, 0, 0, 0)
        tiles = (tile for tileset in self.all_tilesets() for tile in tileset.tiles.values())
        level = Level(
            self.canvas,
            Ruler(self.scale, map_.cell[0], map_.span.left, map_.span.top),
            list(self.coats(is_plain)),
            self.roster,
            (red, green, blue) if background.value else None,
            list(islice(self.spares(), MAX_CELLS)),
            self.tiles.plays and any(tile.get("animation").value for tile in tiles),
        )
        return make_world(level)


def _warn_of_parallax(request: Request, layer: Layer) -> None:
    if any(measure(each, f"parallax{axis}", 1) != 1 for each in layer.lineage for axis in "xy"):
        message = f"layer `{layer.name}` has a parallax factor, and scrolls with the others"
        hint = "the NES has one background; set the factor to 1"
        request.warn(Code.ART_SHOWN_DIFFERENTLY, message, hint, layer.node)


def read_tiled_world(request: Request) -> World:
    request.allow("layers markers scale solid collision_layer palette colors backdrop animated")
    map_ = Map(request.file)
    if map_.cell[0] != map_.cell[1]:
        problem = f"has tiles of {map_.cell[0]}x{map_.cell[1]}, and a world's are square"
        raise map_.root.failure(problem, "draw it with tiles of 8x8 or 16x16 pixels")
    reader = _Reader(request, map_)
    reader.read_objects()
    for layer in reader.drawn:
        warn_of_blending(request, layer, look_of(layer))
        _warn_of_parallax(request, layer)
    adorned = [layer for layer in reader.drawn if (look := look_of(layer)) != look.plain()]
    return adorned_if_legal(request, adorned, reader.world)
