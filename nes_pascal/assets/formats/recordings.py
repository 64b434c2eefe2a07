"""Reads a `.dmc` file, which is a sample as it stands, or turns a `.wav` file into one."""

import struct
from itertools import accumulate, pairwise

from nes_pascal.assets.models.sound.samples import (
    FASTEST,
    HIGHEST_LEVEL,
    MOST_BYTES,
    Hit,
    cycles_a_bit,
    playable,
)
from nes_pascal.cartridge.timing import CONSOLES, NTSC
from nes_pascal.diagnostics import Code, Failure, File, Location

_WHOLE, _FLOAT, _EXTENSIBLE = 1, 3, 0xFFFE  # a .wav file's encodings
_REACH = HIGHEST_LEVEL // 2 - 1  # of the loudest sound, either side of the middle
_DRIFT = 0.05  # in levels for each bit: how fast the middle may move without being heard
_LONGEST = 60  # seconds that are looked at, silence and all
_WAV_HINT = "export it as a WAV file of 16-bit PCM"


def is_a_wav(data: bytes) -> bool:
    return data[:4] == b"RIFF" and data[8:12] == b"WAVE"


def _bad(file: File, message: str, hint: str = "") -> Failure:
    return Failure.of(Code.BAD_SAMPLE_FILE, Location(file.path), message, hint)


def _bits_a_second(rate: int) -> float:
    return CONSOLES[NTSC].cpu_hertz / cycles_a_bit(rate)


def read_dmc(file: File, rate: int | None) -> Hit:
    if not 0 < len(file.data) <= MOST_BYTES + 15:
        raise _bad(file, f"this has {len(file.data)} bytes, and a sample has 1 to {MOST_BYTES}")
    return Hit(playable(file.data), FASTEST if rate is None else rate)


def _chunks(data: bytes) -> dict[bytes, bytes]:
    """A program that streams a recording leaves too large a size on the last."""
    chunks, place = dict[bytes, bytes](), 12
    while place + 8 <= len(data):
        name, size = struct.unpack_from("<4sI", data, place)
        chunks.setdefault(name, data[place + 8 : place + 8 + size])
        place += 8 + size + size % 2
    return chunks


def _wave(file: File) -> tuple[list[float], int]:
    """Its channels mixed, from -1 to 1, and how many of those there are in a second."""
    chunks = _chunks(file.data)
    form, data = chunks.get(b"fmt ", b""), chunks.get(b"data")
    if not is_a_wav(file.data) or len(form) < 16 or data is None:
        raise _bad(file, "this is not a WAV file, or is damaged", _WAV_HINT)
    encoding, channels, hertz, _, _, bits = struct.unpack_from("<HHIIHH", form)
    encoding = int.from_bytes(form[24:26], "little") if encoding == _EXTENSIBLE else encoding
    if bits not in {_WHOLE: (8, 16, 24, 32), _FLOAT: (32, 64)}.get(encoding, ()):
        raise _bad(
            file, "this WAV file is compressed, or has samples of an unusual size", _WAV_HINT
        )
    if not (channels and 1000 <= hertz <= 400_000):
        raise _bad(file, f"this WAV file has {channels} channels at {hertz} Hz", _WAV_HINT)
    size = bits // 8
    count = len(data) // (size * channels) * channels
    if count > _LONGEST * hertz * channels:
        raise _bad(file, f"this lasts more than {_LONGEST} seconds", "shorten it")
    if encoding == _FLOAT:
        numbers = struct.unpack_from(f"<{count}{'f' if size == 4 else 'd'}", data)
        values = [each if abs(each) <= 1 else (each > 0) - (each < 0) for each in numbers]
    elif size == 1:
        values = [each / 128 - 1 for each in data[:count]]
    else:
        highs = bytearray(2 * count)
        highs[::2], highs[1::2] = (data[n : size * count : size] for n in (size - 2, size - 1))
        values = [each / 0x8000 for each in struct.unpack(f"<{count}h", highs)]
    return [sum(values[n : n + channels]) / channels for n in range(0, count, channels)], hertz


def _resampled(wave: list[float], step: float) -> list[float]:
    """Each new value is the mean of what it covers."""
    sums = [0.0, *accumulate(wave)]
    edges = (divmod(n * step, 1) for n in range(int(len(wave) / step) + 1))
    areas = [sums[int(n)] + part * wave[min(int(n), len(wave) - 1)] for n, part in edges]
    return [(after - before) / step for before, after in pairwise(areas)] or wave[:1]


def _encoded(levels: list[float]) -> bytes:
    """The channel's level cannot go below 0, and while it is high the triangle and the noise are
    quieter. So the wave rides on a middle that is only as high as it needs, and ends at 0.
    """

    def lift(last: float, needed: float) -> float:
        return max(needed, last - _DRIFT, 0)

    middles = list(accumulate((-each for each in levels), lift, initial=0.0))[1:]
    middles = list(accumulate(reversed(middles), lift))[::-1]
    targets = [each + middle for each, middle in zip(levels, middles, strict=True)]
    level, bits = 0, list[str]()
    while len(bits) < len(targets) or level or len(bits) % 8:
        rises = len(bits) < len(targets) and targets[len(bits)] > level + 0.5
        level = min(level + 2, HIGHEST_LEVEL - 1) if rises else max(level - 2, 0)
        bits.append("01"[rises])
    data = int("".join(reversed(bits)), 2).to_bytes(len(bits) // 8, "little")
    return data + bytes((1 - len(data)) % 16)


def read_wav(file: File, rate: int | None) -> Hit:
    """Without a rate, it takes the highest at which it fits. Silence at its end is dropped."""
    wave, hertz = _wave(file)
    while wave and abs(wave[-1]) * _REACH < 1:
        wave.pop()
    if not wave:
        message = "nothing can be heard in this sound"
        raise Failure.of(Code.SOUND_IS_SILENT_OR_ENDLESS, Location(file.path), message)
    room, seconds = 8 * MOST_BYTES - HIGHEST_LEVEL, len(wave) / hertz  # with the way back to 0
    rates = range(FASTEST + 1) if rate is None else [rate]
    if not (fitting := [each for each in rates if seconds * _bits_a_second(each) <= room]):
        most = room / _bits_a_second(rates[0])
        message = (
            f"this lasts {seconds:.2f} seconds, and a sample at rate {rates[0]} at most {most:.2f}"
        )
        raise _bad(file, message, "shorten it" + ", or lower its `rate`" * bool(rate))
    levels = _resampled([_REACH * each for each in wave], hertz / _bits_a_second(fitting[-1]))
    return Hit(_encoded(levels), fitting[-1], level=0)
