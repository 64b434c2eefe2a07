"""What a manifest may say about a song or a sound."""

from collections.abc import Callable
from typing import Any, NamedTuple

from nes_pascal.assets.formats.notation import MAX_SOUND_FRAMES, BadNotes, channel_of, tones_of
from nes_pascal.assets.models.sound.channels import CHANNELS, NOISE, TRIANGLE


class Problem(NamedTuple):
    keys: tuple[str, ...]
    text: str
    hint: str = ""


def _within(low: int, high: int) -> Callable[[object], bool]:
    return lambda value: type(value) is int and low <= value <= high


def _is_volume(value: object) -> bool:
    levels = value if isinstance(value, list | tuple) else [value]
    return 0 < len(levels) <= MAX_SOUND_FRAMES and all(map(_within(0, 15), levels)) and any(levels)


_FOR_FILES = ("song", "loop", "samples", "rate")
_RULES: dict[str, tuple[Callable[[Any], bool], str]] = {
    "song": (
        lambda v: isinstance(v, str) or _within(1, 255)(v),
        "a song's title in quotes, or its number from 1",
    ),
    "loop": (lambda v: isinstance(v, bool), "true or false"),
    "samples": (lambda v: isinstance(v, bool), "true or false"),
    "rate": (_within(0, 15), "a number from 0 (the slowest) to 15"),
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


def first_problem(kind: str, options: dict[str, Any], *, has_file: bool) -> Problem | None:
    for key, value in options.items():
        if not _RULES[key][0](value):
            return Problem((key,), f"must be {_RULES[key][1]}")
    if not has_file and "notes" not in options:
        return Problem((), "has no `file`" + " and no `notes`" * (kind == "sounds"))
    for key in options:
        if key != "priority" and (key in _FOR_FILES) != has_file:
            return Problem((key,), f"has no meaning {'with' if has_file else 'without'} a `file`")
        if key in ("duty", "volume") and channel_of(options) == TRIANGLE:
            return Problem((key,), "has no meaning for the triangle, which is either on or off")
        if key == "duty" and channel_of(options) == NOISE and options[key] > 1:
            return Problem((key,), "must be 0 (a hiss) or 1 (metallic) for noise")
    try:
        if not (has_file or any(tone.volume for tone in tones_of(options))):
            return Problem(("volume",), "leaves every note silent", "give fewer levels")
    except BadNotes as problem:
        return Problem(("notes",), *problem.args)
    return None
