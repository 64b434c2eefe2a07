"""Reads the values of IntGrid layers: their kinds, and which are solid."""

from array import array
from typing import NamedTuple

from nes_pascal.assets.formats.ldtk.project import FARTHEST, MAX_LISTED
from nes_pascal.assets.formats.levels.roster import Roster
from nes_pascal.assets.reading.nodes import Node

SOLID_NAMES = frozenset({"solid", "solids", "wall", "walls"})


class Meaning(NamedTuple):
    node: Node
    kind: str
    says_solid: bool  # by its name, or by its group's


def meanings_of(definition: Node, roster: Roster) -> dict[int, Meaning]:
    groups = {
        each.get("uid").of(int): each.get("identifier", "").of(str).lower()
        for each in definition.get("intGridValuesGroups", []).items(0, MAX_LISTED)
    }
    meanings = {}
    for each in definition.get("intGridValues", []).items(0, MAX_LISTED):
        number = each.get("value").number(1, FARTHEST)
        each.label = f"value {number} of {definition.label}"
        kind = roster.kind(each.get("identifier", "").of(str) or f"value_{number}", each, number)
        names = {kind, groups.get(each.get("groupUid", 0).of(int))}
        meanings[number] = Meaning(each, kind, not SOLID_NAMES.isdisjoint(names))
    return meanings


def solid_values(meanings: dict[int, Meaning], is_collision: bool) -> set[int]:
    """Where some are named as walls, the others of that layer are such things as water."""
    walls = {number for number, each in meanings.items() if each.says_solid}
    return walls or (set(meanings) if is_collision else set())


def values_of(layer: Node) -> tuple["array[int]", int]:
    """Row by row, and how many are in a row."""
    columns, rows = (layer.get(key).number(1, FARTHEST) for key in ("__cWid", "__cHei"))
    hint = "open the project in LDtk 1.0 or later, and save it again"
    try:
        values = array("I", layer.get("intGridCsv", []).of(list))
    except (TypeError, OverflowError):
        raise layer.failure("is damaged: a cell is not a value", hint) from None
    if len(values) != columns * rows:
        problem = (
            f"has {len(values):,} cells, and its size of {columns}x{rows} needs {columns * rows:,}"
        )
        raise layer.failure(problem, hint)
    return values, columns
