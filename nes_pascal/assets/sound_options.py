"""What a manifest may say about a song or a sound."""

from collections.abc import Callable
from typing import Any, NamedTuple

from nes_pascal.assets.formats.notation import MAX_SOUND_FRAMES, BadNotes, channel_of, tones_of
from nes_pascal.assets.formats.tunes import PART_KEYS, BadPart, lines_of, parts_of
from nes_pascal.assets.models.option_shapes import (
    ANY_TEXT,
    FLAG,
    either,
    in_any_case,
    listing,
    number,
    table_of,
)
from nes_pascal.assets.models.sound.channels import CHANNELS, NOISE, TRIANGLE


class Problem(NamedTuple):
    keys: tuple[str, ...]
    text: str
    hint: str = ""


_FOR_FILES = ("song", "loop", "samples", "rate")
_VOLUME = either(number(1, 15), listing(number(0, 15), 1, MAX_SOUND_FRAMES).where(any))
_LENGTH, _DUTY = number(1, MAX_SOUND_FRAMES), number(0, 3)
_PART = (
    either(
        ANY_TEXT, table_of(("notes",), notes=ANY_TEXT, length=_LENGTH, volume=_VOLUME, duty=_DUTY)
    ),
    'notes in quotes, or a table such as { notes = "C5 E5", length = 8, volume = 9, duty = 1 }',
)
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
    "length": (_LENGTH, f"a number of frames, from 1 to {MAX_SOUND_FRAMES}"),
    "volume": (_VOLUME, "a number from 1 to 15, or levels to pass through, such as [15, 0]"),
    "duty": (_DUTY, "a number from 0 to 3"),
    **dict.fromkeys(CHANNELS, _PART),
}


def _misfit(options: dict[str, Any], channel: int) -> Problem | None:
    for key in ("duty", "volume"):
        if key in options and channel == TRIANGLE:
            return Problem((key,), "has no meaning for the triangle, which is either on or off")
    if channel == NOISE and options.get("duty", 0) > 1:
        return Problem(("duty",), "must be 0 (a hiss) or 1 (metallic) for noise")
    return None


def _problem_of_a_sound(options: dict[str, Any]) -> Problem | None:
    if problem := _misfit(options, channel_of(options)):
        return problem
    try:
        if not any(tone.volume for tone in tones_of(options)):
            return Problem(("volume",), "leaves every note silent", "give fewer levels")
    except BadNotes as bad:
        return Problem(("notes",), *bad.args)
    return None


def _problem_of_a_tune(options: dict[str, Any]) -> Problem | None:
    if "notes" in options and "pulse1" in options:
        return Problem(("notes",), "is another name for `pulse1`", "move one of them to `pulse2`")
    for key, part in parts_of(options).items():
        if problem := _misfit(part, PART_KEYS[key]):
            return problem._replace(keys=(key, *problem.keys))
    try:
        lines_of(options)
    except BadPart as bad:
        return Problem(bad.args[:1], *bad.args[1:])
    return None


def first_problem(kind: str, options: dict[str, Any], *, has_file: bool) -> Problem | None:
    for key, value in options.items():
        if not RULES[key][0](value):
            return Problem((key,), f"must be {RULES[key][1]}")
    if not has_file and options.keys().isdisjoint(PART_KEYS):
        return Problem((), "has no `file` and no `notes`")
    for_both = "loop" if kind == "music" else "priority"
    for key in options:
        if key != for_both and (key in _FOR_FILES) != has_file:
            return Problem((key,), f"has no meaning {'with' if has_file else 'without'} a `file`")
    if has_file:
        return None
    return _problem_of_a_tune(options) if kind == "music" else _problem_of_a_sound(options)
