"""The cache folder. Entries are checksummed and written whole, so many builds may share it.

It is only ever an optimization: whatever goes wrong in here is a miss.
"""

import hashlib
import os
import re
from contextlib import suppress

from nes_pascal.build.files import replace_file
from nes_pascal.diagnostics import Failure

DEFAULT_MEGABYTES = 512
SLACK = 0.1  # the share of the limit that may be added between two prunings
_DIGEST_BYTES = 32
_ENTRY = re.compile(r"\.?[0-9a-f]{64}(\.[0-9a-f]{8}\.tmp)?")


def _checksum(key: str, data: bytes) -> bytes:
    return hashlib.sha256(key.encode() + data).digest()


class Store:
    def __init__(
        self, folder: str, megabytes: float = DEFAULT_MEGABYTES, is_read_only: bool = False
    ) -> None:
        self.folder = folder
        self.limit = int(megabytes * 1e6)
        self.is_read_only = is_read_only

    def path(self, key: str) -> str:
        return os.path.join(self.folder, key[:2], key)

    def get(self, key: str) -> bytes | None:
        try:
            with open(self.path(key), "rb") as file:
                checksum, data = file.read(_DIGEST_BYTES), file.read()
        except OSError:
            return None
        sound = checksum == _checksum(key, data)
        if not self.is_read_only:
            with suppress(OSError):
                (os.utime if sound else os.remove)(self.path(key))
        return data if sound else None

    def put(self, key: str, data: bytes) -> None:
        if self.is_read_only:
            return
        # A byte of the tally stands for a KiB added, so that most writes need not list the folder.
        tally = os.path.join(self.folder, "nes-pascal.tally")
        with suppress(OSError, Failure):
            replace_file(self.path(key), _checksum(key, data) + data)
            with open(tally, "ab") as file:
                file.write(bytes(2 + len(data) // 1024))
                added = 1024 * file.tell()
            if added > self.limit * SLACK:
                os.truncate(tally, 0)
                self.prune()

    def prune(self) -> None:
        """Removes the entries that were used longest ago, and nothing that is not an entry."""
        entries = []
        for shard in os.scandir(self.folder):
            if len(shard.name) == 2 and shard.is_dir():
                for entry in os.scandir(shard):
                    with suppress(OSError):
                        if _ENTRY.fullmatch(entry.name):
                            entries.append(
                                (entry.stat().st_mtime, entry.stat().st_size, entry.path)
                            )
        total = 0
        for _, size, path in sorted(entries, reverse=True):
            total += size
            if total > self.limit * (1 - SLACK):
                with suppress(OSError):
                    os.remove(path)
