"""The tracker's vibrato and tremolo. Each steps through 64 phases, `x` at a time for `4xy`."""

from functools import cache
from math import gcd, pi, sin

PHASES = 64
OLD_FIRST_PHASE = 48
_DEPTHS = (1, 1.5, 2.5, 4, 5, 7, 10, 12, 14, 17, 22, 30, 44, 64, 96, 128)
_OLD_DEPTHS = (1, 1, 2, 3, 4, 7, 8, 15, 16, 31, 32, 63, 64, 127, 128, 255)


def _height(depth: int, phase: int, is_old: bool) -> int:
    step = min(phase % 32, 31 - phase % 32)
    return (
        step * _OLD_DEPTHS[depth] // 16 + 1 if is_old else int(sin(step * pi / 32) * _DEPTHS[depth])
    )


def _bend(depth: int, phase: int, is_old: bool) -> int:
    rise = _height(depth, phase, is_old) * (1 if phase < PHASES // 2 else -1)
    return -((rise + _height(depth, 15, is_old) + 1) >> 1) if is_old else -rise


@cache
def _cycle(
    speed: int, depth: int, first: int, is_old: bool
) -> dict[int, tuple[tuple[int, ...], int]]:
    phases = [(first + speed * n) % PHASES for n in range(PHASES // gcd(speed, PHASES))]
    cycle = tuple(_bend(depth, phase, is_old) for phase in phases)
    return {phase: (cycle, place) for place, phase in enumerate(phases)}


def vibrato(setting: int, phase: int, is_old: bool) -> tuple[tuple[int, ...], int]:
    """What it adds to the period in each frame of a cycle, and which of those this is."""
    speed, depth = divmod(setting, 16)
    return _cycle(speed, depth, phase % gcd(speed, PHASES), is_old)[phase]


def tremolo(setting: int, phase: int, is_old: bool) -> int:
    """What it takes from the volume."""
    return _height(setting % 16, phase >> 1, is_old) >> 1
