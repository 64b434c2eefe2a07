"""Draws one screen of a Tiled map, and finds what is solid in it."""

from PIL import Image, ImageChops, ImageColor, ImageDraw

from nes_pascal.assets.json_document import Node
from nes_pascal.assets.pictures import as_rgba, indexed, open_image
from nes_pascal.assets.request import Request
from nes_pascal.assets.screen_solver import solve_screen
from nes_pascal.assets.screens import COLUMNS, HEIGHT, ROWS, WIDTH, Screen
from nes_pascal.assets.tiled_document import GID, Layer, Map, is_solid, parse, pixels
from nes_pascal.diagnostics import Code, File

COLLISION_LAYERS = ("collision", "collisions", "solid")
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


class Tileset:
    def __init__(self, request: Request, node: Node, size: int) -> None:
        self.request, self.file, self.size = request, request.file, size
        if source := node.get("source", "").of(str):
            self.file = request.open(self.file, source)
            node = parse(self.file)
        if any(pixels(node.get("tileoffset", {}), axis) for axis in "xy"):
            raise node.get("tileoffset").failure(
                "is not zero", "clear the tileset's Drawing Offset"
            )
        self.node = node
        self.own = {
            each.get("id").of(int): each for each in node.get("tiles", []).items(0, 1 << 16)
        }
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
        self.solid = Image.new("1", (WIDTH, HEIGHT))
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

    def mark(self, x: int, y: int, width: int, height: int) -> None:
        if width > 0 and height > 0:
            ImageDraw.Draw(self.solid).rectangle((x, y, x + width - 1, y + height - 1), fill=1)

    def paint(self, layer: Layer, is_collision: bool) -> None:
        x0, y0, size = layer.x - self.left, layer.y - self.top, self.size
        self.has_solids |= is_collision or is_solid(layer.node)
        if layer.kind == "objectgroup" and (is_collision or is_solid(layer.node)):
            for each in layer.node.get("objects", []).items(0, 4096):
                x, y, width, height = (pixels(each, key) for key in ("x", "y", "width", "height"))
                self.mark(x0 + x, y0 + y - height * bool(each.get("gid").value), width, height)
        elif layer.kind == "imagelayer" and layer.is_visible and layer.node.get("image").value:
            image = _image_of(self.request, self.request.file, layer.node)
            self.image.paste(image, (x0, y0), image)
        elif layer.kind == "tilelayer" and (layer.is_visible or is_collision):
            all_solid = is_collision or is_solid(layer.node)
            for number, cell in enumerate(self.map.cells(layer)):
                row, column = divmod(number, self.map.columns)
                x, y = x0 + column * size, y0 + row * size
                if cell & GID and -size < x < WIDTH and -size < y < HEIGHT:
                    if not is_collision:
                        self.image.paste(picture := self.tile(cell)[0], (x, y), picture)
                    if all_solid or self.tile(cell)[1]:
                        self.mark(x, y, size, size)

    def collision_map(self) -> bytes:
        """A tile is solid if its middle is."""
        rows = (
            [self.solid.getpixel((8 * x + 4, 8 * y + 4)) for x in range(COLUMNS)]
            for y in range(ROWS)
        )
        words = (sum(bool(is_set) << x for x, is_set in enumerate(row)) for row in rows)
        return b"".join(word.to_bytes(4, "little") for word in words) * self.has_solids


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
    names = (map_.named(named).name.lower(),) if named else COLLISION_LAYERS
    for layer in map_.layers:
        painter.paint(layer, layer.name.lower() in names)
    screen = solve_screen(request, indexed(request.file.path, painter.image))
    return screen._replace(solid=painter.collision_map().hex())
