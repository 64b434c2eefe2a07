"""Plays a score as runtime/sound/music_channels.inc does, so that a sound needs no music player."""

from collections.abc import Iterator
from itertools import chain, cycle

from nes_pascal.assets.models.sound.channels import CHANNELS, NOISE
from nes_pascal.assets.models.sound.module import ARPEGGIO, MACRO_KINDS
from nes_pascal.assets.models.sound.songs import Instrument
from nes_pascal.assets.models.sound.tones import SILENT, Tone
from nes_pascal.assets.models.sound.tuning import MAX_PERIOD, NOTES, period_of, quarter_wave
from nes_pascal.assets.pack.sound.commands import Command, Op
from nes_pascal.assets.pack.sound.macros import CUMULATIVE, FIXED, PLAYED_NOTE
from nes_pascal.assets.pack.sound.score import Score

FULL_VOLUME = 0x7F
ALL_MACROS = 0b11111


class _Channel:
    def __init__(self, is_noise: bool) -> None:
        self.is_noise = is_noise
        self.is_on = False
        self.delayed: list[Command] = []
        self.bend: Op | None = None
        self.settings = dict.fromkeys((Op.VIBRATO, Op.FADE, Op.DETUNE, Op.DUTY), 0)
        self.delay = self.cut = self.phase = self.rate = self.chord_step = self.way = 0
        self.note = self.period = self.target = self.level = self.duty = 0
        self.volume = FULL_VOLUME
        self.macros: list[Iterator[int]] = [iter(()) for _ in MACRO_KINDS]

    def shifted(self, semitones: int) -> int:
        note = self.note + semitones
        return note & 0xFF if self.is_noise else min(max(note, 0), NOTES - 1)

    def period_of(self, note: int) -> int:
        return note if self.is_noise else period_of(note)

    def moved(self, amount: int) -> int:
        period = self.period + amount
        return period if self.is_noise else min(max(period, 0), MAX_PERIOD)

    def start_macros(self, instrument: Instrument | None, mask: int) -> None:
        assert instrument
        for kind, (values, loop) in enumerate(instrument.runs):
            if mask >> kind & 1:
                self.macros[kind] = chain(values, cycle(values[loop:] if loop >= 0 else ()))
                self.way = instrument.arpeggio_way if kind == ARPEGGIO else self.way

    def arrive(self) -> None:
        self.period = self.target
        self.bend = None if self.bend is Op.SLIDE else self.bend

    def start_note(self, note: int, instrument: Instrument | None) -> None:
        self.note, self.target = note, self.period_of(note)
        if not (self.bend is Op.GLIDE and self.is_on):
            self.arrive()
        self.cut = self.chord_step = 0
        self.is_on, self.level, self.duty = True, 15, self.settings[Op.DUTY]
        self.start_macros(instrument, ALL_MACROS)

    def obey(self, commands: list[Command]) -> None:
        commands, self.delayed, self.delay = self.delayed + commands, [], 0
        for place, (op, operands, instrument) in enumerate(commands):
            value = operands[0] if operands else 0
            if op is Op.DELAY:
                self.delay, self.delayed = value, commands[place + 1 :]
                return
            if op is Op.NOTE:
                self.start_note(value, instrument)
            elif op is Op.MACROS:
                self.start_macros(instrument, value)
            elif op is Op.VOLUME:
                self.volume = value << 3
            elif op is Op.CUT:
                self.is_on = False
            elif op is Op.CUT_AFTER:
                self.cut = value
            elif op is Op.SLIDE:
                self.bend, self.rate, self.note = op, value, self.shifted(operands[1])
                self.target = self.period_of(self.note)
            elif op in self.settings:
                self.settings[op] = value
                self.duty = value if op is Op.DUTY else self.duty
                self.phase = 0 if op is Op.VIBRATO and not value else self.phase
            elif op is not Op.TIMES:
                self.bend, self.rate = op if value else None, value

    def bend_pitch(self) -> None:
        if self.bend is Op.CHORD:
            steps = (0, *divmod(self.rate, 16))
            self.period = self.period_of(self.shifted(steps[self.chord_step]))
            self.chord_step += 1
            self.chord_step *= self.chord_step < 2 + bool(steps[2])
        elif self.bend in (Op.RISE, Op.FALL):
            self.period = self.moved(self.rate if self.bend is Op.FALL else -self.rate)
        elif abs(self.target - self.period) <= self.rate:
            self.arrive()
        else:
            self.period = self.moved(self.rate if self.target > self.period else -self.rate)

    def run_macros(self) -> None:
        level, step, pitch, hi_pitch, duty = (next(each, None) for each in self.macros)
        self.level = self.level if level is None else level
        self.duty = self.duty if duty is None else duty
        if step is not None:
            fixed = self.note if step == PLAYED_NOTE else step
            note = fixed if self.way == FIXED else self.shifted(step)
            self.note = note if self.way == CUMULATIVE else self.note
            self.period = self.period_of(note)
        self.period = self.moved(pitch or 0)
        self.period = self.moved(16 * (hi_pitch or 0))

    def frame(self) -> Tone:
        if self.delay == 1:
            self.obey([])
        self.is_on &= self.cut != 1
        self.delay, self.cut = max(self.delay - 1, 0), max(self.cut - 1, 0)
        louder, softer = divmod(self.settings[Op.FADE], 16)
        self.volume = min(max(self.volume - softer, 0) + louder, FULL_VOLUME)
        depth, speed = divmod(self.settings[Op.VIBRATO], 16)
        self.phase = (self.phase + speed) % 64
        if not self.is_on:
            return SILENT
        if self.bend:
            self.bend_pitch()
        self.run_macros()
        if not (self.volume and self.level):
            return SILENT
        quarter = quarter_wave(depth)
        wave = (quarter + quarter[::-1])[self.phase % 32] * (1 if self.phase < 32 else -1)
        period = self.moved(0x80 - (self.settings[Op.DETUNE] ^ 0x80) - wave)
        loudness = max(self.level * (self.volume >> 3) // 15, 1)
        return Tone(loudness, period, self.duty)


def frames_of(score: Score) -> Iterator[list[Tone]]:
    """Once through, a tone for each channel."""
    channels = [_Channel(number == NOISE) for number in range(len(CHANNELS))]
    (row_time, tick_time), clock = score.times, 0
    for row in (row for parts in score.passages for row in zip(*parts, strict=True)):
        for channel, commands in zip(channels, row, strict=True):
            channel.obey(commands)
        if row[NOISE] and row[NOISE][0].op is Op.TIMES:
            row_time, tick_time = row[NOISE][0].operands
        clock += row_time
        while True:
            clock -= tick_time
            yield [channel.frame() for channel in channels]
            if clock <= 0:
                break
