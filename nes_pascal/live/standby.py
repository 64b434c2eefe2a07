"""A process that imports everything, waits, runs SCons once and ends.

Each build gets a fresh one, so it reads the SConstruct and the manifest anew and nothing stale can
carry over; but the start-up was paid for while the user was still typing.
"""

import gc
import os
import signal
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from io import BufferedReader

from nes_pascal.build import fingerprints
from nes_pascal.build.children import Capture, start_python
from nes_pascal.build.messages import Report, Request, decode, encode

PRELOADED = (
    "nes_pascal.build.scons.tool",
    "nes_pascal.build.scons.roms",
    "nes_pascal.build.companions",
    "nes_pascal.build.link",
    "nes_pascal.build.big_boards",
    "concurrent.futures.thread",
    "nes_pascal.build.assistant",
    "nes_pascal.assets.pack.sound.rom",
    "nes_pascal.assets.sound_options",
    "nes_pascal.assets.formats.tiled.world",
    "nes_pascal.assets.formats.ldtk.world",
    "nes_pascal.assets.formats.png2chr",
    "nes_pascal.assets.convert",
    "nes_pascal.assets.formats.aseprite.export",
    "nes_pascal.assets.formats.figures",
    "nes_pascal.assets.formats.png",
    "PIL.PngImagePlugin",
    "platformdirs",
)
GRACE_SECONDS = 5


class Standby:
    """The watcher's end."""

    def __init__(self, root: str) -> None:
        self.process = start_python(__name__, root)
        self.ready = False
        self.is_building = False

    def wait_until_ready(self) -> None:
        assert self.process.stdout
        if not self.ready:
            self.process.stdout.readline()
        self.ready = True

    def build(self, arguments: list[str]) -> Report:
        self.wait_until_ready()
        assert self.process.stdout
        self._send(encode(Request(arguments)))
        self.is_building = True
        answer = self.process.stdout.readline()
        self.is_building = False
        if answer:
            return decode(answer, Report)
        return Report(False, "the build ended unexpectedly\n")

    def tell_of_save(self, path: str) -> None:
        """From another thread. The build ends early if the save has outdated it."""
        if self.is_building:
            self._send(os.fsencode(path))

    def _send(self, line: bytes) -> None:
        assert self.process.stdin
        with suppress(OSError, ValueError):  # it has ended, or is being stopped
            self.process.stdin.write(line + b"\n")
            self.process.stdin.flush()

    def stop(self) -> None:
        from nes_pascal.live.processes import stop_tree

        stop_tree(self.process, GRACE_SECONDS)
        for pipe in filter(None, (self.process.stdin, self.process.stdout)):
            with suppress(OSError):
                pipe.close()


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.disable()  # the process is too short-lived to need it
    fingerprints.package()  # before the imports, so that it describes the code that will run
    for module in PRELOADED:
        import_module(module)
    from nes_pascal.build.scons.abandoning import Abandonment
    from nes_pascal.build.scons.reports import build_and_report
    from nes_pascal.runtime.features import read_features

    read_features()
    requests = _private_input()
    with tempfile.TemporaryFile() as file:
        capture = Capture(file)
        capture.answer(b"ready")
        if request := requests.readline():
            abandonment = Abandonment()
            listener = threading.Thread(
                target=_relay_saves, args=[requests, abandonment.consider], daemon=True
            )
            listener.start()
            report = build_and_report(decode(request, Request), capture, abandonment)
            capture.answer(encode(report))
            if report.was_abandoned:
                listener.join()  # to be stopped, together with any workers that are still at it
    os._exit(0)


def _private_input() -> BufferedReader:
    """The build's own commands must not read from it, and on Windows would wait to inherit it."""
    requests = os.fdopen(os.dup(0), "rb")
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    return requests


def _relay_saves(requests: BufferedReader, consider: Callable[[list[str]], None]) -> None:
    while burst := requests.read1():
        consider(os.fsdecode(burst).split("\n"))
