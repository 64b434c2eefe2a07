"""Plays the DPCM channel."""

from collections.abc import Hashable

from nes_pascal.assets.formats.famitracker.cells import CUT, EMPTY, RELEASE, Cell
from nes_pascal.assets.formats.famitracker.module import Module
from nes_pascal.assets.formats.famitracker.timers import Timers
from nes_pascal.assets.models.sound.performance import Performance
from nes_pascal.assets.models.sound.samples import MOST_BYTES, Hit, playable
from nes_pascal.diagnostics import Code


class Drums:
    def __init__(self, module: Module, performance: Performance) -> None:
        self.module, self.hits = module, performance.hits
        self.timers = Timers()
        self.frame = 0
        self.instrument = self.skipped = 0
        self.last: Hit | None = None
        self.is_on = self.is_due = self.is_cut = False
        self.is_released = False
        self.level: int | None = None  # to be set in this frame
        self.repeat = self.repeat_left = 0  # in frames, for Xxx

    @property
    def state(self) -> Hashable:
        own = self.instrument, self.skipped, self.last, self.is_on, self.is_cut, self.repeat_left
        return *own, self.timers.state

    def _strike(self, cell: Cell, rate: int | None) -> None:
        assert cell.note is not None and cell.at
        key = self.module.keys.get((self.instrument, cell.note))
        if not (key and (data := self.module.samples.get(key.sample))):
            message = "the instrument has no sample for this note, so it is not played"
            self.module.warn(Code.EFFECT_NOT_PLAYED, cell.at, message)
            return
        if len(data) > MOST_BYTES + 15:
            message = f"only the first {MOST_BYTES} bytes of this note's sample are played"
            self.module.warn(Code.EFFECT_NOT_PLAYED, cell.at, message)
        hit = key.hit._replace(sample=playable(bytes(data)), skipped=self.skipped)
        self.last = hit._replace(rate=hit.rate if rate is None else rate & 15, level=None)
        self.level = hit.level if self.level is None else self.level
        self.is_on = self.is_due = True
        self.is_cut = self.is_released = False
        self.repeat_left = self.repeat + (self.module.is_fork and bool(self.repeat))

    def _obey(self, cell: Cell) -> None:
        effects, self.repeat = dict(cell.effects), 0
        if cell.note is not None:
            self.timers.cancel("LS")
        for letter in effects.keys() & "LS":
            self.timers.start(letter, effects[letter])
        self.level = effects["Z"] & 0x7F if "Z" in effects else self.level
        self.skipped = effects.get("Y", self.skipped)
        if "X" in effects:
            self.repeat = max(effects["X"], 1) if self.module.is_fork else effects["X"] + 1
            self.repeat_left = self.repeat_left or self.repeat + self.module.is_fork
        self.instrument = self.instrument if cell.instrument is None else cell.instrument
        self.is_cut |= cell.note == CUT
        self.is_released |= cell.note == RELEASE
        if cell.is_note and not cell.holds:
            self._strike(cell, effects.get("W"))

    def take_row(self, cell: Cell) -> None:
        for due in self.timers.take_row(cell):
            self._obey(due)
        if cell == EMPTY:
            self.repeat = 0

    def _hit(self) -> Hit | None:
        if cell := self.timers.due_cell():
            self._obey(cell)
        for letter, _ in self.timers.due_effects():
            self.is_cut |= letter == "S"
            self.is_released |= letter == "L"
        if self.repeat:
            self.repeat_left -= 1
            if not self.repeat_left:
                self.repeat_left, self.is_on, self.is_due = self.repeat, bool(self.last), True
        level, self.level = self.level, None
        is_due, self.is_due = self.is_due, False
        if self.is_on and (self.is_released or self.is_cut):
            hit, self.is_on = Hit(level=level if self.is_released else 0), False
        elif self.is_on and is_due and self.last:
            hit = self.last._replace(level=level) if self.last.played > 0 else Hit(level=level)
        else:
            hit = Hit(level=level, stops=False)
        self.is_released = False
        return hit if hit.stops or level is not None else None

    def play(self, frames: int) -> None:
        for frame in range(self.frame, self.frame + frames):
            if hit := self._hit():
                self.hits[frame] = hit
            if not (self.repeat or self.timers.are_running):
                break
        self.frame += frames
