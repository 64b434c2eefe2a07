"""Opens PNG, GIF and BMP files, still or animated."""

import io
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PIL import BmpImagePlugin, GifImagePlugin, Image, PngImagePlugin

from nes_pascal.assets.reading.film import (
    MAX_FILM_FRAMES,
    MAX_PIXELS,
    Film,
    Frame,
    bad_image,
    too_many_pixels,
)
from nes_pascal.diagnostics import File

UNSTATED_MILLISECONDS = 100  # as browsers show a frame that has no delay
# `Image.open` has a limit of its own, which is less than the largest world.
_FORMATS: dict[bytes, Callable[[io.BytesIO], Image.Image]] = {
    b"\x89PNG\r\n\x1a\n": PngImagePlugin.PngImageFile,
    b"GIF8": GifImagePlugin.GifImageFile,
    b"BM": BmpImagePlugin.BmpImageFile,
}


@contextmanager
def _decoding(file: File, most: int) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Image.DecompressionBombError:
        raise too_many_pixels(file, most=most) from None
    except Exception:  # Pillow's decoders raise many kinds
        raise bad_image(file, "this image is damaged or cut short", "export it again") from None


def open_bitmap(file: File, most: int = MAX_PIXELS) -> Film:
    if not (readers := [each for start, each in _FORMATS.items() if file.data.startswith(start)]):
        message = "this is not a PNG, GIF, BMP or Aseprite picture"
        raise bad_image(file, message, "export it as a PNG")

    def opened() -> Image.Image:
        return readers[0](io.BytesIO(file.data))

    with _decoding(file, most):
        if (image := opened()).width * image.height > most:
            raise Image.DecompressionBombError
        opened().verify()
        count = getattr(opened(), "n_frames", 1)
    if count > MAX_FILM_FRAMES:
        raise bad_image(file, f"this has more than {MAX_FILM_FRAMES:,} frames")
    # An animated PNG may start with a picture for programs that cannot play it.
    skipped = 1 if image.info.get("default_image") and count > 1 else 0
    size = image.size

    def frame(number: int) -> Frame:
        with _decoding(file, most):
            image.seek(number + skipped)
            if image.size != size:
                raise ValueError("a frame lies outside the picture")
            image.load()
            delay = round(image.info.get("duration", 0)) or UNSTATED_MILLISECONDS
            return Frame(image.copy(), min(delay, 0xFFFF)) if count > 1 else Frame(image, 0)

    return Film(size, count - skipped, frame)
