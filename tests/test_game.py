"""Plays the repository's game to both of its ends."""

from collections import deque

import pytest
from support.roms import ROOT, SCRATCH, Machine

from nes_pascal.build.manifest import read_manifest
from nes_pascal.build.one_file import make_rom, translate

TITLE, PLAYING, WON, LOST = range(4)
SOLID = (ROOT / "assets/garden.cmap").read_text().split()
STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


def boot():
    settings = read_manifest(str(ROOT / "nes-pascal.toml")).from_here("game")._replace(checks=True)
    image, layout = make_rom(translate(settings, str(ROOT)), settings)
    (SCRATCH / "game.nes").write_bytes(image)
    return Machine(SCRATCH / "game.nes", layout.mesen_labels().decode()).run(40)


@pytest.fixture
def game():
    return boot()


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
    lamps, (x, y, _, _) = game["Lamps"], game.bytes("FireflyBox")
    for button in way_to(tuple(game.bytes("Place")), (x + 4, y + 4)):
        if game.run(1, button)["Lamps"] > lamps:
            return
    game.run(2)


def test_ten_fireflies_win(game):
    waiting = game.picture[24:32].copy()
    assert (game["Current"], game.run(2, "start")["Current"]) == (TITLE, PLAYING)
    while game["Current"] == PLAYING:
        game["Hearts"] = 3
        catch_a_firefly(game)
    assert (game["Current"], game["Lamps"]) == (WON, 10)
    banner = game.run(20).picture[24:32]
    assert banner.any() and (banner != waiting).any()


def test_hedges_stop_the_hero_and_bats_take_hearts(game):
    game.run(2, "start").run(150, "down")
    assert game.bytes("Place")[1] == game.run(9, "down").bytes("Place")[1] > 168
    for step in range(400):
        if game.run(30, "up" if step % 8 > 2 else "down")["Current"] == LOST:
            break
    assert (game["Current"], game["Hearts"]) == (LOST, 0)
    assert (game.run(2, "start")["Current"], game["Hearts"]) == (PLAYING, 3)
