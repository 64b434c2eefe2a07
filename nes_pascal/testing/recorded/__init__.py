"""Turns what was played in the live player into a game test."""

import sys
from importlib.util import find_spec
from pathlib import Path

from nes_pascal.live.recording import Recording, Refusal, Written
from nes_pascal.testing.recorded.files import store
from nes_pascal.testing.recorded.rehearsal import rehearse
from nes_pascal.testing.roms import Rom


def write_test(project: Path, linked: Path, recording: Recording) -> Written:
    if not find_spec("cynes"):
        command = f"{sys.executable} -m pip install cynes pytest"
        raise Refusal(f"Game tests need the `test` extra. Run `{command}`, and try again.")
    try:
        rom = Rom(linked)
    except (OSError, ValueError):
        raise Refusal("The ROM is being built. Try again when that is done.") from None
    if rom._image != recording.image:
        raise Refusal("A newer build is on its way. Try again when it has arrived.")
    return store(project, rehearse(rom, recording))
