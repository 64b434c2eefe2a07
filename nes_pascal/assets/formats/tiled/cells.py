"""Decodes a tile layer's cells, which an infinite map keeps in many chunks."""

import binascii
import sys
from array import array
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from nes_pascal.assets.reading.compression import METHODS, unpacked
from nes_pascal.assets.reading.nodes import Node

GID = 0x0FFFFFFF  # the rest of a cell is its flips
MAX_CELLS = 1 << 22
MAX_CHUNKS = 1 << 16
_FARTHEST = 1 << 30
_CELL_BYTES = 4


class Span(NamedTuple):
    """A rectangle of cells. `right` and `bottom` are just outside it."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def columns(self) -> int:
        return self.right - self.left

    @property
    def rows(self) -> int:
        return self.bottom - self.top


class Chunk(NamedTuple):
    span: Span
    cells: "array[int]"

    def rows_in(self, window: Span) -> Iterator[tuple[int, int, "array[int]"]]:
        """Each run of cells, after the column and the row where it starts."""
        span = self.span
        left, right = max(span.left, window.left), min(span.right, window.right)
        if left < right:
            for row in range(max(span.top, window.top), min(span.bottom, window.bottom)):
                start = (row - span.top) * span.columns + left - span.left
                yield left, row, self.cells[start : start + right - left]

    def drawn(self) -> Span | None:
        """The box around its tiles."""
        data, (left, top, _, _), columns = self.cells.tobytes(), self.span, self.span.columns
        if not (filled := _filled(data)):
            return None
        by_column = (self.cells[column::columns].tobytes() for column in range(columns))
        used = [column for column, cells in enumerate(by_column) if any(cells)]
        first_row, last_row = (cell // columns for cell in filled)
        return Span(left + used[0], top + first_row, left + used[-1] + 1, top + last_row + 1)


def _filled(data: bytes) -> tuple[int, int] | None:
    """The first and the last cell that is not empty."""
    if not (end := len(data.rstrip(b"\0"))):
        return None
    return (len(data) - len(data.lstrip(b"\0"))) // _CELL_BYTES, (end - 1) // _CELL_BYTES


def box_around(spans: Iterable[Span]) -> Span:
    lefts, tops, rights, bottoms = zip(*spans, strict=True)
    return Span(min(lefts), min(tops), max(rights), max(bottoms))


def chunk_spans(layer: Node) -> list[tuple[Node, Span]]:
    """Of a layer of an infinite map."""
    found = []
    for chunk in layer.get("chunks", []).items(0, MAX_CHUNKS):
        x, y = (chunk.get(key).number(-_FARTHEST, _FARTHEST) for key in "xy")
        width, height = (chunk.get(key).number(1, 4096) for key in ("width", "height"))
        chunk.label = f"the part of {layer.description} at column {x}, row {y}"
        found.append((chunk, Span(x, y, x + width, y + height)))
    return found


def decoded(layer: Node, holder: Node, span: Span) -> Chunk:
    """`holder` is the layer, or one of its chunks."""
    data, count = holder.get("data"), span.columns * span.rows
    if not isinstance(data.value, str):
        cells = _from_list(holder, data.of(list))
    elif layer.get("encoding").value == "csv":
        cells = _from_csv(holder, data.value)
    else:
        cells = _from_base64(layer, holder, count)
    if len(cells) != count:
        size = f"{span.columns}x{span.rows}"
        raise holder.failure(f"has {len(cells):,} cells, and its size of {size} needs {count:,}")
    return Chunk(span, cells)


def _from_list(holder: Node, values: Iterable[int]) -> "array[int]":
    try:
        return array("I", values)
    except (TypeError, ValueError, OverflowError):
        hint = "open the map in Tiled, and save it again"
        raise holder.failure("is damaged: a cell is not the number of a tile", hint) from None


def _from_csv(holder: Node, text: str) -> "array[int]":
    return _from_list(holder, map(int, text.replace(",", " ").split()))


def _from_base64(layer: Node, holder: Node, count: int) -> "array[int]":
    if (method := layer.get("compression", "").of(str)) not in ("", *METHODS):
        hint = "choose another Tile Layer Format in Map Properties, such as CSV"
        raise layer.failure(f"is compressed with {method[:20]}", hint)
    data, size = None, _CELL_BYTES * count
    with suppress(ValueError):
        data = binascii.a2b_base64("".join(holder.get("data").of(str).split()), strict_mode=True)
    if data is not None and method:
        data = unpacked(data, size, method)
    if data is None or len(data) != size:
        raise holder.failure(f"is damaged: it does not decode to {count:,} cells")
    cells = array("I", data)
    if sys.byteorder == "big":
        cells.byteswap()
    return cells
