"""Takes one channel's notes row by row, and ends and delays them."""

from abc import ABC, abstractmethod
from collections.abc import Hashable

from nes_pascal.assets.formats.famistudio.project import RELEASE, STOP, Instrument, Note
from nes_pascal.assets.formats.famistudio.score import Score
from nes_pascal.assets.models.sound.performance import Performance


class Reader(ABC):
    def __init__(self, score: Score, performance: Performance, number: int) -> None:
        self.score, self.performance, self.number = score, performance, number
        self.value = STOP
        self.instrument: Instrument | None = None
        self.until_release = self.until_stop = 0  # in rows
        self.until_note = self.until_cut = 0  # in frames
        self.delayed: tuple[Note, int] | None = None  # with its row

    @property
    def state(self) -> Hashable:
        own = (tuple(each) if isinstance(each, list) else each for each in vars(self).values())
        return tuple(own)

    @abstractmethod
    def obey(self, note: Note, row: int) -> None: ...

    @abstractmethod
    def frame(self, number: int) -> None: ...

    def _obey(self, note: Note, row: int) -> None:
        self.until_cut = self.until_cut if note.value is None else 0
        self.obey(note, row)
        self.instrument = note.instrument or self.instrument
        self.until_cut = self.until_cut if note.cut_delay is None else note.cut_delay + 1

    def _resume_at_loop(self, row: int) -> None:
        """A note that reaches the song's end stops where one that crosses the loop point would."""
        notes = self.score.notes[self.number]
        if earlier := [n for n, note in notes.items() if n < row and note.is_musical]:
            note, since = notes[max(earlier)], row - max(earlier)
            self.until_stop = self.until_stop or (1 + note.duration - since) * (
                note.duration > since
            )
            self.until_release = self.until_release or (1 + note.release - since) * (
                note.release >= since
            )

    def take_row(self, row: int) -> None:
        if self.delayed:
            self._obey(*self.delayed)
            self.delayed, self.until_note = None, 0
        score = self.score
        note = score.notes[self.number].get(row)
        if (
            not note
            and self.value >= 0
            and score.loop is not None
            and row == score.starts[score.loop]
        ):
            self._resume_at_loop(row)
        ending = STOP if self.until_stop == 1 else RELEASE if self.until_release == 1 else None
        self.until_stop, self.until_release = (
            max(self.until_stop - 1, 0),
            max(self.until_release - 1, 0),
        )
        if ending and not (note and (note.is_musical or note.value == STOP)):
            note = (note or Note())._replace(value=ending)
        if not note:
            return
        if note.is_musical:
            self.until_release = note.release * (row + note.release < score.rows)
            self.until_stop = note.duration * (row + note.duration < score.rows)
        elif note.value == STOP:
            self.until_release = 0
        if note.delay is None:
            self._obey(note, row)
        else:
            self.delayed, self.until_note = (note, row), note.delay + 1

    def play(self, first: int, frames: int) -> None:
        for number in range(first, first + frames):
            if self.delayed:
                self.until_note -= 1
                if not self.until_note:
                    self._obey(*self.delayed)
                    self.delayed = None
            if self.until_cut:
                self.until_cut -= 1
                if not self.until_cut:
                    self.obey(Note(value=STOP), 0)
            self.frame(number)
