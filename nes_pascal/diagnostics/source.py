"""Text files, and places in them."""

import io
import re
import unicodedata
from bisect import bisect_right
from functools import cached_property
from typing import NamedTuple

from nes_pascal.diagnostics.messages import Location

ENCODING_HINT = "save the file with the UTF-8 encoding"


class File(NamedTuple):
    path: str  # as messages show it
    data: bytes


class Source:
    def __init__(self, path: str, data: bytes) -> None:
        self.path = path
        text = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8-sig", errors="replace").read()
        self.text = unicodedata.normalize("NFC", text)

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.text))]


class Position:
    """A run of characters. Its line and column are worked out only when someone asks."""

    __slots__ = ("length", "offset", "source")

    def __init__(self, source: Source, offset: int, length: int = 1) -> None:
        self.source = source
        self.offset = offset
        self.length = length

    def locate(self) -> Location:
        source = self.source
        line = bisect_right(source.line_starts, self.offset)
        column = self.offset - source.line_starts[line - 1] + 1
        return Location(source.path, line, column, self.length, source.lines[line - 1])
