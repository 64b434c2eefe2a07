"""What is only looked at has the preview's colours, and what is compared keeps those of cynes."""

import pytest
from PIL import Image

from nes_pascal.assets.models.colors import TABLES
from nes_pascal.testing import Game, build

PROGRAM = """program P; var Color: nes_color;
begin nes.run; repeat nes.set_background_color(Color); nes.wait_frame until false end."""


def test_every_colour_is_the_previews_but_stored_screens_stay_as_they_were(project):
    project.write("a.pas", PROGRAM)
    game = Game(build("a", project.root), screens=project.root, record=True)
    for color in range(64):
        game["Color"] = color
        assert game.run(3).picture().getpixel((9, 9)) == TABLES["mesen"][color]
    game["Color"] = 0x21
    game.run(3).assert_screen("sky.png")
    assert Image.open(project / "sky.png").convert("RGB").getpixel((9, 9)) == (0x4C, 0x9A, 0xEC)
    game["Color"] = 0x16
    with pytest.raises(AssertionError, match="pixels differ"):
        game.run(3).assert_screen("sky.png")
    shown = {color for _, color in Image.open(project / "build/a/sky.diff.png").getcolors(9999)}
    assert {TABLES["mesen"][0x21], TABLES["mesen"][0x16]} <= shown
