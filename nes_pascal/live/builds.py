"""What the player knows of the latest build: its ROMs, its errors and their warnings."""

import re
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec import Struct, structs

from nes_pascal.build.messages import BuiltRom, Report, decode
from nes_pascal.build.steps import warnings_in
from nes_pascal.cartridge.emulation import caveat, refusal
from nes_pascal.debuginfo.layout import Linked
from nes_pascal.debuginfo.state import State
from nes_pascal.diagnostics import render
from nes_pascal.diagnostics.terminal import without_color

EMULATOR = "jsnes, the player's emulator,"

# The first group is its place and code. The lines that quote and advise are indented or numbered.
_WARNING = re.compile(r"^(.*:\d+:\d+: warning W\d+:).*\n(?:(?: |\d+ \|).*\n)*", re.MULTILINE)


class _Program(Struct, frozen=True):
    """All that is needed here of a compilation's `info`."""

    source: str


class Game(Struct, frozen=True):
    """What the page plays."""

    source: str
    image: bytes
    state: State
    refusal: str = ""  # why it cannot
    caveat: str = ""


class Rom(Struct, frozen=True):
    game: Game
    warnings: list[str]
    linked: Path
    is_current: bool = True  # or else it is left from an earlier build


def _read(row: BuiltRom) -> Rom:
    """Warnings come from the files that keep them, as a step that is up to date prints none."""
    linked = decode(Path(row["linked"]).read_bytes(), Linked)
    info, *assets = (Path(path).read_bytes() for path in (row["info"], *row["assets"]))
    warnings = dict.fromkeys(each for data in (info, *assets) for each in warnings_in(data))
    limits = (say(linked.layout.cartridge, EMULATOR) for say in (refusal, caveat))
    game = Game(decode(info, _Program).source, linked.image, linked.layout.state, *limits)
    return Rom(game, [render([each]) for each in warnings], Path(row["linked"]))


def _only_printed(messages: str, roms: dict[str, Rom]) -> list[str]:
    kept = "".join(warning for rom in roms.values() for warning in rom.warnings)
    return [match[0] for match in _WARNING.finditer(messages) if match[1] not in kept]


class Build(Struct, frozen=True):
    number: int = 0  # until there has been one
    time: float = 0
    errors: str = ""
    warnings: list[str] = []  # those that no ROM keeps
    roms: dict[str, Rom] = {}
    is_complete: bool = False  # so a ROM that it lacks is gone, and not merely broken

    def followed_by(self, report: Report) -> "Build":
        """A ROM that failed to build stays as it was."""
        read = {}
        for row in report.roms:
            with suppress(OSError, ValueError):  # another build may be replacing it
                read[row["path"]] = _read(row)
        is_complete = report.succeeded and len(read) == len(report.roms)
        earlier = {
            name: structs.replace(rom, warnings=[], is_current=False)
            for name, rom in self.roms.items()
        }
        messages = without_color(report.messages).replace("\r\n", "\n")
        return Build(
            number=self.number + 1,
            time=time.time(),
            errors="" if report.succeeded else messages or "The build failed.",
            warnings=_only_printed(messages, read) if report.succeeded else [],
            roms=read if is_complete else earlier | read,
            is_complete=is_complete,
        )

    def choose(self, wanted: str) -> str:
        """The ROM for a page that asks for this one, or for none."""
        if wanted and (wanted in self.roms or not self.is_complete):
            return wanted
        return next(iter(self.roms), "")

    def summary(self, name: str) -> dict[str, Any]:
        """For a page that plays this ROM."""
        rom = self.roms.get(name)
        return {
            "number": self.number,
            "time": self.time,
            "names": list(self.roms),
            "hasRom": bool(rom and rom.is_current),
            "errors": self.errors,
            "warnings": [*(rom.warnings if rom else ()), *self.warnings],
        }
