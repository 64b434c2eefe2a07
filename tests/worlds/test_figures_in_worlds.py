"""A drawn figure keeps its place in the world in every frame, and stays out of the status bar."""

import pytest
from PIL import Image
from support.art import saved
from support.world_maps import RandomWorld
from support.world_walks import Walk, walking_rom

from nes_pascal.assets.models.colors import TABLES

COLOR = 0x24
DRAW = "nes.draw(block.all_0, (nes.camera_x or 127) + 1, (nes.camera_y or 127) + 1)"


@pytest.mark.parametrize(("mapper", "height"), [("nrom", 8), ("nrom", 16), ("mmc3", 16)])
def test_it_moves_with_the_picture(mapper, height, tmp_path):
    world, rows = RandomWorld(tmp_path, "w", 50, 45, 1), 4
    block = saved(Image.new("RGB", (16, 16), TABLES["fceux"][COLOR]), tmp_path / "block.png")
    sprites = {"sprites": {"block": {"file": block, "anchor": [0, 0], "transparent": "none"}}}
    rom = walking_rom({"w": world}, rows, DRAW, sprites, mapper=mapper, sprite_size=f"8x{height}")
    without_it = world.view

    def view(grid, x, y):
        picture, left, top = without_it(grid, x, y).copy(), 128 - x % 128, 128 - y % 128
        for line in range(top, top + 16, height):
            if line >= 8 * rows:
                picture[line : line + height, left : left + 16] = COLOR
        return picture

    world.view = view
    Walk(rom.boot(), {"w": world}, rows, 1).wander(120)
