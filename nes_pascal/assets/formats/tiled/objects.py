"""Reads the objects of a Tiled layer: what each takes from its tile, and where its outline is."""

from collections.abc import Iterator
from math import cos, radians, sin, tau
from typing import Any, NamedTuple

from nes_pascal.assets.formats.tiled.document import (
    GID,
    Layer,
    Map,
    measure,
    open_tileset,
    properties,
    tiles_of,
)
from nes_pascal.assets.reading.json_document import Node
from nes_pascal.assets.reading.request import Request

MAX_OBJECTS = 4096
MAX_POINTS = 1024
ELLIPSE_POINTS = 128
Point = tuple[float, float]
_SHAPES = ("polygon", "polyline", "ellipse", "point", "text", "capsule")
_ALIGNMENTS = {  # where a tile object's position is, in parts of its size
    (row + column or "center"): (x / 2, y / 2)
    for y, row in enumerate(("top", "", "bottom"))
    for x, column in enumerate(("left", "", "right"))
} | {"unspecified": (0, 1)}


class MapObject(NamedTuple):
    node: Node
    kind: str
    properties: dict[str, Any]
    tileset: int  # its first gid, or 0 for a shape
    tile: int
    shape: str
    outline: list[Point]  # in the map's pixels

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
        node.path = f"layer `{layer.name}`: object {node.get('id', place).of(int)}"
    return nodes


class ObjectReader:
    def __init__(self, request: Request, map_: Map) -> None:
        self.map = map_
        self.request = request
        self.tilesets: dict[int, tuple[Node, dict[int, Node]]] = {}

    def tileset(self, first: int) -> tuple[Node, dict[int, Node]]:
        if first not in self.tilesets:
            node = open_tileset(self.request, self.map.tilesets[first])[1]
            self.tilesets[first] = node, tiles_of(node)
        return self.tilesets[first]

    def read(self, layer: Layer, node: Node) -> MapObject:
        if node.get("template").value:
            hint = "select it in Tiled and choose Detach, so that the map holds all of it"
            raise node.failure("is an instance of a template", hint)
        gid = node.get("gid", 0).number(0, 0xFFFFFFFF) & GID
        first = gid and self.map.first_gid(gid)
        shape = next((each for each in _SHAPES if node.get(each).value), "rectangle")
        owners = [node]
        if gid:
            tileset, tiles = self.tileset(first)
            owners += [tiles[gid - first]] if gid - first in tiles else []
            points = _tile_points(node, tileset)
        else:
            points = _shape_points(node, shape)
        names = [owner.get(key, "") for owner in owners for key in ("class", "type")]
        kind = next(filter(None, (each.of(str) for each in (*names, node.get("name", "")))), "")
        merged = {key: value for each in owners[::-1] for key, value in properties(each).items()}
        outline = _placed(points, node, layer)
        return MapObject(node, kind, merged, first, gid - first, shape, outline)


def rectangle(x: float, y: float, width: float, height: float) -> list[Point]:
    return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]


def _tile_points(node: Node, tileset: Node) -> list[Point]:
    alignment = tileset.get("objectalignment", "unspecified")
    if alignment.of(str) not in _ALIGNMENTS:
        raise alignment.failure(f"must be one of {', '.join(_ALIGNMENTS)}")
    x, y = _ALIGNMENTS[alignment.value]
    width, height = (measure(node, k) or measure(tileset, f"tile{k}") for k in ("width", "height"))
    return rectangle(-x * width, -y * height, width, height)


def _shape_points(node: Node, shape: str) -> list[Point]:
    if shape in ("polygon", "polyline"):
        return [(measure(p, "x"), measure(p, "y")) for p in node.get(shape).items(1, MAX_POINTS)]
    width, height = measure(node, "width"), measure(node, "height")
    if shape == "ellipse":
        angles = (tau * n / ELLIPSE_POINTS for n in range(ELLIPSE_POINTS))
        return [(width * (1 + cos(a)) / 2, height * (1 + sin(a)) / 2) for a in angles]
    return rectangle(0, 0, width, height)


def _placed(points: list[Point], node: Node, layer: Layer) -> list[Point]:
    """An object turns clockwise about its position."""
    left, top = layer.x + measure(node, "x"), layer.y + measure(node, "y")
    angle = radians(measure(node, "rotation"))
    across, down = cos(angle), sin(angle)
    return [(left + x * across - y * down, top + x * down + y * across) for x, y in points]


def spans(outline: list[Point], y: float) -> Iterator[tuple[float, float]]:
    """The stretches of a level line that are inside an outline."""
    crossings = sorted(
        x0 + (x1 - x0) * (y - y0) / (y1 - y0)
        for (x0, y0), (x1, y1) in zip(outline, outline[1:] + outline[:1], strict=True)
        if (y0 <= y) != (y1 <= y)
    )
    return zip(crossings[::2], crossings[1::2], strict=True)
