"""What one compilation leaves for the next. A key is a digest of all that a result depends on.

So an entry is never out of date. It is only no longer asked for, and in time it is dropped.
"""

from collections.abc import Callable
from functools import cache
from hashlib import blake2b
from itertools import accumulate
from typing import Any, TypeVar

from msgspec import msgpack

SPARE_BYTES = 1 << 20  # of entries that were not asked for, so that undoing an edit is quick
_Result = TypeVar("_Result")


def key_of(*inputs: object) -> bytes:
    return blake2b(msgpack.encode(inputs), digest_size=16).digest()


@cache
def _decoder(kind: type) -> msgpack.Decoder[Any]:
    return msgpack.Decoder(kind)


class Memo:
    def __init__(self, packed: bytes | None = None) -> None:
        self.earlier = msgpack.decode(packed, type=dict[bytes, bytes]) if packed else {}
        self.current: dict[bytes, bytes] = {}
        self.has_news = False
        # Two processes may share one compilation. Each tells the other of what it has worked out.
        self.tell: Callable[[bytes, bytes], None] | None = None
        self.is_assistant = False  # it takes the routines from the other end

    def recall(self, key: bytes, kind: type[_Result]) -> _Result | None:
        if (entry := self.earlier.get(key)) is None:
            return None
        self.current[key] = entry
        result: _Result = _decoder(kind).decode(entry)  # type: ignore[arg-type]
        return result

    def remember(self, key: bytes, result: object) -> None:
        self.current[key], self.has_news = msgpack.encode(result), True
        if self.tell:
            self.tell(key, self.current[key])

    def packed(self) -> bytes:
        """The entries that were used last come first."""
        unused = [each for each in self.earlier.copy().items() if each[0] not in self.current]
        totals = accumulate(len(entry) for _, entry in unused)
        spare = (each for each, total in zip(unused, totals, strict=True) if total <= SPARE_BYTES)
        return msgpack.encode(self.current | dict(spare))
