"""Pictures as worlds, and pictures of worlds."""

import io
import random

import pytest
from PIL import Image
from support.converting import refusal
from support.levels import (
    PALETTES,
    RGB,
    SKY,
    ldtk,
    ldtk_project,
    painted,
    picture_of,
    places,
    sky,
    tile,
    world_of,
)

from nes_pascal.assets.reading.request import IllegalPicture
from nes_pascal.assets.world_preview import world_panels

TILES = [sky(), *(tile(n, palette=PALETTES[n % 4]) for n in range(8))]


def landscape(width, height):
    choose = random.Random(1)
    rows = [choose.choices(range(10), k=width // 16 + 1) for _ in range(height // 16 + 1)]
    return painted((width, height), places(TILES, rows))


@pytest.mark.parametrize("name", ["RGB.png", "P.png", "RGBA.png", "P.gif", "RGB.bmp"])
def test_a_picture_of_any_size_and_mode_shows_as_drawn(tmp_path, name):
    image = landscape(603, 250)
    (image.quantize(16) if name[0] == "P" else image.convert(name[:-4])).save(tmp_path / name)
    assert picture_of(world_of(tmp_path / name)) == image


@pytest.mark.parametrize("scale", [2, 3, 4])
def test_an_exact_enlargement_needs_no_option(tmp_path, scale):
    image, path = landscape(304, 240), tmp_path / "a.png"
    large = image.resize((304 * scale, 240 * scale), Image.Resampling.NEAREST)
    large.save(path, compress_level=1)
    assert picture_of(world_of(path)) == image
    large.putpixel((scale, scale), (9, 9, 9))
    large.save(path, compress_level=1)
    assert picture_of(world_of(path, scale=scale)) == image


def test_plain_blocks_are_not_an_enlargement(tmp_path):
    painted((1024, 480), [(Image.new("RGBA", (8, 8), RGB[6]), (8, 8))]).save(tmp_path / "a.png")
    assert world_of(tmp_path / "a.png").width == 1024


def test_a_given_palette_is_kept(tmp_path):
    (image := landscape(64, 64)).save(tmp_path / "a.png")
    palette = [color for own in PALETTES[::-1] for color in (0x22, *own[::-1])]
    world = world_of(tmp_path / "a.png", palette=palette)
    assert world.palette == palette and picture_of(world) == image


def test_the_marked_copy_of_a_large_picture_shows_the_part_that_matters(tmp_path):
    image = Image.new("P", (4096, 4096))
    image.putpalette([*SKY, *(band for n in PALETTES[0] + PALETTES[1] for band in RGB[n])])
    for n in range(1, 5):
        image.putpixel((4000 + n, 3000), n)
    image.save(tmp_path / "a.png", compress_level=1)
    with pytest.raises(IllegalPicture) as caught:
        world_of(tmp_path / "a.png")
    (diagnostic,), marked = caught.value.diagnostics, Image.open(io.BytesIO(caught.value.marked))
    assert "area at x=4000, y=2992 needs too many colours" in diagnostic.message
    assert "only a part, from x=1200, y=1200" in diagnostic.hint
    assert marked.getpixel((4008 - 1200, 2992 - 1200)) == (255, 0, 255)


def test_a_photograph_is_refused(tmp_path):
    Image.frombytes("RGB", (320, 240), random.randbytes(320 * 720)).save(tmp_path / "a.png")
    assert "more than 250 colours" in refusal(tmp_path / "a.png", "worlds")


def test_the_preview_shows_the_art_and_then_collision_and_objects(tmp_path):
    world = world_of(ldtk(tmp_path, ldtk_project()))
    (caption, art), (_, marked), _ = world_panels(world, 1024)
    assert caption.startswith("worlds.w: 64x32") and art == picture_of(world)
    (wall_red, _, wall_blue), (air_red, _, air_blue) = (marked.getpixel((0, y)) for y in (31, 15))
    assert wall_red > wall_blue and air_red < air_blue
    assert marked.getpixel((33, 31)) == (255, 255, 255)
    assert next(world_panels(world, 32))[1].size == (32, 70)
