"""Plays a pulse, the triangle or the noise as FamiStudio does."""

from functools import cache
from math import ceil, pi, sin

from nes_pascal.assets.formats.famistudio.project import (
    ARPEGGIO,
    DUTY,
    PITCH,
    RELEASE,
    STOP,
    VOLUME,
    Envelope,
    Note,
)
from nes_pascal.assets.formats.famistudio.reader import Reader
from nes_pascal.assets.formats.famistudio.score import Score
from nes_pascal.assets.models.sound.channels import NOISE, TRIANGLE
from nes_pascal.assets.models.sound.performance import Mark, Performance
from nes_pascal.assets.models.sound.tones import SILENT, Tone
from nes_pascal.assets.models.sound.tuning import MAX_PERIOD, NOTES, PERIODS

_VIBRATO_FRAMES = (0, 64, 32, 21, 16, 13, 11, 9, 8, 7, 6, 5, 4)  # by speed
_VIBRATO_REACH = (0, 1, 2, 3, 4, 6, 9, 11, 13, 16, 21, 29, 43, 63, 95, 127)  # by depth
_WITHOUT_ENVELOPE = (15, 0, 0)
_NO_ENVELOPES = (None,) * 4


@cache
def _vibrato(speed: int, depth: int) -> Envelope:
    count = _VIBRATO_FRAMES[speed] or 1
    return Envelope(
        tuple(round(-sin(2 * pi * n / count) * _VIBRATO_REACH[depth]) for n in range(count)), 0
    )


def _step_towards_zero(distance: int, frames: float) -> int:
    step = ceil(abs(distance) / max(frames, 1))
    return max(-step, -128) if distance > 0 else min(step, 127)


class Channel(Reader):
    def __init__(self, score: Score, performance: Performance, number: int) -> None:
        super().__init__(score, performance, number)
        self.part = performance.parts[number]
        self.envelopes: list[Envelope | None] = list(_NO_ENVELOPES)
        self.places, self.values = [0] * 4, [0] * 4
        self.arpeggio: Envelope | None = None
        self.has_vibrato = self.must_reload = False
        self.fine = self.duty = 0
        self.slide = self.slide_step = 0
        self.slide_shift = 4 if number == NOISE else 1  # the bits of fraction in those two
        self.volume, self.volume_step, self.volume_target = 15 << 4, 0, 0

    def _start_slide(self, start: int, target: int, row: int) -> None:
        distance = start - target if self.number == NOISE else PERIODS[start] - PERIODS[target]
        self.slide = distance << self.slide_shift
        self.slide_step = _step_towards_zero(self.slide, self.score.slide_frames(self.number, row))

    def _strike(self, note: Note) -> None:
        old, new = self.instrument, note.instrument or self.instrument
        own = new.envelopes if new else _NO_ENVELOPES
        has_attack = note.has_attack or not (old and old.envelopes == own)
        if note.arpeggio != self.arpeggio:
            self.arpeggio, self.envelopes[ARPEGGIO] = note.arpeggio, note.arpeggio or own[ARPEGGIO]
            self.places[ARPEGGIO] = self.values[ARPEGGIO] = 0
        if has_attack:
            if new != old or self.must_reload:
                vibrato = self.envelopes[PITCH] if self.has_vibrato else own[PITCH]
                self.envelopes = [own[VOLUME], self.arpeggio or own[ARPEGGIO], vibrato, own[DUTY]]
            self.places, self.must_reload = [0] * 4, False
            self.values[DUTY], self.values[PITCH] = self.duty, 0

    def obey(self, note: Note, row: int) -> None:
        if note.value is not None and note.value != RELEASE:
            self.value, self.slide_step = note.value, 0
            if note.is_musical and note.target is not None:
                self._start_slide(note.value, note.target, row)
                self.value = note.target
        if note.vibrato:
            self.has_vibrato = bool(note.vibrato[1])
            self.envelopes[PITCH] = _vibrato(*note.vibrato) if self.has_vibrato else None
            self.places[PITCH] = self.values[PITCH] = 0
            self.must_reload |= not self.has_vibrato
        if note.is_musical:
            self._strike(note)
        elif note.value == RELEASE:
            for kind, envelope in enumerate(self.envelopes):
                if envelope and envelope.release >= 0:
                    self.places[kind] = envelope.release
        self.fine = self.fine if note.fine is None else note.fine
        if note.duty is not None:
            self.duty = self.values[DUTY] = note.duty
        if note.volume is not None:
            self.volume, self.volume_step = note.volume << 4, 0
            if note.volume_target is not None:
                self.volume_target, frames = (
                    note.volume_target << 4,
                    self.score.fade_frames(self.number, row),
                )
                self.volume_step = _step_towards_zero(self.volume - self.volume_target, frames)
        self.part.mark(Mark.NOTE if note.is_musical or note.value == STOP else Mark.TURN)

    def _run_envelopes(self) -> None:
        for kind, envelope in enumerate(self.envelopes):
            if not envelope:
                self.values[kind] = self.values[kind] if kind == DUTY else _WITHOUT_ENVELOPE[kind]
            elif (place := self.places[kind]) >= 0:
                values, loop, release, is_relative = envelope
                self.values[kind] = values[place] + (self.values[kind] if is_relative else 0)
                if place + 1 == release:
                    self.places[kind] = loop if loop >= 0 else place
                elif place + 1 < len(values):
                    self.places[kind] = place + 1
                else:
                    self.places[kind] = (
                        loop if release < 0 <= loop else -1 if is_relative else place
                    )

    def _run_slides(self) -> None:
        self.slide += self.slide_step
        if self.slide * self.slide_step > 0 or not self.slide_step:
            self.slide = self.slide_step = 0
        self.volume += self.volume_step
        if self.volume_step and (self.volume - self.volume_target) * self.volume_step >= 0:
            self.volume, self.volume_step = self.volume_target, 0

    def _tone(self) -> Tone:
        level, step, pitch, duty = self.values
        if self.value == STOP or level <= 0 or not self.volume >> 4:
            return SILENT
        volume = max(round(min(level, 15) * (self.volume >> 4) / 15), 1)
        slide = self.slide >> self.slide_shift
        if self.number == NOISE:
            return Tone(volume, self.value + 1 + step + slide & 0x0F, duty & 1)
        note = min(max(self.value + step, 0), NOTES - 1)
        period = min(max(PERIODS[note] + self.fine + pitch + slide, 0), MAX_PERIOD)
        return (
            Tone(15, period, 0, note)
            if self.number == TRIANGLE
            else Tone(volume, period, duty & 3, note)
        )

    def frame(self, number: int) -> None:
        if self.instrument:
            self._run_envelopes()
        self._run_slides()
        self.part.tones.append(self._tone())
