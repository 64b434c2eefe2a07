"""Reads files that become constant arrays: binary, CSV, and the layers of Tiled maps."""

import csv
import re
from math import prod

from nes_pascal.assets.formats.tiled.document import GID, Layer, Map
from nes_pascal.assets.formats.tiled.objects import MapObject, ObjectReader, object_nodes
from nes_pascal.assets.models.data import Data
from nes_pascal.assets.models.interface import DataInterface
from nes_pascal.assets.reading.json_document import as_identifier, unreserved
from nes_pascal.assets.reading.request import Request
from nes_pascal.diagnostics import Code, Failure, Location, Source
from nes_pascal.types import integer_holding

MAX_BYTES = 0x8000
_INTEGER = re.compile(r"([-+]?[0-9]{1,9})|(?:\$|0x)([0-9a-f]{1,8})", re.IGNORECASE)
_HEADING = re.compile(r"(?!0x|[0-9]+e[-+]?[0-9])[0-9]*[^\W\d]", re.IGNORECASE)
_BARE_HEX = re.compile(r"[0-9A-F]{2}|[0-9a-f]{2}|(?=.*[0-9])[0-9A-Fa-f]{4}")
_OBJECT_FIELDS = ("X", "Y", "Width", "Height", "Kind", "Tile")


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
    return Data(DataInterface(request.name, shape, fields, kinds), contents)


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

    if "\0" in source.text:
        message = "this is not UTF-8 text: it has zero bytes, as UTF-16 does"
        raise request.failure(message, "save it as CSV UTF-8", Code.BAD_DATA)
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
    if not all(map(_HEADING.match, first)):
        values = [number(line, cell) for line, row in rows.items() for cell in row]
        shape = [len(rows), len(first)] if len(rows) > 1 < len(first) else [len(values)]
        return _table(request, shape, {"": values}, [])
    if all(map(_BARE_HEX.fullmatch, first)):
        hint = f"write ${first[0]} for a number, or give a column a longer name"
        raise failure(first_line, "this row could be headings or hexadecimal numbers", hint)
    names = [unreserved(as_identifier(cell)) for cell in rows.pop(first_line)]
    if len({name.lower() for name in names}) < len(names):
        raise failure(first_line, "two columns have the same name")
    columns = {
        name: [number(line, row[n]) for line, row in rows.items()] for n, name in enumerate(names)
    }
    return _table(request, [len(rows)], columns, [])


def read_tiled_data(request: Request) -> Data:
    request.allow("layer")
    map_ = Map(request.file)
    first = min(map_.layers, key=lambda layer: layer.kind != "tilelayer")
    layer = map_.named(request.options["layer"]) if "layer" in request.options else first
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
    if len({cell - number for cell, number in numbers.items()}) > 1:
        message = f"layer `{layer.name}` mixes tilesets, and each numbers its tiles from 0"
        raise request.failure(message, "give each tileset a layer of its own", Code.BAD_DATA)
    empty = 0xFF if max(numbers.values(), default=0) < 0xFF else 0xFFFF
    values = [numbers.get(cell, empty) for cell in cells]
    return _table(request, [map_.rows, map_.columns], {"": values}, [])


def _is_whole(value: object) -> bool:
    return isinstance(value, int) or (isinstance(value, float) and value.is_integer())


def _property_columns(objects: list[MapObject]) -> dict[str, list[int]]:
    """A property that is a number anywhere must be one wherever it is set."""
    columns: dict[str, list[int]] = {}
    owners = {key: o for o in objects for key, value in o.properties.items() if _is_whole(value)}
    for key, owner in owners.items():
        name = unreserved(as_identifier(key))
        if not name or name in columns or name in map(str.lower, _OBJECT_FIELDS):
            hint = f"rename it; every object has {', '.join(_OBJECT_FIELDS)}"
            raise owner.node.failure(f"has a property `{key}`, whose name is taken", hint)
        for each in objects:
            if not _is_whole(value := each.properties.get(key, 0)):
                problem = f"has `{key}` = {repr(value)[:40]}, which is not a whole number"
                raise each.node.failure(problem, "make the property an int on every object")
        columns[name] = [int(each.properties.get(key, 0)) for each in objects]
    return columns


def _objects(request: Request, map_: Map, layer: Layer) -> Data:
    reader = ObjectReader(request, map_)
    objects = [reader.read(layer, node) for node in object_nodes(layer)]
    names = [as_identifier(each.kind).lower() for each in objects]
    kinds = sorted(set(names) - {""})
    rows, tilesets = [], dict[tuple[str, int], int]()
    for each, name in zip(objects, names, strict=True):
        if each.tileset and tilesets.setdefault((name, each.tile), each.tileset) != each.tileset:
            problem = f"is tile {each.tile}, and so is an object from another tileset"
            raise each.node.failure(problem, "give them different classes, to tell them apart")
        rows.append((*each.bounds, kinds.index(name) + 1 if name else 0, each.tile))
    columns = {field: [row[n] for row in rows] for n, field in enumerate(_OBJECT_FIELDS)}
    return _table(request, [len(rows)], columns | _property_columns(objects), kinds)
