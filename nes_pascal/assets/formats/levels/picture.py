"""Reads one big picture as a world."""

from PIL import Image

from nes_pascal.assets.formats.levels.level import Level, Ruler, canvas_for
from nes_pascal.assets.formats.levels.roster import Roster
from nes_pascal.assets.formats.levels.scales import scale_of_picture
from nes_pascal.assets.formats.levels.world import make_world
from nes_pascal.assets.models.worlds import MAX_SIDE, World
from nes_pascal.assets.reading.pictures import open_film
from nes_pascal.assets.reading.request import Request
from nes_pascal.diagnostics import Code


def read_picture_world(request: Request) -> World:
    request.allow("palette colors backdrop scale")
    if (film := open_film(request.file, MAX_SIDE**2)).length > 1:
        message = f"this has {film.length} frames, and a world shows only the first"
        request.warn(Code.ART_SHOWN_DIFFERENTLY, message, "to animate its tiles, draw it in Tiled")
    image = film.frame(0).image  # in its own colour mode, which may take a quarter of the memory
    scale = scale_of_picture(request, image)
    canvas = canvas_for(request, *image.size, scale)

    def strip_at(top: int, width: int, height: int) -> Image.Image:
        return image.crop((0, top, width, top + height))

    coat = canvas.pictured(strip_at, scale)
    return make_world(Level(canvas, Ruler(scale), [coat], Roster(canvas, scale)))
