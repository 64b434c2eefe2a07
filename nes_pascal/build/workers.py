"""Compiles in other processes, since SCons's threads share one interpreter lock.

A worker ends when its input does. Unlike those of `concurrent.futures`, it therefore cannot outlive
a build that is killed.
"""

import atexit
import os
import pickle
import signal
import subprocess
import sys
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

from nes_pascal.build import steps
from nes_pascal.build.children import start_python
from nes_pascal.diagnostics import Failure

_idle: SimpleQueue[subprocess.Popen[bytes]] = SimpleQueue()


def compile_elsewhere(*arguments: Any) -> steps.CompilerOutputs:
    try:
        worker = _idle.get_nowait()
    except Empty:
        worker = start_python(__name__)
        atexit.register(worker.communicate)
    assert worker.stdin and worker.stdout
    pickle.dump(arguments, worker.stdin)
    worker.stdin.flush()
    result: steps.CompilerOutputs | Failure = pickle.load(worker.stdout)
    _idle.put(worker)
    if isinstance(result, Failure):
        raise result
    return result


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, BrokenPipeError):
        while True:
            result: steps.CompilerOutputs | Failure
            try:
                result = steps.compile_pascal(*pickle.load(sys.stdin.buffer))
            except Failure as failure:
                result = failure
            pickle.dump(result, sys.stdout.buffer)
            sys.stdout.buffer.flush()
    os._exit(0)
