"""A level as its editor has it, before the NES's rules are applied."""

from collections.abc import Sequence
from typing import NamedTuple

from nes_pascal.assets.formats.levels.coats import Canvas, Coat, Stamp
from nes_pascal.assets.formats.levels.roster import Roster
from nes_pascal.assets.models.colors import Rgb
from nes_pascal.assets.models.worlds import MAX_SIDE
from nes_pascal.assets.reading.request import Request
from nes_pascal.diagnostics import Code


class Ruler(NamedTuple):
    """Says where a pixel of the world is, as its editor would."""

    scale: int
    tile: int = 0  # the editor's grid, in its own pixels; a picture has none
    column: int = 0  # of the world's top left tile
    row: int = 0

    def where(self, x: int, y: int) -> str:
        x, y = x * self.scale + self.column * self.tile, y * self.scale + self.row * self.tile
        if not self.tile:
            return f"x={x}, y={y}"
        return f"column {x // self.tile}, row {y // self.tile} (x={x}, y={y})"


class Level(NamedTuple):
    canvas: Canvas
    ruler: Ruler
    coats: list[Coat]  # the lowest first
    roster: Roster
    background: Rgb | None = None
    spares: Sequence[Stamp] = ()  # tiles with a class that it does not place
    may_animate: bool = False


def canvas_for(request: Request, width: int, height: int, scale: int) -> Canvas:
    """The size is in the editor's pixels."""
    width, height = -(-width // scale), -(-height // scale)
    if max(width, height) > MAX_SIDE:
        message = f"this is {width}x{height} pixels, and a world can be {MAX_SIDE:,} each way"
        raise request.failure(message, "split it into several worlds", Code.WORLD_TOO_LARGE)
    return Canvas(request, width, height)
