"""Reads the lists in an export: its pictures, its tags and its slices."""

from typing import Any, NamedTuple

from nes_pascal.assets.formats.sheets import MAX_FRAME_SIZE
from nes_pascal.assets.formats.tags import MAX_TAGS
from nes_pascal.assets.reading.film import DIRECTIONS, MAX_FILM_FRAMES, Slice, SliceKey, Tag
from nes_pascal.assets.reading.nodes import Node
from nes_pascal.assets.reading.pictures import Area

MAX_CANVAS = 4096
MAX_LISTED = 4096  # layers, or slices


class Entry(NamedTuple):
    """A picture in the sheet: a frame, or with Split Layers one layer of a frame."""

    name: str
    area: Area
    offset: tuple[int, int]  # of the area, on the canvas before it was trimmed
    canvas: tuple[int, int]
    milliseconds: int

    @property
    def corner(self) -> tuple[int, int]:
        """Where in the sheet the whole canvas would start."""
        return self.area[0] - self.offset[0], self.area[1] - self.offset[1]


def entries_of(root: Node, sheet_size: tuple[int, int]) -> list[Entry]:
    return [_entry(node, *sheet_size) for node in root.get("frames").items(1, MAX_FILM_FRAMES)]


def _entry(node: Node, sheet_width: int, sheet_height: int) -> Entry:
    if node.get("rotated", False).of(bool):
        raise node.failure("is rotated", "export the sheet without rotation")
    place, trim = node.get("frame"), node.get("spriteSourceSize", {})
    x, y = place.get("x").number(0, sheet_width), place.get("y").number(0, sheet_height)
    width, height = (
        place.get("w").number(0, sheet_width - x),
        place.get("h").number(0, sheet_height - y),
    )
    padding = _inner_padding(width, height, trim.get("w").value, trim.get("h").value)
    area = x + padding, y + padding, width - 2 * padding, height - 2 * padding
    if max(area[2:]) > MAX_FRAME_SIZE:
        raise node.failure(f"is {area[2]}x{area[3]}, and can be {MAX_FRAME_SIZE} pixels a side")
    left, top = (trim.get(key, 0).number(-MAX_CANVAS, MAX_CANVAS) for key in "xy")
    whole = node.get("sourceSize", {})
    canvas = (
        whole.get("w", width).number(0, MAX_CANVAS),
        whole.get("h", height).number(0, MAX_CANVAS),
    )
    milliseconds = node.get("duration", 100).number(0, 0xFFFF)
    return Entry(str(node.get("filename", "").value), area, (left, top), canvas, milliseconds)


def _inner_padding(width: int, height: int, drawn_width: Any, drawn_height: Any) -> int:
    """The export does not state it, but adds it all round a frame and not to the part drawn."""
    if type(drawn_width) is not int or type(drawn_height) is not int:
        return 0
    extra = width - drawn_width
    is_padding = extra == height - drawn_height and extra % 2 == 0
    return extra // 2 if is_padding and 0 < extra < min(width, height) else 0


def tags_of(meta: Node) -> list[Tag]:
    return [_tag(node) for node in meta.get("frameTags", []).items(0, MAX_TAGS)]


def _tag(node: Node) -> Tag:
    first = node.get("from").number(0, 0xFFFF)
    last = node.get("to").number(first - 1, 0xFFFF)  # old versions write an emptied tag so
    if (direction := node.get("direction", "forward").value) not in DIRECTIONS:
        raise node.get("direction").failure(f"must be one of {', '.join(DIRECTIONS)}")
    repeat = str(node.get("repeat", 0).value)
    if not (repeat.isdecimal() and len(repeat) < 4):
        raise node.get("repeat").failure("must be a number below 1000")
    return Tag(node.get("name").of(str), first, last, direction, int(repeat), node)


def slices_of(meta: Node) -> list[Slice]:
    return [
        Slice(
            node.get("name").of(str),
            list(map(_key, node.get("keys", []).items(0, MAX_FILM_FRAMES))),
        )
        for node in meta.get("slices", []).items(0, MAX_LISTED)
    ]


def _key(node: Node) -> SliceKey:
    def numbers(group: str, keys: str, low: int) -> list[int]:
        return [node.get(group).get(key).number(low, 0xFFFF) for key in keys]

    (x, y), (width, height) = numbers("bounds", "xy", -0xFFFF), numbers("bounds", "wh", 0)
    pivot = numbers("pivot", "xy", -0xFFFF) if node.get("pivot").value else None
    frame = node.get("frame", 0).number(0, 0xFFFF)
    return SliceKey(frame, x, y, width, height, (pivot[0], pivot[1]) if pivot else None)
