"""Writes what one channel plays of a sound as the steps of runtime/sound/sound_effects.inc."""

from itertools import groupby

from nes_pascal.assets.models.sound.channels import NOISE, TRIANGLE
from nes_pascal.assets.models.sound.tones import Tone

STEADY, TRIANGLE_OFF, TRIANGLE_ON = 0x30, 0x80, 0xFF
MAX_STEP = 31


def _registers(channel: int, tone: Tone) -> tuple[int, ...]:
    """Of volume, low and high, as many as matter."""
    if not tone.volume:
        return (TRIANGLE_OFF if channel == TRIANGLE else STEADY,)
    if channel == NOISE:
        return STEADY | tone.volume, (tone.duty & 1) << 7 | ~tone.period & 0x0F
    first = TRIANGLE_ON if channel == TRIANGLE else tone.duty << 6 | STEADY | tone.volume
    return first, tone.period & 0xFF, tone.period >> 8


def encode_voice(channel: int, tones: list[Tone]) -> bytes:
    """Silence at the end is dropped, to hand the channel back sooner."""
    heard = max((n + 1 for n, tone in enumerate(tones) if tone.volume), default=0)
    steps, written = bytearray(), dict[int, int]()
    for values, run in groupby(_registers(channel, tone) for tone in tones[:heard]):
        frames = len(list(run))
        for done in range(0, frames, MAX_STEP):
            changed = {n: value for n, value in enumerate(values) if written.get(n) != value}
            steps.append(min(frames - done, MAX_STEP) << 3 | sum(1 << n for n in changed))
            steps.extend(changed.values())
            written |= changed
    return bytes(steps) + b"\0"
