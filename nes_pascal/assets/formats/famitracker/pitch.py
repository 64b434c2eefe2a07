"""One channel's note and period, and the effects that move them. Only one is in force at a time."""

from nes_pascal.assets.formats.famitracker.macros import CUMULATIVE, FIXED, SCHEME
from nes_pascal.assets.models.sound.tuning import MAX_PERIOD, NOTES, PERIODS

EFFECTS = "0123QR"
_SLIDES = ("Q", "R")


class Pitch:
    """A noise's period is its note, of which only four bits are heard."""

    def __init__(self, *, is_noise: bool, is_fork: bool) -> None:
        self.is_noise, self.is_fork = is_noise, is_fork
        self.note = self.period = self.target = 0
        self.home = 0  # the note that the period was last taken from, or is on its way to
        self.effect = ""
        self.setting = self.speed = self.chord_step = 0

    @property
    def is_moving(self) -> bool:
        if self.effect == "3":
            return bool(self.speed and self.target and self.period != self.target)
        return bool(self.effect and (self.setting or self.effect in _SLIDES))

    def _period_of(self, note: int) -> int:
        if self.is_noise:
            return note | (0x100 if self.is_fork else 0x10)
        self.home = min(max(note, 0), NOTES - 1)
        return PERIODS[self.home]

    def limited(self, period: int) -> int:
        return period if self.is_noise and self.is_fork else min(max(period, 0), MAX_PERIOD)

    def tune(self, note: int, offset: int = 0) -> None:
        self.period = self.limited(self._period_of(note) + offset)

    def move(self, amount: int) -> None:
        self.period = self.limited(self.period + amount)

    def set_effect(self, letter: str, setting: int, is_on: bool) -> None:
        self.effect, self.setting = letter, setting
        if letter in _SLIDES:
            self.start_slide()
        elif letter != "0":
            self.speed = setting
        if letter == "3" and self.is_fork and (is_on or self.is_noise):
            self.target = self.note if self.is_noise else self._period_of(self.note)
        if letter == "3" and not setting:
            self.target = 0

    def start_slide(self) -> None:
        speed, distance = divmod(self.setting, 16)
        self.speed = 2 * speed + 1
        self.note += distance if self.effect == "Q" else -distance
        self.target = self.note if self.is_noise and self.is_fork else self._period_of(self.note)

    def end_slide(self) -> None:
        if self.effect in _SLIDES:
            self.effect = ""

    def strike(self, note: int, is_on: bool) -> None:
        self.note = note & 0x0F | 0x100 if self.is_noise and self.is_fork else note
        period = self._period_of(self.note)
        glides = self.effect == "3" and self.speed and (is_on or self.is_noise or not self.is_fork)
        if glides:
            self.target = period
        if not (glides and self.period):
            self.period = period
        if not (self.is_fork or self.is_noise):
            self.chord_step = 0

    def cut(self) -> None:
        self.period = self.target = 0

    def _approach(self) -> None:
        self.move(min(max(self.target - self.period, -self.speed), self.speed))

    def _slide(self) -> None:
        """The original heads one way until it has passed its target, and the forks head for it."""
        if self.is_fork:
            if self.target and self.period != self.target:
                self._approach()
                if self.period == self.target:
                    self.effect, self.target, self.speed = "", 0, 0
            return
        way = 1 if (self.effect == "R") != self.is_noise else -1
        self.move(way * self.speed)
        if way * (self.period - self.target) > 0:
            self.period, self.target, self.effect = self.limited(self.target), 0, ""

    def step(self) -> None:
        if self.effect == "0" and self.setting:
            steps = (0, *divmod(self.setting, 16))
            self.tune(self.note + steps[self.chord_step])
            self.chord_step = (self.chord_step + 1 + (self.chord_step == 1 and not steps[2])) % 3
        elif self.effect == "3" and self.target:
            self._approach()
        elif self.effect in _SLIDES:
            self._slide()
        elif self.effect in ("1", "2") and (self.period or self.is_fork):
            self.move(self.speed if self.effect == "2" else -self.speed)

    def arpeggiate(self, setting: int, value: int | None) -> None:
        if value is None:
            self.tune(self.note)
        elif setting == FIXED:
            self.tune(value)
        elif setting == CUMULATIVE:
            self.note += value
            self.tune(self.note)
        elif setting == SCHEME:
            x, y = divmod(self.setting if self.effect == "0" else 0, 16)
            scheme, step = divmod(value & 0xFF, 64)
            self.tune(self.note + step - 64 * (step > 36) + (0, x, y, -y)[scheme])
        else:
            self.tune(self.note + value)
