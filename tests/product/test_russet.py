"""Plays the platformer, and the small one that `new --template platformer` makes."""

import json
import shutil
from functools import cache

import numpy as np
import pytest
from russet_player import play, recorded, start_level
from support.lettering import text_on
from support.nestopia_game import NestopiaGame
from support.projects import NES_PASCAL, execute
from support.roms import ROOT, SCRATCH

from nes_pascal.testing import build

STALE = "if the game was meant to change, see tests/support/russet_search.py"
GROUND = 208


@cache
def project(checks):
    folder = SCRATCH / f"russet-{checks}"
    for name in ("games", "assets"):
        shutil.copytree(ROOT / name, folder / name)
    manifest = (ROOT / "nes-pascal.toml").read_text(encoding="utf-8")
    manifest = manifest.replace("[defaults]\n", f"[defaults]\nchecks = {str(checks).lower()}\n")
    (folder / "nes-pascal.toml").write_text(f"{manifest}\n[build]\ncache = false\n")
    return folder


@cache
def rom(*, checks=False):
    return build("russet", project(checks))


@pytest.fixture
def game():
    started = NestopiaGame(rom(), ram_seed=1)
    start_level(started)
    return started.run(5)


def words_on(game):
    picture = np.array(game.screenshot())
    return " ".join(text_on(picture, row) for row in range(30))


def test_a_player_gets_through_with_no_late_frame(request):
    is_whole = request.config.getoption("--exhaustive")
    game, crowds = NestopiaGame(rom(), ram_seed=2), []
    for moves in recorded() if is_whole else recorded()[:1]:
        start_level(game)
        clock, most = game["Clock"], 0
        for frame, _ in enumerate(play(game, moves), 1):
            assert game["Clock"] == (clock + frame) % 256, f"late at X = {game['HeroX']}"
            most = max(most, game["EnemiesAlive"])
        assert game["HeroFate"] == "Through", STALE
        crowds.append(most)
    assert sum(most >= 12 for most in crowds) >= (2 if is_whole else 1)
    if is_whole:
        game.run_until(lambda: game["Phase"] == "Ending")
        assert "THE END" in words_on(game.run(30))


def test_no_check_fails_on_the_way(request):
    if not request.config.getoption("--exhaustive"):
        pytest.skip("it takes a second build")
    game = NestopiaGame(rom(checks=True), ram_seed=3)
    for moves in recorded():
        start_level(game)
        list(play(game, moves, waits_for_updates=True))
        assert game["HeroFate"] == "Through"


def test_a_longer_press_jumps_higher(game):
    def height(held):
        tops = [game.run(1, *["a"] * (frame < held))["HeroY"] for frame in range(60)]
        return GROUND - min(tops)

    tap, middle, full = height(2), height(10), height(40)
    assert tap < 36 < middle < 64 < full < 80


@pytest.mark.parametrize(("frames", "jumps"), [(4, True), (9, False)])
def test_a_jump_may_come_a_little_late(game, frames, jumps):
    game["Hero.Y"] = 100  # as if the ground had just ended
    assert (game.run(frames).run(2, "a")["Hero.SpeedY"] < 0) == jumps


def test_a_jump_may_come_a_little_early(game):
    game["Hero.Y"] = 100
    game.run_until(lambda: game["HeroY"] > GROUND - 12)
    assert not game.run(1, "a")["Hero.OnGround"]
    assert game.run(15, "a")["HeroY"] < GROUND - 40


def test_a_pause_stops_everything(game):
    at = game.run(20, "right").run(1, "start").run(2)["Hero"]
    assert game.run(30, "right", "a")["Hero"] == at
    assert game.run(1, "start").run(9, "right")["Hero.X"] > at["X"]


def test_a_fall_costs_a_life_and_the_last_ends_the_game(game):
    game["Lives"], game["Hero.Y"] = 2, 250
    game.run(3)
    start_level(game)
    assert (game["Lives"], game.run(5)["Hearts"], game["HeroY"]) == (1, 4, GROUND)
    game["Hero.Y"] = 250
    game.run_until(lambda: game["Lives"] == 0)
    assert "GAME OVER" in words_on(game.run(50))
    game.run_until(lambda: game["Phase"] == "Title")
    assert "PRESS START" in words_on(game.run(30))


def test_its_levels_and_its_source_are_small():
    rom()
    figures = json.loads(
        execute([*NES_PASCAL, "report", "russet", "--format=json"], project(False)).out
    )
    assert len(figures["worlds"]) == 4
    for world in figures["worlds"]:
        assert world["bytes"] + world["object_bytes"] <= 80 * world["screens"]
    sources = (path.read_text(encoding="utf-8") for path in ROOT.glob("games/russet/*.pas"))
    assert sum(len(text.splitlines()) for text in sources) < 1200


def test_the_template_has_coins_to_take_and_beetles_to_fear(tmp_path):
    execute([*NES_PASCAL, "new", ".", "--template", "platformer"], tmp_path)
    game = NestopiaGame(build("game", tmp_path)).run(5)
    start = game["Hero.X"]
    game.run_until(lambda: game["Hero.X"] > 170, "right")
    assert game.run(30, "right", "a")["Coins"] > 0
    game.run_until(lambda: game["Coins"] == 0)
    assert game.run(30)["Hero.X"] == start
