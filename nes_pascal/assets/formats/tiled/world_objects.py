"""Reads a map's objects, markers and solid shapes for a world."""

from collections.abc import Iterable, Sequence
from itertools import compress, count

from nes_pascal.assets.formats.levels.coats import Coat, Grid, Stamp
from nes_pascal.assets.formats.levels.roster import Choice, Roster, Value
from nes_pascal.assets.formats.tiled.cells import GID
from nes_pascal.assets.formats.tiled.document import class_of
from nes_pascal.assets.formats.tiled.maps import Layer, Map
from nes_pascal.assets.formats.tiled.objects import MapObject, ObjectReader, object_nodes
from nes_pascal.assets.formats.tiled.roles import Role
from nes_pascal.assets.formats.tiled.solids import Solids, solid_outline
from nes_pascal.assets.formats.tiled.tilesets import Tileset, Tilesets
from nes_pascal.assets.reading.nodes import Node
from nes_pascal.diagnostics import Code

MAX_CROSSINGS = 1 << 23  # the corners of all solid shapes, times the rows of tiles that each spans
TILE = "tile"  # the property that tells markers without a class apart


def _values(owner: Node | None) -> dict[str, Value]:
    """Text, colours, files and references to objects mean nothing to a game."""
    if not owner or not isinstance(owner.get("properties").value, list):
        return {}
    values: dict[str, Value] = {}
    for each in owner.get("properties").items(0, 256):
        name, value, type_ = (
            each.get("name").of(str),
            each.get("value").value,
            each.get("type").value,
        )
        if isinstance(value, str) and each.get("propertytype").value and type_ != "class":
            values[name] = Choice(value)
        elif isinstance(value, int | float) and type_ != "object":
            is_fraction = type_ == "float" or isinstance(value, float)
            values[name] = float(str(value)) if is_fraction else int(value)
    return values


class WorldObjects:
    def __init__(self, map_: Map, tilesets: Tilesets, roster: Roster) -> None:
        self.map, self.tilesets, self.roster = map_, tilesets, roster
        canvas = roster.canvas
        self.reader = ObjectReader(canvas.request, map_, tilesets)
        self.solids, self.room = Solids(2 * canvas.columns, 2 * canvas.rows), MAX_CROSSINGS

    def read_objects(self, layer: Layer, role: Role) -> None:
        for node in object_nodes(layer):
            each = self.reader.read(layer, node, role is Role.COLLISION or layer.is_solid)
            if not each.is_solid:
                self._add(layer, each)
            elif role is not Role.HIDDEN and self.reader.is_visible(node):
                self._mark(each)

    def _add(self, layer: Layer, each: MapObject) -> None:
        values: dict[str, Value] = {TILE: each.tile} if each.tileset and not each.kind else {}
        values |= _values(each.tileset.tiles.get(each.tile) if each.tileset else None)
        for description in reversed(self.reader.descriptions(each.node)):
            values |= _values(description.node)
        self.roster.add(each.kind or layer.name, each.bounds, values, each.node)

    def _mark(self, each: MapObject) -> None:
        scale = self.roster.scale
        outline = [(x / scale, y / scale) for x, y in solid_outline(each)]
        self.room -= len(outline) * len(self.solids.rows_of(outline))
        if self.room < 0:
            hint = "draw what is solid with fewer or plainer shapes, or with tiles"
            raise each.node.failure("is one large solid shape too many", hint, Code.WORLD_TOO_LARGE)
        self.solids.mark(outline)

    def read_markers(self, layer: Layer, cells: Sequence[int], tilesets: Iterable[Tileset]) -> None:
        """What it declares does not depend on which markers are placed."""
        map_, roster = self.map, self.roster
        roster.kind(layer.name, layer.node)
        roster.declare(TILE, layer.node)
        for tile in (each for tileset in tilesets for each in tileset.tiles.values()):
            for key, value in _values(tile).items():
                roster.declare(key, tile, isinstance(value, float))
                if isinstance(value, Choice):
                    roster.kind(value.name, tile)
        (left, top), (width, height) = map_.corner_of(layer), map_.cell
        for place in compress(count(), cells):
            if gid := cells[place] & GID:
                first = map_.first_gid(gid, layer.node)
                own = self.tilesets.open(map_.file, map_.tilesets[first]).tiles.get(gid - first)
                row, column = divmod(place, map_.span.columns)
                box = left + width * column, top + height * row, width, height
                values = {TILE: gid - first} | _values(own)
                roster.add((own and class_of(own)) or layer.name, box, values, layer.node)

    def solid_coats(self) -> list[Coat]:
        if not any(self.solids.rows):
            return []
        columns, stamp = self.solids.columns, Stamp(8, is_solid=True)
        digits = "".join(f"{row:0{columns}b}"[::-1] for row in self.solids.rows)
        grid = Grid(digits.encode().replace(b"0", b"\0"), columns, 8)
        return [self.roster.canvas.gridded(grid, lambda _: stamp)]
