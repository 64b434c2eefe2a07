"""What one channel sounds like in one frame."""

from typing import NamedTuple


class Tone(NamedTuple):
    volume: int
    period: int  # for noise, its note
    duty: int


SILENT = Tone(0, 0, 0)
