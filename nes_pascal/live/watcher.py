"""The loop behind `nes-pascal watch`: wait, build, say what happened."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable

from nes_pascal.build.messages import BuiltRom, Report
from nes_pascal.build.project import Project
from nes_pascal.live.changes import Changes
from nes_pascal.live.processes import stop_tree
from nes_pascal.live.standby import Standby

COMMAND_GRACE_SECONDS = 3
PATIENCE_SECONDS = 2


def _only_confirms(recheck: Report, earlier: Report) -> bool:
    """The player would take it for a save that changed nothing."""
    return (
        recheck.succeeded
        and earlier.succeeded
        and not any(rom["at"] for rom in recheck.roms)
        and {rom["path"] for rom in recheck.roms} == {rom["path"] for rom in earlier.roms}
        and set(recheck.messages.splitlines()) <= set(earlier.messages.splitlines())
    )


class Watcher:
    def __init__(self, project: Project, arguments: list[str], poll: bool, command: str) -> None:
        self.root = project.root
        self.arguments = ["--silent", "--keep-going", *arguments]
        self.command = command
        self.running: subprocess.Popen[bytes] | None = None
        self.standby = Standby(self.root)
        self.changes = Changes(poll, lambda path: self.standby.tell_of_save(path))
        self.inputs = {os.path.join(self.root, project.sconstruct)}
        self.sizes: dict[str, int] = {}
        self.messages = ""

    def run(self, on_report: Callable[[Report], None] | None = None) -> None:
        self.on_report = on_report
        try:
            self.changes.follow(self.inputs)
            self.build_until_settled(time.time(), is_first=True)
            self.standby.wait_until_ready()
            print("watching for changes; Ctrl-C stops", flush=True)
            while True:
                self.build_until_settled(self.changes.wait())
        finally:
            self.standby.stop()
            self.stop_command()
            self.changes.stop()

    def build_until_settled(self, began: float, is_first: bool = False) -> None:
        """A file that a build has just revealed was not watched during it, so it builds again."""
        earlier: Report | None = None
        while True:
            report, began = self.build_to_the_end(began)
            is_recheck = earlier is not None
            if self.on_report and not (earlier and _only_confirms(report, earlier)):
                self.on_report(report)
            self.announce(report, began, is_first and not is_recheck, is_recheck)
            if not self.prepare_for_the_next(report):
                return
            earlier = report

    def build_to_the_end(self, began: float) -> tuple[Report, float]:
        """It starts again whenever a save outdates it. Also gives the time of the last save."""
        replaced: set[str] = set()  # by the builds that were abandoned
        while (report := self.build_aloud()).was_abandoned:
            replaced |= {rom["path"] for rom in report.roms if rom["at"]}
            print(report.messages, end="", file=sys.stderr, flush=True)
            print("a newer save has outdated the build; starting again", flush=True)
            self.prepare_for_the_next(report)
            if self.changes.changed.is_set():
                began = self.changes.wait()
        for rom in report.roms:
            if rom["path"] in replaced and not rom["at"]:
                rom["at"] = time.time()  # only now are the player and `--exec` told of it
        return report, began

    def build_aloud(self) -> Report:
        """Builds are silent, so one that is long says that it is under way."""
        start, is_over = time.monotonic(), threading.Event()

        def say_so() -> None:
            while not is_over.wait(PATIENCE_SECONDS):
                print(f"still working after {time.monotonic() - start:.0f} s", flush=True)

        if sys.stdout.isatty():
            threading.Thread(target=say_so, daemon=True).start()
        try:
            return self.standby.build(self.arguments)
        finally:
            is_over.set()

    def prepare_for_the_next(self, report: Report) -> bool:
        """Says whether a file may have changed unseen."""
        self.standby.stop()
        self.standby = Standby(self.root)
        self.inputs = {*report.inputs, *(() if report.succeeded else self.inputs)}
        return self.changes.follow(self.inputs, report.listings)

    def announce(self, report: Report, began: float, is_first: bool, is_recheck: bool) -> None:
        messages = report.messages
        shown = [rom for rom in report.roms if rom["at"] or is_first]
        if (
            is_recheck
            and not shown
            and set(messages.splitlines()) <= set(self.messages.splitlines())
        ):
            return
        self.messages = messages
        print(messages, end="", file=sys.stderr, flush=True)
        for rom in shown:
            print(self.describe(rom, began), flush=True)
        self.sizes |= {rom["path"]: rom["size"] for rom in report.roms}
        if not report.succeeded:
            print("the build failed; the last good ROMs are kept", flush=True)
        elif not shown:
            print("no ROM changed", flush=True)
        elif self.command:
            self.stop_command()
            rom_path = os.path.normpath(os.path.join(self.root, shown[0]["path"]))
            variables = os.environ | {"NES_ROM": rom_path}
            self.running = subprocess.Popen(self.command, shell=True, env=variables)

    def describe(self, rom: BuiltRom, began: float) -> str:
        path, size = rom["path"], rom["size"]
        change = f" ({size - self.sizes[path]:+})" if path in self.sizes else ""
        status = f"built in {1000 * (rom['at'] - began):.0f} ms" if rom["at"] else "up to date"
        return f"{path}: {status}, {size} bytes{change}"

    def stop_command(self) -> None:
        if self.running:
            stop_tree(self.running, COMMAND_GRACE_SECONDS)
