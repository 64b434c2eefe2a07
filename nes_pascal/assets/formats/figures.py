"""Reads a picture as a figure: a sheet of frames, an animated picture or an Aseprite file."""

from PIL import Image

from nes_pascal.assets.formats.sheets import (
    MAX_FRAME_SIZE,
    MAX_FRAMES,
    OPTIONS,
    Sheet,
    animations_of,
    sheet_of,
)
from nes_pascal.assets.formats.slices import Marker, named_slice
from nes_pascal.assets.formats.tags import MAX_TAGS, all_animations, ticks_of
from nes_pascal.assets.models.sprites import Frame, SpriteAsset
from nes_pascal.assets.reading.film import (
    MAX_PIXELS,
    Film,
    Slice,
    bad_image,
    too_many_pixels,
)
from nes_pascal.assets.reading.pictures import as_rgba, open_film
from nes_pascal.assets.reading.request import Request

_UNUSED = Frame(0, [], None)
_FRAME_HINT = "give the size of one frame, as in `frame = [16, 16]`"


def read_figure(request: Request) -> SpriteAsset:
    request.allow(f"frame slice animations duration {OPTIONS}")
    film, part = open_film(request.file), request.options.get("slice")
    size = tuple(request.options.get("frame", film.size))
    if size == film.size:
        return _from_frames(request, film)
    if film.length > 1 or part:
        cause = "`slice` gives the figure's size" if part else "this file has frames of its own"
        raise request.failure(f"`frame` cuts up a still picture, but {cause}", "leave `frame` out")
    return _from_grid(request, film, *size)


def _listed_frames(request: Request) -> set[int]:
    listed = request.options.get("animations", {}).values()
    return {n for each in listed for n in (each["frames"] if isinstance(each, dict) else each)}


def _require_small(request: Request, width: int, height: int, hint: str) -> None:
    if max(width, height) > MAX_FRAME_SIZE:
        message = f"this is {width}x{height}, and a frame is at most {MAX_FRAME_SIZE} pixels a side"
        raise request.failure(message, hint)


def _from_grid(request: Request, film: Film, width: int, height: int) -> SpriteAsset:
    sheet, whole = sheet_of(request, request.file.path, as_rgba(film.frame(0).image)), film.size
    if whole[0] % width or whole[1] % height:
        message = f"this is {whole[0]}x{whole[1]}, which is not whole frames of {width}x{height}"
        raise request.failure(message, _FRAME_HINT)
    marks = Marker(request, film.slices, ()).marks(0)
    corners = [(x, y) for y in range(0, whole[1], height) for x in range(0, whole[0], width)]
    wanted = _listed_frames(request) or range(MAX_FRAMES + 1)
    frames = [
        sheet.frame((*at, width, height), at, (width, height), 0, marks) if n in wanted else _UNUSED
        for n, at in enumerate(corners)
    ]
    return sheet.asset(animations_of(request, frames))


def _side_by_side(request: Request, film: Film) -> tuple[Sheet, list[int]]:
    """With each frame's milliseconds."""
    (width, height), file = film.size, request.file
    if film.length * width * height > MAX_PIXELS:
        raise too_many_pixels(file, f"this image, with its {film.length} frames,")
    strip, times = Image.new("RGBA", (film.length * width, height)), []
    for number in range(film.length):
        image, milliseconds = film.frame(number)
        strip.paste(as_rgba(image), (number * width, 0))
        times.append(milliseconds)
    return sheet_of(request, file.path, strip, width if film.length > 1 else 0), times


def _from_frames(request: Request, film: Film) -> SpriteAsset:
    if not (part := named_slice(request, film.slices, "slice")):
        hint = _FRAME_HINT if film.length == 1 else "make its canvas smaller"
        _require_small(request, *film.size, hint)
    sheet, times = _side_by_side(request, film)
    marker = Marker(request, film.slices, [part] if part else film.slices)
    tags, spans = film.tags, {(tag.first, tag.last) for tag in film.tags[:MAX_TAGS]}
    for tag in tags:
        if not tag.first <= tag.last < film.length:
            raise bad_image(request.file, f"tag `{tag.name[:40]}` has frames that this file lacks")
    wanted = _listed_frames(request).union(*(range(first, last + 1) for first, last in spans))
    if not wanted and film.length <= MAX_FRAMES:
        wanted = set(range(film.length))
    frames = [
        _frame(sheet, film, marker, part, number, ticks_of(request, time) if time else 0)
        if number in wanted
        else _UNUSED
        for number, time in enumerate(times)
    ]
    return sheet.asset(
        all_animations(request, tags, lambda t: frames[t.first : t.last + 1], frames)
    )


def _frame(
    sheet: Sheet, film: Film, marker: Marker, part: Slice | None, number: int, ticks: int
) -> Frame:
    x, y, (width, height) = 0, 0, film.size
    if part:
        if not (key := part.at(number)):
            return Frame(ticks, [], None)
        x, y, width, height = key.x, key.y, key.width, key.height
        _require_small(sheet.request, width, height, f"make the slice `{part.name}` smaller")
    left, top, start = max(x, 0), max(y, 0), number * film.size[0]
    right, bottom = min(x + width, film.size[0]), min(y + height, film.size[1])
    if left >= right or top >= bottom:
        return Frame(ticks, [], None)
    area = start + left, top, right - left, bottom - top
    return sheet.frame(area, (start + x, y), (width, height), ticks, marker.marks(number, (x, y)))
