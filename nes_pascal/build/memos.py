"""Keeps each program's memo in the cache, as one entry, from one compilation to the next.

Builds that share the cache may overwrite each other's. That loses time, and nothing else.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from typing import TYPE_CHECKING, NamedTuple

from nes_pascal.build import fingerprints
from nes_pascal.build.store import Store

if TYPE_CHECKING:
    from nes_pascal.memo import Memo


class Shelved(NamedTuple):
    store: Store
    key: str
    family: str  # its entry leads to the memo of whichever variant or checkout was compiled last

    @contextmanager
    def memo(self) -> Iterator["Memo"]:
        from nes_pascal.memo import Memo

        packed = self.store.get(self.key)
        if not packed and (variant := self.store.get(self.family)):
            packed = self.store.get(variant.decode())
        yield (memo := Memo(packed))
        if memo.has_news:
            self.store.put(self.key, memo.packed())
            self.store.put(self.family, self.key.encode())


def shelved(store: Store, program: str, output: str) -> Shelved:
    """`program` is the path of its source within the project. `output` is an absolute path."""
    family = "memo", fingerprints.package(), fingerprints.runtime_headers(), program
    keys = (sha256(ascii(each).encode()).hexdigest() for each in ((family, output), family))
    return Shelved(store, *keys)
