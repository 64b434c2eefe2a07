"""Follows the tutorial to the letter, and plays the game after each step."""

import shlex
import tomllib
import zipfile

import numpy as np
import pytest
import tutorial
from support.lettering import text_on
from support.manual import PAGES, assets_of, blocks_in
from support.nestopia_game import NestopiaGame
from support.playing import as_a_rom
from support.projects import NES_PASCAL, execute
from support.roms import Rom

from nes_pascal.build import steps
from nes_pascal.testing import build

GROUND = 208


def line(game, row):
    return " ".join(text_on(np.array(game.screenshot()), row).split())


def says_hello(game):
    assert line(game, 14) == "HELLO, NES!"


def counts_presses(game):
    assert line(game.run(9, "a").run(3).run(9, "a"), 14) == "PRESS A 2"


def shows_the_fox(game):
    picture = np.array(game.screenshot())
    rows, _ = (picture != picture[0, 0]).any(axis=2).nonzero()
    assert rows.max() == pytest.approx(160, abs=2)


def walks(game):
    assert (game.run(10, "left").run(2)["X"], game["FacesLeft"]) == (108, True)


def climbs_the_hill(game):
    assert game.run(180, "right")["Hero.Y"] == GROUND - 32
    assert game.camera[0] > 256


def jumps(game):
    assert game.run(20, "a")["Hero.Y"] < GROUND - 64
    assert game.run(40)["Hero.Y"] == GROUND


def takes_a_coin(game):
    assert line(game.run(62, "right").run(14, "right", "a"), 2) == "COINS 1"


def meets_a_beetle(game):
    before = game.run(100, "right")["Beetles[1].Box.X"]
    assert game.run(20)["Beetles[1].Box.X"] == before - 10


def is_bitten_and_stomps(game):
    game.run_until(lambda: game["Hero.X"] > 200, "right")
    game.run_until(lambda: game["Hero.X"] == 56)
    game.run(30).run_until(lambda: game["BeetleCount"] == 1, "right")
    game["Hero.X"], game["Hero.Y"] = game["Beetles[1].Box.X"], GROUND - 24
    assert not game.run(20)["Beetles[1].IsAlive"] and game["Hero.X"] > 200


def waits_for_start(game):
    assert (line(game.run(20), 17), game.world) == ("FIND THE DOOR", None)
    assert line(game.run(1, "start").run(40), 2) == "COINS 0"


def is_lost_and_won(game):
    game.run(20).run(1, "start").run(40)
    for lives in (3, 2, 1):
        assert line(game, 2) == f"COINS 0 LIVES {lives}"
        game["Hero.Y"] = 300
        game.run(100)
    assert line(game, 17) == "GAME OVER"
    game.run(1, "start").run(40)
    while game["Fate"] == "Playing" and game["Hero.X"] < 1300:
        game.run(1, *tutorial.towards_the_door(game))
    assert line(game.run(90), 17) == "YOU WIN!"


PLAYS = {
    "Say hello": says_hello,
    "Read the pad": counts_presses,
    "Draw the fox": shows_the_fox,
    "Walk": walks,
    "Show the world": climbs_the_hill,
    "Jump": jumps,
    "Collect coins": takes_a_coin,
    "Add beetles": meets_a_beetle,
    "Stomp or be bitten": is_bitten_and_stomps,
    "Show a title": waits_for_start,
    "Win or lose": is_lost_and_won,
}


def commands_in(page):
    lines = "".join(blocks_in(PAGES[page], "sh")).splitlines()
    return [[*NES_PASCAL, *shlex.split(each)[1:]] for each in lines if "nes-pascal" in each]


def built_here(project, folder):
    """It takes half the time of a build by SCons."""
    manifest = tomllib.loads((project / "nes-pascal.toml").read_text("utf-8"))["rom"]["game"]
    text = (project / manifest["source"]).read_text("utf-8")
    built = Rom(text, assets_of(manifest, project), mapper=manifest.get("mapper", "auto"))
    assert not steps.warnings_in(built.outputs.info)
    return as_a_rom(built, folder)


def test_each_step_can_be_played_and_the_game_is_exported(tmp_path, exhaustive):
    execute(commands_in(tutorial.CHAPTERS[0])[0], tmp_path)
    project, played = tmp_path / "leap", []
    for step in tutorial.follow(project):
        if step != "Write a test":
            rom = build("game", project) if exhaustive else built_here(project, tmp_path)
            PLAYS[step](NestopiaGame(rom, ram_seed=1).run(10))
            played.append(step)
    assert played == list(PLAYS)
    assert tutorial.listing(project) == PAGES[tutorial.LISTING], "run scripts/write_tutorial.py"

    test, export = commands_in(tutorial.CHAPTERS[-1])
    assert "2 passed" in execute(test, project).out
    execute(export, project)
    assert (project / "dist/game/index.html").exists() and (project / "game.nes").exists()
    assert "index.html" in zipfile.ZipFile(project / "dist/game.zip").namelist()
