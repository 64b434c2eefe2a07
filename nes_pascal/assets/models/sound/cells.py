"""What one channel is told on one row of a song."""

from typing import NamedTuple

CUT, RELEASE = -1, -2


class Cell(NamedTuple):
    note: int | None = None  # from C-0, or CUT or RELEASE
    instrument: int | None = None
    volume: int | None = None
    effects: tuple[tuple[str, int], ...] = ()


EMPTY = Cell()
