"""Finds the backdrop, palettes, attributes and tiles with which the NES shows a picture."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from nes_pascal.assets.models import colors, tiles
from nes_pascal.assets.models.screens import (
    COLUMNS,
    HEIGHT,
    KEEP,
    WIDTH,
    Screen,
    TileAnimation,
    attribute_bytes,
)
from nes_pascal.assets.reading.pictures import Area, Picture
from nes_pascal.assets.reading.request import IllegalPicture, Request
from nes_pascal.assets.solve.palettes import COLORS, PALETTES, Colors, Cover, best_effort, covers
from nes_pascal.assets.solve.reels import Reel, Reels
from nes_pascal.assets.solve.tile_sharing import (
    NOTHING,
    Order,
    Sharing,
    Solution,
    fewest_tiles,
    padded,
)

AREAS = [(x, y) for y in range(0, HEIGHT, 16) for x in range(0, WIDTH, 16)]
CORNERS = ((0, 0), (8, 0), (0, 8), (8, 8))
MAX_COVERS = 12  # tried for each backdrop, in search of few enough tiles
MAX_IMPROVED = 4
WORTHWHILE = 16  # tiles that another order must save, since numbered tiles expect dark to light


class Solver:
    def __init__(self, picture: Picture, reels: Reels) -> None:
        def tile(x: int, y: int) -> bytes:
            return reels[x, y].pixels if (x, y) in reels else picture.tile(x, y)

        self.picture = picture
        self.reels = reels
        self.quarters = [tuple(tile(x + i, y + j) for i, j in CORNERS) for x, y in AREAS]
        self.clear = {n for n, color in enumerate(picture.colors) if not color}
        self.used = [frozenset(b"".join(each)) - self.clear for each in self.quarters]

    def needs(self, backdrop: int) -> list[Colors]:
        return [each - {backdrop} for each in self.used]

    def backdrops(self) -> list[int]:
        count = len(self.picture.colors) - (1 if self.picture.border else 0)
        return sorted(range(count), key=lambda n: n not in self.clear)

    def by_brightness(self, palette: Colors) -> Order:
        rgb = self.picture.colors
        ranked = sorted(palette, key=lambda n: (colors.brightness(rgb[n] or (0, 0, 0)), rgb[n]))
        return padded(ranked)

    def solutions(self) -> Iterator[Solution]:
        """Dark to light comes first, since that is how a sheet of tiles is read."""
        starts = []
        for backdrop in self.backdrops():
            sharing = Sharing(self.quarters, self.needs(backdrop), backdrop)
            for cover in islice(covers(sharing.needs), MAX_COVERS):
                orders = list(map(self.by_brightness, self.in_reading_order(backdrop, cover)))
                starts.append((sharing, orders))
                yield sharing.assign(orders)
                if len(starts) == 1 and fewest_tiles(self.quarters) > tiles.TABLE_TILES:
                    yield sharing.reordered(orders)
                    return
        tried = [(sharing, sharing.reordered(orders)) for sharing, orders in starts]
        for sharing, solution in sorted(tried, key=lambda pair: pair[1].tile_count)[:MAX_IMPROVED]:
            yield sharing.improved(solution)

    def in_reading_order(self, backdrop: int, cover: Cover) -> Cover:
        needs = self.needs(backdrop)
        firsts = {p: [bool(n) and n <= p for n in needs] for p in cover}
        return tuple(sorted(cover, key=firsts.__getitem__, reverse=True))

    def spread_palettes(self, solution: Solution) -> list[int]:
        """An empty area takes its neighbour's, which suits tiles that the game writes into it."""
        needs, chosen = self.needs(solution.backdrop), list(solution.chosen)
        for area in (n for n, needed in enumerate(needs) if not needed):
            row = [n for n in range(area & ~15, (area | 15) + 1) if needs[n]]
            chosen[area] = chosen[min(row, key=lambda n: abs(n - area))] if row else 0
        return chosen

    def compacted(self, fitting: Solution) -> Solution:
        """The screen shares its table with the ROM's `chr` and other screens, so less is better."""
        limit = fitting.tile_count - WORTHWHILE
        if fewest_tiles(self.quarters) > limit:
            return fitting
        sharing = Sharing(self.quarters, self.needs(fitting.backdrop), fitting.backdrop)
        best = sharing.reordered(fitting.orders)
        return best if best.tile_count <= limit else fitting

    def solve(self) -> Solution:
        best = None
        for solution in self.solutions():
            if solution.tile_count <= tiles.TABLE_TILES:
                solution = self.compacted(solution)
                return solution._replace(chosen=self.spread_palettes(solution))
            best = min(best or solution, solution, key=lambda each: each.tile_count)
        raise self.too_many_tiles(best) if best else self.too_many_colors()

    def too_many_tiles(self, solution: Solution) -> IllegalPicture:
        uses = Counter(pattern for each in solution.patterns for pattern in each)
        single: list[Area] = [
            (x + n % 2 * 8, y + n // 2 * 8, 8, 8)
            for (x, y), each in zip(AREAS, solution.patterns, strict=True)
            for n, pattern in enumerate(each)
            if uses[pattern] == 1
        ]
        surplus = solution.tile_count - tiles.TABLE_TILES
        message = (
            f"this needs {solution.tile_count} different 8x8 tiles, which is {surplus} too many"
        )
        hint = "repeat more tiles, on the 8-pixel grid; those that are used only once are marked"
        return self.picture.illegal(message, hint, single)

    def too_many_colors(self) -> IllegalPicture:
        def crowded(backdrop: int) -> list[int]:
            return [n for n, needed in enumerate(self.needs(backdrop)) if len(needed) > COLORS]

        backdrop, names = min(self.backdrops(), key=lambda n: len(crowded(n))), self.picture.names
        rule = f"an area can have three colours besides the backdrop, {names([backdrop])}"
        if areas := crowded(backdrop):
            return self.misfit(backdrop, areas, "too many colours", rule)
        cover = best_effort(Counter(self.needs(backdrop)))
        listed = "".join(f"\n  {names(palette)}" for palette in cover)
        rule = f"a screen has four palettes besides the backdrop, {names([backdrop])}:{listed}"
        return self.misfit(backdrop, self.outside(backdrop, cover), "a fifth palette", rule)

    def outside(self, backdrop: int, cover: Cover) -> list[int]:
        needs = self.needs(backdrop)
        return [n for n, needed in enumerate(needs) if not any(needed <= each for each in cover)]

    def misfit(self, backdrop: int, areas: list[int], problem: str, rule: str) -> IllegalPicture:
        (x, y), own = AREAS[areas[0]], self.picture.names(self.needs(backdrop)[areas[0]])
        border = self.picture.border
        message = f"the 16x16 area at x={x}, y={max(y - border, 0)} needs {problem}: {own}"
        message += f" (and so do {len(areas) - 1} more)" if len(areas) > 1 else ""
        if any((x + i, y + j) in self.reels for i, j in CORNERS):
            rule += "\nthis area is animated, and keeps one palette through all its frames"
        if border:
            rule += (
                f"\nthis is centred, so its areas start at y={border}, {border + 16} and so on;"
                f"\nif it was drawn on a grid from y=0, add {2 * border} rows at its bottom"
            )
        return self.picture.illegal(message, rule, [(*AREAS[n], 16, 16) for n in areas])


def _with_given_palette(
    picture: Picture, reels: Reels, numbers: dict[int, int], palette: list[int]
) -> Solution:
    """Colours that became the same number are one colour."""
    first = {number: index for index, number in reversed(numbers.items())}
    merged = {index: first[number] for index, number in numbers.items()}
    solver = Solver(
        picture._replace(pixels=tiles.recolored(picture.pixels, merged)),
        {at: Reel(tiles.recolored(own, merged), ticks) for at, (own, ticks) in reels.items()},
    )
    backdrop = first.get(palette[0], NOTHING)
    groups = [palette[start + 1 : start + 4] for start in range(0, len(palette), 4)]
    orders = [
        tuple(first.get(n, NOTHING) if n != palette[0] else NOTHING for n in g) for g in groups
    ]
    if areas := solver.outside(backdrop, tuple(map(frozenset, orders))):
        rule = "each area must keep to one of the palettes given under `palette`"
        raise solver.misfit(backdrop, areas, "a palette that is not given", rule)
    if (
        solution := Sharing(solver.quarters, solver.needs(backdrop), backdrop).assign(orders)
    ).tile_count > tiles.TABLE_TILES:
        raise solver.too_many_tiles(solution)
    return solution._replace(chosen=solver.spread_palettes(solution))


def solve_screen(request: Request, picture: Picture, reels: Reels) -> Screen:
    opaque = {n: color for n, color in enumerate(picture.colors) if color}
    palette = request.palette()
    solution = None if palette else Solver(picture, reels).solve()
    allowed = sorted(set(palette)) or colors.DISTINCT
    numbers = dict(
        zip(opaque, colors.match(list(opaque.values()), request.tables(), allowed), strict=True)
    )
    if solution:
        backdrop = numbers.get(solution.backdrop, colors.BLACK)
        for order in solution.orders:
            spare = KEEP if set(order) == {NOTHING} else backdrop
            palette += [backdrop, *(numbers.get(each, spare) for each in order)]
    else:
        solution = _with_given_palette(picture, reels, numbers, palette)
    names, found = [0] * (len(AREAS) * 4), dict[Reel, int]()
    for (x, y), patterns in zip(AREAS, solution.patterns, strict=True):
        for (i, j), pattern in zip(CORNERS, patterns, strict=True):
            ticks = reels[x + i, y + j].ticks if (x + i, y + j) in reels else ()
            number = found.setdefault(Reel(pattern, ticks), len(found))
            names[(y + j) // 8 * COLUMNS + (x + i) // 8] = number
    if len(found) > tiles.TABLE_TILES:  # the same frames at another speed are another tile
        raise Solver(picture, reels).too_many_tiles(solution._replace(tile_count=len(found)))
    nametable = bytes(names) + attribute_bytes(solution.chosen)
    palette += [KEEP] * (4 * PALETTES - len(palette))
    frames = [_frames(reel) for reel in found]
    animations = tuple(
        TileAnimation(number, frames[number], reel.ticks)
        for reel, number in found.items()
        if reel.ticks
    )
    chr_ = b"".join(own[0] for own in frames)
    return Screen(request.name, chr_, nametable, palette, animations=animations)


def _frames(reel: Reel) -> tuple[bytes, ...]:
    return tuple(tiles.encode(reel.pixels[at : at + 64]) for at in range(0, len(reel.pixels), 64))
