"""What a manifest may say about a song or a sound."""

from collections.abc import Callable
from typing import Any, NamedTuple

from nes_pascal.assets.formats.notation import MAX_SOUND_FRAMES, BadNotes, channel_of, tones_of
from nes_pascal.assets.models.option_shapes import (
    ANY_TEXT,
    FLAG,
    either,
    in_any_case,
    listing,
    number,
)
from nes_pascal.assets.models.sound.channels import CHANNELS, NOISE, TRIANGLE


class Problem(NamedTuple):
    keys: tuple[str, ...]
    text: str
    hint: str = ""


_FOR_FILES = ("song", "loop", "samples", "rate")
_VOLUME = either(number(1, 15), listing(number(0, 15), 1, MAX_SOUND_FRAMES).where(any))
RULES: dict[str, tuple[Callable[[Any], bool], str]] = {
    "song": (
        either(ANY_TEXT, number(1, 255)),
        "a song's title in quotes, or its number from 1",
    ),
    "loop": (FLAG, "true or false"),
    "samples": (FLAG, "true or false"),
    "rate": (number(0, 15), "a number from 0 (the slowest) to 15"),
    "priority": (number(0, 255), "a number from 0 to 255"),
    "notes": (ANY_TEXT, 'notes in quotes, such as "C5 E5 G5:12"'),
    "channel": (
        in_any_case(CHANNELS),
        f"one of {', '.join(CHANNELS)}",
    ),
    "length": (number(1, MAX_SOUND_FRAMES), f"a number of frames, from 1 to {MAX_SOUND_FRAMES}"),
    "volume": (_VOLUME, "a number from 1 to 15, or levels to pass through, such as [15, 0]"),
    "duty": (number(0, 3), "a number from 0 to 3"),
}


def first_problem(kind: str, options: dict[str, Any], *, has_file: bool) -> Problem | None:
    for key, value in options.items():
        if not RULES[key][0](value):
            return Problem((key,), f"must be {RULES[key][1]}")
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
