"""Reads the animation JSON that PNG2CHR Studio exports."""

from msgspec.structs import replace

from nes_pascal.assets.formats.raw import own_chr
from nes_pascal.assets.formats.screen_tool import TABLE_BYTES, with_own_tiles
from nes_pascal.assets.models.sprites import Animation, Box, Component, Frame, SpriteAsset
from nes_pascal.assets.models.tiles import split
from nes_pascal.assets.reading.json_document import parse_json
from nes_pascal.assets.reading.nodes import Node
from nes_pascal.assets.reading.request import Request
from nes_pascal.diagnostics import Code, Failure, Source

FORMAT = "png2chr-studio-animation"
VERSIONS = (2, 3, 4, 5)
MAX_ANIMATIONS = MAX_FRAMES = 255
MAX_COMPONENTS = 64


def read_with_options(request: Request) -> SpriteAsset:
    """With a `chr` of its own, its tiles are packed like those of any other art."""
    request.allow("chr palette palette_number" if "chr" in request.options else "chr")
    chr_ = own_chr(request)
    tables = -(-len(chr_) // TABLE_BYTES)
    asset = replace(read_png2chr(Source(*request.file), tables), name=request.name)
    return with_own_tiles(request, asset, split(chr_), request.palette()) if chr_ else asset


def read_png2chr(source: Source, own_tables: int = 0) -> SpriteAsset:
    root = parse_json(source, Code.SPRITES_NOT_JSON, Code.SPRITES_CONTENT)
    if not isinstance(root.value, dict) or root.value.get("format") != FORMAT:
        hint = "export the animation from PNG2CHR Studio as JSON"
        raise root.failure(
            f'is not from PNG2CHR Studio: it has no "format": "{FORMAT}"', hint, Code.SPRITES_FORMAT
        )
    if (version := root.get("version")).value not in VERSIONS:
        raise version.failure("must be 2, 3, 4 or 5", code=Code.SPRITES_VERSION)
    # Later versions may leave gaps between their tiles, so the count says nothing of the last one.
    counted = root.get("chr", {}) if version.value <= 3 else Node({}, root.document)
    tiles = counted.get("final_tile_count", 256).number(0, 512)
    table = root.get("pattern_table", 0)
    if table.number(0, 1) and not own_tables:
        raise _not_in_table_0(table)
    first = None if not own_tables else 256 * min(table.value, own_tables - 1)
    animations: dict[str, Animation] = {}
    for node in root.get("animations").items(1, MAX_ANIMATIONS):
        name = node.get("name").identifier()
        if name.lower() in map(str.lower, animations):
            raise node.failure("has the name of another", "letter case makes no difference")
        animations[name] = _animation(node, tiles, first)
    return SpriteAsset(root.get("name").identifier(), animations)


def _not_in_table_0(node: Node) -> Failure:
    problem = "names pattern table 1, but the ROM's `chr` gives sprites table 0"
    hint = "list the file under `sprites`, with its own `chr`"
    return node.failure(problem, hint, Code.SPRITES_DO_NOT_MATCH_THE_CHR)


def _animation(node: Node, tiles: int, first: int | None) -> Animation:
    playback = node.get("playback", "loop")
    if playback.value not in ("loop", "once"):
        raise playback.failure('must be "loop" or "once"')
    duration = node.get("default_frame_duration", 1).number(1, 255)
    frames = [
        Frame(
            frame.get("duration", duration).number(1, 255),
            [
                _component(each, tiles, first)
                for each in frame.get("sprites").items(0, MAX_COMPONENTS)
            ],
            _box(frame.get("collision_box")),
        )
        for frame in node.get("frames").items(1, MAX_FRAMES)
    ]
    return Animation(node.get("loop", playback.value == "loop").of(bool), frames)


def _offset(node: Node, size: int) -> int:
    """Flipped, it becomes `-offset - size`, and both must fit a signed byte."""
    return node.number(max(-128, -127 - size), min(127, 128 - size))


def _component(node: Node, tiles: int, first: int | None) -> Component:
    """`first` is where its table starts in a CHR of its own."""
    if (physical := node.get("physical_tile_index", 0)).number(0, 511) > 255 and first is None:
        raise _not_in_table_0(physical)
    if (tile := node.get("tile").number(0, 255)) >= tiles:
        problem = f"is {tile}, but the CHR that was exported with it has {tiles} tiles"
        raise node.get("tile").failure(problem, code=Code.SPRITES_DO_NOT_MATCH_THE_CHR)
    x, y = _offset(node.get("x"), 8), _offset(node.get("y"), 8)
    return Component(x, y, tile + (first or 0), node.get("attributes").number(0, 255))


def _box(node: Node) -> Box | None:
    if node.value is None:
        return None
    width, height = node.get("width").number(0, 255), node.get("height").number(0, 255)
    return Box(_offset(node.get("x"), width), _offset(node.get("y"), height), width, height)
