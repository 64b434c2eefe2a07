"""Art that is drawn with several pixels for each of the NES's."""

from array import array
from collections import Counter
from collections.abc import Iterable

from PIL import Image, ImageChops


def _sampled(image: Image.Image, scale: int) -> Image.Image:
    return image.resize((image.width // scale, image.height // scale), Image.Resampling.NEAREST)


def is_enlarged(image: Image.Image, scale: int) -> bool:
    """Exactly. Both its sides are multiples of the scale."""
    restored = _sampled(image, scale).resize(image.size, Image.Resampling.NEAREST)
    return restored.tobytes() == image.tobytes()


def shrunk(image: Image.Image, scale: int) -> Image.Image:
    """Each pixel takes the commonest colour of its block. The image is RGBA."""
    if scale == 1 or is_enlarged(image, scale):
        return _sampled(image, scale)
    (width, height), words = image.size, memoryview(image.tobytes()).cast("I")
    block = [y * width + x for y in range(scale) for x in range(scale)]
    starts = (y * width + x for y in range(0, height, scale) for x in range(0, width, scale))
    commonest = (Counter(words[at + n] for n in block).most_common(1)[0][0] for at in starts)
    return Image.frombytes(
        "RGBA", (width // scale, height // scale), array("I", commonest).tobytes()
    )


def edges(images: Iterable[Image.Image]) -> Counter[int]:
    """How often the colour changes at each distance from an image's left side, or from its top."""
    found = Counter[int]()
    for image in images:
        for way in (image, image.transpose(Image.Transpose.TRANSPOSE)):
            difference = ImageChops.difference(way, ImageChops.offset(way, 0, 1))
            words = array("I", difference.tobytes())
            for y in range(1, way.height):
                found[y] += way.width - words[y * way.width : (y + 1) * way.width].count(0)
    return found
