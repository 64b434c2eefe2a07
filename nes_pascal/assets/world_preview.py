"""Draws a whole world as the NES shows it, and again with what is solid, its kinds and objects."""

from collections.abc import Iterator, Sequence

from PIL import Image, ImageDraw

from nes_pascal.assets.models import tiles
from nes_pascal.assets.models.colors import TABLES
from nes_pascal.assets.models.worlds import CELL, Cell, World

MAX_PIXELS = 1 << 23  # a larger world is drawn smaller
MAX_WRAPPED_HEIGHT, STRIP_GAP = 512, 6
SOLID, OBJECTS = "#ff3030", "#ffffff"
KINDS = ("#ffe000", "#00e0ff", "#40ff60", "#ff70ff", "#ff9830", "#9090ff", "#00b890", "#d0b090")
_CORNERS = ((0, 0), (8, 0), (0, 8), (8, 8))


def cell_picture(world: World, cell: Cell) -> Image.Image:
    image = Image.new("P", (CELL, CELL))
    for tile, corner in zip(cell.tiles, _CORNERS, strict=True):
        pixels = tiles.decode(world.tiles[tiles.TILE_BYTES * tile :][: tiles.TILE_BYTES])
        image.paste(Image.frombytes("P", (8, 8), pixels), corner)
    own = [world.palette[0], *world.palette[4 * cell.palette + 1 :][:3]]
    image.putpalette([band for color in own for band in TABLES["mesen"][color & 0x3F]])
    return image.convert("RGB")


def _with_meaning(image: Image.Image, cell: Cell, inks: dict[str, str]) -> Image.Image:
    dimmed = image.point(lambda value: value // 2)
    draw = ImageDraw.Draw(dimmed, "RGBA")
    for number, (x, y) in enumerate(_CORNERS):
        if cell.solid >> number & 1:
            draw.rectangle((x, y, x + 7, y + 7), f"{SOLID}90")
        if kind := cell.kinds[number]:
            draw.rectangle((x + 2, y + 2, x + 5, y + 5), inks[kind])
    return dimmed


def whole(world: World, pictures: Sequence[Image.Image], reduction: int = 1) -> Image.Image:
    """`pictures` are those of its cells."""
    side, turn = CELL // reduction, Image.Transpose.TRANSPOSE
    runs = [each.reduce(reduction).transpose(turn).tobytes() for each in pictures]
    image = Image.new("RGB", (-(-world.width // reduction), -(-world.height // reduction)))
    for number, row in enumerate(world.layout.grid()):
        strip = Image.frombytes(
            "RGB", (side, side * len(row)), b"".join(map(runs.__getitem__, row))
        )
        image.paste(strip.transpose(turn), (0, side * number))
    return image


def _wrapped(image: Image.Image, width: int) -> Image.Image:
    """A long, low world is read like lines of text."""
    if image.height > MAX_WRAPPED_HEIGHT or image.width <= width:
        return image
    lefts, step = range(0, image.width, width), image.height + STRIP_GAP
    result = Image.new("RGBA", (width, step * len(lefts) - STRIP_GAP))
    for number, left in enumerate(lefts):
        strip = image.crop((left, 0, min(left + width, image.width), image.height))
        result.paste(strip, (0, step * number))
    return result


def _legend(inks: dict[str, str]) -> Image.Image:
    entries = [("solid", SOLID), *inks.items()]
    image = Image.new("RGBA", (160 * min(len(entries), 6), 18 * -(-len(entries) // 6)))
    draw = ImageDraw.Draw(image)
    for number, (name, ink) in enumerate(entries):
        x, y = number % 6 * 160, number // 6 * 18
        draw.rectangle((x, y + 3, x + 10, y + 13), ink)
        draw.text((x + 16, y), name[:20], OBJECTS, font_size=13)
    return image


def world_panels(world: World, width: int) -> Iterator[tuple[str, Image.Image]]:
    """Each with its caption. Only those of a tall world can be wider than `width`."""
    reduction = next(n for n in (1, 2, 4, 8) if world.width * world.height <= MAX_PIXELS * n * n)
    pictures = [cell_picture(world, cell) for cell in world.cells]
    name, size = f"worlds.{world.name}", f" (at 1/{reduction} size)" if reduction > 1 else ""
    counts = f"{len(world.cells)} cells, {len(world.tiles) // tiles.TILE_BYTES} tiles"
    caption = f"{name}: {world.width}x{world.height}, {counts}{size}"
    yield caption, _wrapped(whole(world, pictures, reduction), width)
    kinds = sorted({kind for cell in world.cells for kind in cell.kinds} - {""})
    inks = {kind: KINDS[number % len(KINDS)] for number, kind in enumerate(kinds)}
    meanings = [_with_meaning(*each, inks) for each in zip(pictures, world.cells, strict=True)]
    draw = ImageDraw.Draw(image := whole(world, meanings, reduction))
    for each in world.objects:
        x, y, across, down = (n // reduction for n in (each.x, each.y, each.width, each.height))
        draw.rectangle((x, y, x + max(across - 1, 2), y + max(down - 1, 2)), outline=OBJECTS)
        if reduction == 1:
            draw.text((x, max(y - 12, 0)), each.kind, OBJECTS)
    yield f"collision, kinds and objects in {name}", _wrapped(image, width)
    yield f"the marks in {name}", _legend(inks)
