"""Reads an image as a screen, or as a sheet of numbered tiles."""

from PIL import Image, ImageChops

from nes_pascal.assets.models import colors, tiles
from nes_pascal.assets.models.screens import HEIGHT, WIDTH, Screen
from nes_pascal.assets.reading.pictures import (
    Picture,
    as_rgba,
    illegal,
    indexed,
    open_image,
    open_still,
)
from nes_pascal.assets.reading.request import IllegalPicture, Request
from nes_pascal.assets.solve.screen import solve_screen
from nes_pascal.diagnostics import Code, Failure, File, Location

MAX_SHEET_TILES = 512
OVERSCAN = 8  # rows that a television hides at the top and the bottom, and most captures leave out


def read_png_screen(request: Request) -> Screen:
    request.allow("palette colors collision_map")
    image = _at_true_size(request, open_still(request, request.file))
    picture = indexed(request.file.path, image)
    if image.height == HEIGHT:
        return solve_screen(request, picture)
    centred = picture.bordered(OVERSCAN)
    try:
        return solve_screen(request, centred)
    except IllegalPicture:
        # A blank tile may be the one too many. Copies of the outer rows cost none.
        pixels, edge = picture.pixels, OVERSCAN * WIDTH
        return solve_screen(
            request, centred._replace(pixels=pixels[:edge] + pixels + pixels[-edge:])
        )


def _at_true_size(request: Request, image: Image.Image) -> Image.Image:
    scale, heights = image.width // WIDTH, (HEIGHT, HEIGHT - 2 * OVERSCAN)
    if image.size not in [(WIDTH * scale, height * scale) for height in heights]:
        sizes = " or ".join(f"{WIDTH}x{height}" for height in heights)
        message = f"this is {image.width}x{image.height}, and a screen is {sizes}"
        hint = "resize the canvas; sheets of tiles go under `chr`, and of figures under `sprites`"
        raise request.failure(message, hint, Code.ILLEGAL_PICTURE)
    small = image.resize((WIDTH, image.height // scale), Image.Resampling.NEAREST)
    restored = small.resize(image.size, Image.Resampling.NEAREST)
    if box := ImageChops.difference(image, restored).getbbox(alpha_only=False):
        x, y, right, bottom = box
        message = f"this is not an exact {scale}x enlargement, from x={x}, y={y} on"
        hint = f"scale it to {WIDTH}x{small.height} with nearest-neighbour scaling"
        raise illegal(request.file.path, image, message, hint, [(x, y, right - x, bottom - y)])
    return small


def read_tile_sheet(file: File) -> bytes:
    """A pixel's value is its index if that can be, or else its rank from clear or dark to light."""
    image = open_image(file)
    if image.width % 8 or image.height % 8 or image.width * image.height > 64 * MAX_SHEET_TILES:
        message = f"this is {image.width}x{image.height}, not 1 to {MAX_SHEET_TILES} whole tiles"
        raise Failure.of(Code.CHR_SIZE, Location(file.path), message, "a tile is 8x8 pixels")
    picture = indexed(file.path, as_rgba(image))
    corners = [(x, y) for y in range(0, image.height, 8) for x in range(0, image.width, 8)]
    if len(picture.colors) > 4:
        message = f"this has {len(picture.colors)} colours, and a sheet of tiles has four"
        hint = f"the commonest are {picture.names(range(4))}; palettes colour the tiles later"
        stray = [(x, y, 8, 8) for x, y in corners if max(picture.tile(x, y)) > 3]
        raise picture.illegal(message, hint, stray)
    if image.mode == "P" and max(image.tobytes()) < 4:
        pixels = _clear_first(image.tobytes(), picture)
    else:
        ranks = [colors.brightness(color) if color else -1 for color in picture.colors]
        order = sorted(range(len(ranks)), key=ranks.__getitem__)
        pixels = tiles.recolored(picture.pixels, {index: n for n, index in enumerate(order)})
    picture = picture._replace(pixels=pixels)
    return b"".join(tiles.encode(picture.tile(x, y)) for x, y in corners)


def _clear_first(indexes: bytes, picture: Picture) -> bytes:
    """Only value 0 is clear on the NES, so a clear index moves there, ahead of the rest."""
    used = {index: picture.colors[picture.pixels[indexes.index(index)]] for index in set(indexes)}
    clear = sorted(index for index, color in used.items() if not color)
    shifted = {index: index + 1 for index in range(min(clear, default=0))}
    return tiles.recolored(indexes, shifted | dict.fromkeys(clear, 0))
