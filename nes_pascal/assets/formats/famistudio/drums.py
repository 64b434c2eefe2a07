"""Plays the DPCM channel."""

from nes_pascal.assets.formats.famistudio.project import STOP, Note
from nes_pascal.assets.formats.famistudio.reader import Reader
from nes_pascal.assets.formats.famistudio.score import Score
from nes_pascal.assets.models.sound.channels import DPCM
from nes_pascal.assets.models.sound.performance import Performance
from nes_pascal.assets.models.sound.samples import Hit
from nes_pascal.diagnostics import Code


class Drums(Reader):
    def __init__(self, score: Score, performance: Performance) -> None:
        super().__init__(score, performance, DPCM)
        self.hit: Hit | None = None  # for this frame

    def obey(self, note: Note, row: int) -> None:
        if note.value == STOP:
            self.hit, self.value = Hit() if self.value != STOP else self.hit, STOP
        elif note.value is not None and note.is_musical:
            instrument, self.value = note.instrument or self.instrument, note.value
            hit = self.score.project.hit(instrument.name if instrument else None, note.value)
            if not hit and note.line:
                message = "the instrument has no sample for this note, so it is not played"
                self.score.project.warn(note.line, message, Code.EFFECT_NOT_PLAYED)
            self.hit = (hit or Hit()) if note.has_attack else (hit or Hit())._replace(level=None)
        if note.level is not None:
            self.hit = (self.hit or Hit(stops=False))._replace(level=note.level)

    def frame(self, number: int) -> None:
        if self.hit:
            self.performance.hits[number], self.hit = self.hit, None
