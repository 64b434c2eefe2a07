"""Finds the different stacks of tiles in a level's cells, and what each looks like."""

from collections import Counter
from itertools import chain, repeat
from typing import NamedTuple

from PIL import Image

from nes_pascal.assets.formats.levels.coats import Numbering, Piece, Pieces, Stamp
from nes_pascal.assets.formats.levels.level import Level
from nes_pascal.assets.models.worlds import CELL
from nes_pascal.assets.solve.areas import CORNERS, Reels4
from nes_pascal.assets.solve.motion import Motion, frame_at
from nes_pascal.assets.solve.reels import Reel

BEYOND = b"\1\0\0\0"  # a clear pixel outside the world, which has no say in the backdrop
_SETTING_UP = 16  # a drawing takes as long as so many pieces more


class Stack(NamedTuple):
    pieces: Pieces
    width: int = CELL  # less at the world's right side, and at its bottom
    height: int = CELL

    @property
    def has_kind(self) -> bool:
        return any(each.stamp.kind for each in self.pieces)

    def lifted(self) -> "Stack":
        """Without its top tile that has a class, or else without its top tile."""
        stamps = [each.stamp for each in self.pieces]
        tops = [each for each in stamps if each.kind] or [each for each in stamps if each.frames]
        kept = (each for each in self.pieces if tops and each.stamp.group != tops[-1].group)
        return self._replace(pieces=tuple(kept))


def stacks_of(stamp: Stamp) -> list[Stack]:
    """A small tile fills a cell, and a large one takes several."""
    starts = range(0, CELL, stamp.size)
    return [
        Stack(tuple(Piece(stamp, x - left, y - top) for y in starts for x in starts))
        for top in range(0, stamp.size, CELL)
        for left in range(0, stamp.size, CELL)
    ]


class Face(NamedTuple):
    """All that a game can tell of a cell, but for what lies beneath."""

    tiles: Reels4  # in RGBA
    solid: int
    kinds: tuple[str, str, str, str]

    def image(self) -> Image.Image:
        image = Image.new("RGBA", (CELL, CELL))
        for corner, reel in zip(CORNERS, self.tiles, strict=True):
            image.paste(Image.frombytes("RGBA", (8, 8), reel.pixels[:256]), corner)
        return image


class Mosaic:
    def __init__(self, level: Level) -> None:
        canvas, coats = level.canvas, level.coats
        self.level, self._faces = level, dict[Stack, Face]()
        keys = Numbering[tuple[int, ...]](canvas.request)
        widths = [min(canvas.width - left, CELL) for left in range(0, canvas.width, CELL)]
        heights = [min(canvas.height - top, CELL) for top in range(0, canvas.height, CELL)]
        self.rows = [  # for each cell, a place in `stacks`
            keys.row(zip(widths, repeat(height), *(coat.rows[row] for coat in coats)))
            for row, height in enumerate(heights)
        ]
        self.stacks = [
            Stack(tuple(chain(*(c.contents[n] for c, n in zip(coats, own, strict=True)))), w, h)
            for w, h, *own in keys
        ]
        self.faces: list[Face] = []
        for stack in self.stacks:
            self._drawings = 0
            self.faces.append(self.face(stack))
            canvas.spend(self._drawings * (len(stack.pieces) + _SETTING_UP))
        self.uses = Counter[Face]()
        for number, count in Counter(chain.from_iterable(self.rows)).items():
            self.uses[self.faces[number]] += count

    def face(self, stack: Stack) -> Face:
        if stack not in self._faces:
            solid, kinds = 0, []
            for number, (left, top) in enumerate(CORNERS):
                is_inside = left + 4 < stack.width and top + 4 < stack.height
                over = [  # as on a screen, the middle pixel decides
                    stamp
                    for stamp, x, y in stack.pieces
                    if is_inside
                    and x <= left + 4 < x + stamp.size
                    and y <= top + 4 < y + stamp.size
                ]
                solid |= (left + 4 >= stack.width or any(each.is_solid for each in over)) << number
                kinds.append(next((each.kind for each in reversed(over) if each.kind), ""))
            first, second, third, fourth = kinds
            self._faces[stack] = Face(self._tiles(stack), solid, (first, second, third, fourth))
        return self._faces[stack]

    def _drawn(self, stack: Stack, time: int) -> Image.Image:
        self._drawings += 1
        background = self.level.background
        inside = Image.new("RGBA", stack[1:], (*background, 255) if background else 0)
        for stamp, x, y in stack.pieces:
            if stamp.frames:
                frame = stamp.frames[frame_at(stamp.ticks, time)]
                inside.paste(frame, (x, y), frame)
        image = Image.new("RGBA", (CELL, CELL), tuple(BEYOND))
        image.paste(inside)
        return image

    def _tiles(self, stack: Stack) -> Reels4:
        motion = Motion(self.level.canvas.request, (CELL, CELL))
        for stamp, x, y in stack.pieces:
            if stamp.ticks:
                motion.cover(x, y, stamp.size, stamp.ticks)
        recording, first = (
            motion.record(lambda time: self._drawn(stack, time)),
            self._drawn(stack, 0),
        )
        return tuple(
            Reel(b"".join(frames), tuple(recording.ticks[x, y]))
            if len(frames := recording.frames.get((x, y), [])) > 1
            else Reel(first.crop((x, y, x + 8, y + 8)).tobytes(), ())
            for x, y in CORNERS
        )
