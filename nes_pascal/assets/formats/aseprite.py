"""Reads the JSON that Aseprite exports with a sprite sheet."""

from msgspec.structs import replace

from nes_pascal.assets.formats.sheets import (
    MAX_FRAME_SIZE,
    MAX_FRAMES,
    OPTIONS,
    Sheet,
    animations_of,
    open_sheet,
)
from nes_pascal.assets.models.sprites import Animation, Frame, SpriteAsset
from nes_pascal.assets.reading.json_document import Node, identifier, unreserved
from nes_pascal.assets.reading.request import Request

MAX_SHEET_FRAMES = 1024
MAX_TICKS = 255
TICKS_PER_MILLISECOND = 0.06
DIRECTIONS = ("forward", "reverse", "pingpong", "pingpong_reverse")


def image_named_by(root: Node, path: str) -> str:
    stem = path.replace("\\", "/").rpartition("/")[2].rpartition(".")[0]
    return root.get("meta", {}).get("image", f"{stem}.png").of(str)


def read_aseprite(request: Request, root: Node) -> SpriteAsset:
    request.allow(f"animations duration {OPTIONS}")
    sheet = open_sheet(request, request.open(request.file, image_named_by(root, request.file.path)))
    size, image = root.get("meta").get("size", {}), sheet.picture.image
    if (size.get("w", image.width).value, size.get("h", image.height).value) != image.size:
        raise size.failure(f"is not that of `{sheet.picture.path}`", "export both files again")
    listed = root.get("frames")
    if isinstance(listed.value, dict):
        listed.value = list(listed.value.values())
    frames = [_frame(sheet, node) for node in listed.items(1, MAX_SHEET_FRAMES)]
    animations: dict[str, Animation] = {}
    for tag in root.get("meta").get("frameTags", []).items(0, 255):
        name = unreserved(identifier(tag.get("name")))
        if name.lower() in map(str.lower, animations):
            raise tag.get("name").failure(f"is `{name}` again", "letter case makes no difference")
        animations[name] = _animation(tag, frames)
    if not animations or "animations" in request.options:
        animations |= animations_of(request, frames)
    return sheet.asset({name: _within_a_byte(root, each) for name, each in animations.items()})


def _frame(sheet: Sheet, node: Node) -> Frame:
    if node.get("rotated", False).of(bool):
        raise node.get("rotated").failure("is true", "export the sheet without rotation")
    place, image = node.get("frame"), sheet.picture.image
    x, y = place.get("x").number(0, image.width), place.get("y").number(0, image.height)
    width = place.get("w").number(0, min(image.width - x, MAX_FRAME_SIZE))
    height = place.get("h").number(0, min(image.height - y, MAX_FRAME_SIZE))
    trim, whole = node.get("spriteSourceSize", {}), node.get("sourceSize", {})
    left, top = (trim.get(key, 0).number(-4096, 4096) for key in "xy")
    size = whole.get("w", width).number(0, 4096), whole.get("h", height).number(0, 4096)
    ticks = max(1, round(node.get("duration", 100).number(0, 65535) * TICKS_PER_MILLISECOND))
    return sheet.frame(
        (x, y, width, height),
        (x - left, y - top),
        size,
        sheet.request.options.get("duration", ticks),
    )


def _animation(tag: Node, frames: list[Frame]) -> Animation:
    first = tag.get("from").number(0, len(frames) - 1)
    way = frames[first : tag.get("to").number(first, len(frames) - 1) + 1]
    if (direction := tag.get("direction", "forward").value) not in DIRECTIONS:
        raise tag.get("direction").failure(f"must be one of {', '.join(DIRECTIONS)}")
    repeat = str(tag.get("repeat", 0).value)
    if not (repeat.isdecimal() and len(repeat) < 4):
        raise tag.get("repeat").failure("must be a number below 1000")
    way = way[:: -1 if "reverse" in direction else 1]
    if not direction.startswith("pingpong"):
        return Animation(not int(repeat), way * (int(repeat) or 1))
    if not int(repeat):
        return Animation(True, way + way[-2:0:-1])
    passes = (
        way[-2::-1] if n % 2 else way[1:] for n in range(int(repeat))
    )  # each way counts as one
    return Animation(False, way[:1] + [frame for each in passes for frame in each])


def _within_a_byte(root: Node, animation: Animation) -> Animation:
    """A long frame becomes several."""
    frames = [
        replace(frame, duration=min(left, MAX_TICKS))
        for frame in animation.frames
        for left in range(frame.duration, 0, -MAX_TICKS)
    ]
    if len(frames) > MAX_FRAMES:
        raise root.get("meta").failure(f"has a tag that plays more than {MAX_FRAMES} frames")
    return replace(animation, frames=frames)
