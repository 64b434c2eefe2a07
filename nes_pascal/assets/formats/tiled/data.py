"""Reads one layer of a Tiled map as a constant array."""

from fractions import Fraction
from math import isfinite

from nes_pascal.assets.formats.tiled.cells import GID
from nes_pascal.assets.formats.tiled.maps import Layer, Map
from nes_pascal.assets.formats.tiled.objects import MapObject, ObjectReader, object_nodes
from nes_pascal.assets.formats.tiled.tilesets import Tilesets
from nes_pascal.assets.models.data import Data
from nes_pascal.assets.reading.arrays import Number, numbers_array, records_array, require_room
from nes_pascal.assets.reading.names import as_identifier, unreserved
from nes_pascal.assets.reading.nodes import Node
from nes_pascal.assets.reading.request import Request
from nes_pascal.diagnostics import Code

_OBJECT_FIELDS = ("X", "Y", "Width", "Height", "Kind", "Tile")


def read_tiled_data(request: Request) -> Data:
    request.allow("layer fractions")
    map_ = Map(request.file)
    first = min(map_.layers, key=lambda layer: layer.kind != "tilelayer")
    layer = map_.named(request.options["layer"]) if "layer" in request.options else first
    if layer.kind not in ("tilelayer", "objectgroup"):
        raise layer.node.failure("has neither tiles nor objects", "name another with `layer`")
    if layer.kind == "tilelayer":
        request.allow("layer")
    return (_tiles if layer.kind == "tilelayer" else _objects)(request, map_, layer)


def _tiles(request: Request, map_: Map, layer: Layer) -> Data:
    span = map_.span
    require_room(request, span.columns * span.rows)
    cells = map_.cells(layer)
    for place, cell in enumerate(cells):
        if cell & GID and cell & ~GID:
            row, column = divmod(place, span.columns)
            where = f"column {span.left + column}, row {span.top + row}"
            problem = f"has a tile at {where} that is flipped, which a number cannot say"
            raise layer.node.failure(problem, "draw the flipped tile in the tileset", Code.BAD_DATA)
    numbers = {cell: cell - map_.first_gid(cell, layer.node) for cell in set(cells) if cell & GID}
    if len({cell - number for cell, number in numbers.items()}) > 1:
        problem = "mixes tilesets, and each numbers its tiles from 0"
        raise layer.node.failure(problem, "give each tileset a layer of its own", Code.BAD_DATA)
    empty = 0xFF if max(numbers.values(), default=0) < 0xFF else 0xFFFF
    values = [numbers.get(cell, empty) for cell in cells]
    return numbers_array(request, [span.rows, span.columns], values)


def _as_number(value: object, with_fractions: bool) -> Number | None:
    if isinstance(value, int) or (isinstance(value, float) and value.is_integer()):
        return int(value)
    is_fraction = isinstance(value, float) and isfinite(value)
    return Fraction(str(value)) if is_fraction and with_fractions else None


def _property_columns(request: Request, objects: list[MapObject]) -> dict[str, list[Number]]:
    """A property that is a number anywhere must be one wherever it is set."""
    columns: dict[str, list[Number]] = {}
    with_fractions = request.options.get("fractions", False)
    owners = {
        key: each
        for each in objects
        for key, value in each.properties.items()
        if _as_number(value, with_fractions) is not None
    }
    require_room(request, len(owners) * len(objects))
    for key, owner in owners.items():
        name = unreserved(as_identifier(key))
        if not name or name in columns or name in map(str.lower, _OBJECT_FIELDS):
            hint = f"rename it; every object has {', '.join(_OBJECT_FIELDS)}"
            raise owner.node.failure(f"has a property `{key}`, whose name is taken", hint)
        columns[name] = []
        for each in objects:
            if (number := _as_number(value := each.properties.get(key, 0), with_fractions)) is None:
                shown = f" = {str(value)[:40]}" if isinstance(value, str | float) else ""
                problem = (
                    f"has `{key}`{shown}, which is not a {'' if with_fractions else 'whole '}number"
                )
                hint = "make the property an int on every object"
                if isinstance(value, float) and not with_fractions:
                    hint += ", or give this data `fractions = true`"
                raise each.node.failure(problem, hint)
            columns[name].append(number)
    return columns


def _objects(request: Request, map_: Map, layer: Layer) -> Data:
    reader = ObjectReader(request, map_, Tilesets(request))
    objects = [reader.read(layer, node) for node in object_nodes(layer)]
    names = [as_identifier(each.kind).lower() for each in objects]
    kinds = sorted(set(names) - {""})
    rows, tilesets = [], dict[tuple[str, int], Node]()
    for each, name in zip(objects, names, strict=True):
        own = each.tileset.node if each.tileset else None
        if own and tilesets.setdefault((name, each.tile), own) is not own:
            problem = f"is tile {each.tile}, and so is an object from another tileset"
            raise each.node.failure(problem, "give them different classes, to tell them apart")
        rows.append((*each.bounds, kinds.index(name) + 1 if name else 0, each.tile))
    columns = {field: [row[n] for row in rows] for n, field in enumerate(_OBJECT_FIELDS)}
    return records_array(request, {**columns, **_property_columns(request, objects)}, kinds)
