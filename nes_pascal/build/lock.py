"""One build at a time in a tree.

An SQLite transaction is the standard library's one lock that works on every system and that ends
with its process, however that ends. It also imports in a tenth of the time that `filelock` takes.
"""

import os
import sqlite3
import sys
from contextlib import closing, suppress
from functools import cache

NAME = ".sconsign.lock"
RETRY_SECONDS = 0.05


@cache  # which keeps the connection, and so the lock, until the process ends
def hold_lock(folder: str) -> sqlite3.Connection | None:
    with suppress(sqlite3.Error):  # a folder that cannot be locked cannot be built in either
        path = os.path.join(folder, NAME)
        connection = sqlite3.connect(path, timeout=RETRY_SECONDS, check_same_thread=False)
        announced = False
        while not _acquire(connection):
            if not announced:
                print("waiting for another build in this folder", file=sys.stderr, flush=True)
            announced = True
        return connection
    return None


def is_inside_a_build(folder: str) -> bool:
    """Whether the build that holds the lock started this process, and so is waiting for it."""
    path = os.path.realpath(os.path.join(folder, NAME))
    if not os.path.exists(path):
        return False
    with suppress(sqlite3.Error), closing(sqlite3.connect(path, timeout=0)) as connection:
        if _acquire(connection):
            return False
    import psutil

    for ancestor in psutil.Process().parents():
        with suppress(psutil.Error):
            if any(file.path == path for file in ancestor.open_files()):
                return True
    return False


def _acquire(connection: sqlite3.Connection) -> bool:
    try:
        connection.execute("pragma journal_mode = off")
        connection.execute("begin exclusive")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        return False
    return True
