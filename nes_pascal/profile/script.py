"""Reads scripted input, such as `30, 1 start, 120 right+a`: so many frames with these buttons."""

import re

from nes_pascal.builtins.controllers import BUTTONS

MAX_FRAMES = 36_000  # ten minutes


def read_script(text: str) -> list[int]:
    """The buttons of each frame. Raises `ValueError` with what is wrong."""
    frames: list[int] = []
    for step in filter(str.strip, re.split(r"[,\n]", text.lower())):
        count, *names = step.replace("+", " ").split() or [step]
        if not count.isdecimal():
            form = "steps have commas between them, as in `30, 1 start`"
            raise ValueError(f"`{step.strip()}` does not start with a number of frames; {form}")
        if unknown := [name for name in names if f"button_{name}" not in BUTTONS]:
            known = ", ".join(name.removeprefix("button_") for name in BUTTONS)
            raise ValueError(f"`{unknown[0]}` is not a button; they are {known}")
        if len(count) > 9 or len(frames) + int(count) > MAX_FRAMES:
            raise ValueError(f"a script lasts at most {MAX_FRAMES} frames")
        frames += [sum({BUTTONS[f"button_{name}"] for name in names})] * int(count)
    if not frames:
        raise ValueError("the script has no frames")
    return frames
