"""Ending what we have started, and all that it has started in turn."""

import time
from contextlib import suppress
from subprocess import Popen

import psutil

POLL_SECONDS = 0.002


def _is_alive(process: psutil.Process) -> bool:
    """In a container nothing may reap an orphan, and `psutil.wait_procs` would wait for that."""
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False


def stop_tree(process: Popen[bytes], grace_seconds: float) -> None:
    if process.poll() is None:
        family = []
        with suppress(psutil.Error):
            head = psutil.Process(process.pid)
            family = [head, *head.children(recursive=True)]
        for member in family:
            with suppress(psutil.Error):
                member.terminate()
        deadline = time.monotonic() + grace_seconds
        while (family := list(filter(_is_alive, family))) and time.monotonic() < deadline:
            time.sleep(POLL_SECONDS)
        for member in family:
            with suppress(psutil.Error):
                member.kill()
    process.wait()
