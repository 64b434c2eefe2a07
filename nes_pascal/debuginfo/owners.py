"""Which routine each place in the source belongs to."""

from bisect import bisect_right
from collections.abc import Iterable

from nes_pascal.diagnostics import Position, Source


class Owners:
    def __init__(self, program: str = "", starts: Iterable[tuple[Position, str]] = ()) -> None:
        """`starts` has the place at which each routine's text begins, and its name."""
        self.program = program
        self.starts: dict[Source, list[tuple[Position, str]]] = {}
        for at, name in sorted(starts, key=lambda start: start[0].offset):
            self.starts.setdefault(at.source, []).append((at, name))

    def of(self, at: Position) -> str:
        starts = self.starts.get(at.source, [])
        before = bisect_right(starts, at.offset, key=lambda start: start[0].offset)
        return starts[before - 1][1] if before else self.program
