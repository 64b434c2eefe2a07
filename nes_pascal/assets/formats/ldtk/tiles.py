"""Reads the tiles that a layer places, by hand or by its rules, and their tilesets."""

from functools import cached_property
from typing import NamedTuple

from PIL import Image

from nes_pascal.assets.formats.ldtk.project import FARTHEST, MAX_LISTED, Project, pair
from nes_pascal.assets.reading.nodes import Node
from nes_pascal.assets.reading.pictures import open_still
from nes_pascal.assets.reading.request import Request

MAX_TILES = 1 << 20  # in a layer
_FLIPS = {1: Image.Transpose.FLIP_LEFT_RIGHT, 2: Image.Transpose.FLIP_TOP_BOTTOM}


class Tileset:
    def __init__(self, request: Request, project: Project, node: Node) -> None:
        self.request, self.project, self.node = request, project, node
        self.size = node.get("tileGridSize").number(1, 256)
        self.tags: dict[int, list[str]] = {}  # for each tile, the values of the tileset's enum
        self.all_tags = []
        for tag in node.get("enumTags", []).items(0, MAX_LISTED):
            self.all_tags.append(name := tag.get("enumValueId").of(str))
            for each in tag.get("tileIds", []).items(0, MAX_TILES):
                self.tags.setdefault(each.number(0, FARTHEST), []).append(name)

    @cached_property
    def image(self) -> Image.Image:
        if not (path := self.node.get("relPath", "").of(str)):
            hint = "LDtk's own icons are not in the project; give the tileset a picture"
            raise self.node.failure("has no image", hint)
        return open_still(self.request, self.request.open(self.project.file, path))

    def picture(self, number: int, flips: int) -> Image.Image:
        node, size = self.node, self.size
        padding, spacing = (node.get(key, 0).number(0, 256) for key in ("padding", "spacing"))
        row, column = divmod(number, node.get("__cWid").number(1, FARTHEST))
        x, y = (padding + n * (size + spacing) for n in (column, row))
        if x >= self.image.width or y >= self.image.height:
            raise node.failure(f"has an image that is too small to have tile {number}")
        picture = self.image.crop((x, y, x + size, y + size))
        for bit, flip in _FLIPS.items():
            picture = picture.transpose(flip) if flips & bit else picture
        return picture


class Pick(NamedTuple):
    """A tile of a tileset, as a layer uses it."""

    number: int
    flips: int
    shows_a_value: bool  # a rule put it on a cell because of that cell's own IntGrid value


class Placed(NamedTuple):
    tiles: list[tuple[Pick, int, int]]  # the lowest first
    is_blended: bool


def _rules_of_values(definition: Node) -> set[int]:
    found = set()
    for group in definition.get("autoRuleGroups", []).items(0, MAX_LISTED):
        for rule in group.get("rules", []).items(0, MAX_LISTED):
            pattern = rule.get("pattern").items(1, 1024)
            if pattern[len(pattern) // 2].of(int) > 0:
                found.add(rule.get("uid").of(int))
    return found


def placed_by(layer: Node, definition: Node) -> Placed:
    rules, tiles, is_blended = _rules_of_values(definition), [], False
    for key in ("autoLayerTiles", "gridTiles"):
        for each in layer.get(key, []).items(0, MAX_TILES):
            origin = each.get("d", []).items(0, 2) if key == "autoLayerTiles" else []
            pick = Pick(
                each.get("t").number(0, FARTHEST),
                each.get("f", 0).number(0, 3),
                bool(origin) and origin[0].of(int) in rules,
            )
            if alpha := each.get("a", 1).value:
                tiles.append((pick, *pair(each.get("px"))))
                is_blended |= alpha != 1
    return Placed(tiles, is_blended)
