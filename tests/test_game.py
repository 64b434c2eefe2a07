"""Plays the repository's game to both of its ends, with checks on."""

import shutil
from collections import deque

import pytest
from support.roms import ROOT

from nes_pascal.testing import Game, build

SOLID = (ROOT / "assets/garden.cmap").read_text().split()
STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
BANNER = 0, 24, 256, 32


@pytest.fixture(scope="module")
def rom(tmp_path_factory):
    project = tmp_path_factory.mktemp("game")
    for name in ("games", "assets"):
        shutil.copytree(ROOT / name, project / name)
    manifest = (ROOT / "nes-pascal.toml").read_text(encoding="utf-8")
    manifest = manifest.replace("[rom.game]\n", "[rom.game]\nchecks = true\n")
    (project / "nes-pascal.toml").write_text(f"{manifest}\n[build]\ncache = false\n")
    return build("game", project)


@pytest.fixture
def game(rom):
    return Game(rom, ram_seed=1).run(30)


def way_to(start, goal):
    """The buttons, one for each frame, that walk round the hedges."""
    ways, pending = {start: None}, deque([start])
    while max(abs(pending[0][axis] - goal[axis]) for axis in (0, 1)) > 3:
        here = pending.popleft()
        for button, (dx, dy) in STEPS.items():
            x, y = there = here[0] + dx, here[1] + dy
            corners = (SOLID[(y + j) // 8][(x + i) // 8] for i in (-5, 4) for j in (0, 7))
            if there not in ways and "1" not in corners:
                ways[there] = here, button
                pending.append(there)
    buttons, step = [], ways[pending[0]]
    while step:
        buttons.append(step[1])
        step = ways[step[0]]
    return buttons[::-1]


def catch_a_firefly(game):
    lamps, hero, box = game["Lamps"], game["Place"], game["FireflyBox"]
    for button in way_to((hero["X"], hero["Y"]), (box["X"] + 4, box["Y"] + 4)):
        if game.run(1, button)["Lamps"] > lamps:
            return
    game.run(2)


def test_ten_fireflies_win(game):
    waiting = game.screenshot().crop(BANNER)
    assert (game["Current"], game.run(2, "start")["Current"]) == ("Title", "Playing")
    while game["Current"] == "Playing":
        game["Hearts"] = 3
        catch_a_firefly(game)
    assert (game["Current"], game["Lamps"]) == ("Won", 10)
    banner = game.run(20).screenshot().crop(BANNER)
    assert banner.getbbox() and banner != waiting


def test_hedges_stop_the_hero_and_bats_take_hearts(game):
    game.run(2, "start").run(150, "down")
    assert game["Place.Y"] == game.run(9, "down")["Place.Y"] > 168
    for step in range(400):
        if game.run(30, "up" if step % 8 > 2 else "down")["Current"] == "Lost":
            break
    assert (game["Current"], game["Hearts"]) == ("Lost", 0)
    assert (game.run(2, "start")["Current"], game["Hearts"]) == ("Playing", 3)
