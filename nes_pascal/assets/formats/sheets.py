"""Cuts pictures of figures into hardware sprites, and reads the animations a manifest lists."""

from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from nes_pascal.assets.models import colors, tiles
from nes_pascal.assets.models.sprites import CLEAR, Animation, Box, Component, Frame, SpriteAsset
from nes_pascal.assets.reading.json_document import unreserved
from nes_pascal.assets.reading.request import Request
from nes_pascal.assets.solve.palettes import COLORS
from nes_pascal.diagnostics import Code, File

if TYPE_CHECKING:
    from nes_pascal.assets.reading.pictures import Area, Picture

DEFAULT_TICKS = 8
MAX_FRAMES = 255
MAX_COMPONENTS = 64
MAX_FRAME_SIZE = 256
OPTIONS = "anchor box transparent palette colors palette_number"


def animations_of(request: Request, frames: list[Frame]) -> dict[str, Animation]:
    """Without a list, all the frames are one animation, `all`."""
    listed: dict[str, Any] = request.options.get("animations") or {"all": range(len(frames))}
    result = {}
    for name, given in listed.items():
        if (spelt := unreserved(name)) != name and spelt.lower() in map(str.lower, listed):
            raise request.failure(f"animations `{name}` and `{spelt}` have one name in Pascal")
        own = given if isinstance(given, dict) else {"frames": given}
        numbers = own["frames"]
        if max(numbers) >= len(frames) or len(numbers) > MAX_FRAMES:
            message = f"animation `{name}` has frame {max(numbers)}, and the file has {len(frames)}"
            hint = f"frames count from 0; an animation has at most {MAX_FRAMES}"
            raise request.failure(message, hint)
        ticks = own.get("duration", request.options.get("duration"))
        each = ticks if isinstance(ticks, list) else [ticks] * len(numbers)
        timed = [
            replace(frames[n], duration=t or frames[n].duration or DEFAULT_TICKS)
            for n, t in zip(numbers, each, strict=True)
        ]
        result[spelt] = Animation(own.get("loop", True), timed)
    return result


class Sheet:
    def __init__(self, request: Request, picture: "Picture", clear: set[int]) -> None:
        self.request = request
        self.picture = picture
        self.pixels = tiles.recolored(picture.pixels, dict.fromkeys(clear, CLEAR))
        self.found: dict[bytes, int] = {}
        self.crowded: dict[Area, set[int]] = {}
        self.frames: dict[object, list[Component]] = {}

    def tile(self, area: "Area", x: int, y: int) -> bytes:
        """From this place in the sheet, with whatever is outside the area clear."""
        left, top, width, height = area
        before, count = max(left - x, 0), min(x + 8, left + width) - max(x, left)
        rows = []
        for row in range(y, y + 8):
            start = row * self.picture.image.width + x + before
            own = self.pixels[start : start + count] if top <= row < top + height else b""
            rows.append((bytes([CLEAR]) * before + own).ljust(8, bytes([CLEAR])))
        return b"".join(rows)

    def cut(self, area: "Area", x0: int, y0: int) -> dict[tuple[int, int], bytes]:
        """On a grid that passes through this point."""
        left, top, width, height = area
        xs, ys = (
            range(left - (left - x0) % 8, left + width, 8),
            range(top - (top - y0) % 8, top + height, 8),
        )
        pieces = {(x, y): self.tile(area, x, y) for y in ys for x in xs}
        return {corner: pixels for corner, pixels in pieces.items() if set(pixels) != {CLEAR}}

    def pieces(self, area: "Area", x0: int, y0: int) -> dict[tuple[int, int], bytes]:
        """On the frame's own grid, unless one at the figure's corner takes fewer sprites."""
        plain = self.cut(area, x0, y0)
        drawn = [
            (x + n % 8, y + n // 8)
            for (x, y), p in plain.items()
            for n in range(64)
            if p[n] != CLEAR
        ]
        if not drawn:
            return plain
        tight = self.cut(area, *map(min, zip(*drawn, strict=True)))
        return min(plain, tight, key=lambda way: (any(map(_is_crowded, way.values())), len(way)))

    def frame(
        self, area: "Area", corner: tuple[int, int], size: tuple[int, int], ticks: int
    ) -> Frame:
        """`corner` is where in the sheet the whole frame would start, were it not trimmed."""
        options = self.request.options
        anchor_x, anchor_y = options.get("anchor") or (size[0] // 2, size[1] // 2)
        if (area, corner, size) not in self.frames:
            parts = self.frames[area, corner, size] = []
            for (x, y), pixels in self.pieces(area, *corner).items():
                if _is_crowded(pixels):
                    self.crowded[x, y, 8, 8] = set(pixels) - {CLEAR}
                number = self.found.setdefault(pixels, len(self.found))
                parts.append(
                    Component(x - corner[0] - anchor_x, y - corner[1] - anchor_y, number, 0)
                )
            self.check(parts, area)
        box = options.get("box") and Box(*options["box"])
        if box and not all(map(_fits_flipped, (box.x - anchor_x, box.y - anchor_y), box[2:])):
            raise self.request.failure("`box` is too far from the anchor")
        box = box and box._replace(x=box.x - anchor_x, y=box.y - anchor_y)
        return Frame(ticks, self.frames[area, corner, size], box or None)

    def check(self, parts: list[Component], area: "Area") -> None:
        where = f"the frame at x={area[0]}, y={area[1]}"
        if len(parts) > MAX_COMPONENTS:
            message = f"{where} takes {len(parts)} sprites of 8x8, and the NES has {MAX_COMPONENTS}"
            hint = "give the size of one frame, as in `frame = [16, 16]`, or draw it smaller"
            raise self.picture.illegal(message, hint, [area])
        if not all(_fits_flipped(offset, 8) for part in parts for offset in part[:2]):
            message = f"{where} reaches more than 128 pixels from its anchor"
            raise self.picture.illegal(message, "move `anchor` nearer", [area])

    def asset(self, animations: dict[str, Animation]) -> SpriteAsset:
        request, picture = self.request, self.picture
        for (x, y, _, _), own in self.crowded.items():
            message = f"the 8x8 sprite at x={x}, y={y} has {len(own)} colours: {picture.names(own)}"
            hint = "a sprite has three; if one of these is the background, name it in `transparent`"
            raise picture.illegal(message, hint, self.crowded)
        if not self.found:
            hint = (
                "with no transparent pixel in a sheet, its first pixel's colour is the background"
            )
            raise request.failure("every frame is empty", hint, Code.ILLEGAL_PICTURE)
        used = sorted(set(b"".join(self.found)) - {CLEAR})
        given = [number for slot, number in enumerate(request.palette()) if slot % 4]
        rgb = [picture.colors[n] or (0, 0, 0) for n in used]
        numbers = colors.match(rgb, request.tables(), sorted(set(given)) or colors.DISTINCT)
        final = dict(zip(used, numbers, strict=True))
        drawn = [tiles.recolored(pixels, final) for pixels in self.found]
        asset = SpriteAsset(request.name, animations, drawn, is_colored=True, is_raw=False)
        return with_given_slots(request, asset, request.palette())


def with_given_slots(request: Request, asset: SpriteAsset, palette: list[int]) -> SpriteAsset:
    """A program that recolours a figure must know which slot each colour is in."""
    if not palette or (number := request.options.get("palette_number")) is None:
        return asset
    used = set(b"".join(asset.tiles)) - {CLEAR}
    groups = [palette[start + 1 : start + 4] for start in range(0, len(palette), 4)]
    for group in groups[number : number + 1] + groups:
        if used <= set(group):
            return replace(asset, slots=[(group.index(color), color) for color in sorted(used)])
    return asset


def _is_crowded(pixels: bytes) -> bool:
    return len(set(pixels) - {CLEAR}) > COLORS


def _fits_flipped(offset: int, size: int) -> bool:
    return -128 <= offset <= 127 and -128 <= -offset - size <= 127


def open_sheet(request: Request, file: File) -> Sheet:
    """Without a clear pixel, its background is the colour of its first one."""
    from nes_pascal.assets.reading.pictures import as_rgba, indexed, open_image

    picture = indexed(file.path, as_rgba(open_image(file)))
    named = request.options.get("transparent", "").lower()
    clear = {
        n for n, color in enumerate(picture.colors) if not color or colors.spelt(color) == named
    }
    if named == "none":
        return Sheet(request, picture, clear)
    if named and named not in map(colors.spelt, picture.colors):
        hint = f"its commonest colours are {picture.names(range(len(picture.colors))[:8])}"
        raise request.failure(f"`transparent` is {named}, and no pixel has that colour", hint)
    if not clear:
        clear.add(picture.pixels[0])
    return Sheet(request, picture, clear)


def read_sheet(request: Request) -> SpriteAsset:
    request.allow(f"frame animations duration {OPTIONS}")
    sheet = open_sheet(request, request.file)
    whole = sheet.picture.image.size
    width, height = request.options.get("frame", whole)
    hint = "give the size of one frame, as in `frame = [16, 16]`"
    if max(width, height) > MAX_FRAME_SIZE:
        message = f"this is {width}x{height}, and a frame is at most {MAX_FRAME_SIZE} pixels a side"
        raise request.failure(message, hint)
    if whole[0] % width or whole[1] % height:
        message = f"this is {whole[0]}x{whole[1]}, which is not whole frames of {width}x{height}"
        raise request.failure(message, hint)
    corners = [(x, y) for y in range(0, whole[1], height) for x in range(0, whole[0], width)]
    listed = (request.options.get("animations") or {"": range(MAX_FRAMES + 1)}).values()
    wanted = {n for each in listed for n in (each["frames"] if isinstance(each, dict) else each)}
    frames = [
        sheet.frame((*at, width, height), at, (width, height), 0)
        if n in wanted
        else Frame(0, [], None)
        for n, at in enumerate(corners)
    ]
    return sheet.asset(animations_of(request, frames))
