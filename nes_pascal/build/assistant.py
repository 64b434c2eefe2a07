"""Shares the first compilation of a large program with a second process.

Both compile all of it, but from opposite ends, and each adds the other's results to its memo. Those
go by content, so the assistant can save time, and can change nothing.
"""

import os
import pickle
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Thread
from typing import IO, Any

from nes_pascal.build import fingerprints
from nes_pascal.build.children import start_python
from nes_pascal.compiler import compile_program
from nes_pascal.diagnostics import Failure
from nes_pascal.memo import Memo

LARGE_BYTES = 100_000  # of source; a smaller program is done before a process has started


def _compiler() -> tuple[str, str]:
    return fingerprints.package(), fingerprints.runtime_headers()


def _connect(memo: Memo, outgoing: IO[bytes]) -> None:
    def tell(key: bytes, entry: bytes) -> None:
        with suppress(OSError):
            pickle.dump((key, entry), outgoing)
            outgoing.flush()

    memo.tell = tell


def _listen(memo: Memo, incoming: IO[bytes]) -> None:
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            key, entry = pickle.load(incoming)
            memo.earlier[key] = entry


@contextmanager
def assisted(memo: Memo, arguments: tuple[Any, ...]) -> Iterator[None]:
    """`arguments` are those of `compile_program`."""
    process = start_python(__name__)
    assert process.stdin and process.stdout
    (listener := Thread(target=_listen, args=[memo, process.stdout], daemon=True)).start()
    with suppress(OSError):
        pickle.dump((_compiler(), arguments), process.stdin)
    _connect(memo, process.stdin)
    try:
        yield
    finally:
        process.kill()
        listener.join()
        with suppress(OSError):
            process.communicate()


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    memo, (compiler, arguments) = Memo(), pickle.load(sys.stdin.buffer)
    if compiler != _compiler():  # it has been upgraded since the other process started
        return
    memo.is_assistant = True
    _connect(memo, sys.stdout.buffer)

    def listen_until_orphaned() -> None:
        _listen(memo, sys.stdin.buffer)
        os._exit(0)

    Thread(target=listen_until_orphaned, daemon=True).start()
    with suppress(Failure):
        source, library, assets, options = arguments
        compile_program(source, library, assets, options, memo=memo)
    os._exit(0)
