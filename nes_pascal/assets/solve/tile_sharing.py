"""Picks each area's palette, and the order of each palette's colours, so that tiles repeat.

One tile in two palettes looks like two tiles. It is one again only if its colours are in matching
slots, and a picture does not say which slots those were.
"""

from collections.abc import Iterable
from itertools import permutations, product
from typing import NamedTuple

from nes_pascal.assets.models.tiles import TABLE_TILES
from nes_pascal.assets.solve.palettes import COLORS, Colors

NOTHING = 255  # fills a palette's spare slots
MAX_ROUNDS = 4
Order = tuple[int, ...]  # the colours in a palette's slots 1 to 3
Quarters = tuple[bytes, ...]  # the four tiles of an area


class Solution(NamedTuple):
    backdrop: int
    orders: list[Order]
    chosen: list[int]  # a palette for each area
    patterns: list[Quarters]
    tile_count: int


def padded(colors: Iterable[int]) -> Order:
    return (*colors, *[NOTHING] * COLORS)[:COLORS]


def fewest_tiles(areas: list[Quarters]) -> int:
    """No palettes can make one tile out of two that differ in more than their colours."""
    drawn = {tile for area in areas for tile in area}
    return len({tuple(map(tile.index, tile)) for tile in drawn})


class Sharing:
    def __init__(self, areas: list[Quarters], needs: list[Colors], backdrop: int) -> None:
        self.areas = areas
        self.needs = needs
        self.backdrop = backdrop
        self.known: dict[Order, dict[int, Quarters]] = {}

    def patterns(self, order: Order) -> dict[int, Quarters]:
        """Of the areas that a palette can show."""
        if order not in self.known:
            table = bytes(order.index(n) + 1 if n in order else 0 for n in range(256))
            self.known[order] = {
                number: tuple([tile.translate(table) for tile in area])
                for number, (area, needed) in enumerate(zip(self.areas, self.needs, strict=True))
                if needed.issubset(order)
            }
        return self.known[order]

    def assign(self, orders: list[Order], guess: int = 0) -> Solution:
        """An area with a choice waits until one lets it reuse a tile. If all wait, one guesses."""
        shown = [self.patterns(order) for order in orders]
        pending = {
            area: {n: each[area] for n, each in enumerate(shown) if area in each}
            for area in range(len(self.areas))
        }
        found: set[bytes] = set()
        chosen, patterns = [0] * len(pending), [Quarters()] * len(pending)
        is_stuck = False
        while pending:
            before = len(pending)
            for area, ways in list(pending.items()):
                fresh = {n: len(set(tiles) - found) for n, tiles in ways.items()}
                best = min(fresh, key=fresh.__getitem__)
                is_clear = fresh[best] < max(fresh.values()) or not fresh[best]
                if is_stuck or is_clear or len(set(ways.values())) == 1:
                    best = list(ways)[guess % len(ways)] if is_stuck else best
                    chosen[area], patterns[area], is_stuck = best, ways[best], False
                    found.update(pending.pop(area)[best])
            is_stuck = len(pending) == before
        return Solution(self.backdrop, orders, chosen, patterns, len(found))

    def reordered(self, orders: list[Order]) -> Solution:
        """The best order of slots, judged by the areas that have no choice of palette."""
        ways = []
        for number, order in enumerate(orders):
            others = (self.patterns(each) for n, each in enumerate(orders) if n != number)
            own = self.patterns(order).keys() - {area for each in others for area in each}
            every = permutations(order) if number else [order]
            ways.append({w: {t for area in own for t in self.patterns(w)[area]} for w in every})

        def count(choice: tuple[Order, ...]) -> int:
            return len(set[bytes]().union(*(way[c] for way, c in zip(ways, choice, strict=True))))

        return self.assign(list(min(product(*ways), key=count)))

    def improved(self, best: Solution) -> Solution:
        """Changes one palette at a time. Two may well be the same colours in another order."""
        needs = set(self.needs)
        sets = {each for each in needs if not any(each < other for other in needs)}
        sets |= {frozenset(order) - {NOTHING} for order in best.orders}
        candidates = sorted({order for each in sets for order in permutations(padded(each))})
        for _ in range(MAX_ROUNDS):
            before = best.tile_count
            for number, order in product(reversed(range(len(best.orders))), candidates):
                if best.tile_count <= TABLE_TILES:
                    return best
                orders = [*best.orders[:number], order, *best.orders[number + 1 :]]
                if all(any(map(needed.issubset, orders)) for needed in needs):
                    best = min(best, self.assign(orders), key=lambda each: each.tile_count)
            guesses = (self.assign(best.orders, guess) for guess in range(1, len(best.orders)))
            best = min(best, *guesses, key=lambda each: each.tile_count)
            if best.tile_count == before:
                break
        return best
