"""Opens Tiled's files. XML is reshaped as their JSON, so the rest sees one format."""

from codecs import BOM_UTF8
from contextlib import suppress
from functools import partial
from typing import Any

from nes_pascal.assets.reading.json_document import parse_json
from nes_pascal.assets.reading.nodes import Document, Keys, Node
from nes_pascal.assets.reading.request import suffix_of
from nes_pascal.assets.reading.xml_document import Element, parse_xml
from nes_pascal.diagnostics import Code, File, Location, Source

SHAPES = ("polygon", "polyline", "ellipse", "point", "text", "capsule")
_JSON = ("tmj", "tsj", "tj", "json")
_BAD = Code.BAD_TILED_FILE
_LAYERS = {"layer": "tilelayer"} | {kind: kind for kind in ("objectgroup", "imagelayer", "group")}
_LISTS = {"tileset": "tilesets", "tile": "tiles", "object": "objects"}
_TEXTS = {"name", "source", "class", "type", "template", "backgroundcolor", "tintcolor", "version"}
_FLAGS = {"visible", "infinite", "repeatx", "repeaty"}
_PLACE = "line and column"  # a key that no attribute can have


def parse(file: File) -> Node:
    first = file.data.removeprefix(BOM_UTF8).lstrip(b"\xff\xfe \t\r\n")[:1]
    if first in (b"{", b"[") or (suffix_of(file.path) in _JSON and first not in (b"<", b"\0")):
        return parse_json(Source(*file), _BAD, _BAD)
    root = _shaped(parse_xml(file, _BAD, "Tiled's XML or JSON"))
    return Node(root, Document(_BAD, partial(_locate, file, root)))


def _locate(file: File, value: Any, keys: Keys) -> Location:
    line, column = value[_PLACE]
    with suppress(LookupError, TypeError):
        for key in keys:
            if isinstance(value := value[key], dict):
                line, column = value.get(_PLACE, (line, column))
    return Location(file.path, line, column)


def _number(text: str) -> Any:
    for kind in (int, float):
        with suppress(ValueError):
            return kind(text)
    return text


def _attributes(element: Element) -> dict[str, Any]:
    result = {k: v if k in _TEXTS else _number(v) for k, v in element.attributes.items()}
    result |= {key: result[key] != 0 for key in _FLAGS if key in result}
    return result | {_PLACE: (element.line, element.column)}


def _shaped(element: Element) -> dict[str, Any]:
    result = _attributes(element)
    lists: dict[str, list[Any]] = {}
    for child in element.children:
        given = child.attributes
        if child.tag in _LAYERS:
            lists.setdefault("layers", []).append(_shaped(child) | {"type": _LAYERS[child.tag]})
        elif child.tag in _LISTS:
            lists.setdefault(_LISTS[child.tag], []).append(_shaped(child))
        elif child.tag == "properties":
            result["properties"] = [_property(each.attributes) for each in child.children]
        elif child.tag == "image":
            result |= {"image": given.get("source"), "transparentcolor": given.get("trans")}
        elif child.tag == "tileoffset":
            result["tileoffset"] = _attributes(child)
        elif child.tag in ("polygon", "polyline"):
            pairs = (each.partition(",") for each in given.get("points", "").split())
            result[child.tag] = [{"x": _number(x), "y": _number(y)} for x, _, y in pairs]
        elif child.tag == "animation":
            result["animation"] = list(map(_attributes, child.children))
        elif child.tag in SHAPES:
            result[child.tag] = True
        elif child.tag == "data":
            result |= given | _layer_data(child)
    return result | lists


def _property(given: dict[str, str]) -> dict[str, Any]:
    text, kind = given.get("value", ""), given.get("type")
    is_number = kind in ("int", "float", "object")
    value = text == "true" if kind == "bool" else _number(text) if is_number else text
    return {key: given.get(key) for key in ("name", "type", "propertytype")} | {"value": value}


def _layer_data(data: Element) -> dict[str, Any]:
    """Cells stay text until they are wanted. Those in tags of their own become CSV."""
    is_text = data.attributes.get("encoding") in ("base64", "csv")

    def cells(holder: Element) -> str:
        if is_text:
            return "".join(holder.texts)
        return ",".join(each.attributes.get("gid", "0") for each in holder.children)

    result: dict[str, Any] = {} if is_text else {"encoding": "csv"}
    if chunks := [each for each in data.children if each.tag == "chunk"]:
        return result | {"chunks": [_attributes(each) | {"data": cells(each)} for each in chunks]}
    return result | {"data": cells(data)}


def files_named_in(file: File, with_images: bool) -> list[str]:
    """Of a map, a tileset or a template."""
    names, pending = [], [parse(file).value]
    for item in (each for each in pending if isinstance(each, dict)):
        names += [item.get("source"), item.get("template"), with_images and item.get("image")]
        lists = (item.get(key) for key in ("tilesets", "tiles", "layers", "objects"))
        pending += [inner for each in lists if isinstance(each, list) for inner in each]
        pending.append(item.get("tileset"))
    return [name for name in names if name and isinstance(name, str)]


def properties(node: Node) -> dict[str, Any]:
    listed = node.get("properties", [])
    if isinstance(listed.value, dict):  # before Tiled 1.2
        return {name.lower(): value for name, value in listed.value.items()}
    return {p.get("name").of(str).lower(): p.get("value").value for p in listed.items(0, 256)}


def class_of(tile: Node) -> str:
    """Only Tiled 1.9 saves it as `class`."""
    return tile.get("class", "").of(str) or tile.get("type", "").of(str)


def is_solid(node: Node, inherited: bool = False) -> bool:
    return str(properties(node).get("solid", inherited)).lower() in ("true", "1")


def measure(node: Node, key: str, default: float = 0) -> float:
    value = node.get(key, default)
    if type(value.value) not in (int, float) or not abs(value.value) <= 0xFFFF:
        raise value.failure("must be a number from -65535 to 65535")
    return float(value.value)


def pixels(node: Node, key: str) -> int:
    return round(measure(node, key))
