"""Reads an image as a screen, or as a sheet of numbered tiles."""

from functools import reduce

from PIL import Image, ImageChops

from nes_pascal.assets.formats.tags import ticks_of
from nes_pascal.assets.models import colors, tiles
from nes_pascal.assets.models.screens import HEIGHT, WIDTH, Screen
from nes_pascal.assets.reading.pictures import (
    Picture,
    as_rgba,
    illegal,
    indexed,
    open_film,
    open_image,
    open_still,
)
from nes_pascal.assets.reading.request import IllegalPicture, Request
from nes_pascal.assets.solve.reels import MAX_MOMENTS, Recording, Reels
from nes_pascal.assets.solve.screen import solve_screen
from nes_pascal.diagnostics import Code, Failure, File, Location

MAX_SHEET_TILES = 512
OVERSCAN = 8  # rows that a television hides at the top and the bottom, and most captures leave out


def read_png_screen(request: Request) -> Screen:
    request.allow("palette colors backdrop collision_map animated")
    picture, reels = _played(request) if request.options.get("animated") else _still(request)
    if picture.image.height == HEIGHT:
        return solve_screen(request, picture, reels)
    centred = picture.bordered(OVERSCAN)
    lowered = {(x, y + OVERSCAN): reel for (x, y), reel in reels.items()}
    try:
        return solve_screen(request, centred, lowered)
    except IllegalPicture:
        # A blank tile may be the one too many. Copies of the outer rows cost none.
        pixels, edge = picture.pixels, OVERSCAN * WIDTH
        outer = {OVERSCAN: 0, HEIGHT - 2 * OVERSCAN: HEIGHT - OVERSCAN}
        lowered |= {(x, outer[y]): reel for (x, y), reel in lowered.items() if y in outer}
        repeated = centred._replace(pixels=pixels[:edge] + pixels + pixels[-edge:])
        return solve_screen(request, repeated, lowered)


def _still(request: Request) -> tuple[Picture, Reels]:
    hint = "set `animated = true` to play them, or save one frame by itself"
    image = _at_true_size(request, open_still(request, request.file, hint))
    return indexed(request.file.path, image), {}


def _played(request: Request) -> tuple[Picture, Reels]:
    film, recording = open_film(request.file), Recording()
    if film.length == 1:
        message = "this has one frame, so `animated` has nothing to play"
        request.warn(Code.ART_SHOWN_DIFFERENTLY, message, "add frames, or leave the option out")
    if film.length > MAX_MOMENTS:
        message = f"this has {film.length} frames, and an animated screen can have {MAX_MOMENTS}"
        raise request.failure(message, code=Code.ILLEGAL_PICTURE)
    frames = [
        (_at_true_size(request, as_rgba(image)), ticks_of(request, milliseconds))
        for image, milliseconds in map(film.frame, range(film.length))
    ]
    first = frames[0][0]
    differing = reduce(
        ImageChops.lighter, (ImageChops.difference(first, image) for image, _ in frames)
    )
    cells = [
        (x, y)
        for y in range(0, first.height, 8)
        for x in range(0, WIDTH, 8)
        if differing.crop((x, y, x + 8, y + 8)).getbbox(alpha_only=False)
    ]
    for image, ticks in frames:
        recording.add(image, cells, ticks)
    return recording.reels(indexed(request.file.path, first))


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
