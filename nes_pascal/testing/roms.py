"""Gets a ROM from the project's own graph, so that a test never plays a stale one."""

import os
from pathlib import Path

from nes_pascal.build.messages import decode
from nes_pascal.build.project import find_project
from nes_pascal.debuginfo.layout import Linked
from nes_pascal.diagnostics import Failure, render
from nes_pascal.live.standby import Standby


class BuildError(Exception):
    """The ROM could not be built. The text is what the build printed."""


class Rom:
    """A ROM as `build` found it. Later builds do not change it."""

    def __init__(self, linked: Path) -> None:
        contents = decode(linked.read_bytes(), Linked)
        self._image, self._layout = contents.image, contents.layout
        self._letters = contents.letters
        self._work_folder = linked.parent
        self._recorded: dict[Path, bool] = {}  # the screens, and whether each was written


def build(rom: str = "", project: str | os.PathLike[str] = ".") -> Rom:
    """Builds the named ROM, or else the first, of the project in or above that folder."""
    try:
        found = find_project(project)
    except Failure as failure:
        raise BuildError(render(failure.diagnostics)) from None
    standby = Standby(found.root)
    try:
        report = standby.build(found.scons_arguments([rom] if rom else []))
    finally:
        standby.stop()
    if not report.succeeded:
        raise BuildError(report.messages)
    if not report.roms:
        raise BuildError(f"the build made no ROM\n{report.messages}")
    return Rom(Path(report.roms[0]["linked"]))
