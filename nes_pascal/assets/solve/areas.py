"""Finds the backdrop, palettes and tiles with which the NES shows some 16x16 areas."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from nes_pascal.assets.models import colors, tiles
from nes_pascal.assets.models.screens import KEEP, TileAnimation
from nes_pascal.assets.reading.request import Request
from nes_pascal.assets.solve.palettes import COLORS, PALETTES, Colors, Cover, best_effort, covers
from nes_pascal.assets.solve.reels import Reel
from nes_pascal.assets.solve.tile_sharing import (
    NOTHING,
    Order,
    Sharing,
    Solution,
    fewest_tiles,
    padded,
)

CORNERS = ((0, 0), (8, 0), (0, 8), (8, 8))
MAX_COVERS = 12  # tried for each backdrop, in search of few enough tiles
MAX_IMPROVED = 4
WORTHWHILE = 16  # tiles that another order must save, since numbered tiles expect dark to light
Reels4 = tuple[Reel, ...]  # the tiles of an area, by `CORNERS`; a still one has no ticks


class Artwork(NamedTuple):
    noun: str  # what it is, such as "a screen"
    areas: Sequence[Reels4]
    colors: list[colors.Rgb | None]
    backdrops: list[int]  # the colours that may be it, the best first
    uses: Sequence[int]  # how often each area shows

    def names(self, numbers: Colors) -> str:
        return " ".join(colors.spelt(self.colors[each]) for each in sorted(numbers))


class Colored(NamedTuple):
    palette: list[int]  # sixteen
    chosen: list[int | None]  # a palette for each area; None if it shows only the backdrop
    patterns: list[Reels4]  # their pixels are 0 to 3
    sources: dict[str, int]  # the NES colour of each `#rrggbb`


class TooManyTiles(Exception):
    def __init__(self, solution: Solution) -> None:
        count, uses = solution.tile_count, Counter(p for each in solution.patterns for p in each)
        surplus = count - tiles.TABLE_TILES
        self.message = f"this needs {count} different 8x8 tiles, which is {surplus} too many"
        self.hint = (
            "repeat more tiles, on the 8-pixel grid; those that are used only once are marked"
        )
        self.single = [  # each as its area, and its corner in that
            (area, corner)
            for area, each in enumerate(solution.patterns)
            for corner, pattern in zip(CORNERS, each, strict=True)
            if uses[pattern] == 1
        ]


class Misfit(Exception):
    """Some areas have colours that no palette shows."""

    def __init__(self, art: Artwork, areas: dict[int, Colors], problem: str, rule: str) -> None:
        self.art, self.areas, self.problem, self.rule = art, areas, problem, rule

    def explained(self, area: int, where: str, others: int) -> tuple[str, str]:
        """A message that leads with one of the areas, and a hint."""
        own, rule = self.art.names(self.areas[area]), self.rule
        message = f"the 16x16 area at {where} needs {self.problem}: {own}"
        message += f" (and so do {others} more)" if others else ""
        if any(reel.ticks for reel in self.art.areas[area]):
            rule += "\nthis area is animated, and keeps one palette through all its frames"
        return message, rule


class Solver:
    def __init__(self, art: Artwork) -> None:
        self.art = art
        self.quarters = [tuple(reel.pixels for reel in area) for area in art.areas]
        clear = {n for n, color in enumerate(art.colors) if not color}
        self.used = [frozenset(b"".join(each)) - clear for each in self.quarters]

    def needs(self, backdrop: int) -> list[Colors]:
        return [each - {backdrop} for each in self.used]

    def by_brightness(self, palette: Colors) -> Order:
        rgb = self.art.colors
        ranked = sorted(palette, key=lambda n: (colors.brightness(rgb[n] or (0, 0, 0)), rgb[n]))
        return padded(ranked)

    def solutions(self) -> Iterator[Solution]:
        """Dark to light comes first, since that is how a sheet of tiles is read."""
        starts = []
        for backdrop in self.art.backdrops:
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

    def compacted(self, fitting: Solution) -> Solution:
        """It shares its table with the ROM's `chr` and other screens, so less is better."""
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
                return self.compacted(solution)
            best = min(best or solution, solution, key=lambda each: each.tile_count)
        raise TooManyTiles(best) if best else self.too_many_colors()

    def within(self, backdrop: int, orders: list[Order]) -> Solution:
        if areas := self.outside(backdrop, tuple(map(frozenset, orders))):
            rule = "each area must keep to one of the palettes given under `palette`"
            raise Misfit(self.art, areas, "a palette that is not given", rule)
        return Sharing(self.quarters, self.needs(backdrop), backdrop).assign(orders)

    def too_many_colors(self) -> Misfit:
        def crowded(backdrop: int) -> dict[int, Colors]:
            return {n: own for n, own in enumerate(self.needs(backdrop)) if len(own) > COLORS}

        art = self.art
        backdrop = min(art.backdrops, key=lambda n: sum(art.uses[each] for each in crowded(n)))
        besides = f"besides the backdrop, {colors.spelt(art.colors[backdrop])}"
        if areas := crowded(backdrop):
            rule = f"an area can have three colours {besides}"
            if len(frozenset[int]().union(*areas.values())) > 1 + PALETTES * COLORS:
                rule += "\nif edges or letters were smoothed, draw them with anti-aliasing off"
            return Misfit(art, areas, "too many colours", rule)
        counts = Counter[Colors]()
        for needed, uses in zip(self.needs(backdrop), art.uses, strict=True):
            counts[needed] += uses
        cover = best_effort(counts)
        listed = "".join(f"\n  {art.names(palette)}" for palette in cover)
        rule = f"{art.noun} has four palettes {besides}:{listed}"
        return Misfit(art, self.outside(backdrop, cover), "a fifth palette", rule)

    def outside(self, backdrop: int, cover: Cover) -> dict[int, Colors]:
        needs = enumerate(self.needs(backdrop))
        return {n: needed for n, needed in needs if not any(needed <= each for each in cover)}


def _with_given_palette(art: Artwork, numbers: dict[int, int], palette: list[int]) -> Solution:
    """Colours that became the same number are one colour."""
    first = {number: index for index, number in reversed(numbers.items())}
    merged = {index: first[number] for index, number in numbers.items()}
    areas = [
        tuple(Reel(tiles.recolored(own, merged), ticks) for own, ticks in area)
        for area in art.areas
    ]
    groups = [palette[start + 1 : start + 4] for start in range(0, len(palette), 4)]
    orders = [
        tuple(first.get(n, NOTHING) if n != palette[0] else NOTHING for n in g) for g in groups
    ]
    return Solver(art._replace(areas=areas)).within(first.get(palette[0], NOTHING), orders)


def _with_its_backdrop(request: Request, art: Artwork, numbers: dict[int, int]) -> Artwork:
    """An NES colour that no pixel has joins the picture's colours, and `numbers`."""
    wanted = request.options["backdrop"]
    if request.palette():
        message = "`palette` already gives the backdrop, as its first colour"
        raise request.failure(message, "leave out `backdrop`")
    if isinstance(wanted, str):
        found = [n for n in numbers if colors.spelt(art.colors[n]) == wanted.lower()]
        if not found:
            message = f"no pixel has the colour {wanted}, so it cannot be the `backdrop`"
            hint = f"choose among {art.names(frozenset(numbers))}, or give an NES colour"
            raise request.failure(message, hint)
        return art._replace(backdrops=found)
    if found := [n for n, number in numbers.items() if number == colors.usual(wanted)]:
        return art._replace(backdrops=found[:1])
    numbers[len(art.colors)] = wanted
    more = [*art.colors, request.tables()[0][wanted]]
    return art._replace(colors=more, backdrops=[len(art.colors)])


def solve_areas(request: Request, art: Artwork) -> Colored:
    """It raises `Misfit` or `TooManyTiles`, and the caller knows where their areas are."""
    opaque = {n: color for n, color in enumerate(art.colors) if color}
    palette = request.palette()
    allowed = sorted(set(palette)) or colors.DISTINCT
    numbers = dict(
        zip(opaque, colors.match(list(opaque.values()), request.tables(), allowed), strict=True)
    )
    sources = {colors.spelt(color): numbers[n] for n, color in opaque.items()}
    if "backdrop" in request.options:
        art = _with_its_backdrop(request, art, numbers)
    if not palette:
        solution = Solver(art).solve()
        backdrop = numbers.get(solution.backdrop, colors.BLACK)
        for order in solution.orders:
            spare = KEEP if set(order) == {NOTHING} else backdrop
            palette += [backdrop, *(numbers.get(each, spare) for each in order)]
    else:
        solution = _with_given_palette(art, numbers, palette)
    patterns = [
        tuple(Reel(pattern, reel.ticks) for pattern, reel in zip(own, area, strict=True))
        for own, area in zip(solution.patterns, art.areas, strict=True)
    ]
    # The same frames at another speed are another tile.
    if (count := len({reel for area in patterns for reel in area})) > tiles.TABLE_TILES:
        raise TooManyTiles(solution._replace(tile_count=count))
    chosen = [
        number if any(b"".join(own)) else None
        for number, own in zip(solution.chosen, solution.patterns, strict=True)
    ]
    return Colored(palette + [KEEP] * (4 * PALETTES - len(palette)), chosen, patterns, sources)


def encoded(reels: Sequence[Reel]) -> tuple[bytes, tuple[TileAnimation, ...]]:
    """The first frame of each as CHR, and the animations of those that have more."""
    frames = [
        tuple(tiles.encode(pixels[at : at + 64]) for at in range(0, len(pixels), 64))
        for pixels, _ in reels
    ]
    animations = tuple(
        TileAnimation(number, frames[number], reel.ticks)
        for number, reel in enumerate(reels)
        if reel.ticks
    )
    return b"".join(own[0] for own in frames), animations
