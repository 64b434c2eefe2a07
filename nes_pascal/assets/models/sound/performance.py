"""A song as it is heard, frame by frame, with every effect worked out."""

from collections.abc import Hashable
from enum import Enum, auto
from typing import NamedTuple

from nes_pascal.assets.models.sound.channels import CHANNELS
from nes_pascal.assets.models.sound.samples import Hit
from nes_pascal.assets.models.sound.tones import Tone

FRAMES_A_MINUTE = 3600
MOST_FRAMES = 60 * FRAMES_A_MINUTE
_TIME_TO_SETTLE = 1024  # in frames, beyond a second time round


class Mark(Enum):
    """Where a channel's tones may be cut into notes. That affects only how well they pack."""

    NOTE = auto()  # or a rest
    TURN = auto()  # a change of course within one


class Pace(NamedTuple):
    row: int  # what a row adds to the tracker's clock
    frame: int  # and what a frame takes away

    @staticmethod
    def of(speed: int, tempo: int) -> "Pace":
        if not tempo:
            return Pace(speed, 1)
        frame, remainder = divmod(24 * tempo, speed)
        return Pace(FRAMES_A_MINUTE - remainder, max(frame, 1))

    def run(self, clock: int) -> tuple[int, int]:
        """The frames of one row, and the clock after it."""
        frames = max(-(-(clock + self.row) // self.frame), 1)
        return frames, clock + self.row - frames * self.frame


class Part:
    """Of one channel."""

    def __init__(self) -> None:
        self.tones: list[Tone] = []
        self.marks: dict[int, Mark] = {}

    def mark(self, mark: Mark) -> None:
        """The frame that comes next."""
        if mark is Mark.NOTE or len(self.tones) not in self.marks:
            self.marks[len(self.tones)] = mark


class Moment(NamedTuple):
    row: int
    frame: int


class Performance:
    def __init__(self, *, may_loop: bool) -> None:
        self.may_loop = may_loop
        self.parts = [Part() for _ in CHANNELS]
        self.hits: dict[int, Hit] = {}  # these two go by frame
        self.cues: dict[int, int] = {}
        self.paces: list[Pace] = []  # of each row
        self.frames = 0
        self.loop: Moment | None = None  # what comes after the last frame
        self.first_time: int | None = None  # the frames before anything was played again
        self.repeated = 0  # how many of those come round again
        self._clock = 0
        self._places: dict[Hashable, Moment] = {}
        self._states: dict[Hashable, Moment] = {}

    def add_row(self, pace: Pace) -> int:
        """Gives its frames, which the caller adds to each part."""
        frames, self._clock = pace.run(self._clock)
        self.paces.append(pace)
        self.frames += frames
        return frames

    def is_complete(self, place: Hashable, state: Hashable) -> bool:
        """To be asked before each pattern, with where the song is and all that its channels hold.

        The second time round may differ from the first, since notes and effects carry over. So the
        loop is closed when the state repeats too, or when it has had long enough to.
        """
        now = Moment(len(self.paces), self.frames)
        if place in self._places:
            if not self.may_loop:
                return True
            if not self.first_time:
                self.first_time, self.repeated = now.frame, now.frame - self._places[place].frame
            self.loop = self._states.get((place, state))
            if not self.loop and self.frames >= 2 * self.first_time + _TIME_TO_SETTLE:
                self.loop = self._places[place]
        self._places[place] = self._states[place, state] = now
        return self.loop is not None
