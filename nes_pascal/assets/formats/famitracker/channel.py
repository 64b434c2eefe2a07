"""Plays a pulse, the triangle or the noise, as FamiTracker 0.4.6 does or as Dn-FamiTracker does."""

from collections.abc import Hashable

from nes_pascal.assets.formats.famitracker import pitch, waves
from nes_pascal.assets.formats.famitracker.cells import CUT, RELEASE, Cell
from nes_pascal.assets.formats.famitracker.macros import ABSOLUTE, CUMULATIVE, Macros
from nes_pascal.assets.formats.famitracker.module import ARPEGGIO, DUTY, PITCH, VOLUME, Module
from nes_pascal.assets.formats.famitracker.timers import Timers
from nes_pascal.assets.models.sound.channels import NOISE, TRIANGLE
from nes_pascal.assets.models.sound.performance import Mark, Performance
from nes_pascal.assets.models.sound.tones import SILENT, SWEEP_STARTS, Tone

FULL = 0x7F  # the volume column, in eighths
CENTRE = 0x80
_SWEEPS = {"H": 0x88, "I": 0x80}
_LINEAR_STEPS = 4  # of the triangle's counter, in a frame


class Channel:
    def __init__(self, module: Module, performance: Performance, number: int) -> None:
        self.is_fork, self.is_old = module.is_fork, module.has_old_vibrato
        self.performance, self.part, self.number = performance, performance.parts[number], number
        self.macros, self.timers = Macros(module), Timers()
        self.pitch = pitch.Pitch(is_noise=number == NOISE, is_fork=module.is_fork)
        self.is_on = False
        self.instrument = self.level = self.duty = self.usual_duty = 0
        self.volume, self.usual_volume = FULL, FULL & ~7
        self.is_volume_borrowed = False  # by Mxy, until the next note
        self.volume_slide = 0
        self.volume_goal: int | None = None  # of Nxy
        self.fine = CENTRE
        self.vibrato = self.tremolo = self.tremolo_phase = 0
        self.vibrato_phase = waves.OLD_FIRST_PHASE * self.is_old
        self.sweep = 0
        self.swept: Tone | None = None  # the first tone of the sweep
        self.linear: int | None = None  # the frames of each triangle note, after S80 and above
        self.linear_left = 0

    @property
    def state(self) -> Hashable:
        own = (
            each for each in vars(self).values() if each is None or isinstance(each, int | tuple)
        )
        macros, timers = self.macros, self.timers
        parts = (*macros.places, macros.is_released, *vars(self.pitch).values(), timers.state)
        return *own, *parts

    def _cut(self) -> None:
        self.is_on = False
        self.pitch.cut()

    def _release(self) -> None:
        self.macros.release()
        self.part.mark(Mark.TURN)

    def _take_volume_effect(self, letter: str, value: int) -> None:
        high, low = divmod(value, 16)
        if letter == "A":
            self.volume_slide, self.volume_goal = value, None
        elif letter == "N":
            self.volume_slide, self.volume_goal = high, 8 * low if value else None
        elif high and low:
            self.timers.start("M", high, 8 * low)
            self.is_volume_borrowed = False
        if letter != "M" and not value:
            self.usual_volume = self.volume

    def _take_effect(self, letter: str, value: int) -> None:
        if letter in pitch.EFFECTS:
            self.pitch.set_effect(letter, value, self.is_on)
        elif letter in "AMN":
            self._take_volume_effect(letter, value)
        elif letter == "4":
            self.vibrato = value
            self.vibrato_phase = (
                self.vibrato_phase if value else waves.OLD_FIRST_PHASE * self.is_old
            )
        elif letter == "7":
            self.tremolo, self.tremolo_phase = value, self.tremolo_phase if value else 0
        elif letter == "P":
            self.fine = value
        elif letter == "V":
            self.duty = self.usual_duty = value
        elif letter == "Z":
            self.performance.cues[len(self.part.tones)] = value
        elif letter == "T":
            self.timers.start("T", value >> 4 & 7, (value & 15) * (-1 if value & 0x80 else 1))
        elif letter in "LS" and (value < 0x80 or (letter == "S" and not self.is_fork)):
            self.timers.start(letter, value)
            self.linear = None if letter == "S" else self.linear
        elif letter == "S" and self.number == TRIANGLE:
            self.linear = self.linear_left = -(-(value - 0x80) // _LINEAR_STEPS)

    def _strike(self, note: int, cell: Cell) -> None:
        self.pitch.strike(note, self.is_on)
        self.is_on, self.duty, self.macros.is_released = True, self.usual_duty, False
        self.linear_left = self.linear or 0
        if not cell.holds:
            self.level = 15
            if self.pitch.effect in ("Q", "R"):
                self.pitch.start_slide()

    def _return_volume(self) -> None:
        if self.is_volume_borrowed and not self.volume_slide:
            self.volume, self.is_volume_borrowed = self.usual_volume, False

    def _obey(self, cell: Cell) -> None:
        restarts = cell.is_note and not cell.holds
        effects = dict(cell.effects)
        if cell.note is not None:
            self.timers.cancel("LST")
        if restarts:
            self.pitch.end_slide()
            self._return_volume()
        for letter, value in cell.effects:
            self._take_effect(letter, value)
            if restarts and (letter, value) == ("A", 0):
                self._return_volume()
        if cell.volume is not None:
            self.volume = self.usual_volume = 8 * cell.volume
            if self.volume_goal is not None and "N" not in effects:
                self.volume_slide, self.volume_goal = 0, None
        self.instrument = self.instrument if cell.instrument is None else cell.instrument
        if restarts or cell.instrument is not None:
            self.macros.choose(self.instrument, restarts=restarts)
        sweeps = [_SWEEPS[key] | value & 0x77 for key, value in cell.effects if key in _SWEEPS]
        if cell.is_note or (sweeps and cell.note is None):
            self.sweep, self.swept = (
                sweeps[-1] if sweeps and sweeps[-1] != _SWEEPS["I"] else 0,
                None,
            )
        if cell.note == CUT:
            self._cut()
            self.macros.is_released = False
        elif cell.note == RELEASE:
            self._release()
        elif cell.note is not None:
            self._strike(cell.note, cell)
        self.part.mark(Mark.NOTE if cell.is_note or cell.note == CUT else Mark.TURN)

    def take_row(self, cell: Cell) -> None:
        for due in self.timers.take_row(cell):
            self._obey(due)

    def _run_timers(self) -> None:
        if cell := self.timers.due_cell():
            self._obey(cell)
        for letter, value in self.timers.due_effects():
            if letter == "S":
                self._cut()
            elif letter == "L":
                self._release()
            elif letter == "M":
                self.volume, self.is_volume_borrowed = value, True
                if self.volume_goal is not None:
                    self.volume_slide, self.volume_goal = 0, None
            else:
                self.pitch.arpeggiate(CUMULATIVE, value)

    def _slide_volume(self) -> None:
        if (goal := self.volume_goal) is None:
            louder, softer = divmod(self.volume_slide, 16)
            self.volume = min(max(self.volume - softer, 0) + louder, FULL)
        else:
            self.volume += min(max(goal - self.volume, -self.volume_slide), self.volume_slide)
            if self.volume == goal:
                self.volume_slide, self.volume_goal = 0, None

    def _run_macros(self) -> None:
        for kind, setting, value in self.macros.step():
            if kind == ARPEGGIO or value is None:
                self.pitch.arpeggiate(setting, value)
            elif kind == VOLUME:
                self.level = value
            elif kind == DUTY:
                self.duty = value
            elif kind == PITCH and setting == ABSOLUTE and self.is_fork:
                self.pitch.tune(self.pitch.note, value)
            else:
                self.pitch.move(value if kind == PITCH else 16 * value)

    def _tone(self) -> Tone:
        if self.linear is not None:
            if not self.linear_left:
                return SILENT
            self.linear_left -= 1
        if self.level <= 0 or not self.volume:
            return SILENT
        volume = self.level * (self.volume >> 3) // 15
        if self.tremolo or self.is_old:
            volume -= waves.tremolo(self.tremolo, self.tremolo_phase, self.is_old)
        volume = 15 if self.number == TRIANGLE else min(max(volume, 1), 15)
        duty = 0 if self.number == TRIANGLE else self.duty & (1 if self.number == NOISE else 3)
        if self.swept:
            return self.swept._replace(volume=volume, duty=duty)
        period, home = self.pitch.period + CENTRE - self.fine, self.pitch.home
        cycle: tuple[int, ...] = ()
        phase = 0
        if self.vibrato:
            cycle, phase = waves.vibrato(self.vibrato, self.vibrato_phase, self.is_old)
            period += cycle[phase]
        period = self.pitch.limited(period)
        if self.number == NOISE:
            return Tone(volume, period & 0x0F, duty)
        if self.sweep:
            self.swept = Tone(volume, period, duty, home, sweep=self.sweep)
            return self.swept._replace(sweep=self.sweep | SWEEP_STARTS)
        return Tone(volume, period, duty, home, cycle, phase)

    def _frame(self) -> Tone:
        if self.timers.are_running:
            self._run_timers()
        if self.volume_slide:
            self._slide_volume()
        self.vibrato_phase = (self.vibrato_phase + (self.vibrato >> 4)) % waves.PHASES
        self.tremolo_phase = (self.tremolo_phase + (self.tremolo >> 4)) % waves.PHASES
        if self.pitch.effect:
            was_moving = self.pitch.is_moving
            self.pitch.step()
            if was_moving and not self.pitch.is_moving:
                self.part.mark(Mark.TURN)
        if not self.is_on:
            return SILENT
        self._run_macros()
        return self._tone()

    def _is_still(self) -> bool:
        is_changing = self.volume_slide or self.vibrato >> 4 or self.tremolo >> 4
        is_playing = self.is_on and (self.macros.are_running or self.linear_left or self.sweep)
        return not (is_playing or is_changing or self.timers.are_running or self.pitch.is_moving)

    def play(self, frames: int) -> None:
        tones = self.part.tones
        for left in range(frames, 0, -1):
            if self._is_still():
                tones += [self._frame()] * left
                return
            tones.append(self._frame())
