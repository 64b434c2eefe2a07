"""Turns the driver's writes into sound, as the console's mixer would."""

from array import array
from collections.abc import Iterable, Iterator
from itertools import islice

from PIL import Image

from nes_pascal.cartridge.timing import CONSOLES, NTSC
from nes_pascal.listening.channels import CYCLES_A_LEVEL, Noise, Pulse, Sampler, Triangle
from nes_pascal.listening.playing import Writes

SAMPLE_RATE = 44100
_STATUS, _FRAME_COUNTER = 0x15, 0x17
_HALF_FRAME = (CONSOLES[NTSC].frame_cycles - 0.5) / 2 / CYCLES_A_LEVEL  # in levels
_LEVELS_A_SAMPLE = CONSOLES[NTSC].cpu_hertz / CYCLES_A_LEVEL / SAMPLE_RATE
_MARGIN = 16  # levels that resampling looks at, either side
_FULL = 0xFFFF
_PULSES = [round(_FULL * 95.52 * n / (8128 + 100 * n)) for n in range(31)]
_OTHERS = [round(_FULL * 163.67 * n / (24329 + 100 * n)) for n in range(203)]
_BASS_CUT = 0.004  # about 28 Hz
_GAIN = 0.7
_LOUDEST = 0x7FFF


def _sum(*rows: bytes) -> bytes:
    """Place by place, where no sum carries."""
    return sum(int.from_bytes(row, "little") for row in rows).to_bytes(len(rows[0]), "little")


def _looked_up(levels: bytes, table: list[int]) -> bytes:
    words = bytearray(2 * len(levels))
    for half in (0, 1):
        halves = bytes(each >> 8 * half & 0xFF for each in table)
        words[half::2] = levels.translate(halves.ljust(256, b"\0"))
    return bytes(words)


def _half_frames(frames: Iterable[Writes], memory: bytes) -> Iterator[tuple[bytes, bytes]]:
    """The levels of the pulses together, and of the others."""
    pulses, others = (
        (Pulse(is_first=True), Pulse(is_first=False)),
        (Triangle(), Noise(), Sampler(memory)),
    )
    channels: list[Pulse | Triangle | Noise | Sampler] = [*pulses, *others]
    for number, writes in enumerate(frames):
        for register, value in writes:
            if register == _STATUS:
                others[2].enable(bool(value & 0x10))
            elif register != _FRAME_COUNTER:
                channels[register >> 2].write(register & 3, value)
            elif value & 0x80:
                for pulse in pulses:
                    pulse.clock_sweep()
        for half in (2 * number, 2 * number + 1):
            count = int((half + 1) * _HALF_FRAME) - int(half * _HALF_FRAME)
            yield _sum(*(n.levels(count) for n in pulses)), _sum(*(n.levels(count) for n in others))
            for pulse in pulses:
                pulse.clock_sweep()


def _resampled(halves: Iterator[tuple[bytes, bytes]]) -> Iterator[float]:
    """A second at a time."""
    words, place = b"", float(_MARGIN)
    while second := list(islice(halves, 120)):
        pulses, others = (b"".join(rows) for rows in zip(*second, strict=True))
        mixed = _sum(_looked_up(pulses, _PULSES), _looked_up(others, _OTHERS))
        words = (words or mixed[:2] * _MARGIN) + mixed
        count = int((len(words) // 2 - _MARGIN - place) / _LEVELS_A_SAMPLE)
        end = place + count * _LEVELS_A_SAMPLE
        row = Image.frombytes("F", (len(words) // 2, 1), words, "raw", "F;16")
        yield from array(
            "f", row.resize((count, 1), Image.Resampling.BICUBIC, (place, 0, end, 1)).tobytes()
        )
        words, place = words[2 * (int(end) - _MARGIN) :], _MARGIN + end % 1


def sound_of(frames: Iterable[Writes], memory: bytes) -> "array[int]":
    """In 16 bits at SAMPLE_RATE."""
    samples, middle = array("h"), None
    for level in _resampled(_half_frames(frames, memory)):
        middle = level if middle is None else middle + (level - middle) * _BASS_CUT
        sample = int((level - middle) * _GAIN)
        samples.append(sample if abs(sample) < _LOUDEST else _LOUDEST if sample > 0 else -_LOUDEST)
    return samples
