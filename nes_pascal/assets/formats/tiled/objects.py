"""Reads the objects of a layer, with what each takes from its template and its tile."""

from typing import Any, NamedTuple

from nes_pascal.assets.formats.tiled.cells import GID
from nes_pascal.assets.formats.tiled.document import SHAPES, is_solid, measure, parse, properties
from nes_pascal.assets.formats.tiled.maps import MAX_TILESETS, Layer, Map
from nes_pascal.assets.formats.tiled.outlines import Point, ellipse, placed, rectangle
from nes_pascal.assets.formats.tiled.tilesets import Tileset, Tilesets
from nes_pascal.assets.reading.nodes import Node
from nes_pascal.assets.reading.request import Request
from nes_pascal.diagnostics import File

MAX_OBJECTS = 4096
MAX_POINTS = 1024
_ALIGNMENTS = {  # where a tile object's position is, in parts of its size
    (row + column or "center"): (x / 2, y / 2)
    for y, row in enumerate(("top", "", "bottom"))
    for x, column in enumerate(("left", "", "right"))
} | {"unspecified": (0, 1)}


class Description(NamedTuple):
    """What one file says of an object: the map, or a template."""

    file: File
    node: Node
    tilesets: dict[int, Node]  # each file numbers its tiles in its own way


class MapObject(NamedTuple):
    node: Node
    kind: str
    properties: dict[str, Any]
    tileset: Tileset | None
    tile: int
    shape: str
    outline: list[Point]  # in the map's pixels
    is_solid: bool

    @property
    def bounds(self) -> tuple[int, int, int, int]:
        xs, ys = zip(*self.outline, strict=True)
        exact = min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)
        # The first rounding drops the error of the arithmetic, which would tip a half either way.
        x, y, width, height = (round(round(each, 6)) for each in exact)
        return x, y, width, height


def object_nodes(layer: Layer) -> list[Node]:
    """Each is called what Tiled shows it as."""
    nodes = layer.node.get("objects", []).items(0, MAX_OBJECTS)
    for place, node in enumerate(nodes, 1):
        node.label = f"object {node.get('id', place).of(int)} of layer `{layer.name}`"
    return nodes


class ObjectReader:
    def __init__(self, request: Request, map_: Map, tilesets: Tilesets) -> None:
        self.request, self.map, self.tilesets = request, map_, tilesets
        self.templates: dict[str, Description] = {}

    def descriptions(self, node: Node) -> list[Description]:
        """Its own comes first, and overrides its template's."""
        own = Description(self.map.file, node, self.map.tilesets)
        if not (name := node.get("template", "").of(str)):
            return [own]
        if name not in self.templates:
            self.templates[name] = _template(self.request.open(self.map.file, name))
        return [own, self.templates[name]]

    def is_visible(self, node: Node) -> bool:
        if node.get("visible").value is None:
            node = self.descriptions(node)[-1].node
        return node.get("visible", True).of(bool)

    def tile_of(self, descriptions: list[Description]) -> tuple[Tileset | None, int]:
        for file, node, references in descriptions:
            if gid := node.get("gid", 0).number(0, 0xFFFFFFFF) & GID:
                if not (first := max((each for each in references if each <= gid), default=0)):
                    raise node.failure("has a tile that is in none of this file's tilesets")
                return self.tilesets.open(file, references[first]), gid - first
        return None, 0

    def read(self, layer: Layer, node: Node, is_solid_layer: bool = False) -> MapObject:
        descriptions = self.descriptions(node)
        nodes = [each.node for each in descriptions]
        tileset, tile = self.tile_of(descriptions)
        shapes = ((shape, each) for each in nodes for shape in SHAPES if each.get(shape).value)
        shape, shaped = next(shapes, ("rectangle", node))
        size = _size(nodes)
        points = _tile_points(size, tileset.node) if tileset else _shape_points(size, shape, shaped)
        turned = next((each for each in nodes if each.get("rotation").value is not None), node)
        x, y = layer.x + measure(node, "x"), layer.y + measure(node, "y")
        owners = [*nodes, tileset.tiles[tile]] if tileset and tile in tileset.tiles else nodes
        names = [owner.get(key, "") for owner in owners for key in ("class", "type")]
        names += [each.get("name", "") for each in nodes]
        return MapObject(
            node,
            next(filter(None, (each.of(str) for each in names)), ""),
            {key: value for each in owners[::-1] for key, value in properties(each).items()},
            tileset,
            tile,
            shape,
            placed(points, x, y, measure(turned, "rotation")),
            is_solid(node, is_solid(nodes[-1], is_solid_layer)),
        )


def _template(file: File) -> Description:
    root = parse(file)
    if root.get("object").value:  # JSON has one of each, and XML has lists
        objects, tilesets = [root.get("object")], [root.get("tileset")]
    else:
        objects = root.get("objects", []).items(0, MAX_OBJECTS)
        tilesets = root.get("tilesets", []).items(0, MAX_TILESETS)
    if not objects:
        raise root.failure("is not a Tiled template: it has no object")
    objects[0].label = "the template's object"
    references = {each.get("firstgid").number(1, GID): each for each in tilesets if each.value}
    return Description(file, objects[0], references)


def _size(nodes: list[Node]) -> Point:
    """As in Tiled, an instance overrides its template only with both a width and a height."""
    sizes = [(measure(each, "width"), measure(each, "height")) for each in nodes]
    return sizes[0] if min(sizes[0]) > 0 else sizes[-1]


def _tile_points(size: Point, tileset: Node) -> list[Point]:
    alignment = tileset.get("objectalignment", "unspecified")
    if alignment.of(str) not in _ALIGNMENTS:
        raise alignment.failure(f"must be one of {', '.join(_ALIGNMENTS)}")
    x, y = _ALIGNMENTS[alignment.value]
    width, height = (
        size[0] or measure(tileset, "tilewidth"),
        size[1] or measure(tileset, "tileheight"),
    )
    return rectangle(-x * width, -y * height, width, height)


def _shape_points(size: Point, shape: str, node: Node) -> list[Point]:
    if shape in ("polygon", "polyline"):
        return [(measure(p, "x"), measure(p, "y")) for p in node.get(shape).items(1, MAX_POINTS)]
    return ellipse(*size) if shape == "ellipse" else rectangle(0, 0, *size)
