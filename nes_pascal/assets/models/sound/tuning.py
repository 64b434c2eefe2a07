"""FamiTracker's scale and vibrato, in the APU's periods."""

from math import pi, sin

CPU_HERTZ = 1789773
NOTES = 96  # from C-0; note 45, A-3, is 440 Hz
MAX_PERIOD = 0x7FF
_VIBRATO_DEPTHS = (1, 1.5, 2.5, 4, 5, 7, 10, 12, 14, 17, 22, 30, 44, 64, 96, 128)


def period_of(note: float) -> int:
    return min(round(CPU_HERTZ / (16 * 440 * 2 ** ((note - 45) / 12)) - 1), MAX_PERIOD)


def quarter_wave(depth: int) -> list[int]:
    return [int(sin(step * pi / 32) * _VIBRATO_DEPTHS[depth]) for step in range(16)]
