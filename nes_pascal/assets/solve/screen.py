"""Makes a screen of a picture."""

from nes_pascal.assets.models.screens import COLUMNS, HEIGHT, WIDTH, Screen, attribute_bytes
from nes_pascal.assets.reading.pictures import Picture
from nes_pascal.assets.reading.request import IllegalPicture, Request
from nes_pascal.assets.solve.areas import (
    CORNERS,
    Artwork,
    Misfit,
    TooManyTiles,
    encoded,
    solve_areas,
)
from nes_pascal.assets.solve.reels import Reel, Reels

AREAS = [(x, y) for y in range(0, HEIGHT, 16) for x in range(0, WIDTH, 16)]


def _artwork(picture: Picture, reels: Reels) -> Artwork:
    def tile(x: int, y: int) -> Reel:
        return reels.get((x, y)) or Reel(picture.tile(x, y), ())

    areas = [tuple(tile(x + i, y + j) for i, j in CORNERS) for x, y in AREAS]
    count = len(picture.colors) - (1 if picture.border else 0)
    backdrops = sorted(range(count), key=lambda n: picture.colors[n] is not None)
    return Artwork("a screen", areas, picture.colors, backdrops, [1] * len(areas))


def _spread(chosen: list[int | None]) -> list[int]:
    """An empty area takes its neighbour's, which suits tiles that the game writes into it."""

    def nearest(area: int) -> int:
        row = [n for n in range(area & ~15, (area | 15) + 1) if chosen[n] is not None]
        return chosen[min(row, key=lambda n: abs(n - area), default=area)] or 0

    return list(map(nearest, range(len(chosen))))


def _marked(picture: Picture, misfit: Misfit) -> IllegalPicture:
    first, *others = misfit.areas
    (x, y), border = AREAS[first], picture.border
    message, hint = misfit.explained(first, f"x={x}, y={max(y - border, 0)}", len(others))
    if border:
        hint += (
            f"\nthis is centred, so its areas start at y={border}, {border + 16} and so on;"
            f"\nif it was drawn on a grid from y=0, add {2 * border} rows at its bottom"
        )
    return picture.illegal(message, hint, [(*AREAS[n], 16, 16) for n in misfit.areas])


def solve_screen(request: Request, picture: Picture, reels: Reels) -> Screen:
    try:
        colored = solve_areas(request, _artwork(picture, reels))
    except Misfit as misfit:
        raise _marked(picture, misfit) from None
    except TooManyTiles as surplus:
        single = [(AREAS[n][0] + i, AREAS[n][1] + j, 8, 8) for n, (i, j) in surplus.single]
        raise picture.illegal(surplus.message, surplus.hint, single) from None
    names, found = [0] * (len(AREAS) * 4), dict[Reel, int]()
    for (x, y), patterns in zip(AREAS, colored.patterns, strict=True):
        for (i, j), pattern in zip(CORNERS, patterns, strict=True):
            names[(y + j) // 8 * COLUMNS + (x + i) // 8] = found.setdefault(pattern, len(found))
    nametable = bytes(names) + attribute_bytes(_spread(colored.chosen))
    chr_, animations = encoded(list(found))
    return Screen(
        request.name,
        chr_,
        nametable,
        colored.palette,
        animations=animations,
        sources=colored.sources,
        has_fixed_palettes=bool(request.palette()),
        has_given_palettes=bool(request.palette()),
    )
