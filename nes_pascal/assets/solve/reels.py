"""The 8x8 cells of a screen that change as time passes.

The solver takes such a cell as one long tile, with all its frames in a row. So its area gets a
palette that suits every frame, and cells that play alike become one tile.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from PIL import Image

from nes_pascal.assets.reading.pictures import MAX_COLORS, Picture
from nes_pascal.diagnostics import Code, Failure, Location

MAX_MOMENTS = 256  # at which a screen's picture changes before it repeats
MAX_FRAMES = 4096  # in all the different reels: far more than can be packed
Cell = tuple[int, int]  # its top left pixel


class Reel(NamedTuple):
    pixels: bytes  # 64 for each frame, as in a `Picture`
    ticks: tuple[int, ...]


Reels = Mapping[Cell, Reel]


class Recording:
    def __init__(self) -> None:
        self.frames: dict[Cell, list[bytes]] = {}  # in RGBA
        self.ticks: dict[Cell, list[int]] = {}

    def add(self, image: Image.Image, cells: Iterable[Cell], ticks: int) -> None:
        """These cells show the image for so many ticks more."""
        for x, y in cells:
            frames, own = self.frames.setdefault((x, y), []), self.ticks.setdefault((x, y), [])
            frame = image.crop((x, y, x + 8, y + 8)).tobytes()
            if frames and frames[-1] == frame:
                own[-1] += ticks
            else:
                frames.append(frame)
                own.append(ticks)

    def reels(self, picture: Picture) -> tuple[Picture, Reels]:
        """The picture, which is of the first moment, gains the colours of the later ones."""
        moving = {cell: tuple(own) for cell, own in self.frames.items() if len(own) > 1}
        distinct, at = dict.fromkeys(moving.values()), Location(picture.path)
        if (count := sum(map(len, distinct))) > MAX_FRAMES:
            message = f"the 8x8 tiles that change have {count} frames in all, which is too many"
            hint = "animate a few tiles and repeat them; the NES cannot play a film"
            raise Failure.of(Code.ILLEGAL_PICTURE, at, message, hint)
        numbers = {color: number for number, color in enumerate(picture.colors)}

        def number_of(red: int, green: int, blue: int, alpha: int) -> int:
            number = numbers.setdefault((red, green, blue) if alpha else None, len(numbers))
            if number >= MAX_COLORS:
                message = f"the frames have more than {MAX_COLORS} colours, and the NES shows 13"
                raise Failure.of(Code.ILLEGAL_PICTURE, at, message, "reduce the colours")
            return number

        pixels = {}
        for frames in distinct:
            rgba = b"".join(frames)
            pixels[frames] = bytes(map(number_of, *(rgba[band::4] for band in range(4))))
        reels = {cell: Reel(pixels[own], tuple(self.ticks[cell])) for cell, own in moving.items()}
        return picture._replace(colors=list(numbers)), reels
