"""The APU's channels, as far as the driver uses them. Each gives its level for every eight cycles.

Waves are cut from cycles that are worked out once, since a loop over the levels would be too slow.
"""

from functools import cache, lru_cache

from PIL import Image

from nes_pascal.assets.models.sound.samples import (
    ADDRESS_STEP,
    HIGHEST_LEVEL,
    LENGTH_STEP,
    cycles_a_bit,
)
from nes_pascal.assets.models.sound.tuning import MAX_PERIOD

CYCLES_A_LEVEL = 8
_DUTIES = (1, 2, 4, 6)  # in eighths
_LEAST_PERIOD = 8
_NOISE_CYCLES = (4, 8, 16, 32, 64, 96, 128, 160, 202, 254, 380, 508, 762, 1016, 2034, 4068)
_FIRST_SAMPLE = 0xC000


class _Wave:
    def __init__(self) -> None:
        self.control = self.period = 0
        self.phase = 0.0  # of a cycle

    def write(self, register: int, value: int) -> None:
        if register == 0:
            self.control = value
        elif register == 2:
            self.period = self.period & 0x700 | value
        elif register == 3:
            self.period = self.period & 0xFF | (value & 7) << 8

    def _from_cycle(self, cycle: bytes, count: int) -> bytes:
        first = round(self.phase * len(cycle))
        self.phase = (first + count) % len(cycle) / len(cycle)
        return (cycle * ((first + count) // len(cycle) + 1))[first : first + count]


class Pulse(_Wave):
    def __init__(self, *, is_first: bool) -> None:
        super().__init__()
        self.is_first = is_first
        self.sweep = self.until_sweep = 0
        self.reloads_sweep = False

    def write(self, register: int, value: int) -> None:
        super().write(register, value)
        if register == 1:
            self.sweep, self.reloads_sweep = value, True
        elif register == 3:
            self.phase = 0

    @property
    def _swept(self) -> int:
        change = self.period >> (self.sweep & 7)
        return self.period + (-change - self.is_first if self.sweep & 8 else change)

    @property
    def _is_muted(self) -> bool:
        return self.period < _LEAST_PERIOD or self._swept > MAX_PERIOD

    def clock_sweep(self) -> None:
        if not self.until_sweep and self.sweep & 0x80 and self.sweep & 7 and not self._is_muted:
            self.period = self._swept
        reloads = self.reloads_sweep or not self.until_sweep
        self.until_sweep, self.reloads_sweep = (
            self.sweep >> 4 & 7 if reloads else self.until_sweep - 1,
            False,
        )

    def levels(self, count: int) -> bytes:
        size, volume = 2 * (self.period + 1), 0 if self._is_muted else self.control & 15
        high = round(size * _DUTIES[self.control >> 6] / 8)
        return self._from_cycle(bytes([volume]) * high + bytes(size - high), count)


@lru_cache(maxsize=512)
def _triangle(period: int) -> bytes:
    size = 4 * (period + 1)
    steps = [*range(15, -1, -1), *range(16)]
    return bytes(3 * steps[32 * n // size] for n in range(size))


class Triangle(_Wave):
    """Its levels are tripled and the noise's doubled, as the mixer weighs them."""

    def levels(self, count: int) -> bytes:
        cycle = _triangle(self.period)
        if self.control & 0x7F:
            return self._from_cycle(cycle, count)
        return bytes([cycle[int(self.phase * len(cycle))]]) * count


@cache
def _noise(is_metallic: bool) -> bytes:
    bits, register = bytearray(), 1
    while not bits or register != 1:
        bits.append(~register & 1)
        register = register >> 1 | ((register ^ register >> (6 if is_metallic else 1)) & 1) << 14
    return bytes(bits)


class Noise(_Wave):
    def levels(self, count: int) -> bytes:
        if not (volume := self.control & 15):
            return bytes(count)
        bits = _noise(bool(self.period & 0x80))
        first, part = divmod(self.phase % len(bits), 1)
        span = count * CYCLES_A_LEVEL / _NOISE_CYCLES[self.period & 15]
        self.phase = first + part + span
        size = int(part + span) + 2
        run = (bits * (size // len(bits) + 2))[int(first) :][:size]
        stretched = Image.frombytes("L", (size, 1), run).resize(
            (count, 1), Image.Resampling.NEAREST, (part, 0, part + span, 1)
        )
        return stretched.tobytes().replace(b"\1", bytes([2 * volume]))


class Sampler:
    def __init__(self, memory: bytes) -> None:
        self.memory = memory
        self.registers = [0, 0, 0, 0]
        self.level = 0
        self.bit = self.end = 0  # counted from the start of memory
        self.made = b""  # levels that are not yet due
        self.fraction = 0.0  # of a level, which the next bit is owed

    def write(self, register: int, value: int) -> None:
        self.registers[register] = value
        self.level = value & HIGHEST_LEVEL if register == 1 else self.level

    def enable(self, is_on: bool) -> None:
        self.bit = 8 * (_FIRST_SAMPLE + ADDRESS_STEP * self.registers[2])
        self.end = self.bit + 8 * (LENGTH_STEP * self.registers[3] + 1) * is_on

    def levels(self, count: int) -> bytes:
        made, each = bytearray(self.made), cycles_a_bit(self.registers[0] & 15) / CYCLES_A_LEVEL
        while len(made) < count and self.bit < self.end:
            level = self.level + (2 if self.memory[self.bit >> 3] >> (self.bit & 7) & 1 else -2)
            self.level = level if 0 <= level <= HIGHEST_LEVEL else self.level
            whole, self.fraction = divmod(self.fraction + each, 1)
            made += bytes([self.level]) * int(whole)
            self.bit += 1
            if self.bit == self.end and self.registers[0] & 0x40:
                self.enable(is_on=True)
        self.made = bytes(made[count:])
        return bytes(made[:count]).ljust(count, bytes([self.level]))
