"""Says, every few seconds of a long build, how far it is and what it is waiting for."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import SCons.Action
import SCons.Script

from nes_pascal.build.scons.nodes import is_done
from nes_pascal.build.scons.record import RECORD

SECONDS_ON_A_TERMINAL, SECONDS_IN_A_LOG = 2.0, 10.0


class Progress:
    def __init__(self) -> None:
        self.began = time.monotonic()
        self.running: dict[int, str] = {}  # by thread
        self.lock = threading.Lock()
        self.is_started = False
        self.is_over = threading.Event()

    @contextmanager
    def of(self, step: str) -> Iterator[None]:
        with self.lock:
            self.running[threading.get_ident()] = step
            if SCons.Action.print_actions and not self.is_started:
                self._start()
        try:
            yield
        finally:
            with self.lock:
                del self.running[threading.get_ident()]

    def _start(self) -> None:
        self.is_started = True
        seconds = SECONDS_ON_A_TERMINAL if sys.stdout.isatty() else SECONDS_IN_A_LOG
        RECORD.afterwards.append(self.is_over.set)
        threading.Thread(target=self._report, args=[seconds], daemon=True).start()

    def _report(self, seconds: float) -> None:
        while not self.is_over.wait(seconds):
            with self.lock, suppress(OSError):
                if self.running:
                    elapsed, steps = time.monotonic() - self.began, ", ".join(self.running.values())
                    print(f"progress {elapsed:.0f} s{_roms()}: {steps}\n", end="", flush=True)


def _roms() -> str:
    """With a script of one's own and named targets, it is not known which ROMs they lead to."""
    are_all_wanted = RECORD.listed or not SCons.Script.BUILD_TARGETS
    if len(RECORD.roms) < 2 or not are_all_wanted:
        return ""
    return f", {sum(map(is_done, RECORD.roms))} of {len(RECORD.roms)} ROMs"


PROGRESS = Progress()
