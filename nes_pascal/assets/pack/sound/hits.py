"""Writes a hit as `nes_play_hit` in runtime/sound/sound_tick.s reads it."""

from nes_pascal.assets.models.sound.samples import ADDRESS_STEP, LENGTH_STEP, Hit
from nes_pascal.assets.models.sound.songs import Block, Link

HIT_BYTES = 4
_NO_LEVEL, _ONLY_STOP, _GO_ON = 0xFF, 0x80, 0xFF
_LOOPS = 0x40


def hit_block(hit: Hit, samples: list[bytes]) -> Block:
    """Adds its sample to the list, if that is new."""
    level = _NO_LEVEL if hit.level is None else hit.level
    if not hit.sample:
        return level, _ONLY_STOP if hit.stops else _GO_ON
    if hit.sample not in samples:
        samples.append(hit.sample)
    start = Link(samples.index(hit.sample), ADDRESS_STEP * hit.skipped, is_sample=True)
    return level, hit.rate | _LOOPS * hit.loops, start, hit.played // LENGTH_STEP


def merged(earlier: Hit | None, later: Hit) -> Hit:
    """Two that fall in one frame."""
    if not earlier:
        return later
    level = earlier.level if later.level is None else later.level
    return (later if later.stops else earlier)._replace(level=level)
