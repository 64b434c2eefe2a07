"""Starts the language server."""

import gc
import logging
import os
import sys
import threading

from nes_pascal.editor.protocol import annotations, editing, navigation, synchronizing, typing_aids
from nes_pascal.editor.protocol.session import HANDLERS, Session

__all__ = ["annotations", "editing", "navigation", "serve", "typing_aids"]  # they add handlers

YOUNG_OBJECTS = 100_000  # between collections; a large game's trees make a full one slow
STACK_BYTES = 64 << 20  # for the checker's thread, whose own would be too small on macOS


def _is_worth_logging(record: logging.LogRecord) -> bool:
    return not (record.exc_info and isinstance(record.exc_info[1], editing.Refused))


def serve() -> None:
    threading.stack_size(STACK_BYTES)
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS, 20, 20)
    (log := logging.StreamHandler()).addFilter(_is_worth_logging)
    logging.basicConfig(level=logging.ERROR, handlers=[log])
    session = Session()
    for method, options, handler in HANDLERS:
        session.feature(method, options)(lambda params, handler=handler: handler(session, params))

    @session.command(synchronizing.CHECK)
    async def check_now() -> None:
        await synchronizing.check(session)

    with open(os.dup(sys.stdout.fileno()), "wb") as to_the_editor:
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # so nothing else can garble a message
        session.start_io(stdout=to_the_editor)
