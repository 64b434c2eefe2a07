"""A map: its size, and its layers with what they take from their groups."""

from array import array
from collections.abc import Iterator
from typing import NamedTuple

from nes_pascal.assets.formats.tiled.cells import (
    GID,
    MAX_CELLS,
    Chunk,
    Span,
    box_around,
    chunk_spans,
    decoded,
)
from nes_pascal.assets.formats.tiled.document import is_solid, parse, pixels
from nes_pascal.assets.reading.nodes import Node
from nes_pascal.diagnostics import Code, Failure, File, Location

MAX_ALL_CELLS = 1 << 24
MAX_LAYERS = 64
MAX_TILESETS = 64
MAX_DEPTH = 32
_BAD = Code.BAD_TILED_FILE


class Layer(NamedTuple):
    lineage: tuple[Node, ...]  # its groups, and then itself
    kind: str
    is_visible: bool
    is_solid: bool
    x: int  # of its origin, in pixels from the map's top left corner
    y: int

    @property
    def node(self) -> Node:
        return self.lineage[-1]

    @property
    def names(self) -> list[str]:
        return [each.get("name", "").of(str) for each in self.lineage]

    @property
    def name(self) -> str:
        return self.names[-1]


def _offset(node: Node, kind: str) -> tuple[int, int]:
    """Before Tiled 0.15, an image layer kept its own in `x` and `y`."""
    is_old = kind == "imagelayer" and not {"offsetx", "offsety"} & node.of(dict).keys()
    prefix = "" if is_old else "offset"
    return pixels(node, f"{prefix}x"), pixels(node, f"{prefix}y")


def _flattened(group: Node, outer: Layer) -> Iterator[Layer]:
    nodes = group.get("layers", []).items(0, MAX_LAYERS)
    if nodes and len(outer.lineage) >= MAX_DEPTH:
        raise group.failure(f"is nested more than {MAX_DEPTH} deep")
    for node in nodes:
        kind = node.get("type").of(str)
        node.label = f"{'group' if kind == 'group' else 'layer'} `{node.get('name', '').of(str)}`"
        x, y = _offset(node, kind)
        layer = Layer(
            (*outer.lineage, node),
            kind,
            outer.is_visible and node.get("visible", True).of(bool),
            is_solid(node, outer.is_solid),
            outer.x + x,
            outer.y + y,
        )
        yield from _flattened(node, layer) if kind == "group" else [layer]


class Map:
    """An infinite one is the box around its tiles, and `span` is where that lies in Tiled."""

    def __init__(self, file: File) -> None:
        self.file = file
        root = self.root = parse(file)
        if not isinstance(root.value, dict) or "orientation" not in root.value:
            hint = "save a map from Tiled; other numbers go under `data` as CSV or a binary file"
            raise Failure.of(_BAD, Location(file.path), "this is not a Tiled map", hint)
        root.label = "the map"
        if (orientation := root.get("orientation").of(str)) != "orthogonal":
            hint = "the NES has square tiles; set Orientation to Orthogonal in Map Properties"
            raise root.failure(f"is {orientation[:20]}, and must be orthogonal", hint)
        self.cell = root.get("tilewidth").number(1, 256), root.get("tileheight").number(1, 256)
        self.is_infinite = root.get("infinite", False).of(bool)
        layers = list(_flattened(root, Layer((), "", True, False, 0, 0)))
        if not 0 < len(layers) <= MAX_LAYERS:
            raise root.failure(f"has {len(layers)} layers, and must have 1 to {MAX_LAYERS}")
        tiled = [layer.node for layer in layers if layer.kind == "tilelayer"]
        self._chunks = self._all_chunks(tiled) if self.is_infinite else {}
        self.span = self._extent()
        self._require_room(len(tiled))
        left, top = self.span.left * self.cell[0], self.span.top * self.cell[1]
        self.layers = [layer._replace(x=layer.x - left, y=layer.y - top) for layer in layers]
        listed = root.get("tilesets", []).items(0, MAX_TILESETS)
        self.tilesets = {each.get("firstgid").number(1, GID): each for each in listed}

    def _all_chunks(self, layers: list[Node]) -> dict[Node, list[Chunk]]:
        spans = {layer: chunk_spans(layer) for layer in layers}
        self._require_few(sum(s.columns * s.rows for each in spans.values() for _, s in each))
        chunks = {layer: [decoded(layer, *each) for each in spans[layer]] for layer in layers}
        for layer in layers:  # scripts write infinite maps with whole layers, and Tiled reads them
            if isinstance(data := layer.get("data", "").value, list) or str(data).strip():
                self._require_few((span := self._stated_size()).columns * span.rows * len(layers))
                chunks[layer].append(decoded(layer, layer, span))
        return chunks

    def _stated_size(self) -> Span:
        return Span(0, 0, *(self.root.get(key).number(1, MAX_CELLS) for key in ("width", "height")))

    def _extent(self) -> Span:
        drawn = [span for each in self._chunks.values() for c in each if (span := c.drawn())]
        return box_around(drawn) if drawn else self._stated_size()

    def _require_room(self, layers: int) -> None:
        if (count := self.span.columns * self.span.rows) > MAX_CELLS:
            size = f"{self.span.columns}x{self.span.rows}"
            hint = "an infinite map is the box around its tiles; is there a stray one far away?"
            problem = f"is {size} cells, and can have {MAX_CELLS:,}"
            raise self.root.failure(problem, hint if self.is_infinite else "")
        if not self.is_infinite:
            self._require_few(count * layers)

    def _require_few(self, cells: int) -> None:
        if cells > MAX_ALL_CELLS:
            raise self.root.failure(f"has more than {MAX_ALL_CELLS:,} cells in all its layers")

    def named(self, name: str) -> Layer:
        found = [layer for layer in self.layers if layer.name.lower() == name.lower()]
        if not found:
            raise self.no_layer(name)
        if len(found := [layer for layer in found if layer.name == name] or found) > 1:
            message = f"{len(found)} layers are named `{name}`"
            raise Failure.of(_BAD, found[1].node, message, "give each its own name")
        return found[0]

    def no_layer(self, name: str) -> Failure:
        hint = f"it has {', '.join(f'`{layer.name}`' for layer in self.layers)}"
        return Failure.of(_BAD, Location(self.file.path), f"there is no layer `{name}`", hint)

    def cells(self, layer: Layer, window: Span | None = None) -> "array[int]":
        """Row by row, of the whole map or of a part that is given as Tiled numbers its cells."""
        window, node = window or self.span, layer.node
        result = array("I", [0]) * (window.columns * window.rows)
        for chunk in self._chunks[node] if self.is_infinite else [decoded(node, node, self.span)]:
            for column, row, run in chunk.rows_in(window):
                start = (row - window.top) * window.columns + column - window.left
                result[start : start + len(run)] = run
        return result

    def corner_of(self, layer: Layer) -> tuple[int, int]:
        """Where the first of all its `cells` lies, in pixels."""
        return layer.x + self.span.left * self.cell[0], layer.y + self.span.top * self.cell[1]

    def first_gid(self, gid: int, user: Node) -> int:
        if not (first := max((each for each in self.tilesets if each <= gid), default=0)):
            raise user.failure("has a tile that is in none of the map's tilesets")
        return first
