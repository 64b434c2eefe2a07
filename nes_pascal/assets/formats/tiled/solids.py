"""Which layers, shapes and 8x8 tiles of a map are solid."""

from math import ceil

from nes_pascal.assets.formats.tiled.maps import Layer, Map
from nes_pascal.assets.formats.tiled.objects import MapObject
from nes_pascal.assets.formats.tiled.outlines import Point, spans
from nes_pascal.assets.reading.names import COLLISION_LAYERS
from nes_pascal.assets.reading.request import Request


def collision_layers(request: Request, map_: Map) -> list[bool]:
    """Whether each layer is one."""
    named = request.options.get("collision_layer")
    names = {named.lower()} if named else COLLISION_LAYERS
    chosen = [not names.isdisjoint(map(str.lower, layer.names)) for layer in map_.layers]
    if named and not any(chosen):
        raise map_.no_layer(named)
    return chosen


def require_not_solid(image_layer: Layer, is_collision: bool) -> None:
    if is_collision or image_layer.is_solid:
        hint = "draw what is solid with tiles or shapes, on a layer of its own"
        raise image_layer.node.failure("is an image, which cannot be solid", hint)


def solid_outline(each: MapObject) -> list[Point]:
    if each.shape not in ("rectangle", "ellipse", "polygon"):
        hint = "draw what is solid with rectangles, ellipses or polygons"
        raise each.node.failure(f"is a {each.shape}, which cannot be solid", hint)
    return each.outline


def _first_middle(pixel: float) -> int:
    """The first tile whose middle pixel is centred at or after this place."""
    return max(ceil((pixel - 4.5) / 8), 0)


class Solids:
    """The 8x8 tiles of a part of a map, which starts at the pixel `left`, `top`."""

    def __init__(self, columns: int, rows: int, left: int = 0, top: int = 0) -> None:
        self.columns, self.left, self.top = columns, left, top
        self.rows = [0] * rows  # a bit for each column

    def rows_of(self, outline: list[Point]) -> range:
        ys = [y - self.top for _, y in outline]
        return range(_first_middle(min(ys)), min(_first_middle(max(ys)), len(self.rows)))

    def mark(self, outline: list[Point]) -> None:
        """A tile is solid if its middle is."""
        for row in self.rows_of(outline):
            for span in spans(outline, self.top + 8 * row + 4.5):
                first, end = (min(_first_middle(x - self.left), self.columns) for x in span)
                self.rows[row] |= (1 << end) - (1 << first)
