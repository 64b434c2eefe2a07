"""Opens the tilesets that a map or a template names, each once."""

from typing import NamedTuple

from nes_pascal.assets.formats.tiled.document import parse, pixels
from nes_pascal.assets.reading.nodes import Node
from nes_pascal.assets.reading.request import Request
from nes_pascal.diagnostics import File

MAX_TILES = 1 << 16


class Tileset(NamedTuple):
    file: File  # the paths of its images lead from this
    node: Node
    tiles: dict[int, Node]  # those that have something of their own, by number


class Tilesets:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.by_reference: dict[Node, Tileset] = {}
        self.by_path: dict[str, Tileset] = {}

    def open(self, owner: File, reference: Node) -> Tileset:
        """`reference` is in the owner, and either holds the tileset or names its file."""
        if reference not in self.by_reference:
            if source := reference.get("source", "").of(str):
                file = self.request.open(owner, source)
                if file.path not in self.by_path:
                    self.by_path[file.path] = _read(file, parse(file))
                self.by_reference[reference] = self.by_path[file.path]
            else:
                self.by_reference[reference] = _read(owner, reference)
        return self.by_reference[reference]


def _read(file: File, node: Node) -> Tileset:
    name = node.get("name", "").value
    node.label = f"tileset `{name}`" if name and isinstance(name, str) else "the tileset"
    if any(pixels(node.get("tileoffset", {}), axis) for axis in "xy"):
        raise node.failure("has a Drawing Offset", "set it to zero in Tileset Properties")
    tiles = {each.get("id").of(int): each for each in node.get("tiles", []).items(0, MAX_TILES)}
    for number, tile in tiles.items():
        tile.label = f"tile {str(number)[:20]} of {node.label}"
    return Tileset(file, node, tiles)
