"""Decides what each layer of a map is to a world."""

from collections.abc import Callable, Collection
from enum import Enum, auto

from nes_pascal.assets.formats.tiled.document import properties
from nes_pascal.assets.formats.tiled.maps import Layer, Map
from nes_pascal.assets.formats.tiled.solids import collision_layers
from nes_pascal.assets.reading.names import MARKER_NAMES
from nes_pascal.assets.reading.request import Request
from nes_pascal.diagnostics import Code


class Role(Enum):
    SHOWN = auto()
    HIDDEN = auto()  # its objects still count
    COLLISION = auto()
    MARKERS = auto()


def _listed(request: Request, map_: Map, key: str) -> list[bool] | None:
    """Whether the option names each layer, or a group around it."""
    if (names := request.options.get(key)) is None:
        return None
    own = [set(map(str.lower, layer.names)) for layer in map_.layers]
    for name in names:
        if not any(name.lower() in each for each in own):
            raise map_.no_layer(name)
    return [not each.isdisjoint(map(str.lower, names)) for each in own]


def _says_markers(layer: Layer) -> bool | None:
    """By a property, or else by its name."""
    for node in reversed(layer.lineage):
        if (said := properties(node).get("markers")) is not None:
            return str(said).lower() in ("true", "1")
    return any(name.lower() in MARKER_NAMES for name in layer.names) or None


def roles_of(
    request: Request, map_: Map, tileset_names: Callable[[Layer], Collection[str]]
) -> list[Role]:
    drawn, markers = _listed(request, map_, "layers"), _listed(request, map_, "markers")
    collision, roles = collision_layers(request, map_), list[Role]()

    def is_markers(number: int, layer: Layer) -> bool:
        if markers is not None:
            return markers[number]
        if collision[number] or (drawn and drawn[number]):
            return False
        if (said := _says_markers(layer)) is not None:
            return said
        has_scenery = any(
            role is Role.SHOWN and each.kind != "objectgroup"
            for role, each in zip(roles, map_.layers, strict=False)
        )
        names = {name.lower() for name in tileset_names(layer)} if has_scenery else set()
        if not names or not names <= MARKER_NAMES:
            return False
        if layer.is_visible and not drawn:
            message = f"layer `{layer.name}` has only tiles of `{min(names)}`, so it marks objects"
            hint = f'say so with `markers = ["{layer.name}"]`, or draw it with `markers = []`'
            request.warn(Code.LEVEL_IS_READ_BY_A_GUESS, message, hint, layer.node)
        return True

    for number, layer in enumerate(map_.layers):
        is_shown = drawn[number] if drawn and layer.kind != "objectgroup" else layer.is_visible
        if layer.kind == "tilelayer" and is_markers(number, layer):
            roles.append(Role.MARKERS)
        elif collision[number]:
            roles.append(Role.COLLISION)
        else:
            roles.append(Role.SHOWN if is_shown else Role.HIDDEN)
    return roles
