"""Plays a sound that the manifest describes in notes."""

from collections.abc import Sequence
from typing import Any

from nes_pascal.assets.sound.options import NOISE, TRIANGLE, channel_of, steps_of
from nes_pascal.assets.sound.tuning import period_of
from nes_pascal.assets.sound.voices import SILENT, Tone

DEFAULT_VOLUME = (12, 2)
SQUARE = 2


def _spread(points: Sequence[int], frames: int) -> list[float]:
    """A value for each frame, on straight lines from the first point to the last."""
    values = []
    for frame in range(frames):
        whole, part = divmod(frame * (len(points) - 1), max(frames - 1, 1))
        rise = points[whole + 1] - points[whole] if part else 0
        values.append(points[whole] + rise * part / max(frames - 1, 1))
    return values


def tones_of(options: dict[str, Any]) -> list[Tone]:
    channel, pitches = channel_of(options), list[float | None]()
    for step in steps_of(options):
        pitches += _spread(step.pitches, step.frames) if step.pitches else [None] * step.frames
    volume = options.get("volume", DEFAULT_VOLUME)
    levels = _spread([volume] if isinstance(volume, int) else volume, len(pitches))
    duty = options.get("duty", 0 if channel == NOISE else SQUARE)

    def period(pitch: float) -> int:
        # FamiTracker's octaves are one lower than a piano's, and so is the triangle's sound.
        return round(pitch) if channel == NOISE else period_of(pitch - 12 * (channel != TRIANGLE))

    return [
        SILENT if pitch is None else Tone(round(level), period(pitch), duty)
        for pitch, level in zip(pitches, levels, strict=True)
    ]
