"""A process that imports everything, waits, runs SCons once and ends.

Each build gets a fresh one, so it reads the SConstruct and the manifest anew and nothing stale can
carry over; but the start-up was paid for while the user was still typing.
"""

import gc
import json
import os
import re
import signal
import sys
import sysconfig
import tempfile
from contextlib import suppress
from importlib import import_module
from typing import Any, NamedTuple

from nes_pascal.build import fingerprints
from nes_pascal.build.workers import start_python

PRELOADED = (
    "nes_pascal.build.scons.tool",
    "nes_pascal.build.debugging",
    "nes_pascal.build.link",
    "nes_pascal.compiler",
    "nes_pascal.assets.pack.rom",
    "nes_pascal.assets.formats.png2chr",
    "nes_pascal.assets.convert",
    "nes_pascal.assets.formats.aseprite",
    "nes_pascal.assets.formats.png",
    "PIL.PngImagePlugin",
    "platformdirs",
)
GRACE_SECONDS = 5
_SCONS_ECHO = re.compile(r"^scons: \*\*\* \[.*\] Error 1\r?\n", re.MULTILINE)


class Report(NamedTuple):
    succeeded: bool
    messages: str
    roms: list[dict[str, Any]]
    inputs: list[str]


class Standby:
    """The watcher's end."""

    def __init__(self, root: str) -> None:
        self.process = start_python(__name__, root)
        self.ready = False

    def wait_until_ready(self) -> None:
        assert self.process.stdout
        if not self.ready:
            self.process.stdout.readline()
        self.ready = True

    def build(self, arguments: list[str]) -> Report:
        self.wait_until_ready()
        assert self.process.stdin and self.process.stdout
        with suppress(OSError):
            self.process.stdin.write(json.dumps(arguments).encode() + b"\n")
            self.process.stdin.flush()
        if answer := self.process.stdout.readline():
            return Report(*json.loads(answer))
        return Report(False, "the build ended unexpectedly\n", [], [])

    def stop(self) -> None:
        from nes_pascal.live.processes import stop_tree

        stop_tree(self.process, GRACE_SECONDS)
        for pipe in filter(None, (self.process.stdin, self.process.stdout)):
            with suppress(OSError):
                pipe.close()


def _imported_since(before: set[str]) -> list[str]:
    """The SConstruct's own helpers: in `site_scons` or anywhere else but Python's libraries."""
    libraries = tuple(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib"))
    paths = (getattr(sys.modules[name], "__file__", None) for name in set(sys.modules) - before)
    found = [path for path in paths if path and not path.startswith(libraries)]
    return [os.path.abspath(path) for path in (*found, "site_scons/site_init.py")]


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.disable()  # the process is too short-lived to need it
    fingerprints.package()  # before the imports, so that it describes the code that will run
    for module in PRELOADED:
        import_module(module)
    from nes_pascal.build.scons.record import RECORD, run_scons
    from nes_pascal.runtime.features import read_features

    read_features()
    with open(os.dup(1), "w", buffering=1) as answers, tempfile.TemporaryFile() as messages:
        print("ready", file=answers)
        if not (request := sys.stdin.readline()):
            return
        modules = set(sys.modules)
        os.dup2(messages.fileno(), 1)
        os.dup2(messages.fileno(), 2)
        status = run_scons(json.loads(request))
        sys.stdout.flush()
        sys.stderr.flush()
        messages.seek(0)
        text = _SCONS_ECHO.sub("", messages.read().decode(errors="replace"))
        inputs = RECORD.inputs() + _imported_since(modules)
        print(json.dumps(Report(status == 0, text, RECORD.built_roms(), inputs)), file=answers)
    os._exit(0)
