"""Reads the animation JSON that PNG2CHR Studio exports."""

import re

from nes_pascal.assets.json_document import Node, parse_json
from nes_pascal.assets.sprites import Animation, Box, Component, Frame, SpriteAsset
from nes_pascal.diagnostics import Code, Source

FORMAT = "png2chr-studio-animation"
VERSIONS = (2, 3, 4, 5)
MAX_ANIMATIONS = MAX_FRAMES = 255
MAX_COMPONENTS = 64


def read_png2chr(source: Source) -> SpriteAsset:
    root = parse_json(source, Code.SPRITES_NOT_JSON, Code.SPRITES_CONTENT)
    if not isinstance(root.value, dict) or root.value.get("format") != FORMAT:
        hint = "export the animation from PNG2CHR Studio as JSON"
        raise root.failure(f'has no "format": "{FORMAT}"', hint, Code.SPRITES_FORMAT)
    if (version := root.get("version")).value not in VERSIONS:
        raise version.failure("must be 2, 3, 4 or 5", code=Code.SPRITES_VERSION)
    # Later versions may leave gaps between their tiles, so the count says nothing of the last one.
    counted = root.get("chr", {}) if version.value <= 3 else Node({}, "", root.file, root.code)
    tiles = counted.get("final_tile_count", 256).number(0, 512)
    _require_table_0(root.get("pattern_table", 0), 1)
    animations: dict[str, Animation] = {}
    for node in root.get("animations").items(1, MAX_ANIMATIONS):
        name = _name(node.get("name"))
        if name.lower() in map(str.lower, animations):
            raise node.get("name").failure(f"is `{name}` again", "letter case makes no difference")
        animations[name] = _animation(node, tiles)
    return SpriteAsset(_name(root.get("name")), animations)


def _name(node: Node) -> str:
    """Pascal needs an identifier, so `Hero walk-left` becomes `Hero_walk_left`."""
    if not (name := re.sub(r"\W+", "_", node.of(str).strip())):
        raise node.failure("is empty")
    return f"_{name}" if name[0].isdigit() else name


def _require_table_0(node: Node, first_of_table_1: int) -> None:
    if node.number(0, 2 * first_of_table_1 - 1) >= first_of_table_1:
        problem = "is in pattern table 1, but with raw CHR sprites use table 0"
        hint = "export the animation for pattern table 0"
        raise node.failure(problem, hint, Code.SPRITES_DO_NOT_MATCH_THE_CHR)


def _animation(node: Node, tiles: int) -> Animation:
    playback = node.get("playback", "loop")
    if playback.value not in ("loop", "once"):
        raise playback.failure('must be "loop" or "once"')
    duration = node.get("default_frame_duration", 1).number(1, 255)
    frames = [
        Frame(
            frame.get("duration", duration).number(1, 255),
            [_component(each, tiles) for each in frame.get("sprites").items(0, MAX_COMPONENTS)],
            _box(frame.get("collision_box")),
        )
        for frame in node.get("frames").items(1, MAX_FRAMES)
    ]
    return Animation(node.get("loop", playback.value == "loop").of(bool), frames)


def _offset(node: Node, size: int) -> int:
    """Flipped, it becomes `-offset - size`, and both must fit a signed byte."""
    return node.number(max(-128, -127 - size), min(127, 128 - size))


def _component(node: Node, tiles: int) -> Component:
    _require_table_0(node.get("physical_tile_index", 0), 256)
    if (tile := node.get("tile").number(0, 255)) >= tiles:
        problem = f"is {tile}, but the CHR that was exported with it has {tiles} tiles"
        raise node.get("tile").failure(problem, code=Code.SPRITES_DO_NOT_MATCH_THE_CHR)
    x, y = _offset(node.get("x"), 8), _offset(node.get("y"), 8)
    return Component(x, y, tile, node.get("attributes").number(0, 255))


def _box(node: Node) -> Box | None:
    if node.value is None:
        return None
    width, height = node.get("width").number(0, 255), node.get("height").number(0, 255)
    return Box(_offset(node.get("x"), width), _offset(node.get("y"), height), width, height)
