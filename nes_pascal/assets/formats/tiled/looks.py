"""How Tiled shows a layer: its opacity and tint, which groups hand down, and its repeats."""

from math import prod
from typing import NamedTuple

from PIL import Image, ImageChops, ImageColor

from nes_pascal.assets.formats.tiled.document import measure
from nes_pascal.assets.formats.tiled.maps import Layer
from nes_pascal.assets.reading.nodes import Node

WHITE = 255, 255, 255


class Look(NamedTuple):
    opacity: float
    tint: tuple[int, ...]  # red, green and blue
    repeats: tuple[bool, bool]  # across and down
    blend_mode: str

    def plain(self) -> "Look":
        return self._replace(tint=WHITE, repeats=(False, False))

    def tinted(self, image: Image.Image) -> Image.Image:
        return ImageChops.multiply(image, Image.new("RGBA", image.size, (*self.tint, 255)))


def color(node: Node) -> tuple[int, ...]:
    """Red, green, blue and alpha, though Tiled writes the alpha first."""
    digits = node.of(str).removeprefix("#")
    try:
        return (*ImageColor.getrgb(f"#{digits[-6:]}")[:3], bytes.fromhex(digits[:-6] or "ff")[0])
    except (ValueError, IndexError):
        raise node.failure("is not a colour such as #ff8000") from None


def look_of(layer: Layer) -> Look:
    tints = [color(tint) for each in layer.lineage if (tint := each.get("tintcolor")).value]
    *bands, alpha = (prod(each[band] / 255 for each in tints) for band in range(4))
    across, down = (layer.node.get(key, False).of(bool) for key in ("repeatx", "repeaty"))
    return Look(
        alpha * prod(max(measure(each, "opacity", 1), 0) for each in layer.lineage),
        tuple(round(255 * band) for band in bands),
        (across, down),
        layer.node.get("mode", "normal").of(str),
    )


def paste_repeated(
    canvas: Image.Image, image: Image.Image, x: int, y: int, repeats: tuple[bool, bool]
) -> None:
    for top in _starts(y, image.height, canvas.height, repeats[1]):
        if repeats[1] and top >= image.height:  # a tiny image must not take a paste for each pixel
            canvas.paste(canvas.crop((0, top - image.height, canvas.width, top)), (0, top))
            continue
        for left in _starts(x, image.width, canvas.width, repeats[0]):
            canvas.paste(image, (left, top))


def _starts(first: int, size: int, end: int, repeats: bool) -> list[int]:
    starts = range(first % size - size, end, size) if repeats else [first]
    return [start for start in starts if -size < start < end]
