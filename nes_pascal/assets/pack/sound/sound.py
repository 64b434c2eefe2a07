"""Writes tones and hits as the voices of a sound, for each console."""

from nes_pascal.assets.models.sound.channels import DPCM
from nes_pascal.assets.models.sound.samples import Hit, frames_of
from nes_pascal.assets.models.sound.songs import Block, Sound, Voice
from nes_pascal.assets.pack.sound.hits import merged
from nes_pascal.assets.pack.sound.regions import Tones, adapted
from nes_pascal.assets.pack.sound.voices import encode_hits, encode_voice
from nes_pascal.cartridge.timing import CONSOLES, NTSC
from nes_pascal.diagnostics import Code, Failure, Location


def _hits_on(console: str, hits: dict[int, Hit], frames: int | None, samples: list[bytes]) -> Block:
    """The voice lasts until its last sample is over, or for `frames` if that is sooner."""

    def scaled(frame: int) -> int:
        return round(frame * CONSOLES[console].frame_rate / CONSOLES[NTSC].frame_rate)

    own: dict[int, Hit] = {}
    for frame, hit in hits.items():
        own[scaled(frame)] = merged(own.get(scaled(frame)), hit)
    limit = None if frames is None else max(scaled(frames), 1)
    start, last = max((frame, hit) for frame, hit in own.items() if hit.stops)
    end = (
        limit if last.loops and limit else start + (frames_of(last, console) if last.sample else 1)
    )
    return encode_hits(own, min(end, limit or end), samples)


def encode_sound(
    name: str, at: Location, priority: int, tones: Tones, hits: dict[int, Hit], frames: int | None
) -> Sound:
    """Without `frames`, it is one sample that plays to its end."""
    heard = {channel: own for channel, own in tones.items() if any(tone.volume for tone in own)}
    has_samples = any(hit.sample for hit in hits.values())
    if not (heard or has_samples):
        raise Failure.of(Code.SOUND_IS_SILENT_OR_ENDLESS, at, "nothing can be heard in this sound")
    versions = {console: adapted(heard, console) for console in CONSOLES} if heard else {}
    voices = [
        Voice(n, {console: encode_voice(n, own[n]) for console, own in versions.items()})
        for n in heard
    ]
    samples: list[bytes] = []
    if has_samples:
        voices.append(
            Voice(DPCM, {each: _hits_on(each, hits, frames, samples) for each in CONSOLES})
        )
    is_swept = any(tone.sweep for own in heard.values() for tone in own)
    needs = ["SAMPLES"] * has_samples + ["SWEEPS"] * is_swept
    return Sound(name, at.path, priority, voices, samples, needs, frames or frames_of(hits[0]))
