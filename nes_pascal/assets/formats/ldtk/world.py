"""Reads one level of an LDtk project as a world."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import islice

from PIL import Image, ImageColor

from nes_pascal.assets.formats.ldtk.entities import declare_entities, read_entities
from nes_pascal.assets.formats.ldtk.layers import Layer, layers_of
from nes_pascal.assets.formats.ldtk.project import FARTHEST, Project, offset_of, real
from nes_pascal.assets.formats.ldtk.tiles import Pick, Tileset
from nes_pascal.assets.formats.ldtk.values import SOLID_NAMES, meanings_of, solid_values, values_of
from nes_pascal.assets.formats.levels.coats import Coat, Grid, Piece, Stamp
from nes_pascal.assets.formats.levels.level import Level, Ruler, canvas_for
from nes_pascal.assets.formats.levels.roster import Roster
from nes_pascal.assets.formats.levels.scales import scale_of_tiles
from nes_pascal.assets.formats.levels.world import make_world
from nes_pascal.assets.models.colors import Rgb
from nes_pascal.assets.models.worlds import MAX_CELLS, World
from nes_pascal.assets.reading.enlargement import shrunk
from nes_pascal.assets.reading.film import MAX_PIXELS
from nes_pascal.assets.reading.nodes import Node
from nes_pascal.assets.reading.pictures import open_still
from nes_pascal.assets.reading.request import Request
from nes_pascal.diagnostics import Code, Failure


def _color(node: Node) -> Rgb:
    try:
        red, green, blue = ImageColor.getrgb(node.of(str))[:3]
    except ValueError:
        raise node.failure("is not a colour such as #ff8000") from None
    return red & 255, green & 255, blue & 255


class _Reader:
    def __init__(self, request: Request) -> None:
        project = self.project = Project(request.file)
        self.request, self.level = request, project.level(request)
        tilesets = {uid: Tileset(request, project, each) for uid, each in project.tilesets.items()}
        self.layers = layers_of(request, project, self.level, tilesets)
        self.used = dict.fromkeys(
            (layer.tileset, pick.number)
            for layer in self.layers
            if layer.is_drawn and layer.tileset
            for pick, _, _ in layer.placed.tiles
        )
        grids = [each.size for each in self.layers if each.type != "Entities"]
        grid = min((tileset.size for tileset, _ in self.used), default=min(grids, default=16))
        pictures = (tileset.picture(number, 0) for tileset, number in self.used)
        self.scale = scale_of_tiles(request, grid, pictures)
        self.ruler = Ruler(self.scale, min(grids, default=grid))
        width, height = (self.level.get(key).number(1, FARTHEST) for key in ("pxWid", "pxHei"))
        self.canvas = canvas_for(request, width, height, self.scale)
        roster = self.roster = Roster(self.canvas, self.scale)
        self.meanings = {each: meanings_of(each, roster) for each in project.layers.values()}
        for tileset in tilesets.values():
            for tag in tileset.all_tags:
                roster.kind(tag, tileset.node)
        declare_entities(project, roster)
        self.solid_kinds = roster.solid_kinds()

    def shrunk_size(self, size: int, owner: Node) -> int:
        if size % self.scale:
            problem = f"has a grid of {size} pixels, and the art is enlarged {self.scale} times"
            raise owner.failure(problem, "change the grid, or the world's `scale`")
        return size // self.scale

    def stamp(self, layer: Layer, tileset: Tileset, pick: Pick) -> Stamp:
        tags = [self.roster.kind(each, tileset.node) for each in tileset.tags.get(pick.number, [])]
        solid = SOLID_NAMES if self.solid_kinds is None else self.solid_kinds
        is_solid = not solid.isdisjoint(tags) or (layer.is_collision and layer.type != "IntGrid")
        own = layer.definition.get("uid").value
        if pick.shows_a_value:  # which is its class, and which takes it along when it is cleared
            kind, group = "", (layer.definition.get("autoSourceLayerDefUid", own).of(int), True)
        else:
            kind = min(tags, key=SOLID_NAMES.__contains__, default="")
            group = own, bool(kind)
        size = self.shrunk_size(tileset.size, tileset.node)
        frames = [tileset.picture(pick.number, pick.flips)] if layer.is_drawn else []
        return Stamp(
            size, tuple(shrunk(each, self.scale) for each in frames), (), is_solid, kind, group
        )

    def tile_coat(self, layer: Layer, tileset: Tileset) -> Coat:
        stamp, scale = cache(partial(self.stamp, layer, tileset)), self.scale
        left, top = (
            offset
            + int(real(layer.definition.get(f"tilePivot{axis}", 0)) * (layer.size - tileset.size))
            for axis, offset in zip("XY", offset_of(layer.node), strict=True)
        )
        return self.canvas.scattered(
            Piece(stamp(pick), (left + x) // scale, (top + y) // scale)
            for pick, x, y in layer.placed.tiles
        )

    def value_coat(self, layer: Layer) -> Coat:
        """A level that has no tiles yet is shown in the colours of its values."""
        meanings, size = self.meanings[layer.definition], self.shrunk_size(layer.size, layer.node)
        solid = solid_values(meanings, layer.is_collision or layer.name in SOLID_NAMES)
        if self.solid_kinds is not None:
            solid = {number for number, each in meanings.items() if each.kind in self.solid_kinds}
        is_drawn = layer.is_drawn and not self.used
        stamps = {
            number: Stamp(
                size,
                (Image.new("RGBA", (size, size), _color(node.get("color"))),) if is_drawn else (),
                is_solid=number in solid,
                kind=kind,
                group=(layer.definition.get("uid").value, True),
            )
            for number, (node, kind, _) in meanings.items()
        }
        x, y = (each // self.scale for each in offset_of(layer.node))
        return self.canvas.gridded(Grid(*values_of(layer.node), size, x, y), stamps.get)

    def picture_coat(self, path: str, place: Node) -> Coat:
        """The level's background image, which LDtk may crop and stretch."""
        image = open_still(self.request, self.request.open(self.project.file, path))
        left, top, width, height = map(real, place.get("cropRect").items(4, 4))
        across, down = map(real, place.get("scale").items(2, 2))
        x, y = (round(real(each)) for each in place.get("topLeftPx").items(2, 2))
        size = round(width * across), round(height * down)
        if min(width, height, *size) < 1 or max(width * height, size[0] * size[1]) > 4 * MAX_PIXELS:
            raise self.level.failure("has a background image that is empty or stretched too far")
        part = image.crop((round(left), round(top), round(left + width), round(top + height)))
        stretched = part.resize(size, Image.Resampling.NEAREST)
        return self.canvas.laid(stretched, x, y, (False, False), self.scale)

    def coats(self) -> Iterator[Coat]:
        path, place = self.level.get("bgRelPath", "").of(str), self.level.get("__bgPos")
        if path and place.value and "layers" not in self.request.options:
            yield self.picture_coat(path, place)
        for layer in self.layers:
            if layer.tileset and layer.placed.tiles and (layer.is_shown or layer.is_collision):
                yield self.tile_coat(layer, layer.tileset)
            if layer.type == "IntGrid":
                yield self.value_coat(layer)

    def spares(self) -> Iterator[Stamp]:
        users = {e.tileset: e for e in self.layers if e.tileset and e.is_drawn and e.placed.tiles}
        for tileset, layer in users.items():
            for number in sorted(tileset.tags):
                if (tileset, number) not in self.used:
                    with suppress(Failure):  # LDtk keeps the tags of a tile that is cropped away
                        yield self.stamp(layer, tileset, Pick(number, 0, False))

    def warn_of_looks(self, layer: Layer) -> None:
        def warn(problem: str, hint: str) -> None:
            message = f"{layer.node.label} {problem}"
            self.request.warn(Code.ART_SHOWN_DIFFERENTLY, message, hint, layer.node)

        if layer.opacity < 1 or layer.placed.is_blended:
            hint = "make it opaque, hide it, or leave it out of `layers`"
            warn("is partly transparent, and is drawn in full: the NES cannot blend", hint)
        if any(real(layer.definition.get(f"parallaxFactor{axis}", 0)) for axis in "XY"):
            hint = "the NES has one background; set the factor to 0"
            warn("has a parallax factor, and scrolls with the others", hint)


def read_ldtk_world(request: Request) -> World:
    request.allow("level layers scale solid collision_layer palette colors backdrop")
    reader = _Reader(request)
    for layer in reader.layers:
        read_entities(layer.node, reader.roster)
        if layer.is_drawn and layer.placed.tiles:
            reader.warn_of_looks(layer)
    background = _color(reader.level.get("__bgColor"))
    coats, spares = list(reader.coats()), list(islice(reader.spares(), MAX_CELLS))
    return make_world(Level(reader.canvas, reader.ruler, coats, reader.roster, background, spares))
