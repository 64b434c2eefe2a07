"""Text as an editor has it, and the way between its positions and the compiler's.

The compiler drops a BOM, reads any line ending as one character, and joins accents to their
letters. An editor does none of that, and counts columns in the code units of some encoding.
"""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from nes_pascal.diagnostics import Location, Position, Source

BOM = "\N{BYTE ORDER MARK}"
_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_NO_CHARACTER = re.compile(r"[\ud800-\udfff]")  # such as a byte that is not UTF-8
_LINE_END = re.compile(r"(\r\n|\r|\n)")


class Edit(NamedTuple):
    at: Position
    text: str


class Document(Source):
    """One version of one file. `text` is the compiler's, and `raw` the editor's."""

    def __init__(self, path: str, raw: str) -> None:
        super().__init__(path, _NO_CHARACTER.sub("\N{REPLACEMENT CHARACTER}", raw).encode())
        self.raw = raw

    @cached_property
    def _pieces(self) -> list[str]:
        """Each raw line, and then its ending."""
        return _LINE_END.split(self.raw)

    @property
    def line_ending(self) -> str:
        return self._pieces[1] if self._pieces[1:] else "\n"

    def _length_of(self, line: int, raw_prefix: str) -> int:
        prefix = raw_prefix if line else raw_prefix.removeprefix(BOM)
        return len(unicodedata.normalize("NFC", prefix))

    def _raw_place(self, offset: int) -> tuple[int, int]:
        """The line, and the index in its raw text, both from 0."""
        line = bisect_right(self.line_starts, offset) - 1
        raw, column = self._pieces[2 * line], offset - self.line_starts[line]
        if raw == self.lines[line]:
            return line, min(column, len(raw))
        ends = range(len(raw) + 1)
        return line, bisect_right(ends, column, key=lambda n: self._length_of(line, raw[:n])) - 1

    def place(self, offset: int, encoding: str) -> tuple[int, int]:
        """As the editor counts the line and the column."""
        (line, index), (codec, width) = self._raw_place(offset), _UNITS[encoding]
        return line, len(self._pieces[2 * line][:index].encode(codec, "surrogatepass")) // width

    def offset(self, line: int, column: int, encoding: str) -> int:
        if line >= len(self.lines):
            return len(self.text)
        codec, width = _UNITS[encoding]
        before = self._pieces[2 * line].encode(codec, "replace")[: column * width]
        return self.line_starts[line] + self._length_of(line, before.decode(codec, "ignore"))

    def line_at(self, offset: int) -> int:
        """Counted from 0."""
        return bisect_right(self.line_starts, offset) - 1

    def position_of(self, at: Location) -> Position:
        """It is kept within its line."""
        line = min(max(at.line, 1), len(self.lines)) - 1
        column = min(max(at.column - 1, 0), room := len(self.lines[line]))
        return Position(self, self.line_starts[line] + column, min(at.length, room - column))

    def edited(self, edits: Iterable[Edit]) -> str:
        """The raw text, in which nothing else has changed."""
        starts = [0, *(each.end() for each in _LINE_END.finditer(self.raw))]

        def index(offset: int) -> int:
            line, column = self._raw_place(offset)
            return starts[line] + column

        parts, done = [], 0
        for at, text in sorted(edits, key=lambda each: each.at.offset):
            parts += [self.raw[done : index(at.offset)], text.replace("\n", self.line_ending)]
            done = index(at.offset + at.length)
        return "".join(parts) + self.raw[done:]


def document_of(at: Position) -> Document:
    assert isinstance(at.source, Document)
    return at.source
