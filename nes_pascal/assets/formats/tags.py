"""Turns timed frames, and Aseprite's tags, into animations."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from nes_pascal.assets.formats.sheets import MAX_FRAMES, animations_of
from nes_pascal.assets.models.sprites import Animation, Frame
from nes_pascal.assets.reading.film import Tag
from nes_pascal.assets.reading.names import as_identifier, unreserved
from nes_pascal.assets.reading.request import Request
from nes_pascal.diagnostics import Code, Failure

MAX_TAGS = 255
MAX_TICKS = 255
TICKS_PER_MILLISECOND = 0.06


def ticks_of(request: Request, milliseconds: int) -> int:
    ticks: int = request.options.get(
        "duration", max(1, round(milliseconds * TICKS_PER_MILLISECOND))
    )
    return ticks


def all_animations(
    request: Request, tags: Sequence[Tag], tagged: Callable[[Tag], list[Frame]], frames: list[Frame]
) -> dict[str, Animation]:
    """Those of the tags, and then those of the manifest, which number `frames`."""
    if len(tags) > MAX_TAGS:
        raise request.failure(f"this has more than {MAX_TAGS} tags", code=Code.SPRITES_CONTENT)
    animations: dict[str, Animation] = {}
    for tag in tags:
        if not (name := unreserved(as_identifier(tag.name))):
            raise _failure(tag, "has no name")
        if name.lower() in map(str.lower, animations):
            raise _failure(tag, "has the name of another", "letter case makes no difference")
        animations[name] = _played(tag, tagged(tag))
    if not animations or "animations" in request.options:
        animations |= animations_of(request, frames)
    return {name: _within_a_byte(request, name, each) for name, each in animations.items()}


def _failure(tag: Tag, problem: str, hint: str = "") -> Failure:
    return Failure.of(Code.SPRITES_CONTENT, tag.at, f"tag `{tag.name[:40]}` {problem}", hint)


def _played(tag: Tag, frames: list[Frame]) -> Animation:
    way = frames[::-1] if "reverse" in tag.direction else frames
    turns = tag.direction.startswith("pingpong")
    if (len(way) - 1 if turns else len(way)) * tag.repeat > MAX_FRAMES:
        raise _failure(tag, f"plays more than {MAX_FRAMES} frames", "repeat it less often")
    if not turns:
        return Animation(not tag.repeat, way * (tag.repeat or 1))
    if not tag.repeat:
        return Animation(True, way + way[-2:0:-1])
    passes = (way[-2::-1] if n % 2 else way[1:] for n in range(tag.repeat))  # each way is one
    return Animation(False, way[:1] + [frame for each in passes for frame in each])


def _within_a_byte(request: Request, name: str, animation: Animation) -> Animation:
    """A long frame becomes several."""
    frames = [
        replace(frame, duration=min(left, MAX_TICKS))
        for frame in animation.frames
        for left in range(frame.duration, 0, -MAX_TICKS)
    ]
    if len(frames) > MAX_FRAMES:
        message = f"animation `{name}` plays more than {MAX_FRAMES} frames"
        raise request.failure(message, code=Code.SPRITES_CONTENT)
    return replace(animation, frames=frames)
