"""Plays a song that the manifest describes in notes, with a line of them for each channel."""

from collections.abc import Iterator
from typing import Any

from nes_pascal.assets.formats.notation import BadNotes, Step, period_at, spread, steps_of
from nes_pascal.assets.models.sound.channels import CHANNELS, NOISE, PULSE_1, TRIANGLE
from nes_pascal.assets.models.sound.performance import (
    FRAMES_A_MINUTE,
    Mark,
    Moment,
    Pace,
    Performance,
)
from nes_pascal.assets.models.sound.tones import SILENT, Tone

MOST_TUNE_FRAMES = 5 * FRAMES_A_MINUTE
PART_KEYS = {"notes": PULSE_1} | {name: number for number, name in enumerate(CHANNELS)}
_USUAL: tuple[dict[str, Any], ...] = (
    {"volume": (10, 4), "duty": 2},
    {"volume": (6, 2), "duty": 1},
    {"volume": 15, "duty": 0},
    {"volume": (8, 1, 0, 0), "duty": 0},
)


class BadPart(Exception):
    """Its arguments are the part's key, what is wrong, and a hint."""


def parts_of(options: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """By key, each with the song's `length` unless it has its own."""
    shared = {key: options[key] for key in ("length",) if key in options}
    return {
        key: shared | (part if isinstance(part, dict) else {"notes": part})
        for key, part in options.items()
        if key in PART_KEYS
    }


def _frames(steps: list[Step]) -> int:
    return sum(step.frames for step in steps)


def lines_of(options: dict[str, Any]) -> dict[str, list[Step]]:
    """All are as long as the longest, since a shorter one repeats."""
    lines = {}
    for key, part in parts_of(options).items():
        try:
            lines[key] = steps_of(part, PART_KEYS[key], MOST_TUNE_FRAMES, "write it in a tracker")
        except BadNotes as problem:
            raise BadPart(key, *problem.args) from None
        if not any(tone.volume for step in lines[key] for tone in _tones(step, key, part)):
            raise BadPart(key, "has a `volume` that leaves every note silent", "give fewer levels")
    longest = max(lines, key=lambda key: _frames(lines[key]))
    whole = _frames(lines[longest])
    for key, steps in lines.items():
        if whole % (own := _frames(steps)):
            hint = "a shorter part repeats, and must end when the longest does;"
            hint += f"\nto play it once, end it with the rest -:{whole - own}"
            raise BadPart(key, f"lasts {own} frames, and `{longest}` lasts {whole}", hint)
    return {key: steps * (whole // _frames(steps)) for key, steps in lines.items()}


def _tones(step: Step, key: str, given: dict[str, Any]) -> Iterator[Tone]:
    if not step.pitches:
        yield from [SILENT] * step.frames
        return
    channel = PART_KEYS[key]
    part = _USUAL[channel] | given
    volume = part["volume"]
    levels = spread([volume] if isinstance(volume, int) else volume, step.frames)
    if channel == TRIANGLE and step.frames > 1:
        levels[-1] = 0  # it cannot fade, so only a gap parts two notes of one pitch
    for pitch, level in zip(spread(step.pitches, step.frames), levels, strict=True):
        note = 0 if channel == NOISE else round(pitch) - 12 * (channel != TRIANGLE)
        tone = Tone(round(level), period_at(pitch, channel), part["duty"], note)
        yield tone if tone.volume else SILENT


def perform(options: dict[str, Any]) -> Performance:
    lines, parts = lines_of(options), parts_of(options)
    performance = Performance(may_loop=options.get("loop", True))
    performance.add_row(Pace(_frames(next(iter(lines.values()))), 1))
    for key, steps in lines.items():
        played = performance.parts[PART_KEYS[key]]
        for step in steps:
            played.mark(Mark.NOTE)
            played.tones += _tones(step, key, parts[key])
    for played in performance.parts:
        played.tones = played.tones or [SILENT] * performance.frames
    if performance.may_loop:
        performance.loop, performance.repeated = Moment(0, 0), performance.frames
    return performance
