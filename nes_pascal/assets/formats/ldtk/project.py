"""A project: its definitions, and its levels, which may be in files of their own."""

from functools import lru_cache

from nes_pascal.assets.reading.json_document import parse_json
from nes_pascal.assets.reading.nodes import Node
from nes_pascal.assets.reading.request import Request
from nes_pascal.diagnostics import Code, Failure, File, Location, Source, did_you_mean

MAX_LISTED = 1 << 12  # levels, or definitions of one sort
FARTHEST = 1 << 20
_BAD = Code.BAD_LDTK_FILE


def _parse(file: File) -> Node:
    return parse_json(Source(*file), _BAD, _BAD)


def named(nodes: Node, noun: str, key: str = "identifier", most: int = MAX_LISTED) -> list[Node]:
    """The items of a list, each labelled as LDtk shows it."""
    items = nodes.items(0, most)
    for each in items:
        each.label = f"{noun} `{each.get(key).of(str)[:60]}`"
    return items


def pair(node: Node, low: int = -FARTHEST) -> tuple[int, int]:
    x, y = (each.number(low, FARTHEST) for each in node.items(2, 2))
    return x, y


def real(node: Node) -> float:
    if type(node.value) not in (int, float) or not abs(node.value) <= FARTHEST:
        raise node.failure(f"must be a number from {-FARTHEST} to {FARTHEST}")
    return float(node.value)


def offset_of(layer: Node) -> tuple[int, int]:
    x, y = (layer.get(f"__pxTotalOffset{axis}", 0).number(-FARTHEST, FARTHEST) for axis in "XY")
    return x, y


class Project:
    def __init__(self, file: File) -> None:
        self.file, root = file, _parse(file)
        if not isinstance(root.value, dict) or "defs" not in root.value:
            hint = "name the .ldtk file, and one of its levels with `level`"
            raise Failure.of(_BAD, Location(file.path), "this is not an LDtk project", hint)
        root.label = "the project"
        self.layers, self.entities, self.tilesets, self.enums = (
            self._defined(root.get("defs"), noun, *keys)
            for noun, *keys in (
                ("layer", "layers"),
                ("entity", "entities"),
                ("tileset", "tilesets"),
                ("enum", "enums", "externalEnums"),
            )
        )
        self.levels = [("", each) for each in named(root.get("levels", []), "level")]
        for world in named(root.get("worlds", []), "world", most=256):
            own = named(world.get("levels", []), "level")
            self.levels += [(f"{world.get('identifier').value}/", each) for each in own]

    @staticmethod
    def _defined(defs: Node, noun: str, *keys: str) -> dict[int, Node]:
        listed = (each for key in keys for each in named(defs.get(key, []), noun))
        return {each.get("uid").of(int): each for each in listed}

    def definition(self, layer: Node) -> Node:
        if (found := self.layers.get(layer.get("layerDefUid").of(int))) is None:
            raise layer.failure("is not one of the project's", "open it in LDtk, and save it again")
        return found

    def level(self, request: Request) -> Node:
        """The one that the manifest asks for. `Caves/Entrance` is a level of one of its worlds."""
        names = [world + each.get("identifier").of(str) for world, each in self.levels]
        wanted = request.options.get("level")
        found = [
            level
            for name, (_, level) in zip(names, self.levels, strict=True)
            if not wanted or wanted.lower() in (name.lower(), name.lower().partition("/")[2])
        ]
        if len(found) != 1:
            listed = ", ".join(f"`{name}`" for name in names[:12]) + (
                " and more" if names[12:] else ""
            )
            hint = f"name one with `level`; it has {listed or 'none'}"
            if wanted and not found:
                hint = did_you_mean(wanted, names, f"it has {listed or 'none'}")
                raise request.failure(f"there is no level `{wanted}`", hint)
            own = f" named `{wanted}`" if wanted else ""
            raise request.failure(f"this project has {len(found)} levels{own}", hint)
        if not (path := found[0].get("externalRelPath", "").of(str)):
            return found[0]
        level = _parse(request.open(self.file, path))
        level.label = found[0].label
        return level


@lru_cache(maxsize=2)  # each of a project's worlds asks in turn
def files_named_in(file: File) -> tuple[str, ...]:
    project = Project(file)
    names = [each.get("relPath").value for each in project.tilesets.values()]
    names += [e.get(k).value for _, e in project.levels for k in ("externalRelPath", "bgRelPath")]
    return tuple(name for name in names if name and isinstance(name, str))
