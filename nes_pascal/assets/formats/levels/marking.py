"""Says where a level breaks a rule of the NES, and marks those places on a copy of it."""

from collections.abc import Iterable
from functools import cache
from itertools import product
from math import isqrt

from PIL import Image

from nes_pascal.assets.formats.levels.coloring import (
    Colorist,
    TooManyCells,
    TooManyFrames,
)
from nes_pascal.assets.formats.levels.stacks import Face, Mosaic
from nes_pascal.assets.models.worlds import CELL, MAX_CELLS
from nes_pascal.assets.reading.pictures import MAX_COLORS, Area, illegal
from nes_pascal.assets.reading.request import IllegalPicture
from nes_pascal.assets.solve.areas import Misfit, TooManyTiles

MAX_SHOWN = 1 << 15  # cells; of a larger world, the copy has the part around the first mark
_WHOLE = 0, 0, CELL, CELL
Marks = dict[Face, list[Area]]


def _whole(faces: Iterable[Face]) -> Marks:
    return {face: [_WHOLE] for face in faces}


def _first(mosaic: Mosaic, marks: Marks) -> tuple[Face, int, int]:
    """The first face that is marked, with its column and its row."""
    number = next((n for n, face in enumerate(mosaic.faces) if face in marks), 0)
    row = next(n for n, own in enumerate(mosaic.rows) if number in own)
    return mosaic.faces[number], mosaic.rows[row].index(number), row


def _around(middle: int, count: int, total: int) -> range:
    start = max(min(middle - count // 2, total - count), 0)
    return range(start, min(start + count, total))


def _marked(mosaic: Mosaic, message: str, hint: str, marks: Marks) -> IllegalPicture:
    canvas, (_, column, row) = mosaic.level.canvas, _first(mosaic, marks)
    columns = _around(column, max(MAX_SHOWN // canvas.rows, isqrt(MAX_SHOWN)), canvas.columns)
    rows = _around(row, MAX_SHOWN // len(columns), canvas.rows)
    if len(columns) * len(rows) < canvas.columns * canvas.rows:
        corner = mosaic.level.ruler.where(CELL * columns[0], CELL * rows[0])
        hint += f"\nthe copy shows only a part, from {corner}"
    image, areas = Image.new("RGBA", (CELL * len(columns), CELL * len(rows))), []
    pictures = cache(Face.image)
    for row, column in product(rows, columns):
        face = mosaic.faces[mosaic.rows[row][column]]
        left, top = CELL * (column - columns[0]), CELL * (row - rows[0])
        image.paste(pictures(face), (left, top))
        areas += [(left + x, top + y, width, height) for x, y, width, height in marks.get(face, ())]
    return illegal(canvas.request.file.path, image, message, hint, areas)


def explained(mosaic: Mosaic, colorist: Colorist, problem: Exception) -> IllegalPicture:
    def where(marks: Marks) -> str:
        _, column, row = _first(mosaic, marks)
        return mosaic.level.ruler.where(CELL * column, CELL * row)

    uses, marks = mosaic.uses, Marks()
    match problem:
        case Misfit():
            faces = colorist.ordered()
            marks = _whole(faces[area] for area in problem.areas)
            area, count = faces.index(_first(mosaic, marks)[0]), sum(uses[each] for each in marks)
            return _marked(mosaic, *problem.explained(area, where(marks), count - 1), marks)
        case TooManyTiles():
            faces, message, hint = colorist.ordered(), problem.message, problem.hint
            for area, (x, y) in problem.single:
                if uses[faces[area]] == 1:
                    marks.setdefault(faces[area], []).append((x, y, 8, 8))
        case TooManyCells():
            message = (
                f"this needs {problem.args[0]:,} different 16x16 cells, and can have {MAX_CELLS}"
            )
            hint = (
                "cells differ if their pictures, their solid parts or their classes do;"
                " the rarest are marked"
            )
            rarest = min(uses.values())
            marks = _whole(face for face, count in uses.items() if count == rarest)
        case TooManyFrames():
            message = f"the 8x8 tiles that change have {problem.args[0]} frames, which is too many"
            hint = "animate a few tiles and repeat them; the NES cannot play a film"
            marks = _whole(face for face in uses if any(reel.ticks for reel in face.tiles))
        case _:
            message = f"this has more than {MAX_COLORS} colours, and the NES shows 13 at a time"
            hint = "turn off anti-aliasing and smooth scaling, and reduce the colours"
            marks = _whole(face for face in uses if not face.image().getcolors(4))
    return _marked(
        mosaic, message, hint + (f"\nthe first is at {where(marks)}" if marks else ""), marks
    )
