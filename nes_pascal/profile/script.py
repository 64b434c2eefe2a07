"""Reads scripted input, such as `30, 1 start, 120 right+a`: so many frames with these buttons.

Those after a `/` are the second pad's, as in `60 right / left+b`.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from nes_pascal.builtins.controllers import BUTTONS

MAX_FRAMES = 36_000  # ten minutes


class Script(NamedTuple):
    buttons: list[int]  # of each frame, the second pad's in the high byte
    saves: bytes | None = None  # what the battery has kept
    stores: Mapping[int, list[tuple[int, int]]] = {}  # addresses and bytes, after so many frames


def pad_of(names: list[str]) -> int:
    if unknown := [name for name in names if f"button_{name}" not in BUTTONS]:
        known = ", ".join(name.removeprefix("button_") for name in BUTTONS)
        raise ValueError(f"`{unknown[0]}` is not a button; they are {known}")
    return sum({BUTTONS[f"button_{name}"] for name in names})


def read_script(text: str) -> list[int]:
    """The buttons of each frame, the second pad's in the high byte.

    Raises `ValueError` with what is wrong.
    """
    frames: list[int] = []
    for step in filter(str.strip, re.split(r"[,\n]", text.lower())):
        first, _, second = step.replace("+", " ").partition("/")
        count, *names = first.split() or [step]
        if not count.isdecimal():
            form = "steps have commas between them, as in `30, 1 start`"
            raise ValueError(f"`{step.strip()}` does not start with a number of frames; {form}")
        if "/" in second:
            raise ValueError(f"`{step.strip()}` has more than one `/`, and there are two pads")
        pads = pad_of(names) | pad_of(second.split()) << 8
        if len(count) > 9 or len(frames) + int(count) > MAX_FRAMES:
            raise ValueError(f"a script lasts at most {MAX_FRAMES} frames")
        frames += [pads] * int(count)
    if not frames:
        raise ValueError("the script has no frames")
    return frames
