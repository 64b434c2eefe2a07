"""Finds when each 8x8 cell of a picture changes, from the animated tiles that lie over it."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from itertools import accumulate, pairwise, product
from math import lcm

from PIL import Image

from nes_pascal.assets.reading.request import Request
from nes_pascal.assets.solve.reels import MAX_MOMENTS, Cell, Recording
from nes_pascal.diagnostics import Code

Ticks = tuple[int, ...]  # of each frame of one tile


def frame_at(ticks: Ticks, time: int) -> int:
    return bisect_right(list(accumulate(ticks)), time % sum(ticks)) if ticks else 0


class Motion:
    def __init__(self, request: Request, size: tuple[int, int]) -> None:
        self.request, self.size = request, size
        self.timings: dict[Cell, set[Ticks]] = {}

    def cover(self, x: int, y: int, size: int, ticks: Ticks) -> None:
        spans = (
            range(max(start, 0) & ~7, min(start + size, end), 8)
            for start, end in zip((x, y), self.size, strict=True)
        )
        for left, top in product(*spans):
            self.timings.setdefault((left, top), set()).add(ticks)

    def record(self, draw: Callable[[int], Image.Image]) -> Recording:
        """`draw` gives the picture at a time."""
        alike: dict[frozenset[Ticks], list[Cell]] = {}
        for cell, timings in self.timings.items():
            alike.setdefault(frozenset(timings), []).append(cell)
        moments: dict[int, list[tuple[list[Cell], int]]] = {}
        for timings_here, cells in alike.items():
            for time, later in pairwise(sorted(self._times(timings_here))):
                moments.setdefault(time, []).append((cells, later - time))
            self._require_few(len(moments))
        recording = Recording()
        for time in sorted(moments):
            image = draw(time)
            for cells, ticks in moments[time]:
                recording.add(image, cells, ticks)
        return recording

    def _times(self, timings: frozenset[Ticks]) -> set[int]:
        """Until all start together again."""
        length = lcm(*map(sum, timings))

        def ends(ticks: Ticks) -> Iterator[int]:
            self._require_few(len(ticks) * (rounds := length // sum(ticks)))
            return accumulate(ticks * rounds)

        return {0}.union(*map(ends, timings))

    def _require_few(self, moments: int) -> None:
        if moments > MAX_MOMENTS:
            message = f"the animated tiles change more than {MAX_MOMENTS} times before they repeat"
            hint = "give them fewer frames, and let those that overlap last equally long"
            raise self.request.failure(message, hint, Code.ILLEGAL_PICTURE)
