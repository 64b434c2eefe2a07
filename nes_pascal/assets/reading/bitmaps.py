"""Opens PNG, GIF and BMP files, still or animated."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from PIL import Image, UnidentifiedImageError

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


@contextmanager
def _decoding(file: File) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Image.DecompressionBombError:
        raise too_many_pixels(file) from None
    except UnidentifiedImageError:
        message = "this is not a PNG, GIF, BMP or Aseprite picture"
        raise bad_image(file, message, "export it as a PNG") from None
    except Exception:  # Pillow's decoders raise many kinds
        raise bad_image(file, "this image is damaged or cut short", "export it again") from None


def _require_small(image: Image.Image) -> None:
    if image.width * image.height > MAX_PIXELS:
        raise Image.DecompressionBombError


def open_bitmap(file: File) -> Film:
    def opened() -> Image.Image:
        return Image.open(io.BytesIO(file.data), formats=("PNG", "GIF", "BMP"))

    with _decoding(file):
        _require_small(image := opened())
        opened().verify()
        count = getattr(opened(), "n_frames", 1)
    if count > MAX_FILM_FRAMES:
        raise bad_image(file, f"this has more than {MAX_FILM_FRAMES:,} frames")
    # An animated PNG may start with a picture for programs that cannot play it.
    skipped = 1 if image.info.get("default_image") and count > 1 else 0
    size = image.size

    def frame(number: int) -> Frame:
        with _decoding(file):
            image.seek(number + skipped)
            if image.size != size:
                raise ValueError("a frame lies outside the picture")
            image.load()
            delay = round(image.info.get("duration", 0)) or UNSTATED_MILLISECONDS
            return Frame(image.copy(), min(delay, 0xFFFF) if count > 1 else 0)

    return Film(size, count - skipped, frame)
