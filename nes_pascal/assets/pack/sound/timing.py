"""Counts a song's time in steps, of which a row has the same number wherever it falls.

At most tempos some rows last a frame more than others. That frame is a *pad*, in which the tracks
wait and the envelopes go on. So a pattern that is played twice is stored once.
"""

from collections.abc import Sequence
from itertools import accumulate
from typing import TypeVar

from nes_pascal.assets.models.sound.performance import FRAMES_A_MINUTE, Pace, Performance
from nes_pascal.assets.models.sound.songs import Block, Link

_LONGEST_WAIT = 127
_Item = TypeVar("_Item")


def shortest_cycle(items: Sequence[_Item]) -> Sequence[_Item]:
    count = len(items)
    sizes = (size for size in range(1, count) if not count % size)
    return next((items[:size] for size in sizes if items[size:] == items[:-size]), items)


def tightened(lead: list[_Item], loop: Sequence[_Item]) -> tuple[list[_Item], list[_Item]]:
    """The same endless list, with the loop as short and as early as it can be."""
    loop, moved = list(shortest_cycle(loop)), 0
    while moved < len(lead) and lead[-1 - moved] == loop[-1 - moved % len(loop)]:
        moved += 1
    turn = len(loop) - moved % len(loop)
    return lead[: len(lead) - moved], loop[turn:] + loop[:turn]


def _later_pads(paces: Sequence[Pace], steps: Sequence[int], clock: int) -> bytes:
    """Of the loop, until its pads repeat. Failing that, a minute of them is near enough."""
    rows = shortest_cycle(list(zip(paces, steps, strict=True)))
    pads, first_clock, owed = bytearray(), clock, 0
    while len(pads) < FRAMES_A_MINUTE:
        for pace, own in rows:
            frames, clock = pace.run(clock)
            owed += frames - own
            pads += bytes(own) + b"\1" * owed
            owed = min(owed, 0)
        if clock == first_clock and not owed:
            break
    return bytes(pads)


def _with_a_loop(pads: bytes) -> tuple[list[int], list[int]]:
    """For a song that ends: the shortest lead and loop that begin with these."""
    backwards, borders = pads[::-1], [0]  # the prefix function, which finds every ending's cycle
    for pad in backwards[1:]:
        border = borders[-1]
        while border and backwards[border] != pad:
            border = borders[border - 1]
        borders.append(border + (backwards[border] == pad))
    saved = max(borders)
    start = len(pads) - 1 - borders.index(saved)
    return list(pads[:start]), list(pads[start : len(pads) - saved])


def _waits(pads: Sequence[int]) -> list[int]:
    """As `read_pad` in runtime/sound/music_tracks.inc reads them."""
    codes: list[int] = []
    for is_pad in pads:
        if is_pad or not codes or codes[-1] >> 1 == _LONGEST_WAIT:
            codes.append(is_pad)
        codes[-1] += 2
    return codes


def pads_block(lead: Sequence[int], loop: Sequence[int], number: int) -> Block:
    first = _waits(lead)
    return *first, *_waits(loop), 0, Link(number, len(first))


NO_PADS = [0] * _LONGEST_WAIT


def needs_pads(performance: Performance) -> bool:
    """Without them a loop lasts a whole number of frames, so a short one would lose time."""
    return bool(performance.loop and performance.frames - performance.loop.frame < FRAMES_A_MINUTE)


class Steps:
    def __init__(self, performance: Performance, *, may_pad: bool = True) -> None:
        pads, steps, clocks = bytearray(), [], [0]
        for pace in performance.paces:
            frames, clock = pace.run(clocks[-1])
            steps.append(own := min(max(pace.row // pace.frame, 1), frames) if may_pad else frames)
            pads += bytes(own) + b"\1" * (frames - own)
            clocks.append(clock)
        self.is_pad = bytes(pads)
        self.before = [0, *accumulate(1 - each for each in pads)]  # the steps before each frame
        self.lead, self.loop = list(pads), NO_PADS
        if may_pad and (loop := performance.loop):
            later = _later_pads(performance.paces[loop.row :], steps[loop.row :], clocks[loop.row])
            self.lead = self.lead[: loop.frame]
            if any(later):
                self.lead, self.loop = tightened(self.lead, later)
        elif any(pads):
            self.lead, self.loop = _with_a_loop(self.is_pad)

    @property
    def has_pads(self) -> bool:
        return any(self.lead) or any(self.loop)

    def first_from(self, frame: int) -> int:
        """The first frame in which an event can start."""
        found = self.is_pad.find(0, frame)
        return len(self.is_pad) if found < 0 else found
