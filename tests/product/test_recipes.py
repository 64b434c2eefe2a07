"""Plays each recipe of the manual, with the art of the project that it is meant for."""

import tomllib

import numpy as np
import pytest
from support.lettering import text_on
from support.manual import PAGES, assets_of, blocks_in
from support.nestopia_game import NestopiaGame
from support.playing import as_a_rom
from support.roms import ROOT, Rom

from nes_pascal.build import steps
from nes_pascal.cli.templates import TEMPLATES
from nes_pascal.testing import Game

RECIPES = {text.split()[1][:-1]: text for text in blocks_in(PAGES["recipes.md"], "pascal")}
MANIFEST = tomllib.loads(TEMPLATES["garden"].manifest.replace("art/", ""))["rom"]["game"]
UNUSED_ASSET = "W1002"


@pytest.fixture
def rom(request, tmp_path):
    """The recipe that the test is named after."""
    text = RECIPES[request.node.name.split("_")[1].capitalize()]
    built = Rom(text, assets_of(MANIFEST, ROOT / "assets"))
    assert {each.code for each in steps.warnings_in(built.outputs.info)} <= {UNUSED_ASSET}
    return as_a_rom(built, tmp_path)


@pytest.fixture
def game(rom):
    return NestopiaGame(rom, ram_seed=1).run(5)


def line(game, row):
    return " ".join(text_on(np.array(game.run(8).screenshot()), row).split())


def tap(game, *buttons):
    for button in buttons:
        game.run(1, button).run(3)
    return game


def test_each_recipe_is_played():
    tested = {name.split("_")[1] for name in globals() if name.startswith("test_")}
    assert {name.lower() for name in RECIPES} <= tested


def test_titled(game):
    assert "PRESS START" in line(game, 14)
    assert "START" not in line(tap(game, "start"), 14)
    assert game["Phase"] == "Playing"


def test_pausing(game):
    stopped_at = tap(game, "start")["X"]
    assert "PAUSED" in line(game, 13) and game["X"] == stopped_at
    assert "PAUSED" not in line(tap(game, "start"), 13) and game["X"] > stopped_at


def test_scoring(rom):
    game = Game(rom).run(2)
    assert line(tap(game, "a", "a", "a"), 2) == "SCORE 000750 BEST 000500"
    assert line(tap(game, "start").power_cycle(), 2) == "SCORE 000000 BEST 000750"


def test_mortal(game):
    assert line(game.run(50, "b"), 2) == "LIVES 2"
    assert line(game.run(90, "b"), 14) == "GAME OVER"
    assert (line(tap(game, "start"), 2), line(game, 14)) == ("LIVES 3", "")


def test_journey(game):
    for name in ("MORNING", "EVENING", "MORNING"):
        assert name in line(game.run(45), 14)
        assert any(not np.array(game.run(1, "start").screenshot()).any() for _ in range(30))


def test_walls(game):
    at_the_hedge = game.run(100, "down")["Y"]
    game.run(5, "down", "left")
    assert (game["X"], game["Y"]) == (123, at_the_hedge) and 168 < at_the_hedge < 240


def test_shooting(game):
    assert line(game.run(70, "a").run(40), 2) == "6"
    assert not any(each["IsFlying"] for each in game["Shots"])


def test_guards(game):
    assert game.run(100)["Y"] == [50, 100, 150]
    game.run(50, "up").run(150)
    assert (game["X"][2], game["Y"]) == (128, [50, 100, 170])


def test_chance(game):
    rolls = {(line(tap(game, "a"), 10), line(game, 14)) for _ in range(12)}
    dice, hands = map(set, zip(*rolls, strict=True))
    assert len(dice) > 2 and dice <= set("123456")
    assert len(hands) == 12 and all(sorted(hand.split()) == list("12345678") for hand in hands)


def test_countdown(game):
    assert (line(game.run(560), 2), line(game, 14)) == ("TIME 1", "")
    assert (line(game.run(100), 2), line(game, 14)) == ("TIME 0", "TIME UP")


def test_rivals(game):
    assert game.run(10, "right", pad2=["left"]).run(2)["X"] == [90, 166]
    picture = np.array(game.screenshot())
    first, second = (picture[160:176, x - 8 : x + 8] for x in game["X"])
    assert (first.any(axis=2) == second.any(axis=2)).all() and (first != second).any()


def test_choosing(game):
    assert line(tap(game, "up"), 12) == "> EASY"
    tap(game, "down", "down", "down", "a")
    assert [line(game, row) for row in (12, 16, 20)] == ["EASY", "> HARD", "HARD!"]
