"""Reads an export as a figure."""

from PIL import Image

from nes_pascal.assets.formats.aseprite.entries import (
    MAX_LISTED,
    Entry,
    entries_of,
    slices_of,
    tags_of,
)
from nes_pascal.assets.formats.aseprite.timeline import Timeline, timeline_of
from nes_pascal.assets.formats.sheets import MAX_FRAME_SIZE, MAX_FRAMES, OPTIONS, Sheet, sheet_of
from nes_pascal.assets.formats.slices import Marker
from nes_pascal.assets.formats.tags import all_animations, ticks_of
from nes_pascal.assets.models.sprites import Frame, SpriteAsset
from nes_pascal.assets.reading.film import MAX_PIXELS, Tag, too_many_pixels
from nes_pascal.assets.reading.nodes import Node
from nes_pascal.assets.reading.pictures import as_rgba, open_image
from nes_pascal.assets.reading.request import Request
from nes_pascal.diagnostics import Code, Failure

_OR_THE_DRAWING = "or name the .aseprite file itself"
_WITH_EMPTY_FRAMES = f"export it without Ignore Empty, {_OR_THE_DRAWING}"
_PLAINLY = (
    "export all frames with the default Item Filename, and without Ignore Empty or any Split,\n"
    + _OR_THE_DRAWING
)


def read_export(request: Request, root: Node, image_name: str) -> SpriteAsset:
    request.allow(f"animations duration {OPTIONS}")
    file, meta = request.open(request.file, image_name), root.get("meta")
    meta.label = "the export"
    image, size = as_rgba(open_image(file)), meta.get("size", {})
    if (size.get("w", image.width).value, size.get("h", image.height).value) != image.size:
        message = f"this was exported with a sheet of another size than `{file.path}`"
        raise Failure.of(Code.SPRITES_CONTENT, size, message, "export both files again")
    entries, tags = entries_of(root, image.size), tags_of(meta)
    timeline = _checked(request, timeline_of([each.name for each in entries], tags, meta), tags)
    if timeline.has_layers:
        _warn_of_layers(request, meta)
        image, entries = _merged(request, image, entries, timeline)
        timeline = Timeline({number: [n] for n, number in enumerate(timeline.frames)})
    is_sliced = any(isinstance(request.options.get(key), str) for key in ("anchor", "box"))
    marker = Marker(request, slices_of(meta) if is_sliced else (), ())
    sheet = sheet_of(request, file.path, image)
    numbers = {places[0]: number for number, places in timeline.frames.items()}
    frames = [_frame(sheet, each, marker, numbers.get(n, n)) for n, each in enumerate(entries)]
    drawn = {number: frames[places[0]] for number, places in timeline.frames.items()}
    exported = [tag for tag in tags if _is_exported(request, tag, drawn)]
    animations = all_animations(request, exported, lambda t: _tagged(request, t, drawn), frames)
    return sheet.asset(animations)


def _checked(request: Request, timeline: Timeline, tags: list[Tag]) -> Timeline:
    count = sum(map(len, timeline.frames.values()))
    if timeline.has_gaps and (tags or "animations" not in request.options):
        message = "empty frames were left out of this export, so its animations skip them"
        request.warn(Code.EXPORT_LACKS_FRAMES, message, _WITH_EMPTY_FRAMES)
    if timeline.doubt:
        message = f"this export may play the wrong frames: {timeline.doubt}"
        request.warn(Code.EXPORT_LACKS_FRAMES, message, _PLAINLY)
    if timeline.has_layers and not tags and "animations" in request.options:
        message = "this was exported with Split Layers, so `animations` counts each layer's frames"
        hint = f"for whole frames, export it without Split Layers, {_OR_THE_DRAWING}"
        request.warn(Code.ART_SHOWN_DIFFERENTLY, message, hint)
        return Timeline({n: [n] for n in range(count)})
    return timeline


def _warn_of_layers(request: Request, meta: Node) -> None:
    for layer in meta.get("layers", []).items(0, MAX_LISTED):
        is_moved = any(
            cel.get("zIndex").value for cel in layer.get("cels", []).items(0, MAX_LISTED)
        )
        if is_moved or layer.get("blendMode", "normal").value != "normal":
            message = f"{layer.description} has a blend mode or a z-index, which is ignored"
            request.warn(Code.ART_SHOWN_DIFFERENTLY, message, "export without Split Layers", layer)
            return


def _merged(
    request: Request, image: Image.Image, entries: list[Entry], timeline: Timeline
) -> tuple[Image.Image, list[Entry]]:
    """A new sheet, in which each frame's layers lie on top of each other."""
    width, height = entries[0].canvas
    if not 0 < min(width, height) <= max(width, height) <= MAX_FRAME_SIZE:
        message = f"this is {width}x{height}, and a frame is at most {MAX_FRAME_SIZE} pixels a side"
        raise request.failure(message, "make its canvas smaller", Code.SPRITES_CONTENT)
    if len(timeline.frames) * width * height > MAX_PIXELS:
        raise too_many_pixels(request.file, "this export, with its layers merged,")
    strip, merged = Image.new("RGBA", (len(timeline.frames) * width, height)), []
    for number, places in enumerate(timeline.frames.values()):
        canvas = Image.new("RGBA", (width, height))
        for entry in (entries[place] for place in places):
            x, y, across, down = entry.area
            canvas.paste(layer := image.crop((x, y, x + across, y + down)), entry.offset, layer)
        strip.paste(canvas, (number * width, 0))
        area = number * width, 0, width, height
        merged.append(Entry("", area, (0, 0), (width, height), entries[places[0]].milliseconds))
    return strip, merged


def _frame(sheet: Sheet, entry: Entry, marker: Marker, number: int) -> Frame:
    ticks = ticks_of(sheet.request, entry.milliseconds)
    return sheet.frame(entry.area, entry.corner, entry.canvas, ticks, marker.marks(number))


def _is_exported(request: Request, tag: Tag, drawn: dict[int, Frame]) -> bool:
    if any(tag.first <= number <= tag.last for number in drawn):
        return True
    message = f"tag `{tag.name[:40]}` has no frames in this export, and is left out"
    request.warn(Code.EXPORT_LACKS_FRAMES, message, _PLAINLY, tag.at)
    return False


def _tagged(request: Request, tag: Tag, drawn: dict[int, Frame]) -> list[Frame]:
    """A frame that is missing was empty. Its duration is lost, so it takes its neighbour's."""
    numbers = range(tag.first, min(tag.last, tag.first + MAX_FRAMES) + 1)
    present = [number for number in drawn if tag.first <= number <= tag.last]
    if lost := [number for number in numbers if number not in drawn]:
        count = "1 frame" if len(lost) == 1 else f"{len(lost)} frames"
        message = (
            f"tag `{tag.name[:40]}` lacks {count}, taken to be empty and as long as the nearest"
        )
        request.warn(Code.EXPORT_LACKS_FRAMES, message, _WITH_EMPTY_FRAMES, tag.at)
    return [
        drawn.get(number)
        or Frame(drawn[min(present, key=lambda each: abs(each - number))].duration, [], None)
        for number in numbers
    ]
