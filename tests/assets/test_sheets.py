"""Sheets of cells, how the build makes them agree with screens, and the `backdrop` option."""

import random

import numpy as np
import pytest
from PIL import Image
from support.roms import Rom, convert, diagnostics, program
from support.sheets import (
    BLACK,
    CELLS,
    CLAY,
    GRASS,
    RGB,
    STONE,
    arena,
    assets_in,
    noise,
    put,
    save,
    seen,
    sheet,
    write,
)

from nes_pascal.assets.models.colors import DISTINCT
from nes_pascal.build.asset_options import BadOption
from nes_pascal.diagnostics import Failure

SHOW = "nes.show_screen(screens.arena)"


def drawing(names):
    calls = (f"nes.draw_cell({x}, 3, pieces.{name})" for x, name in enumerate(names))
    return program("", "; ".join([SHOW, *calls]))


def with_cells(screen, cells):
    for x, cell in enumerate(cells.values()):
        put(screen, x, 3, cell)
    return screen


def refusal(source, assets):
    with pytest.raises(Failure) as caught:
        Rom(source, assets)
    (found,) = caught.value.diagnostics
    return f"{found.code}: {found.message}\n{found.hint}"


@pytest.mark.parametrize("seed", range(5))
def test_any_art_that_four_palettes_can_show_is_shown(seed, tmp_path):
    choose = random.Random(seed)
    pool = choose.sample(DISTINCT[1:], 10)
    palettes = [choose.sample(pool, 3) for _ in range(4)]

    def cell(count):
        return noise([BLACK, *choose.sample(choose.choice(palettes), count)], choose.random())

    own = [cell(choose.randint(1, 2)) for _ in range(10)]
    screen = np.block([[choose.choice(own) for _ in range(16)] for _ in range(15)])
    cells = {f"c{n}": cell(choose.randint(1, 3)) for n in range(12)}
    assets = assets_in(tmp_path, screen, backdrop=BLACK)
    assets["sheets"] = {"pieces": sheet(tmp_path, cells)}
    assert (seen(Rom(drawing(cells), assets), 20) == with_cells(screen, cells)).all()


def test_each_screen_has_its_own_palettes_for_a_cell(tmp_path):
    other = np.tile(noise((0x21, *CLAY[:2]), 1), (15, 16))
    assets = assets_in(tmp_path)
    assets["screens"]["sky"] = {"file": save(other, tmp_path / "sky.png"), "backdrop": 0x21}
    clear = np.dstack([RGB[CELLS["brick"]], np.where(CELLS["brick"] == BLACK, 0, 255)])
    Image.fromarray(clear.astype("uint8")).save(tmp_path / "pieces.png")
    assets["sheets"]["pieces"]["cells"] = {"brick": 0}
    draw = "nes.draw_cell(0, 3, pieces.brick)"
    source = program("", f"{SHOW}; {draw}", f"nes.show_screen(screens.sky); {draw}")
    put(other, 0, 3, np.where(CELLS["brick"] == BLACK, 0x21, CELLS["brick"]))
    assert (seen(Rom(source, assets)) == other).all()


def test_a_colour_of_both_pictures_is_one_colour(tmp_path):
    """By itself, the sheet's green would be matched to another NES colour than the screen's."""
    green = (20, 150, 10)
    screen = RGB[np.tile(noise((BLACK, 0x1A), 1), (15, 16))]
    screen[:16, :16] = green
    Image.fromarray(screen).save(tmp_path / "arena.png")
    Image.new("RGB", (16, 16), green).save(tmp_path / "pieces.png")
    assets = {
        "screens": {"arena": tmp_path / "arena.png"},
        "sheets": {"pieces": {"file": tmp_path / "pieces.png", "cells": ["lawn"]}},
    }
    picture = seen(Rom(drawing(["lawn"]), assets), 20)
    assert picture[48, 0] == picture[0, 0] != 0x1A


def test_a_given_palette_keeps_its_order(tmp_path):
    palette = [BLACK, *STONE[::-1], BLACK, *GRASS]
    rom = Rom(
        drawing(CELLS).replace("nes.run", "nes.set_background_palette_color(0, 1, $24); nes.run"),
        assets_in(tmp_path, palette=palette),
    )
    expected = with_cells(arena(), CELLS)
    assert (seen(rom, 20) == np.where(expected == 0x30, 0x24, expected)).all()


def test_an_animated_screen_still_plays_once_it_is_repainted(tmp_path):
    frames = [arena(), arena()]
    put(frames[1], 8, 8, CELLS["floor"][::-1])
    first, second = (Image.fromarray(RGB[each]) for each in frames)
    first.save(tmp_path / "lake.png", save_all=True, append_images=[second], duration=500)
    assets = assets_in(tmp_path, file=tmp_path / "lake.png", animated=True)
    before = f"{SHOW}; nes.set_text_color($09); nes.print(1, 1, 'LAKE')"
    machine = Rom(program("", before), assets).boot_quickly().run(30)
    pictures = [machine.run(10).nes.picture.copy() for _ in range(6)]
    for frame in frames:
        write(frame, 1, 1, "LAKE", 0x09)
        assert any((picture == frame).all() for picture in pictures)


def test_a_cell_that_does_not_fit_is_explained(tmp_path):
    cells = CELLS | {"gem": noise((0x14, 0x24, 0x34), 1)}
    assets = assets_in(tmp_path) | {"sheets": {"pieces": sheet(tmp_path, cells)}}
    said = refusal(drawing(cells), assets)
    assert "E6100: on screen `arena`, `pieces.gem` needs a fifth palette: $14 $24 $34" in said
    assert "  $06 $16 $27\n" in said
    assert "list the sheet's `screens`" in said
    Rom(drawing(CELLS), assets)  # a cell that the program never names needs no room


def test_the_backdrop_decides_what_fits_and_what_text_stands_on(tmp_path):
    screen = np.full((240, 256), 0x19)
    screen[:32] = BLACK
    source = drawing(["brick"]).replace("nes.run", "nes.print(1, 1, ' '); nes.run")
    said = refusal(source, assets_in(tmp_path, screen))
    assert "needs too many colours" in said
    assert "if the screen had `backdrop = 0x0F`" in said
    for backdrop in (0x0F, 0x1D, "#000000"):
        picture = seen(Rom(source, assets_in(tmp_path, screen, backdrop=backdrop)), 20)
        assert (picture == with_cells(screen.copy(), {"": CELLS["brick"]})).all()


def test_a_backdrop_need_not_be_in_the_picture(tmp_path):
    assets = assets_in(tmp_path, np.full((224, 256), 0x19), backdrop=0x02)
    picture = seen(Rom(program("", SHOW), assets), 20)
    assert (picture[0, 0], picture[8, 0]) == (0x02, 0x19)


@pytest.mark.parametrize(
    ("options", "text"),
    [
        ({"backdrop": "#123456"}, "no pixel has the colour #123456"),
        ({"backdrop": 0x19}, "needs too many colours"),
        ({"backdrop": 0x19, "palette": [BLACK, *GRASS]}, "`palette` already gives the backdrop"),
    ],
)
def test_a_backdrop_that_will_not_do(options, text, tmp_path):
    assert text in refusal(program("", SHOW), assets_in(tmp_path, **options))


def test_text_takes_the_nearest_colour_on_a_screen_without_room(tmp_path):
    full = with_cells(arena(), CELLS | {"gem": noise((0x12, 0x28, 0x34), 1)})
    assets, red = assets_in(tmp_path, full), "nes.set_text_color($15); nes.print(1, 1, 'RED')"
    said = refusal(program("", f"{SHOW}; {red}"), assets)
    assert "E6101: no screen has room for text in the colour $15" in said

    assets["screens"]["title"] = save(arena(), tmp_path / "title.png")
    rom = Rom(program("", f"nes.show_screen(screens.title); {SHOW}; {red}"), assets)
    write(full, 1, 1, "RED", 0x16)
    assert (seen(rom, 30) == full).all()


@pytest.mark.parametrize(
    ("options", "text"),
    [
        ({"cells": []}, "has no `cells`"),
        ({"cells": {"far": 5}}, "`far` would be cell 5, and the last in this picture is 4"),
        ({"screens": ["arenna"]}, "did you mean `arena`?"),
    ],
)
def test_mistakes_in_the_manifest(options, text, tmp_path):
    assets = assets_in(tmp_path)
    assets["sheets"]["pieces"] |= options
    assert text in refusal(drawing(["floor"]), assets)


@pytest.mark.parametrize("cells", [["a", "A"], ["two words"], "brick", {"a": -1}, [1], {"": 0}])
def test_cells_that_are_not_names(cells, tmp_path):
    with pytest.raises(BadOption):
        convert("sheets", "pieces", sheet(tmp_path) | {"cells": cells})


def test_pictures_that_are_not_sheets(tmp_path):
    for cells, text in (
        ({"odd": np.zeros((16, 24), int)}, "not a whole number of 16x16 cells"),
        ({"rich": noise((*GRASS, *CLAY), 1)}, "cell `rich` has too many colours"),
    ):
        with pytest.raises(Failure) as caught:
            convert("sheets", "pieces", sheet(tmp_path, cells))
        assert text in caught.value.diagnostics[0].message


def test_names(tmp_path):
    def said(statement):
        found = diagnostics(program("", f"{SHOW}; {statement}"), assets_in(tmp_path))
        return " ".join(f"{each.message} {each.hint}" for each in found)

    assert "did you mean `brick`?" in said("nes.draw_cell(0, 0, pieces.brik)")
    assert "did you mean `pieces.brick`?" in said("nes.draw_cell(0, 0, brick)")
    assert "sheet `pieces` is configured, but the program never uses it" in said("")
