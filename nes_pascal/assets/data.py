"""Reads files that become constant arrays: binary, CSV, and the layers of Tiled maps."""

import csv
import re
from math import prod
from typing import NamedTuple

from nes_pascal.assets.interface import DataInterface
from nes_pascal.assets.json_document import as_identifier
from nes_pascal.assets.request import Request
from nes_pascal.assets.tiled_document import GID, Layer, Map, pixels, properties
from nes_pascal.datatypes import integer_holding
from nes_pascal.diagnostics import Code, Failure, Location, Source

MAX_BYTES = 0x8000
MAX_OBJECTS = 4096
_INTEGER = re.compile(r"([-+]?[0-9]{1,9})|(?:\$|0x)([0-9a-f]{1,8})", re.IGNORECASE)
_OBJECT_FIELDS = ("X", "Y", "Width", "Height", "Kind", "Tile")


class Data(NamedTuple):
    interface: DataInterface
    contents: str  # hexadecimal, stripe after stripe


def _table(
    request: Request, shape: list[int], columns: dict[str, list[int]], kinds: list[str]
) -> Data:
    """One column without a name makes an array of numbers, and named ones an array of records."""
    if not prod(shape):
        raise request.failure("this holds no values", "an array cannot be empty", Code.BAD_DATA)
    fields, stripes = {}, []
    for name, values in columns.items():
        low, high = min(values), max(values)
        if not (kind := integer_holding(low, high)).holds(low) or not kind.holds(high):
            message = f"values from {low} to {high} do not fit 16 bits"
            raise request.failure(message, code=Code.BAD_DATA)
        fields[name] = kind.name
        stripes += [bytes(value >> 8 * n & 255 for value in values) for n in range(kind.size)]
    if len(contents := b"".join(stripes)) > MAX_BYTES:
        message = f"this makes {len(contents)} bytes, and the whole ROM has {MAX_BYTES}"
        raise request.failure(message, code=Code.BAD_DATA)
    return Data(DataInterface(request.name, shape, fields, kinds), contents.hex())


def read_binary(request: Request) -> Data:
    request.allow("")
    return _table(request, [len(request.file.data)], {"": list(request.file.data)}, [])


def read_csv(request: Request) -> Data:
    request.allow("")
    source = Source(*request.file)

    def failure(line: int, message: str, hint: str = "") -> Failure:
        at = Location(source.path, line, text=source.lines[line - 1])
        return Failure.of(Code.BAD_DATA, at, message, hint)

    def number(line: int, text: str) -> int:
        if not (match := _INTEGER.fullmatch(text)):
            raise failure(line, f"`{text[:40]}` is not a whole number", "write 42, -7 or $2A")
        return int(match[1]) if match[1] else int(match[2], 16)

    reader = csv.reader(source.lines, delimiter=next((d for d in ";\t" if d in source.text), ","))
    try:
        numbered = [(reader.line_num, [cell.strip() for cell in row]) for row in reader]
    except csv.Error as error:
        raise failure(reader.line_num, f"this is not CSV: {error}") from None
    for _, row in numbered:
        while row and not row[-1]:
            row.pop()
    if not (rows := {line: row for line, row in numbered if row}):
        return _table(request, [0], {}, [])
    first_line, first = next(iter(rows.items()))
    for line, row in rows.items():
        if len(row) != len(first):
            raise failure(
                line, f"this row has {len(row)} values, and line {first_line} has {len(first)}"
            )
    if not all(cell[:1].isalpha() for cell in first):
        values = [number(line, cell) for line, row in rows.items() for cell in row]
        shape = [len(rows), len(first)] if len(rows) > 1 < len(first) else [len(values)]
        return _table(request, shape, {"": values}, [])
    names = [as_identifier(cell) for cell in rows.pop(first_line)]
    if len({name.lower() for name in names}) < len(names):
        raise failure(first_line, "two columns have the same name")
    columns = {
        name: [number(line, row[n]) for line, row in rows.items()] for n, name in enumerate(names)
    }
    return _table(request, [len(rows)], columns, [])


def read_tiled_data(request: Request) -> Data:
    request.allow("layer")
    map_ = Map(request.file)
    ranked = sorted(map_.layers, key=lambda layer: layer.kind != "tilelayer")
    layer = map_.named(request.options.get("layer") or (ranked[0].name if ranked else ""))
    if layer.kind == "objectgroup":
        return _objects(request, map_, layer)
    cells = map_.cells(layer)
    for place, cell in enumerate(cells):
        if cell & GID and cell & ~GID:
            row, column = divmod(place, map_.columns)
            message = (
                f"the tile at column {column}, row {row} is flipped, which a number cannot say"
            )
            raise request.failure(message, "draw the flipped tile in the tileset", Code.BAD_DATA)
    numbers = {cell: cell - map_.first_gid(cell) for cell in set(cells) if cell & GID}
    empty = 0xFF if max(numbers.values(), default=0) < 0xFF else 0xFFFF
    values = [numbers.get(cell, empty) for cell in cells]
    return _table(request, [map_.rows, map_.columns], {"": values}, [])


def _objects(request: Request, map_: Map, layer: Layer) -> Data:
    objects = layer.node.get("objects", []).items(0, MAX_OBJECTS)
    names = [
        as_identifier(
            next(filter(None, (o.get(k, "").of(str) for k in ("class", "type", "name"))), "")
        )
        for o in objects
    ]
    kinds = sorted({name.lower() for name in names if name})
    rows = []
    for node, name in zip(objects, names, strict=True):
        x, y, width, height = (pixels(node, key) for key in ("x", "y", "width", "height"))
        gid = node.get("gid", 0).number(0, 0xFFFFFFFF) & GID
        kind, tile = kinds.index(name.lower()) + 1 if name else 0, gid and gid - map_.first_gid(gid)
        fixed = x + layer.x, y + layer.y - height * bool(gid), width, height, kind, tile
        own = {as_identifier(key): v for key, v in properties(node).items() if isinstance(v, int)}
        if clashes := [field for field in _OBJECT_FIELDS if field.lower() in own]:
            raise node.failure(f"has a property `{clashes[0]}`, which every object has already")
        rows.append(dict(zip(_OBJECT_FIELDS, fixed, strict=True)) | own)
    fields = dict.fromkeys(field for row in rows for field in row if field)
    columns = {field: [int(row.get(field, 0)) for row in rows] for field in fields}
    return _table(request, [len(rows)], columns, kinds)
