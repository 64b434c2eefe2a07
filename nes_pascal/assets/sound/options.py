"""What a manifest may say about a song or a sound, and the notation of `notes`."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

CHANNELS = ("pulse1", "pulse2", "triangle", "noise")
PULSE_2, TRIANGLE, NOISE = 1, 2, 3
MAX_SOUND_FRAMES = 600
DEFAULT_LENGTH = 8
_PITCH = r"[a-g][#b]?[0-9]|[0-9]{1,2}"
_STEP = rf"(?:-|({_PITCH})(?:\.\.({_PITCH}))?)(?::([0-9]{{1,3}}))?"
_LETTERS = "c d ef g a b"
# In semitones from C0, where A4 is 440 Hz. The lowest are as low as eleven bits of period go.
_RANGES = (
    (21, 107, "A1 to B8"),
    (21, 107, "A1 to B8"),
    (9, 95, "A0 to B7"),
    (0, 15, "0 (a rumble) to 15 (a hiss)"),
)


class Problem(NamedTuple):
    keys: tuple[str, ...]
    text: str
    hint: str = ""


class Step(NamedTuple):
    """A note, a sweep or, without pitches, a rest."""

    pitches: tuple[int, ...]
    frames: int


class BadNotes(Exception):
    """Its arguments are what is wrong, and a hint."""


def _within(low: int, high: int) -> Callable[[object], bool]:
    return lambda value: type(value) is int and low <= value <= high


def _is_volume(value: object) -> bool:
    levels = value if isinstance(value, list | tuple) else [value]
    return 0 < len(levels) <= MAX_SOUND_FRAMES and all(map(_within(0, 15), levels)) and any(levels)


_RULES: dict[str, tuple[Callable[[Any], bool], str]] = {
    "song": (
        lambda v: isinstance(v, str) or _within(1, 255)(v),
        "a song's title in quotes, or its number from 1",
    ),
    "priority": (_within(0, 255), "a number from 0 to 255"),
    "notes": (lambda v: isinstance(v, str), 'notes in quotes, such as "C5 E5 G5:12"'),
    "channel": (
        lambda v: isinstance(v, str) and v.lower() in CHANNELS,
        f"one of {', '.join(CHANNELS)}",
    ),
    "length": (_within(1, MAX_SOUND_FRAMES), f"a number of frames, from 1 to {MAX_SOUND_FRAMES}"),
    "volume": (_is_volume, "a number from 1 to 15, or levels to pass through, such as [15, 0]"),
    "duty": (_within(0, 3), "a number from 0 to 3"),
}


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


def steps_of(options: dict[str, Any]) -> list[Step]:
    steps, channel = [], channel_of(options)
    for word in options["notes"].split()[: MAX_SOUND_FRAMES + 1]:
        match = re.fullmatch(_STEP, word, re.IGNORECASE | re.ASCII)
        if not match or not (frames := int(match[3] or options.get("length", DEFAULT_LENGTH))):
            hint = "write C4, F#5 or Bb3, a sweep as C4..C6, a rest as -, and frames as in C4:12"
            raise BadNotes(f"has `{word[:40]}`, which is not a note", hint)
        steps.append(Step(tuple(_pitch(p, channel) for p in match.group(1, 2) if p), frames))
    if not any(step.pitches for step in steps):
        raise BadNotes("has no note", 'write one such as "C5"')
    if sum(step.frames for step in steps) > MAX_SOUND_FRAMES:
        raise BadNotes(f"lasts more than {MAX_SOUND_FRAMES} frames", "make it a song instead")
    return steps


def first_problem(kind: str, options: dict[str, Any], *, has_file: bool) -> Problem | None:
    for key, value in options.items():
        if not _RULES[key][0](value):
            return Problem((key,), f"must be {_RULES[key][1]}")
    if not has_file and "notes" not in options:
        return Problem((), "has no `file`" + " and no `notes`" * (kind == "sounds"))
    for key in options:
        if key != "priority" and (key == "song") != has_file:
            return Problem((key,), f"has no meaning {'with' if has_file else 'without'} a `file`")
        if key in ("duty", "volume") and channel_of(options) == TRIANGLE:
            return Problem((key,), "has no meaning for the triangle, which is either on or off")
        if key == "duty" and channel_of(options) == NOISE and options[key] > 1:
            return Problem((key,), "must be 0 (a hiss) or 1 (metallic) for noise")
    try:
        if not has_file:
            steps_of(options)
    except BadNotes as problem:
        return Problem(("notes",), *problem.args)
    return None
