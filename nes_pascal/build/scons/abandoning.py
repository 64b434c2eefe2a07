"""Ends a build early, once a file that it has gone by is saved again.

It ends as after Ctrl-C, so SCons records all that was finished. A step of the user's own runs to
its end, and so does one that runs a tool or replaces the ROM. Only compiling and converting are
cut short: they are left to a thread that ends with the process.
"""

import os
import sys
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress

import SCons.Errors
import SCons.Node
import SCons.Node.FS
import SCons.Script.Main
import SCons.Util

from nes_pascal.build.scons.nodes import Node, is_ours, real_path
from nes_pascal.build.scons.record import RECORD

SAVING_SECONDS = 0.015  # some editors empty a file before they fill it
_CAN_BE_CUT_SHORT = ("compile", "convert")


class Abandonment:
    def __init__(self) -> None:
        self.is_wanted = False
        self.has_happened = False
        self.scripts: dict[str, str] = {}  # the digests of what shaped the graph, by path
        self.news = threading.Condition()

    def install(self) -> None:
        """For the one run of SCons in this process."""
        abandonment = self

        class AbandonableTask(SCons.Script.Main.BuildTask):  # type: ignore[misc]
            def prepare(self) -> None:
                abandonment.note_scripts()
                abandonment.stop_if_wanted()
                super().prepare()

            def execute(self) -> None:
                if is_ours(node := self.targets[0]) and node.builder.name in _CAN_BE_CUT_SHORT:
                    abandonment.run_until_wanted(super().execute)
                else:
                    super().execute()

            def failed(self) -> None:
                if abandonment.is_wanted:
                    abandonment.has_happened = True
                    self.fail_stop()
                    self.exc_clear()
                else:
                    super().failed()

        SCons.Script.Main.BuildTask = AbandonableTask

    def consider(self, saved: Iterable[str]) -> None:
        """A file that has not been read yet, or that is saved as it was, outdates nothing."""
        time.sleep(SAVING_SECONDS)
        names = {os.path.basename(path).lower() for path in saved}
        digests = self.scripts | {
            node.get_abspath(): signature
            for node in _sources_so_far()
            if (signature := _signature_so_far(node))
        }
        if any(
            os.path.basename(path).lower() in names and _digest(path) not in ("", digest)
            for path, digest in digests.items()
        ):
            sys.setswitchinterval(1e-5)  # or what is cut short would slow the ending down
            with self.news:
                self.is_wanted = True
                self.news.notify_all()

    def note_scripts(self) -> None:
        if not self.scripts:
            paths = [*RECORD.also_read, *map(real_path, SCons.Node.SConscriptNodes)]
            self.scripts = {path: _digest(path) for path in paths}

    def stop_if_wanted(self) -> None:
        if self.is_wanted:
            raise SCons.Errors.BuildError(errstr="the build is outdated")

    def run_until_wanted(self, work: Callable[[], None]) -> None:
        outcome: list[BaseException | None] = []

        def run() -> None:
            error = None
            try:
                work()
            except BaseException as raised:
                error = raised
            with self.news:
                outcome.append(error)
                self.news.notify_all()

        threading.Thread(target=run, daemon=True).start()
        with self.news:
            self.news.wait_for(lambda: outcome or self.is_wanted)
        if not outcome:
            self.stop_if_wanted()
        if error := outcome[0]:
            raise error


def _sources_so_far() -> list[Node]:
    """SCons is at work in other threads, so this asks nothing that a node would remember."""
    found = list(RECORD.roms)
    seen = set(found)
    for node in found:
        fresh = {*node.sources, *(node.depends or ()), *(node.implicit or ())} - seen
        found += fresh
        seen |= fresh
    return [node for node in found if isinstance(node, SCons.Node.FS.File) and not node.sources]


def _signature_so_far(node: Node) -> str:
    return str(getattr(getattr(node, "ninfo", None), "csig", ""))


def _digest(path: str) -> str:
    with suppress(OSError):
        if os.path.isfile(path):
            with open(path, "rb") as file:
                return str(SCons.Util.hash_signature(file.read()))
    return ""
