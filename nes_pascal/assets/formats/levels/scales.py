"""Finds how much a level's art is enlarged."""

from collections.abc import Iterable
from itertools import islice

from PIL import Image

from nes_pascal.assets.models.screens import HEIGHT, WIDTH
from nes_pascal.assets.models.worlds import CELL
from nes_pascal.assets.reading.enlargement import edges, is_enlarged
from nes_pascal.assets.reading.request import Request
from nes_pascal.diagnostics import Code

MAX_SCALE = 8
MAX_SAMPLED = 1 << 21  # pixels of tiles
STRAYS = 0.1  # of the changes of colour, at most; in art of true size it is half or more
_SHORTEST = HEIGHT - 16


def scale_of_tiles(request: Request, size: int, pictures: Iterable[Image.Image]) -> int:
    """Tiles of 16 pixels or fewer are of true size, however blocky they look."""
    if scale := request.options.get("scale"):
        if size % scale:
            raise request.failure(
                f"`scale` is {scale}, which does not divide tiles of {size} pixels"
            )
        return int(scale)
    if size <= CELL or not (sample := list(islice(pictures, MAX_SAMPLED // size**2))):
        return 1
    found = edges(sample)

    def strays(scale: int) -> int:
        return sum(count for distance, count in found.items() if distance % scale)

    def fits(scale: int) -> bool:
        return strays(scale) <= STRAYS * found.total()

    able = [n for n in range(1, MAX_SCALE + 1) if size % (8 * n) == 0 and fits(n)] or [1]
    # Plain blocks fit any scale, and a tile is then most likely meant as a cell.
    scale = size // CELL if fits(2 * able[-1]) and size / CELL in able else able[-1]
    if strays(scale):
        message = f"this is taken as enlarged {scale} times, though a few pixels stray from that"
        hint = f"each block takes its commonest colour; say `scale = {scale}`, or 1 for true size"
        request.warn(Code.LEVEL_IS_READ_BY_A_GUESS, message, hint)
    return scale


def scale_of_picture(request: Request, image: Image.Image) -> int:
    """An enlargement is exact, and still fills a screen at its true size."""

    def fits(scale: int) -> bool:
        if image.width % scale or image.height % scale:
            return False
        tops = range(0, image.height, step := CELL * scale)
        strips = (image.crop((0, top, image.width, top + step)) for top in tops)
        return all(is_enlarged(strip, scale) for strip in strips)

    if scale := request.options.get("scale"):
        return int(scale)
    most = min(image.width // WIDTH, image.height // _SHORTEST, MAX_SCALE - 1)
    if most < 2 or fits(8):  # whole tiles of one colour are plain art of true size
        return 1
    return next((n for n in range(most, 1, -1) if fits(n)), 1)
