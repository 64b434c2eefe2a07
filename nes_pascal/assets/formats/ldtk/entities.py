"""Reads entities as objects."""

from nes_pascal.assets.formats.ldtk.project import Project, named, offset_of, pair, real
from nes_pascal.assets.formats.levels.roster import MAX_OBJECTS, Choice, Roster, Value
from nes_pascal.assets.reading.nodes import Node

_NUMBERS = ("Int", "Bool", "Float")
_ENUMS = ("LocalEnum.", "ExternEnum.")


def declare_entities(project: Project, roster: Roster) -> None:
    """All of them, so that placing one changes nothing for the compiler."""
    enums = {each.get("identifier").value: each for each in project.enums.values()}
    for entity in project.entities.values():
        roster.kind(entity.get("identifier").of(str), entity)
        for field in named(entity.get("fieldDefs", []), "field"):
            name, type_ = field.get("identifier").of(str), field.get("__type").of(str)
            if type_ == "Point":
                roster.declare(f"{name}_x", field)
                roster.declare(f"{name}_y", field)
            elif type_ in _NUMBERS or type_.startswith(_ENUMS):
                roster.declare(name, field, type_ == "Float")
            if type_.startswith(_ENUMS) and (enum := enums.get(type_.partition(".")[2])):
                for value in named(enum.get("values", []), "value", "id"):
                    roster.kind(value.get("id").of(str), enum)


def _values(field: Node, layer: Node, scale: int) -> dict[str, Value]:
    """Text, colours, lists and references mean nothing to a game."""
    name, type_ = field.get("__identifier").of(str), field.get("__type").of(str)
    if (value := field.get("__value")).value is None:
        return {}
    if type_ == "Point":
        size = layer.get("__gridSize").number(1, 1024)
        return {
            f"{name}_{axis}": (value.get(f"c{axis}").of(int) * size + offset) // scale
            for axis, offset in zip("xy", offset_of(layer), strict=True)
        }
    if type_.startswith(_ENUMS):
        return {name: Choice(value.of(str))}
    if type_ == "Float":
        return {name: real(value)}
    return {name: int(value.of(bool if type_ == "Bool" else int))} if type_ in _NUMBERS else {}


def read_entities(layer: Node, roster: Roster) -> None:
    left, top = offset_of(layer)
    for entity in named(layer.get("entityInstances", []), "entity", "__identifier", MAX_OBJECTS):
        x, y = pair(entity.get("px"))
        across, down = map(real, entity.get("__pivot", [0, 0]).items(2, 2))
        width, height = (entity.get(key).number(0, 0xFFFF) for key in ("width", "height"))
        values: dict[str, Value] = {}
        for field in named(entity.get("fieldInstances", []), "field", "__identifier"):
            values |= _values(field, layer, roster.scale)
        box = left + x - across * width, top + y - down * height, width, height
        roster.add(entity.get("__identifier").of(str), box, values, entity)
