"""Reads CSV and TSV, as spreadsheets save them and as people type them."""

import csv
import re
from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from nes_pascal.assets.models.data import Data
from nes_pascal.assets.reading.arrays import (
    HOW_TO_SPLIT,
    Number,
    numbers_array,
    records_array,
    require_room,
)
from nes_pascal.assets.reading.names import as_identifier, unreserved
from nes_pascal.assets.reading.request import Request
from nes_pascal.assets.reading.text import require_text
from nes_pascal.diagnostics import Code, Failure, Location, Source
from nes_pascal.types import MAX_ELEMENTS

MAX_ROWS = MAX_ELEMENTS + 256  # with room for headings, titles and empty rows
# Spreadsheets may write 7 as 7.00, and a longer minus. 7.000 could be seven thousand.
_INTEGER = re.compile(
    r"([-+\N{MINUS SIGN}]?[0-9]{1,10})(?:\.00?)?|(?:\$|0x)([0-9a-f]{1,8})", re.IGNORECASE
)
_FRACTION = re.compile(r"[-+\N{MINUS SIGN}]?[0-9]{1,10}\.[0-9]{1,20}")
_THOUSANDS = re.compile(r"\D?[1-9][0-9]{0,2}\.[0-9]{3}")
_HEADING = re.compile(r"(?!0x|[0-9]+e[-+]?[0-9])[0-9]*[^\W\d]", re.IGNORECASE)
_BARE_HEX = re.compile(r"[0-9A-F]{2}|[0-9a-f]{2}|(?=.*[0-9])[0-9A-Fa-f]{4}")
_SEPARATOR_LINE = re.compile(r'"?sep=([^\w"\n])"?[,;\t ]*$', re.IGNORECASE | re.MULTILINE)
_BLANK = re.compile(r"\s*(#\s|#?$)")  # not `#N/A`, which a spreadsheet writes for a value
_QUOTED = re.compile(r'"[^"]*"')
_BETWEEN_CELLS = {  # a tab beside another separator, or at the end of a line, is only a space
    ";": re.compile(";"),
    "\t": re.compile(r"[^\s,;] *+\t\s*+[^\s,;]"),
    ",": re.compile(","),
}


class Row(NamedTuple):
    at: Location
    cells: list[str]

    def failure(self, message: str, hint: str = "") -> Failure:
        return Failure.of(Code.BAD_DATA, self.at, message, hint)

    @property
    def is_names(self) -> bool:
        return all(map(_HEADING.match, filter(None, self.cells)))

    @property
    def is_numbers(self) -> bool:
        return all(_INTEGER.fullmatch(e) or _FRACTION.fullmatch(e) for e in self.cells if e)

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))


def read_csv(request: Request) -> Data:
    request.allow("")
    source = Source(*request.file)
    require_text(source, Code.BAD_DATA, "save it as CSV UTF-8")
    if not (rows := _without_empty_columns(_without_titles(_rows(source)))):
        return numbers_array(request, [0], [])
    first, width = rows[0], len(rows[0].cells)
    _require_one_width(rows)
    require_room(request, width * (len(rows) - 1 if first.is_names else len(rows)))
    if not first.is_names:
        values = [_number(row, column) for row in rows for column in range(width)]
        shape = [len(rows), width] if len(rows) > 1 < width else [len(values)]
        return numbers_array(request, shape, values)
    columns = {name: [_number(row, n) for row in rows[1:]] for n, name in enumerate(_names(first))}
    return records_array(request, columns, [])


def _separator(lines: list[str]) -> str:
    """The one that most lines have."""
    bare = [_QUOTED.sub("x", line) for line in lines]
    counts = {
        mark: sum(bool(p.search(line)) for line in bare) for mark, p in _BETWEEN_CELLS.items()
    }
    if not any(counts.values()):  # one column, which may not be the first
        return "\t" if all(line.startswith("\t") for line in bare) else ","
    return max(counts, key=counts.__getitem__)


def _rows(source: Source) -> list[Row]:
    """Those that hold anything, without the empty cells at their ends."""
    lines = {n: line for n, line in enumerate(source.lines, 1) if not _BLANK.match(line)}
    if len(lines) > MAX_ROWS:
        message = f"this has more than {MAX_ELEMENTS:,} rows, the most that an array can hold"
        raise Failure.of(Code.BAD_DATA, Location(source.path), message, HOW_TO_SPLIT)
    if stated := _SEPARATOR_LINE.match(source.text):
        del lines[1]
    separator = stated[1] if stated else _separator(list(lines.values()))
    texts = (text if separator == "\t" else text.replace("\t", " ") for text in lines.values())
    reader, places = csv.reader(texts, delimiter=separator, skipinitialspace=True), list(lines)
    rows = []
    while reader.line_num < len(places):
        line = places[reader.line_num]
        rows.append(row := Row(Location(source.path, line, text=lines[line]), []))
        try:
            row.cells.extend(cell.strip() for cell in next(reader))
        except csv.Error:
            raise row.failure("a cell here is too long", 'is a closing `"` missing?') from None
        if reader.line_num == len(places) and line < places[-1] and lines[line].count('"') % 2:
            raise row.failure('a `"` here is never closed')
        while row.cells and not row.cells[-1]:
            row.cells.pop()
    return [row for row in rows if row.cells]


def _is_a_version(rows: list[Row], number: int) -> bool:
    """A title such as `1.5`: a fraction by itself, with text below it."""
    text = rows[number].cells[-1]
    is_alone = rows[number].filled == 1 and "." in text and not _INTEGER.fullmatch(text)
    return is_alone and any(row.is_names for row in rows[number + 1 : number + 2])


def _without_titles(rows: list[Row]) -> list[Row]:
    """Lines of text above the headings, if they have not as many cells."""
    starts = (n for n, row in enumerate(rows) if row.is_numbers and not _is_a_version(rows, n))
    numbers = next(starts, 0)
    if numbers < 2 or not (heading := rows[numbers - 1]).is_names:
        return rows
    if any(row.filled == heading.filled for row in rows[: numbers - 1]):
        if heading.filled > 1 or numbers > 2:
            return rows
        message = "this could be a title or a heading, since the next row is a name too"
        raise rows[0].failure(message, "start a title with `# `")
    return rows[numbers - 1 :]


def _without_empty_columns(rows: list[Row]) -> list[Row]:
    """Among plain numbers only those at the left go, as any other would change the indexes."""
    if not (used := sorted({n for row in rows for n, cell in enumerate(row.cells) if cell})):
        return rows
    kept = set(used) if rows[0].is_names else range(used[0], used[-1] + 1)
    return [Row(at, [cell for n, cell in enumerate(cells) if n in kept]) for at, cells in rows]


def _require_one_width(rows: list[Row]) -> None:
    first, width = rows[0], len(rows[0].cells)
    usual = Counter(len(row.cells) for row in rows[1:]).most_common(1)
    if usual and usual[0][0] > width == 1 and not first.is_numbers:
        message = f"this is one cell of text, and the rows below have {usual[0][0]} values"
        raise first.failure(message, "start a title with `# `, or give every column a heading")
    for row in rows:
        if len(row.cells) != width:
            count = f"{len(row.cells)} value{'' if len(row.cells) == 1 else 's'}"
            is_note = len(row.cells) == 1 and not row.is_numbers
            hint = "start a note with `# `" if is_note else "write 0 in an empty cell"
            message = f"this row has {count}, and line {first.at.line} has {width}"
            raise row.failure(message, hint if len(row.cells) < width else "")


def _number(row: Row, column: int) -> Number:
    if not (text := row.cells[column]):
        raise row.failure(f"cell {column + 1} of this row is empty", "write 0 in it")
    if not (match := _INTEGER.fullmatch(text)):
        if _THOUSANDS.fullmatch(text):
            hint = f"write {text}0 for a fraction, or {text.replace('.', '')}"
            raise row.failure(f"the point in `{text}` could mark thousands", hint)
        if _FRACTION.fullmatch(text):
            return Fraction(text.replace("\N{MINUS SIGN}", "-"))
        hint = "write 42, -7, 1.5 or $2A"
        if row.is_names:
            hint = "only one row can hold headings; start a title or a note with `# `"
        elif text.lower() in ("true", "false"):
            hint = "write 1 for true and 0 for false"
        elif text[:2].isalpha():
            hint = "an array holds only numbers, so delete a column of names or notes"
        raise row.failure(f"`{text[:40]}` is not a number", hint)
    return int(match[1].replace("\N{MINUS SIGN}", "-")) if match[1] else int(match[2], 16)


def _names(heading: Row) -> list[str]:
    if not all(heading.cells):
        message = f"column {heading.cells.index('') + 1} has values, but no heading"
        raise heading.failure(message, "name it, or delete the column")
    if all(map(_BARE_HEX.fullmatch, heading.cells)):
        hint = f"write ${heading.cells[0]} for a number, or give a column a longer name"
        raise heading.failure("this row could be headings or hexadecimal numbers", hint)
    names = [unreserved(as_identifier(cell)) for cell in heading.cells]
    (name, count), *_ = Counter(map(str.lower, names)).most_common(1)
    if count > 1:
        raise heading.failure(f"two columns have the same name, `{name[:40]}`")
    return names
