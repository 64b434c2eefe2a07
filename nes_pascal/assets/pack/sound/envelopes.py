"""Writes a note's tones and pitches as the envelopes of runtime/sound/music_envelopes.inc."""

from collections.abc import Callable, Sequence
from enum import IntEnum
from itertools import groupby
from typing import NamedTuple, TypeVar

from nes_pascal.assets.models.sound.songs import Block

TONE_LOOP, VIBRATO_LOOP = 0x80, 0x80
BY_SEMITONES = 4
_MOST_TICKS, _LONGEST_TONE, _LONGEST_WAIT = 3, 33, 31
_SMALL = range(-16, 16)
_LONGEST_CYCLE = 128  # in frames
_FARTHEST_BACK = 256
_Item = TypeVar("_Item")


class Command(IntEnum):
    END = 0 << 3
    LOOP = 1 << 3
    FAR_OFFSET = 2 << 3
    FAR_NOTE = 3 << 3
    SET_CUE = 4 << 3
    SET_VIBRATO = 5 << 3
    SET_SWEEP = 6 << 3


class Bend(NamedTuple):
    """How the pitch changes as a frame begins."""

    semitones: int
    offset: int


STEADY = Bend(0, 0)


def far_offset(offset: int) -> list[int]:
    return [Command.FAR_OFFSET, offset & 0xFF, offset >> 8 & 0xFF]


def _cycle(items: Sequence[_Item]) -> tuple[int, int]:
    """Where a loop could start, and where it would end; the soonest."""
    count = len(items)
    best = count, count
    for size in range(1, min(_LONGEST_CYCLE, count - 1) + 1):
        if size >= best[1]:
            break
        start = count - size
        while start and items[start - 1] == items[start - 1 + size]:
            start -= 1
        if start + size < best[1] - 1:
            best = start, start + size
    return best


def _looped(
    items: Sequence[_Item], codes_of: Callable[[Sequence[_Item]], list[int]], turn: int
) -> list[int] | None:
    """The items with a loop, if they have one."""
    start, end = _cycle(items)
    loop = codes_of(items[start:end])
    if not loop or len(loop) + 2 > _FARTHEST_BACK:
        return None
    return [*codes_of(items[:start]), *loop, turn, -len(loop) - 2 & 0xFF]


def _shorter(plain: list[int], looped: list[int] | None) -> Block:
    return tuple(map(int, looped if looped and len(looped) < len(plain) else plain))


def _tones(tones: Sequence[int]) -> list[int]:
    codes = []
    for tone, run in groupby(tones):
        left = len(list(run))
        while left:
            ticks = min(left, _LONGEST_TONE)
            left -= ticks
            more = (ticks - 2) // 2 if ticks > _MOST_TICKS else 0
            codes += [more] * bool(more) + [tone | ticks - 2 * more << 4]
    return codes


def tone_envelope(tones: bytes) -> Block:
    """Each is a duty and a volume, where APU_VOLUME has them."""
    plain = [*_tones(tones.rstrip(tones[-1:]) + tones[-1:]), 0]
    looped = _looped(tones, _tones, TONE_LOOP) if len(plain) > 4 else None
    return _shorter(plain, looped)


def _step(bend: Bend, ticks: int) -> list[int]:
    semitones, offset = bend
    codes = []
    if semitones not in _SMALL or (semitones and offset and offset in _SMALL):
        codes, semitones = [Command.FAR_NOTE, semitones & 0xFF], 0
    if offset not in _SMALL:
        codes, offset = codes + far_offset(offset), 0
    kind = BY_SEMITONES if semitones else 0
    return [*codes, (semitones or offset) + 16 << 3 | kind | ticks]


def _bends(bends: Sequence[Bend]) -> list[int]:
    starts = [place for place, bend in enumerate(bends) if bend != STEADY or not place]
    codes = []
    for start, end in zip(starts, [*starts[1:], len(bends)], strict=False):
        ticks = min(end - start, _MOST_TICKS)
        codes += _step(bends[start], ticks)
        for done in range(start + ticks, end, _LONGEST_WAIT):
            codes.append(min(end - done, _LONGEST_WAIT) << 3 | BY_SEMITONES)
    return codes


def pitch_envelope(bends: Sequence[Bend]) -> Block:
    last = max((place for place, bend in enumerate(bends) if bend != STEADY), default=0)
    plain = [*_bends(bends[: last + 1]), Command.END]
    looped = _looped(bends, _bends, Command.LOOP) if len(plain) > 4 else None
    return _shorter(plain, looped)


def vibrato_envelope(cycle: Sequence[int]) -> Block:
    return *(each & 0xFF for each in cycle), VIBRATO_LOOP, -len(cycle) - 2 & 0xFF
