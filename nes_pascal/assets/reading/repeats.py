"""Lays a picture over and over, as wallpaper."""

from PIL import Image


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
