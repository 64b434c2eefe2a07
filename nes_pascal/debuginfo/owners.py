"""Which routine each place in the source belongs to.

The routines' starts cut each file into passages. A line is known by its passage and its distance
from the start of that, which an edit elsewhere does not change.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from zlib import crc32

from nes_pascal.diagnostics import Position, Source
from nes_pascal.memo import key_of

Spot = tuple[str, int]  # a passage, and how many lines below its first


class Passage:
    def __init__(self, identity: str, owner: str, source: Source, start: int, end: int) -> None:
        self.identity = identity
        self.owner = owner
        self.source = source
        self.first_line = bisect_right(source.line_starts, start)
        self.end = end

    @cached_property
    def wording(self) -> bytes:
        last_line = bisect_right(self.source.line_starts, self.end)
        return key_of(self.source.lines[self.first_line - 1 : last_line])

    def line(self, below: int) -> str:
        return self.source.lines[self.first_line + below - 1]


class Owners:
    def __init__(self, program: str = "", starts: Iterable[tuple[Position, str]] = ()) -> None:
        """`starts` has the place at which each routine's text begins, and its name."""
        self.program = program
        self.passages: dict[str, Passage] = {}
        self._namesakes: Counter[str] = Counter()
        self._cuts: dict[Source, tuple[list[int], list[Passage]]] = {}
        self._spots: dict[Position, Spot] = {}
        by_source: dict[Source, list[tuple[int, str]]] = {}
        for at, name in starts:
            by_source.setdefault(at.source, []).append((at.offset, name))
        for source, own in by_source.items():
            self._cut(source, sorted(own, key=lambda start: start[0]))

    def _cut(self, source: Source, starts: list[tuple[int, str]]) -> None:
        offsets, passages = [0, *(offset for offset, _ in starts)], []
        file = crc32(ascii(source.path).encode())
        owners, ends = [self.program, *(name for _, name in starts)], offsets[1:]
        for owner, start, end in zip(owners, offsets, [*ends, len(source.text)], strict=True):
            self._namesakes[stem := f"{file:x} {owner}"] += 1
            identity = f"{stem} {self._namesakes[stem]}"
            passages.append(Passage(identity, owner, source, start, end))
            self.passages[identity] = passages[-1]
        self._cuts[source] = offsets, passages

    def spot(self, at: Position) -> Spot:
        if not (spot := self._spots.get(at)):
            if at.source not in self._cuts:
                self._cut(at.source, [])
            offsets, passages = self._cuts[at.source]
            passage = passages[bisect_right(offsets, at.offset) - 1]
            line = bisect_right(at.source.line_starts, at.offset)
            spot = self._spots[at] = passage.identity, line - passage.first_line
        return spot
