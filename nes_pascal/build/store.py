"""The cache folder. Entries are checksummed and written whole, so many builds may share it.

It is only ever an optimization: whatever goes wrong in here is a miss.
"""

import hashlib
import math
import os
import re
from contextlib import suppress

from nes_pascal.build.files import replace_file
from nes_pascal.diagnostics import Failure

DEFAULT_MEGABYTES = 512
SLACK = 0.1  # the share of the limit that may be added between two prunings
_DIGEST_BYTES = 32
_BLOCK_BYTES = 4096  # on most disks, even the smallest file takes this much
_ENTRY = re.compile(r"\.?[0-9a-f]{64}(\.[0-9a-f]{8}\.tmp)?")


def _checksum(key: str, data: bytes) -> bytes:
    return hashlib.sha256(key.encode() + data).digest()


def _blocks(file_bytes: int) -> int:
    return max(math.ceil(file_bytes / _BLOCK_BYTES), 1)


class Store:
    def __init__(
        self, folder: str, megabytes: float = DEFAULT_MEGABYTES, is_read_only: bool = False
    ) -> None:
        self.folder = folder
        self.limit = megabytes * 1e6 / _BLOCK_BYTES  # in blocks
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
        blocks = _blocks(_DIGEST_BYTES + len(data))
        if self.is_read_only or blocks > self.limit * (1 - SLACK):  # it would only evict the rest
            return
        # A byte of the tally stands for a block added, so most writes need not list the folder.
        tally = os.path.join(self.folder, "nes-pascal.tally")
        with suppress(OSError, Failure):
            replace_file(self.path(key), _checksum(key, data) + data)
            with open(tally, "ab", buffering=0) as file:
                file.write(bytes(blocks))
                added = file.tell()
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
            total += _blocks(size)
            if total > self.limit * (1 - SLACK):
                with suppress(OSError):
                    os.remove(path)
