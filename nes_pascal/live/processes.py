"""Ending what we have started, and all that it has started in turn."""

from contextlib import suppress
from subprocess import Popen

import psutil


def stop_tree(process: Popen[bytes], grace_seconds: float) -> None:
    if process.poll() is None:
        family = []
        with suppress(psutil.Error):
            head = psutil.Process(process.pid)
            family = [head, *head.children(recursive=True)]
        for member in family:
            with suppress(psutil.Error):
                member.terminate()
        for member in psutil.wait_procs(family, timeout=grace_seconds)[1]:
            with suppress(psutil.Error):
                member.kill()
    process.wait()
