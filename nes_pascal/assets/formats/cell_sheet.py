"""Reads a picture as a sheet of named cells."""

from nes_pascal.assets.models import colors, tiles
from nes_pascal.assets.models.sheets import Sheet
from nes_pascal.assets.models.sprites import CLEAR
from nes_pascal.assets.models.worlds import CELL
from nes_pascal.assets.reading.pictures import Picture, as_rgba, indexed, open_image
from nes_pascal.assets.reading.request import Request
from nes_pascal.assets.solve.palettes import COLORS
from nes_pascal.diagnostics import Code

_QUARTERS = ((0, 0), (8, 0), (0, 8), (8, 8))
Corners = dict[str, tuple[int, int]]


def read_cell_sheet(request: Request) -> Sheet:
    picture = indexed(request.file.path, as_rgba(open_image(request.file)))
    corners = _corners(request, *picture.image.size)
    drawn = {
        name: b"".join(picture.tile(x + i, y + j) for i, j in _QUARTERS)
        for name, (x, y) in corners.items()
    }
    _check_colors(picture, drawn, corners)
    used = set(b"".join(drawn.values()))
    opaque = {n: color for n, color in enumerate(picture.colors) if color and n in used}
    allowed = sorted(set(map(colors.usual, request.palette()))) or colors.DISTINCT
    numbers = colors.match(list(opaque.values()), request.tables(), allowed)
    values = dict.fromkeys(used, CLEAR) | dict(zip(opaque, numbers, strict=True))
    return Sheet(
        request.name,
        request.file.path,
        {name: tiles.recolored(pixels, values) for name, pixels in drawn.items()},
        {colors.spelt(color): values[n] for n, color in opaque.items()},
        request.options.get("screens"),
    )


def _corners(request: Request, width: int, height: int) -> Corners:
    if width % CELL or height % CELL:
        message = f"this is {width}x{height}, which is not a whole number of {CELL}x{CELL} cells"
        hint = "lay the cells side by side, with no margin and no gap between them"
        raise request.failure(message, hint, Code.ILLEGAL_PICTURE)
    if not (given := request.options.get("cells")):
        hint = 'name them in reading order, as in `cells = ["floor", "brick"]`'
        raise request.failure(f"sheet `{request.name}` has no `cells`", hint)
    places = given if isinstance(given, dict) else {n: at for at, n in enumerate(given) if n}
    columns, count = width // CELL, width * height // CELL**2
    for name, place in places.items():
        if place >= count:
            message = f"`{name}` would be cell {place}, and the last in this picture is {count - 1}"
            raise request.failure(message, f"a cell is {CELL}x{CELL} pixels, and the first is 0")
    return {name: (at % columns * CELL, at // columns * CELL) for name, at in places.items()}


def _check_colors(picture: Picture, drawn: dict[str, bytes], corners: Corners) -> None:
    opaque = {name: {n for n in set(own) if picture.colors[n]} for name, own in drawn.items()}
    if crowded := [name for name, own in opaque.items() if len(own) > COLORS + 1]:
        first, more = crowded[0], len(crowded) - 1
        message = f"cell `{first}` has too many colours: {picture.names(opaque[first])}"
        message += f" (and so do {more} more)" if more else ""
        hint = "a cell can have three colours besides the screen's backdrop"
        raise picture.illegal(message, hint, [(*corners[name], CELL, CELL) for name in crowded])
