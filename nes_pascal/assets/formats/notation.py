"""Reads the notes that a manifest gives, and plays a sound that is described in them."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from nes_pascal.assets.models.sound.channels import CHANNELS, NOISE, PULSE_2, TRIANGLE
from nes_pascal.assets.models.sound.tones import SILENT, Tone
from nes_pascal.assets.models.sound.tuning import period_of

DEFAULT_VOLUME = (12, 2)
SQUARE = 2
MAX_SOUND_FRAMES = 600
DEFAULT_LENGTH = 8
_PITCH = r"[a-g][#b]?[0-9]|[0-9]{1,2}"
_STEP = rf"(?:-|({_PITCH})(?:\.\.({_PITCH}))?)(?::([0-9]{{1,5}}))?"
_LETTERS = "c d ef g a b"
# In semitones from C0, where A4 is 440 Hz. The lowest are as low as eleven bits of period go.
_RANGES = (
    (21, 107, "A1 to B8"),
    (21, 107, "A1 to B8"),
    (9, 95, "A0 to B7"),
    (0, 15, "0 (a rumble) to 15 (a hiss)"),
)


class Step(NamedTuple):
    """A note, a sweep or, without pitches, a rest."""

    pitches: tuple[int, ...]
    frames: int


class BadNotes(Exception):
    """Its arguments are what is wrong, and a hint."""


def channel_of(options: dict[str, Any]) -> int:
    return CHANNELS.index(options.get("channel", CHANNELS[PULSE_2]).lower())


def _pitch(text: str, channel: int) -> int:
    low, high, span = _RANGES[channel]
    if text.isdigit() == (channel == NOISE):
        name = text.lower()
        shift = {"#": 1, "b": -1}.get(name[1:2], 0)
        pitch = (
            int(name) if name.isdigit() else 12 * int(name[-1]) + _LETTERS.index(name[0]) + shift
        )
        if low <= pitch <= high:
            return pitch
    raise BadNotes(f"has `{text}`, which {CHANNELS[channel]} cannot play", f"it plays {span}")


def steps_of(options: dict[str, Any], channel: int, most_frames: int, way_out: str) -> list[Step]:
    steps = []
    for word in options["notes"].replace("|", " ").split()[: most_frames + 1]:
        match = re.fullmatch(_STEP, word, re.IGNORECASE | re.ASCII)
        if not match or not (frames := int(match[3] or options.get("length", DEFAULT_LENGTH))):
            hint = "write C4, F#5 or Bb3, a sweep as C4..C6, a rest as -, and frames as in C4:12"
            raise BadNotes(f"has `{word[:40]}`, which is not a note", hint)
        steps.append(Step(tuple(_pitch(p, channel) for p in match.group(1, 2) if p), frames))
    if not any(step.pitches for step in steps):
        raise BadNotes("has no note", 'write one such as "C5"')
    if sum(step.frames for step in steps) > most_frames:
        raise BadNotes(f"lasts more than {most_frames} frames", way_out)
    return steps


def spread(points: Sequence[int], frames: int) -> list[float]:
    """A value for each frame, on straight lines from the first point to the last."""
    values = []
    for frame in range(frames):
        whole, part = divmod(frame * (len(points) - 1), max(frames - 1, 1))
        rise = points[whole + 1] - points[whole] if part else 0
        values.append(points[whole] + rise * part / max(frames - 1, 1))
    return values


def period_at(pitch: float, channel: int) -> int:
    # FamiTracker's octaves are one lower than a piano's, and so is the triangle's sound.
    return round(pitch) if channel == NOISE else period_of(pitch - 12 * (channel != TRIANGLE))


def tones_of(options: dict[str, Any]) -> list[Tone]:
    channel, pitches = channel_of(options), list[float | None]()
    for step in steps_of(options, channel, MAX_SOUND_FRAMES, "make it a song instead"):
        pitches += spread(step.pitches, step.frames) if step.pitches else [None] * step.frames
    volume = options.get("volume", DEFAULT_VOLUME)
    levels = spread([volume] if isinstance(volume, int) else volume, len(pitches))
    duty = options.get("duty", 0 if channel == NOISE else SQUARE)
    return [
        SILENT if pitch is None else Tone(round(level), period_at(pitch, channel), duty)
        for pitch, level in zip(pitches, levels, strict=True)
    ]
