"""The manual's arena of bombs and bricks, through the build and each tool."""

import json
import shutil

import numpy as np
import pytest
from PIL import Image
from support.art import alike
from support.manual import PAGES, blocks_in
from support.roms import ROOT, Rom, program
from support.sheets import BOMBS, seen

from nes_pascal.testing import Game, build


@pytest.fixture
def bombs(project):
    (manifest,) = (each for each in blocks_in(PAGES["art.md"], "toml") if "sheets." in each)
    (source,) = (each for each in blocks_in(PAGES["drawing.md"], "pascal") if "Bombs" in each)
    project.write("nes-pascal.toml", manifest)
    project.write("src/game.pas", source)
    shutil.copytree(ROOT / "assets/bombs", project / "art")
    return project


def test_the_sign_is_as_the_manual_shows_it_and_leaves_no_trace(bombs):
    game = Game(build("game", bombs.root))
    playing = game.run(5).screenshot()
    assert alike(game.run(1, "start").run(9).screenshot(), Image.open(ROOT / "docs/cells.png"))
    assert game.run(1, "start").run(9).screenshot() == playing


def test_the_tools(bombs):
    report = json.loads(bombs.command("report", "--format", "json").out)
    assert {"kind": "sheets", "name": "pieces", "bytes": 30} in report["assets"]
    (signs,) = (each for each in report["features"] if each["name"] == "signs")
    assert signs["ram"] + signs["zero_page"] == 5 + 60
    assert "missed: none" in bombs.command("profile").out
    bombs.command("preview")
    colors = np.asarray(Image.open(bombs / "build/game/preview.png")).reshape(-1, 3)
    brick = Image.open(bombs / "art/pieces.png").getpixel((16, 1))
    assert (colors == brick).all(axis=1).sum() > 4 * 100


def test_a_task_draws_a_cell_that_was_saved():
    declared = """Kept, Loaded: sheet_cell;
    task Fuse(Look: sheet_cell); begin yield; nes.draw_cell(1, 3, Look) end;
    var Burning: Fuse;"""
    before = """nes.show_screen(screens.arena); Kept := pieces.bomb; nes.save(0, Kept);
    if nes.load(0, Loaded) then start(Burning, Loaded)"""
    after = "resume(Burning); resume(Burning)"
    direct = program("", "nes.show_screen(screens.arena); nes.draw_cell(1, 3, pieces.bomb)")
    assert (seen(Rom(program(declared, before, after), BOMBS)) == seen(Rom(direct, BOMBS))).all()
