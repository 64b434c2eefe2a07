"""Writes what one channel plays of a sound as the steps of runtime/sound/sound_effects.s."""

from itertools import groupby, pairwise

from nes_pascal.assets.models.sound.channels import NOISE, TRIANGLE
from nes_pascal.assets.models.sound.samples import Hit
from nes_pascal.assets.models.sound.songs import Block, Link
from nes_pascal.assets.models.sound.tones import SWEEP_STARTS, Tone
from nes_pascal.assets.pack.sound.hits import hit_block
from nes_pascal.assets.pack.sound.notes import NO_SWEEP

STEADY, TRIANGLE_OFF, TRIANGLE_ON = 0x30, 0x80, 0xFF
SETS_SWEEP = 0xFF
MAX_STEP = 30

_Step = tuple[Block, int, Block]  # what comes before its first byte, its bits, and what follows


def _registers(channel: int, tone: Tone) -> tuple[int, ...]:
    """Of volume, low and high, as many as matter."""
    if not tone.volume:
        return (TRIANGLE_OFF if channel == TRIANGLE else STEADY,)
    if channel == NOISE:
        return STEADY | tone.volume, (tone.duty & 1) << 7 | ~tone.period & 0x0F
    first = TRIANGLE_ON if channel == TRIANGLE else tone.duty << 6 | STEADY | tone.volume
    return first, tone.period & 0xFF, tone.period >> 8


def _written(steps: list[tuple[_Step, int]]) -> Block:
    """Each comes with its frames. The voice's last frame is a step of none."""
    *others, (last, frames) = steps
    nothing: _Step = (), 0, ()
    steps = [*others, (last, frames - 1), (nothing, 0)] if frames > 1 else [*others, (last, 0)]
    codes: list[int | Link] = []
    for (before, bits, after), frames in steps:
        codes += [*before, min(frames, MAX_STEP) << 3 | bits, *after]
        codes += [min(frames - done, MAX_STEP) << 3 for done in range(MAX_STEP, frames, MAX_STEP)]
    return tuple(codes)


def encode_voice(channel: int, tones: list[Tone]) -> Block:
    """Silence at the end is dropped, to hand the channel back sooner."""
    heard = max((n + 1 for n, tone in enumerate(tones) if tone.volume), default=1)
    steps: list[tuple[_Step, int]] = []
    written, unit = dict[int, int](), 0
    keys = ((_registers(channel, tone), tone.sweep) for tone in tones[:heard])
    for (values, sweep), run in groupby(keys):
        before: Block = ()
        if values[1:] and (sweep & SWEEP_STARTS or sweep != unit):
            written, unit = {}, sweep & 0xFF
            before = SETS_SWEEP, unit or NO_SWEEP
        changed = {n: value for n, value in enumerate(values) if written.get(n) != value}
        step = before, sum(1 << n for n in changed), tuple(changed.values())
        steps.append((step, len(list(run))))
        written |= changed
    return _written(steps)


def encode_hits(hits: dict[int, Hit], frames: int, samples: list[bytes]) -> Block:
    """The hits go by frame."""
    hits = {0: Hit()} | hits
    spans = pairwise([*sorted(frame for frame in hits if frame < frames), frames])
    return _written(
        [(((), 1, hit_block(hits[start], samples)), end - start) for start, end in spans]
    )
