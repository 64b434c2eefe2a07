"""What this run of SCons has declared and done, for the commands that drive it."""

import atexit
import os
import sys
import time
from collections.abc import Callable
from functools import cached_property

import SCons.Script

from nes_pascal.build.receipts import Receipt
from nes_pascal.build.scons.nodes import Node, shown_path, steps_of
from nes_pascal.diagnostics import Diagnostic, Failure
from nes_pascal.diagnostics.render import for_roms
from nes_pascal.diagnostics.terminal import show_diagnostics


class Record:
    def __init__(self) -> None:
        self.roms: dict[Node, str] = {}  # with the manifest's name for it, if there is one
        self.published: dict[Node, float] = {}  # with the time
        self.failures: dict[Node | None, Failure] = {}  # by step; None for a manifest
        self.also_read: list[str] = []  # files that shaped the graph without being in it
        self.listed: list[str] = []  # the path of every ROM, if some may be left undeclared
        self.receipts: dict[str, Receipt] = {}  # of those that were asked for and are up to date
        self.afterwards: list[Callable[[], None]] = []
        self.emulator = ""
        self.is_quiet = False

    def declare(self, rom: Node, name: str = "") -> None:
        self.roms[rom] = name

    def name_of(self, rom: Node) -> str:
        """With `.nes` after it, it is a target for SCons."""
        name = self.roms[rom] or os.path.splitext(shown_path(rom))[0]
        return os.path.normpath(name).replace(os.sep, "/")

    def publish(self, rom: Node) -> None:
        self.published[rom] = time.time()

    @cached_property
    def _roms_by_step(self) -> dict[Node, list[str]]:
        found: dict[Node, list[str]] = {}
        for rom in self.roms:
            for step in steps_of(rom):
                found.setdefault(step, []).append(self.name_of(rom))
        return found

    def show(self, step: Node | None, diagnostics: list[Diagnostic]) -> None:
        if diagnostics and not self.is_quiet:
            is_one_of_many = len(self.listed or self.roms) > 1
            names = self._roms_by_step.get(step, []) if is_one_of_many else []
            show_diagnostics(for_roms(each, names) for each in diagnostics)

    def fail(self, step: Node | None, failure: Failure) -> None:
        self.failures[step] = failure
        self.show(step, failure.diagnostics)

    def without_echoes(self, printed: str) -> str:
        """SCons follows each of our messages with a line that adds nothing."""
        for step in list(self.failures):  # a step that was cut short may yet add to them
            printed = printed.replace(f"scons: *** [{step}] Error 1\n", "")
        return printed

    def finish(self) -> None:
        while self.afterwards:
            self.afterwards.pop()()


RECORD = Record()
atexit.register(RECORD.finish)  # SCons has no hook for the end of a build


def run_scons(arguments: list[str]) -> int:
    """In this process, and so only once."""
    sys.argv = ["scons", *arguments]
    try:
        SCons.Script.main()
    except SystemExit as done:
        return int(bool(done.code))
    finally:
        RECORD.finish()
    return 0
