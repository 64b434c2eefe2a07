"""Reads images in any colour mode, and marks up copies of the ones that the NES cannot show."""

import io
from collections.abc import Iterable
from typing import NamedTuple

from PIL import Image, ImageDraw, PngImagePlugin

from nes_pascal.assets.models.colors import Rgb, spelt
from nes_pascal.assets.reading.bitmaps import open_bitmap
from nes_pascal.assets.reading.film import MAX_PIXELS, Film, bad_image
from nes_pascal.assets.reading.request import IllegalPicture, Request
from nes_pascal.diagnostics import Code, Diagnostic, File, Location

MAX_COLORS = 250
MARK_SCALE = 3
ASEPRITE_MAGIC = b"\xe0\xa5"
SIGNATURE = "Software", "nes-pascal"
Area = tuple[int, int, int, int]  # x, y, width, height


def open_film(file: File, most: int = MAX_PIXELS) -> Film:
    """`most` is how many pixels a bitmap may have."""
    if file.data[4:6] != ASEPRITE_MAGIC:
        return open_bitmap(file, most)
    from nes_pascal.assets.reading.ase.drawing import open_aseprite

    return open_aseprite(file)


def open_image(file: File) -> Image.Image:
    """In its own colour mode."""
    if (film := open_film(file)).length > 1:
        message = f"this has {film.length} frames, and only a still picture will do here"
        raise bad_image(file, message, "keep one frame, or lay them side by side in one")
    return film.frame(0).image


def open_still(request: Request, file: File, hint: str = "save one frame by itself") -> Image.Image:
    """Its first frame, for a screen."""
    if (film := open_film(file)).length > 1:
        message = f"`{file.path}` has {film.length} frames, and a screen shows only the first"
        request.warn(Code.ART_SHOWN_DIFFERENTLY, message, hint)
    return as_rgba(film.frame(0).image)


def as_rgba(image: Image.Image) -> Image.Image:
    """A pixel is either opaque or clear, and all clear pixels are alike."""
    if image.mode.startswith("I"):
        clear = image.info.get("transparency")
        image = image.convert("I").point(lambda value: value / 256).convert("L")
        image.info = {} if clear is None else {"transparency": clear >> 8}
    source, result = image.convert("RGBA"), Image.new("RGBA", image.size)
    opaque = source.getchannel("A").point(lambda alpha: 255 if alpha >= 128 else 0)
    source.putalpha(255)
    result.paste(source, mask=opaque)
    return result


class Picture(NamedTuple):
    """Each pixel is a place in `colors`, which has the commonest first."""

    path: str
    image: Image.Image
    pixels: bytes
    colors: list[Rgb | None]
    border: int = 0  # rows of `pixels` above the image, and below it; they have the last colour

    def bordered(self, rows: int) -> "Picture":
        border = bytes([len(self.colors)]) * (rows * self.image.width)
        return Picture(
            self.path, self.image, border + self.pixels + border, [*self.colors, None], rows
        )

    def tile(self, x: int, y: int) -> bytes:
        width, start = self.image.width, y * self.image.width + x
        return b"".join([self.pixels[at : at + 8] for at in range(start, start + 8 * width, width)])

    def names(self, colors: Iterable[int]) -> str:
        return " ".join(spelt(self.colors[each]) for each in sorted(colors))

    def illegal(self, message: str, hint: str, areas: Iterable[Area]) -> IllegalPicture:
        in_image = [(x, y - self.border, width, height) for x, y, width, height in areas]
        return illegal(self.path, self.image, message, hint, in_image)


def indexed(path: str, image: Image.Image) -> Picture:
    if not (counted := image.getcolors(MAX_COLORS)):
        corners = [(x, y) for y in range(0, image.height, 16) for x in range(0, image.width, 16)]
        busy = [
            (x, y, 16, 16)
            for x, y in corners
            if not image.crop((x, y, x + 16, y + 16)).getcolors(4)
        ]
        message = f"this has more than {MAX_COLORS} colours, and the NES shows 13 at a time"
        hint = "turn off anti-aliasing and smooth scaling, and reduce the colours"
        raise illegal(path, image, message, hint, busy)
    found = [bytes(color) for _, color in sorted(counted, reverse=True) if isinstance(color, tuple)]
    numbers = {word: n for n, word in enumerate(memoryview(b"".join(found)).cast("I"))}
    pixels = bytes(map(numbers.__getitem__, memoryview(image.tobytes()).cast("I")))
    return Picture(path, image, pixels, [(c[0], c[1], c[2]) if c[3] else None for c in found])


def illegal(
    path: str, image: Image.Image, message: str, hint: str, areas: Iterable[Area]
) -> IllegalPicture:
    scale = MARK_SCALE if max(image.size) <= 512 else 1
    flat = Image.alpha_composite(Image.new("RGBA", image.size, "#444"), image)
    large = flat.resize((scale * image.width, scale * image.height), Image.Resampling.NEAREST)
    marked = large.convert("RGB").point(lambda value: value // 2)
    boxes = [tuple(scale * n for n in (x, y, x + w, y + h)) for x, y, w, h in areas]
    for left, top, right, bottom in boxes:
        marked.paste(large.crop((left, top, right, bottom)), (left, top))
    for left, top, right, bottom in boxes:
        ImageDraw.Draw(marked).rectangle(
            (left - 1, top - 1, right, bottom), outline="#f0f", width=2
        )
    diagnostic = Diagnostic(Code.ILLEGAL_PICTURE, Location(path), message, hint)
    return IllegalPicture([diagnostic], signed_png(marked))


def signed_png(image: Image.Image) -> bytes:
    """Marked as ours, so that it is never mistaken for an artist's work."""
    buffer, notes = io.BytesIO(), PngImagePlugin.PngInfo()
    notes.add_text(*SIGNATURE)
    image.save(buffer, "PNG", pnginfo=notes)
    return buffer.getvalue()


def is_signed(file: File) -> bool:
    return "\0".join(("tEXt" + SIGNATURE[0], SIGNATURE[1])).encode() in file.data[:100]
