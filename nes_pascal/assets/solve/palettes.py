"""Finds four palettes of three colours such that each given set of colours lies within one."""

from collections import Counter
from collections.abc import Iterable, Iterator

PALETTES, COLORS = 4, 3
Colors = frozenset[int]
Cover = tuple[Colors, ...]
EMPTY: Cover = (frozenset(),) * PALETTES


def covers(sets: Iterable[Colors], start: Cover = EMPTY) -> Iterator[Cover]:
    """Every way. Large sets go first, which leaves the search few choices."""
    wanted = sorted(dict.fromkeys(sets), key=len, reverse=True)
    if len(frozenset().union(*wanted, *start)) <= COLORS * len(start):
        yield from _extend(wanted, start, set())


def _extend(wanted: list[Colors], cover: Cover, seen: set[Cover]) -> Iterator[Cover]:
    left = [colors for colors in wanted if not any(colors <= palette for palette in cover)]
    if not left:
        yield cover
        return
    colors = min(left, key=lambda each: sum(len(each | p) <= COLORS for p in cover))
    for number in sorted(range(len(cover)), key=lambda n: len(colors - cover[n])):
        grown = (*cover[:number], cover[number] | colors, *cover[number + 1 :])
        key = tuple(sorted(grown, key=sorted))
        if len(grown[number]) <= COLORS and key not in seen:
            seen.add(key)
            yield from _extend(left, grown, seen)


def best_effort(sets: Counter[Colors], start: Cover = EMPTY) -> Cover:
    """Palettes for the commonest sets, so that what is left over is likely to be the mistake."""
    kept: list[Colors] = []
    cover = start
    for colors, _ in sets.most_common(100):
        if found := next(covers([*kept, colors], start), None):
            cover = found
            kept.append(colors)
    return cover
