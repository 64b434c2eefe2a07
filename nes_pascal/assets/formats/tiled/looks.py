"""How Tiled shows a layer: its opacity and tint, which groups hand down, and its repeats."""

from collections.abc import Callable
from math import prod
from typing import NamedTuple, TypeVar

from PIL import Image, ImageChops, ImageColor

from nes_pascal.assets.formats.tiled.document import measure
from nes_pascal.assets.formats.tiled.maps import Layer
from nes_pascal.assets.reading.nodes import Node
from nes_pascal.assets.reading.request import IllegalPicture, Request
from nes_pascal.diagnostics import Code

WHITE = 255, 255, 255
_Model = TypeVar("_Model")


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


def warn_of_blending(request: Request, layer: Layer, look: Look) -> None:
    if look.opacity < 1:
        cause, hint = f"an opacity of {look.opacity:.2g}", "set its opacity to 1, or hide it"
    elif look.blend_mode != "normal":
        cause, hint = f"the blend mode {look.blend_mode[:20]}", "set it to Normal, or hide it"
    else:
        return
    message = f"layer `{layer.name}` has {cause}, and is drawn in full: the NES cannot blend"
    request.warn(Code.ART_SHOWN_DIFFERENTLY, message, hint, layer.node)


def adorned_if_legal(
    request: Request, adorned: list[Layer], solved: Callable[[bool], _Model]
) -> _Model:
    """`solved` is told whether to leave out the tints and repeats, which those layers have."""
    try:
        return solved(False)
    except IllegalPicture as failure:
        if not adorned:
            raise
        reason = failure.diagnostics[0].message
    plain = solved(True)
    for layer in adorned:
        message = f"layer `{layer.name}` is drawn without its tint or its repeats"
        request.warn(Code.ART_SHOWN_DIFFERENTLY, message, f"with them, {reason}", layer.node)
    return plain
