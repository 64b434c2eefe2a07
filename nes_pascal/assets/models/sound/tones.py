"""What one channel sounds like in one frame."""

from typing import NamedTuple

SWEEP_STARTS = 0x100


class Tone(NamedTuple):
    volume: int
    period: int  # on NTSC; for noise, its note
    duty: int
    note: int = 0  # that the period is bent from, so that other consoles can have their own
    vibrato: tuple[int, ...] = ()  # one cycle of it, a frame at a time; `period` includes it
    phase: int = 0  # this frame's place in that
    sweep: int = 0  # the sweep unit's setting, with SWEEP_STARTS in its first frame


SILENT = Tone(0, 0, 0)
