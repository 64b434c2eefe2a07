"""Adapts a sound, which is written for NTSC, to another console's clock and frame rate."""

from math import log2

from nes_pascal.assets.models.sound.channels import NOISE
from nes_pascal.assets.models.sound.tones import Tone
from nes_pascal.assets.models.sound.tuning import retuned
from nes_pascal.cartridge.timing import CONSOLES, NTSC

Tones = dict[int, list[Tone]]  # by channel, all of one length

GROUP = 6  # frames at 60 Hz, which last as long as five at 50
# How much a change is heard, in steps of volume.
_START_OR_END, _SEMITONE, _DUTY = 100, 8, 4


def _change(channel: int, before: Tone, after: Tone) -> float:
    if not (before.volume and after.volume):
        return _START_OR_END * bool(before.volume or after.volume)
    if before.sweep & 0xFF != after.sweep:
        return _START_OR_END
    if channel == NOISE:
        semitones: float = (before.period - after.period) % 16 != 0
    else:
        semitones = 12 * abs(log2((after.period + 1) / (before.period + 1)))
    louder = abs(after.volume - before.volume)
    return _SEMITONE * semitones + louder + _DUTY * (before.duty != after.duty)


def _frames_at_50_hertz(tones: Tones) -> list[int]:
    """Each group loses the frame that brings least that is new, so attacks and short notes stay."""
    length = max(n + 1 for own in tones.values() for n, tone in enumerate(own) if tone.volume)

    def loss(frame: int) -> tuple[float, int]:
        change = sum(
            _change(channel, *own[frame - 1 : frame + 1]) for channel, own in tones.items()
        )
        return change, abs(frame % GROUP - GROUP // 2)

    groups = (range(start, min(start + GROUP, length)) for start in range(0, length, GROUP))
    dropped = {min(filter(None, group), key=loss) for group in groups if len(group) > GROUP // 2}
    return [frame for frame in range(length) if frame not in dropped]


def adapted(tones: Tones, console: str) -> Tones:
    """Something must be heard in them. Noise needs nothing: each console has its own periods."""
    if console == NTSC:
        return tones
    assert CONSOLES[console].frame_rate * GROUP == CONSOLES[NTSC].frame_rate * (GROUP - 1)
    frames = _frames_at_50_hertz(tones)

    def tuned(channel: int, tone: Tone) -> Tone:
        return tone if channel == NOISE else tone._replace(period=retuned(tone.period, console))

    return {channel: [tuned(channel, own[n]) for n in frames] for channel, own in tones.items()}
