"""Pairs the 8x8 sprites of a frame, for a ROM whose sprites are 8x16.

Art is converted once for all ROMs, so this comes afterwards, and serves every format alike.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

TALL = 16
MOST_COLORS = 3
SHARED_ATTRIBUTES = 0x23  # the palette and the priority; flips can be drawn into the tiles
_LOWEST_TOP = 112  # beyond this, a tall sprite's offset would not fit a byte when it is flipped
Part = tuple[int, int, int, int]  # x, y, tile and attributes


class Pair(NamedTuple):
    """A half is the place of a sprite in the frame's list, or None if it is blank."""

    y: int
    top: int | None
    bottom: int | None

    @property
    def first(self) -> int:
        return min(half for half in (self.top, self.bottom) if half is not None)


def paired(parts: Sequence[Part], colors_of: Callable[[int], frozenset[int]]) -> list[Pair]:
    """In the frame's order. One with no partner that could share its palette gets a blank half."""
    waiting, pairs = defaultdict[tuple[int, int, int], list[int]](list), []
    for number, (x, y, _, attributes) in enumerate(parts):
        waiting[x, y, attributes & SHARED_ATTRIBUTES].append(number)

    def can_join(top: int, bottom: int) -> bool:
        colors = colors_of(parts[top][2]) | colors_of(parts[bottom][2])
        return len(colors) <= MOST_COLORS and not _is_overlapped(parts, *sorted((top, bottom)))

    rows = [y for _, y, _, _ in parts]
    for x, y, shared in sorted(waiting, key=lambda key: key[1]):
        below = waiting.get((x, y + 8, shared), [])
        for top in waiting[x, y, shared]:
            if (bottom := next((each for each in below if can_join(top, each)), None)) is not None:
                below.remove(bottom)
                pairs.append(Pair(y, top, bottom))
            elif y > _LOWEST_TOP or (y == max(rows) and y - 8 >= min(rows)):
                pairs.append(Pair(y - 8, None, top))
            else:
                pairs.append(Pair(y, top, None))
    return sorted(pairs, key=lambda pair: pair.first)


def _is_overlapped(parts: Sequence[Part], earlier: int, later: int) -> bool:
    """Whether the later one, by joining the earlier, would come out from behind another."""
    x, y, _, _ = parts[later]
    return any(abs(p[0] - x) < 8 and abs(p[1] - y) < 8 for p in parts[earlier + 1 : later])
