"""Draws one screen of a Tiled map, and finds what is solid in it."""

from math import ceil

from msgspec.structs import replace
from PIL import Image, ImageChops, ImageColor

from nes_pascal.assets.formats.tiled.document import (
    GID,
    Layer,
    Map,
    is_solid,
    open_tileset,
    tiles_of,
)
from nes_pascal.assets.formats.tiled.objects import (
    ObjectReader,
    Point,
    object_nodes,
    rectangle,
    spans,
)
from nes_pascal.assets.models.screens import COLUMNS, HEIGHT, ROWS, WIDTH, Screen
from nes_pascal.assets.reading.json_document import Node
from nes_pascal.assets.reading.pictures import as_rgba, indexed, open_image
from nes_pascal.assets.reading.request import Request
from nes_pascal.assets.solve.screen import solve_screen
from nes_pascal.diagnostics import Code, File

COLLISION_LAYERS = {"collision", "collisions", "solid"}
_FLIPS = {  # in the order in which they apply
    0x20000000: Image.Transpose.TRANSPOSE,
    0x80000000: Image.Transpose.FLIP_LEFT_RIGHT,
    0x40000000: Image.Transpose.FLIP_TOP_BOTTOM,
}


def _color(node: Node) -> tuple[int, ...]:
    try:
        return (*ImageColor.getrgb("#" + node.of(str)[-6:])[:3], 255)
    except ValueError:
        raise node.failure("is not a colour") from None


def _image_of(request: Request, file: File, node: Node) -> Image.Image:
    image = as_rgba(open_image(request.open(file, node.get("image").of(str))))
    if (key := node.get("transparentcolor")).value:
        bands = ImageChops.difference(image, Image.new("RGBA", image.size, _color(key))).split()
        differs = ImageChops.lighter(ImageChops.lighter(bands[0], bands[1]), bands[2])
        image.paste((0, 0, 0, 0), mask=differs.point(lambda value: 255 * (not value)))
    return image


def _first_middle(pixel: float) -> int:
    """The first tile whose middle pixel is centred at or after this place."""
    return max(ceil((pixel - 4.5) / 8), 0)


class Tileset:
    def __init__(self, request: Request, node: Node, size: int) -> None:
        self.file, node = open_tileset(request, node)
        self.request, self.node, self.size, self.own = request, node, size, tiles_of(node)
        self.image = _image_of(request, self.file, node) if node.get("image").value else None

    def picture(self, number: int) -> Image.Image:
        node, size = self.node, self.size
        for key in ("tilewidth", "tileheight") if self.image else ():
            if node.get(key).of(int) != size:
                raise node.get(key).failure(f"is not the map's, which is {size}")
        if not self.image:
            tile = (
                _image_of(self.request, self.file, self.own[number]) if number in self.own else None
            )
            if not tile or tile.size != (size, size):
                raise node.get("tiles").failure(f"has no tile {number} of {size}x{size} pixels")
            return tile
        margin, spacing = (node.get(key, 0).number(0, 256) for key in ("margin", "spacing"))
        fitting = (self.image.width - margin + spacing) // (size + spacing)
        row, column = divmod(number, node.get("columns", 0).number(0, 4096) or max(fitting, 1))
        x, y = (margin + n * (size + spacing) for n in (column, row))
        if x + size > self.image.width or y + size > self.image.height:
            raise node.get("image").failure(f"is too small to have tile {number}")
        return self.image.crop((x, y, x + size, y + size))


class Painter:
    def __init__(self, request: Request, map_: Map) -> None:
        self.request, self.map, self.size = request, map_, map_.cell[0]
        self.left, self.top = (self.size * n for n in request.options.get("at", (0, 0)))
        backdrop = map_.root.get("backgroundcolor")
        self.image = Image.new("RGBA", (WIDTH, HEIGHT), _color(backdrop) if backdrop.value else 0)
        self.solid = [0] * ROWS  # a bit for each column
        self.objects = ObjectReader(request, map_)
        self.has_solids = False
        self.tilesets: dict[int, Tileset] = {}
        self.tiles: dict[int, tuple[Image.Image, bool]] = {}

    def tile(self, cell: int) -> tuple[Image.Image, bool]:
        if cell not in self.tiles:
            if (first := self.map.first_gid(cell & GID)) not in self.tilesets:
                self.tilesets[first] = Tileset(self.request, self.map.tilesets[first], self.size)
                self.has_solids |= any(map(is_solid, self.tilesets[first].own.values()))
            tileset, number = self.tilesets[first], (cell & GID) - first
            picture = tileset.picture(number)
            for bit, flip in _FLIPS.items():
                picture = picture.transpose(flip) if cell & bit else picture
            self.tiles[cell] = picture, number in tileset.own and is_solid(tileset.own[number])
        return self.tiles[cell]

    def mark(self, outline: list[Point]) -> None:
        """A tile is solid if its middle is."""
        ys = [y - self.top for _, y in outline]
        for row in range(_first_middle(min(ys)), min(_first_middle(max(ys)), ROWS)):
            for span in spans(outline, self.top + 8 * row + 4.5):
                first, end = (min(_first_middle(x - self.left), COLUMNS) for x in span)
                self.solid[row] |= (1 << end) - (1 << first)

    def paint(self, layer: Layer, is_collision: bool) -> None:
        self.has_solids |= is_collision or layer.is_solid
        if layer.kind == "objectgroup":
            for node in object_nodes(layer):
                if node.get("visible", True).of(bool):
                    self.paint_object(layer, node, is_collision)
        elif layer.kind == "tilelayer":
            self.paint_tiles(layer, is_collision)
        elif layer.kind == "imagelayer" and layer.node.get("image").value:
            if is_collision or layer.is_solid:
                hint = "draw what is solid with tiles or shapes, on a layer of its own"
                message = f"layer `{layer.name}` is an image, which cannot be solid"
                raise self.request.failure(message, hint, Code.BAD_TILED_FILE)
            image = _image_of(self.request, self.request.file, layer.node)
            self.image.paste(image, (layer.x - self.left, layer.y - self.top), image)

    def paint_object(self, layer: Layer, node: Node, is_collision: bool) -> None:
        each = self.objects.read(layer, node)
        if each.tileset and not is_collision:
            hint = "put scenery on a tile layer; hide a layer of figures, which `data` still reads"
            raise node.failure("is a tile, and a screen does not draw objects", hint)
        if is_solid(node, is_collision or layer.is_solid):
            if each.shape not in ("rectangle", "ellipse", "polygon"):
                hint = "draw what is solid with rectangles, ellipses or polygons"
                raise node.failure(f"is a {each.shape}, which cannot be solid", hint)
            self.has_solids = True
            self.mark(each.outline)

    def paint_tiles(self, layer: Layer, is_collision: bool) -> None:
        size = self.size
        for number, cell in enumerate(self.map.cells(layer)):
            row, column = divmod(number, self.map.columns)
            x, y = layer.x + column * size, layer.y + row * size
            place = x - self.left, y - self.top
            if cell & GID and -size < place[0] < WIDTH and -size < place[1] < HEIGHT:
                if not is_collision:
                    self.image.paste(picture := self.tile(cell)[0], place, picture)
                if is_collision or layer.is_solid or self.tile(cell)[1]:
                    self.mark(rectangle(x, y, size, size))

    def collision_map(self) -> bytes:
        return b"".join(row.to_bytes(4, "little") for row in self.solid) * self.has_solids


def read_tiled_screen(request: Request) -> Screen:
    request.allow("at collision_layer palette colors collision_map")
    map_ = Map(request.file)
    if map_.cell not in ((8, 8), (16, 16)):
        message = (
            f"this map's tiles are {map_.cell[0]}x{map_.cell[1]}, and a screen's are 8x8 or 16x16"
        )
        hint = "draw it with tiles of true size, or list it under `data` to get its tile numbers"
        raise request.failure(message, hint, Code.BAD_TILED_FILE)
    width, height = map_.columns * map_.cell[0], map_.rows * map_.cell[1]
    painter = Painter(request, map_)
    if (width > WIDTH or height > HEIGHT) and "at" not in request.options:
        message = f"this map is {width}x{height} pixels, and a screen is {WIDTH}x{HEIGHT}"
        raise request.failure(
            message, "pick a part with `at = [column, row]`, or list it under `data`"
        )
    if painter.left >= width or painter.top >= height:
        raise request.failure(f"`at` is outside the map, which is {map_.columns}x{map_.rows} tiles")
    named = request.options.get("collision_layer")
    names = {named.lower()} if named else COLLISION_LAYERS
    chosen = [not names.isdisjoint(map(str.lower, layer.names)) for layer in map_.layers]
    if named and not any(chosen):
        raise map_.no_layer(named)
    for layer, is_collision in zip(map_.layers, chosen, strict=True):
        if layer.is_visible or is_collision:
            painter.paint(layer, is_collision)
    screen = solve_screen(request, indexed(request.file.path, painter.image))
    return replace(screen, solid=painter.collision_map())
