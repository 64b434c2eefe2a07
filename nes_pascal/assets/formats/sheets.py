"""Cuts pictures of figures into hardware sprites, and reads the animations a manifest lists."""

from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec.structs import replace

from nes_pascal.assets.models import colors, tiles
from nes_pascal.assets.models.sprites import CLEAR, Animation, Box, Component, Frame, SpriteAsset
from nes_pascal.assets.reading.names import ordinal, unreserved
from nes_pascal.assets.reading.request import Request
from nes_pascal.assets.solve.palettes import COLORS
from nes_pascal.diagnostics import Code

if TYPE_CHECKING:
    from PIL import Image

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
        if max(numbers) >= len(frames):
            message = f"animation `{name}` has frame {max(numbers)}, and the file has {len(frames)}"
            raise request.failure(message, "frames count from 0")
        if len(numbers) > MAX_FRAMES:
            message = f"this has {len(numbers)} frames, and an animation can have {MAX_FRAMES}"
            raise request.failure(message, "list those that you want under `animations`")
        ticks = own.get("duration", request.options.get("duration"))
        each = ticks if isinstance(ticks, list) else [ticks] * len(numbers)
        timed = [
            replace(frames[n], duration=t or frames[n].duration or DEFAULT_TICKS)
            for n, t in zip(numbers, each, strict=True)
        ]
        result[spelt] = Animation(own.get("loop", True), timed)
    return result


class Marks(NamedTuple):
    """Both are measured from a frame's corner."""

    anchor: tuple[int, int] | None
    box: Box | None


class Sheet:
    def __init__(self, request: Request, picture: "Picture", clear: set[int], pitch: int) -> None:
        self.request = request
        self.picture = picture
        self.pitch = pitch  # the width of a file's own frames, if they were laid side by side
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
        self, area: "Area", corner: tuple[int, int], size: tuple[int, int], ticks: int, marks: Marks
    ) -> Frame:
        """`corner` is where in the sheet the whole frame would start, were it not trimmed."""
        anchor_x, anchor_y = marks.anchor or (size[0] // 2, size[1] // 2)
        if (key := (area, corner, anchor_x, anchor_y)) not in self.frames:
            parts = self.frames[key] = []
            for (x, y), pixels in self.pieces(area, *corner).items():
                if _is_crowded(pixels):
                    self.crowded[max(x, area[0]), y, 8, 8] = set(pixels) - {CLEAR}
                number = self.found.setdefault(pixels, len(self.found))
                parts.append(
                    Component(x - corner[0] - anchor_x, y - corner[1] - anchor_y, number, 0)
                )
            self.check(parts, area)
        if box := marks.box:
            box = box._replace(x=box.x - anchor_x, y=box.y - anchor_y)
            if max(box[2:]) > 255 or not all(map(_fits_flipped, box[:2], box[2:])):
                raise self.request.failure("`box` is too far from the anchor")
        return Frame(ticks, self.frames[key], box)

    def place(self, x: int, y: int) -> str:
        if not self.pitch:
            return f"x={x}, y={y}"
        return f"x={x % self.pitch}, y={y} in the {ordinal(x // self.pitch + 1)} frame"

    def check(self, parts: list[Component], area: "Area") -> None:
        where = f"the {'figure' if self.pitch else 'frame'} at {self.place(*area[:2])}"
        if len(parts) > MAX_COMPONENTS:
            message = f"{where} takes {len(parts)} sprites of 8x8, and the NES has {MAX_COMPONENTS}"
            hint = "draw it smaller"
            hint += (
                "" if self.pitch else ", or give the size of one frame, as in `frame = [16, 16]`"
            )
            raise self.picture.illegal(message, hint, [area])
        if not all(_fits_flipped(offset, 8) for part in parts for offset in part[:2]):
            message = f"{where} reaches more than 128 pixels from its anchor"
            raise self.picture.illegal(message, "move `anchor` nearer", [area])

    def asset(self, animations: dict[str, Animation]) -> SpriteAsset:
        request, picture = self.request, self.picture
        for (x, y, _, _), own in self.crowded.items():
            message = f"the 8x8 sprite at {self.place(x, y)} has {len(own)} colours: "
            message += picture.names(own)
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


def sheet_of(request: Request, path: str, image: "Image.Image", pitch: int = 0) -> Sheet:
    """Without a clear pixel, its background is the colour of its first one."""
    from nes_pascal.assets.reading.pictures import indexed

    picture = indexed(path, image)
    named = request.options.get("transparent", "").lower()
    clear = {
        n for n, color in enumerate(picture.colors) if not color or colors.spelt(color) == named
    }
    if named == "none":
        return Sheet(request, picture, clear, pitch)
    if named and named not in map(colors.spelt, picture.colors):
        hint = f"its commonest colours are {picture.names(range(len(picture.colors))[:8])}"
        raise request.failure(f"`transparent` is {named}, and no pixel has that colour", hint)
    if not clear:
        clear.add(picture.pixels[0])
    return Sheet(request, picture, clear, pitch)
