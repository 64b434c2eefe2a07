"""Reads Tiled's maps and tilesets. XML is reshaped as their JSON, so the rest sees one format."""

import base64
import struct
import zlib
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple
from xml.etree import ElementTree

from nes_pascal.assets.reading.json_document import Node, parse_json
from nes_pascal.assets.reading.request import Request
from nes_pascal.diagnostics import Code, Failure, File, Location, Source

MAX_CELLS = 1 << 16
MAX_LAYERS = 64
MAX_TILESETS = 64
MAX_DEPTH = 32
GID = 0x0FFFFFFF
_BAD = Code.BAD_TILED_FILE
_LAYERS = {"layer": "tilelayer"} | {kind: kind for kind in ("objectgroup", "imagelayer", "group")}
_LISTS = {"tileset": "tilesets", "tile": "tiles", "object": "objects"}
_TEXTS = {"name", "source", "class", "type", "trans", "backgroundcolor", "value", "version"}
_SHAPES = ("ellipse", "point", "text", "capsule")
_FLAGS = {"visible", "infinite"}


def parse(file: File) -> Node:
    data = file.data.removeprefix(BOM_UTF8).lstrip()
    if data[:1] in (b"{", b"["):
        return parse_json(Source(*file), _BAD, _BAD)
    skipped = file.data[: len(file.data) - len(data)].count(b"\n")
    try:
        return Node(_shaped(ElementTree.fromstring(data), 0), "$", file.path, _BAD)
    except ElementTree.ParseError as error:
        at = Location(file.path, error.position[0] + skipped, error.position[1] + 1)
        message = f"this is not Tiled's XML or JSON: {error.msg.partition(':')[0]}"
        raise Failure.of(_BAD, at, message) from None
    except (ValueError, LookupError) as error:
        raise Failure.of(_BAD, Location(file.path), f"cannot read this XML: {error}") from None


def _number(text: str) -> Any:
    for kind in (int, float):
        with suppress(ValueError):
            return kind(text)
    return text


def _shaped(element: ElementTree.Element, depth: int) -> dict[str, Any]:
    if depth > MAX_DEPTH:
        raise ValueError(f"it is nested more than {MAX_DEPTH} deep")
    result: dict[str, Any] = {
        k: v if k in _TEXTS else _number(v) for k, v in element.attrib.items()
    }
    result |= {key: result[key] != 0 for key in _FLAGS if key in result}
    for child in element:
        if child.tag in _LAYERS:
            result.setdefault("layers", []).append(
                _shaped(child, depth + 1) | {"type": _LAYERS[child.tag]}
            )
        elif child.tag in _LISTS:
            result.setdefault(_LISTS[child.tag], []).append(_shaped(child, depth + 1))
        elif child.tag == "properties":
            result["properties"] = [_property(each.attrib) for each in child]
        elif child.tag == "image":
            result |= {"image": child.get("source"), "transparentcolor": child.get("trans")}
        elif child.tag == "tileoffset":
            result["tileoffset"] = _shaped(child, depth + 1)
        elif child.tag in ("polygon", "polyline"):
            pairs = (each.partition(",") for each in child.get("points", "").split())
            result[child.tag] = [{"x": _number(x), "y": _number(y)} for x, _, y in pairs]
        elif child.tag in _SHAPES:
            result[child.tag] = True
        elif child.tag == "data":
            result |= child.attrib | {"data": _cells(child)}
    return result


def _property(given: dict[str, str]) -> dict[str, Any]:
    text, kind = given.get("value", ""), given.get("type")
    is_number = kind in ("int", "float", "object")
    value = text == "true" if kind == "bool" else _number(text) if is_number else text
    return {"name": given.get("name"), "value": value}


def _cells(data: ElementTree.Element) -> Any:
    if data.get("encoding") == "base64":
        return data.text
    if data.get("encoding") == "csv":
        return [_number(each) for each in (data.text or "").replace(",", " ").split()]
    return [_number(each.get("gid", "0")) for each in data]


def properties(node: Node) -> dict[str, Any]:
    listed = node.get("properties", [])
    if isinstance(listed.value, dict):  # before Tiled 1.2
        return {name.lower(): value for name, value in listed.value.items()}
    return {p.get("name").of(str).lower(): p.get("value").value for p in listed.items(0, 256)}


def is_solid(node: Node, inherited: bool = False) -> bool:
    return str(properties(node).get("solid", inherited)).lower() in ("true", "1")


def measure(node: Node, key: str, default: float = 0) -> float:
    value = node.get(key, default)
    if type(value.value) not in (int, float) or not abs(value.value) <= 0xFFFF:
        raise value.failure("must be a number from -65535 to 65535")
    return float(value.value)


def pixels(node: Node, key: str) -> int:
    return round(measure(node, key))


def open_tileset(request: Request, tileset: Node) -> tuple[File, Node]:
    if not (source := tileset.get("source", "").of(str)):
        return request.file, tileset
    file = request.open(request.file, source)
    return file, parse(file)


def tiles_of(tileset: Node) -> dict[int, Node]:
    """Those that have something of their own, by number."""
    if any(pixels(tileset.get("tileoffset", {}), axis) for axis in "xy"):
        raise tileset.get("tileoffset").failure("is not zero", "clear the tileset's Drawing Offset")
    return {each.get("id").of(int): each for each in tileset.get("tiles", []).items(0, 1 << 16)}


class Layer(NamedTuple):
    node: Node
    names: tuple[str, ...]  # those of its groups, and then its own
    kind: str
    is_visible: bool
    is_solid: bool
    x: int
    y: int

    @property
    def name(self) -> str:
        return self.names[-1]


class Map:
    def __init__(self, file: File) -> None:
        root = self.root = parse(file)
        if not isinstance(root.value, dict) or "orientation" not in root.value:
            hint = "save a map from Tiled; other numbers go under `data` as CSV or a binary file"
            raise Failure.of(_BAD, Location(file.path), "this is not a Tiled map", hint)
        if root.get("orientation").of(str) != "orthogonal":
            raise root.get("orientation").failure("must be orthogonal")
        if root.get("infinite", False).of(bool):
            raise root.get("infinite").failure("is set", "turn Infinite off in Map Properties")
        self.columns = root.get("width").number(1, MAX_CELLS)
        self.rows = root.get("height").number(1, MAX_CELLS // self.columns)
        self.cell = root.get("tilewidth").number(1, 256), root.get("tileheight").number(1, 256)
        self.layers = list(self.flattened(root, Layer(root, (), "", True, False, 0, 0), 0))
        if not 0 < len(self.layers) <= MAX_LAYERS:
            raise root.get("layers").failure(f"must have 1 to {MAX_LAYERS} layers")
        listed = root.get("tilesets", []).items(0, MAX_TILESETS)
        self.tilesets = {each.get("firstgid").number(1, GID): each for each in listed}

    def flattened(self, group: Node, outer: Layer, depth: int) -> Iterator[Layer]:
        for node in group.get("layers", []).items(0, MAX_LAYERS * (depth < MAX_DEPTH)):
            layer = Layer(
                node,
                (*outer.names, node.get("name", "").of(str)),
                node.get("type").of(str),
                outer.is_visible and node.get("visible", True).of(bool),
                is_solid(node, outer.is_solid),
                outer.x + pixels(node, "offsetx"),
                outer.y + pixels(node, "offsety"),
            )
            yield from self.flattened(node, layer, depth + 1) if layer.kind == "group" else [layer]

    def named(self, name: str) -> Layer:
        found = [layer for layer in self.layers if layer.name.lower() == name.lower()]
        if not found:
            raise self.no_layer(name)
        if len(found := [layer for layer in found if layer.name == name] or found) > 1:
            message = f"{len(found)} layers are named `{name}`"
            raise Failure.of(_BAD, Location(self.root.file), message, "give each its own name")
        return found[0]

    def no_layer(self, name: str) -> Failure:
        hint = f"it has {', '.join(f'`{layer.name}`' for layer in self.layers)}"
        return Failure.of(_BAD, Location(self.root.file), f"there is no layer `{name}`", hint)

    def cells(self, layer: Layer) -> list[int]:
        data, count = layer.node.get("data"), self.columns * self.rows
        data.path = f"layer `{layer.name}`"
        if not isinstance(data.value, str):
            return [each.number(0, 0xFFFFFFFF) for each in data.items(count, count)]
        if (compression := layer.node.get("compression", "").of(str)) not in ("", "zlib", "gzip"):
            hint = "choose another Tile Layer Format in Map Properties, such as CSV"
            raise data.failure(f"is compressed with {compression}", hint)
        try:
            packed = base64.b64decode("".join(data.value.split()), validate=True)
            if compression:
                packed = zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(packed, 4 * count + 1)
            return list(struct.unpack(f"<{count}I", packed))
        except (ValueError, zlib.error, struct.error):
            raise data.failure(f"is damaged: it does not decode to {count} cells") from None

    def first_gid(self, gid: int) -> int:
        if not (first := max((each for each in self.tilesets if each <= gid), default=0)):
            raise self.root.get("tilesets").failure(f"has no tile {gid}")
        return first
