"""The layers of a level, and what the manifest says of each."""

from typing import NamedTuple

from nes_pascal.assets.formats.ldtk.project import Project, named, real
from nes_pascal.assets.formats.ldtk.tiles import Placed, Tileset, placed_by
from nes_pascal.assets.reading.names import COLLISION_LAYERS
from nes_pascal.assets.reading.nodes import Node
from nes_pascal.assets.reading.request import Request

MAX_LAYERS = 64


class Layer(NamedTuple):
    node: Node
    definition: Node
    name: str  # in lower case
    type: str
    size: int
    tileset: Tileset | None
    placed: Placed
    is_shown: bool
    is_collision: bool

    @property
    def opacity(self) -> float:
        return real(self.node.get("__opacity", 1))

    @property
    def is_drawn(self) -> bool:
        return self.is_shown and self.opacity > 0


def layers_of(
    request: Request, project: Project, level: Node, sets: dict[int, Tileset]
) -> list[Layer]:
    """The lowest first."""
    nodes = named(level.get("layerInstances"), "layer", "__identifier", MAX_LAYERS)[::-1]
    names = [each.get("__identifier").of(str) for each in nodes]
    listed, collision = request.options.get("layers", []), request.options.get("collision_layer")
    for name in filter(None, [*listed, collision]):
        if name.lower() not in map(str.lower, names):
            hint = f"it has {', '.join(f'`{each}`' for each in names)}"
            raise request.failure(f"there is no layer `{name}`", hint)

    def read(node: Node, name: str) -> Layer:
        definition, type_ = project.definition(node), node.get("__type").of(str)
        is_collision = name == collision.lower() if collision else name in COLLISION_LAYERS
        is_visible = node.get("visible", True).of(bool) and not (is_collision and type_ == "Tiles")
        placed = placed_by(node, definition)
        tileset = sets.get(node.get("__tilesetDefUid", -1).of(int))
        if placed.tiles and not tileset:
            raise node.failure("has tiles, and no tileset", "give it one in LDtk")
        is_shown = name in map(str.lower, listed) if listed else is_visible
        size = node.get("__gridSize").number(1, 1024)
        return Layer(node, definition, name, type_, size, tileset, placed, is_shown, is_collision)

    return list(map(read, nodes, map(str.lower, names)))
