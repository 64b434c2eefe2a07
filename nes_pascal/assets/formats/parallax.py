"""Reads a world's `parallax` option."""

from itertools import pairwise

from nes_pascal.assets.models.screens import HEIGHT, WIDTH
from nes_pascal.assets.models.worlds import Band, World
from nes_pascal.assets.reading.request import Request

STEPS = 16  # of a speed
_TILE, _ATTRIBUTE = 8, 32


def bands_of(request: Request, world: World, given: list[dict[str, float]]) -> tuple[Band, ...]:
    bands = [Band(int(each["to"]), min(round(STEPS * each["speed"]), STEPS - 1)) for each in given]
    ends = [0, *(band.end for band in bands)]
    if any(end % _TILE or end <= before for before, end in pairwise(ends)):
        hint = "list the bands from the top down, each with the pixel row at which it ends"
        raise request.failure(f"each `to` of `parallax` is a multiple of {_TILE}, and grows", hint)
    if ends[-1] % _ATTRIBUTE or ends[-1] >= HEIGHT:
        message = f"the last band of `parallax` ends at {ends[-1]}"
        raise request.failure(message, f"it must end at a multiple of {_ATTRIBUTE}, up to 224")
    if world.scrolls_down or world.width < 2 * WIDTH:
        message = f"`parallax` cannot be used in a world of {world.width}x{world.height} pixels"
        raise request.failure(message, f"it needs at least {2 * WIDTH} across, and {HEIGHT} down")
    return tuple(bands)
