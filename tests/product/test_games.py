"""Plays the repository's three games, in Nestopia, cynes and jsnes."""

import json
import random
import shutil
import subprocess
from base64 import b64decode, b64encode
from functools import cache

import numpy as np
import pytest
from players import PLAYERS
from support.cynes_colors import as_cynes_shows
from support.lettering import text_on
from support.nestopia_game import NestopiaGame
from support.roms import BUTTONS, ROOT, SCRATCH

from nes_pascal.testing import Game, build

pytestmark = pytest.mark.parametrize("name", PLAYERS)


@cache
def rom(name, checks=False):
    project = SCRATCH / f"{name}-{checks}"
    for folder in ("games", "assets"):
        shutil.copytree(ROOT / folder, project / folder)
    manifest = (ROOT / "nes-pascal.toml").read_text(encoding="utf-8")
    manifest = manifest.replace("[defaults]\n", f"[defaults]\nchecks = {str(checks).lower()}\n")
    (project / "nes-pascal.toml").write_text(f"{manifest}\n[build]\ncache = false\n")
    return build(name, project)


def words_on(game):
    picture = np.array(game.screenshot())
    return " ".join(text_on(picture, row) for row in range(30))


def wait_for(game, phase, limit=900):
    game.run_until(lambda: game["Phase"] == phase, limit=limit)
    return game.run(3)


def test_from_the_title_through_a_level_to_game_over_and_back(name):
    game = wait_for(NestopiaGame(rom(name, checks=True), ram_seed=1), "Title")
    assert "PRESS START" in words_on(game)
    wait_for(game.run(1, "start"), "Playing")

    paused = game.run(30).run(1, "start").run(5)["Flights"]
    assert "PAUSED" in words_on(game)
    assert game.run(40, "a", "left")["Flights"] == paused
    assert game.run(1, "start").run(3)["Phase"] == "Playing"

    if name == "bricks":
        game["Standing"] = 14  # a whole wall takes a minute
    for _ in range(6000):
        if game.run(1, *PLAYERS[name](game))["Level"] == 2:
            break
        game["Lives"] = max(game["Lives"], 2)
    assert game["Level"] == 2

    wait_for(game, "Playing")["Lives"] = 1
    score = wait_for(game, "Over", limit=9000)["Score"]
    assert score > 50
    assert "GAME OVER" in words_on(game) and f"{score:05}0" in words_on(game)
    assert f"BEST {score:05}0" in words_on(wait_for(game, "Title"))
    wait_for(game.run(1, "start"), "Playing")
    assert (game["Score"], game["Lives"], game["Level"]) == (0, 3, 1)


def in_jsnes(name, held, pictures=()):
    state = rom(name)._layout.state
    (phase,) = (leaf for leaf in state["leaves"] if leaf["path"] == "Arcade.Phase")
    order = {
        "image": b64encode(rom(name)._image).decode(),
        "symbols": state["symbols"],
        "phase": phase["address"],
        "playing": phase["members"].index("Playing"),
        "pads": [sum(1 << list(BUTTONS).index(button) for button in each) for each in held],
        "pictures": list(pictures),
    }
    command = ["node", ROOT / "tests/support/play.js"]
    return json.loads(subprocess.check_output(command, input=json.dumps(order), text=True))


def test_random_input_misses_no_frame_and_keeps_to_the_vblank(name, request):
    frames = 10_000 if request.config.getoption("--exhaustive") else 1500
    choose, held = random.Random(name), []
    while len(held) < frames:
        buttons = [each for each in BUTTONS if each != "start" and choose.random() < 0.4]
        held += [buttons] * choose.randint(1, 25)
        if choose.random() < 0.04:
            held += [["start"], [], [], ["start"]]
    report = in_jsnes(name, held[:frames])
    assert (report["lateWrites"], report["missedFrames"]) == ([], [])
    assert report["framesInPlay"] > frames / 2


def test_it_looks_the_same_in_all_three_emulators(name):
    game, second = Game(rom(name), ram_seed=2), NestopiaGame(rom(name), ram_seed=3)
    held, pictures = [], {}
    for frame in range(800):
        held.append(["start"] if frame == 60 else PLAYERS[name](game) if frame > 60 else [])
        picture = np.asarray(game.run(1, *held[-1]).screenshot())
        numbers = second.run(1, *held[-1]).console.picture
        assert np.array_equal(picture, as_cynes_shows(numbers)), f"in frame {frame}"
        if frame % 50 == 49:
            pictures[frame] = numbers
    assert second["Score"] > 0
    assert len({picture.tobytes() for picture in pictures.values()}) > 12

    for numbers, theirs in zip(
        pictures.values(), in_jsnes(name, held, pictures)["pictures"], strict=True
    ):
        ours = as_cynes_shows(numbers).reshape(-1, 3) @ [1, 1 << 8, 1 << 16]
        other = np.frombuffer(b64decode(theirs), np.uint32)
        assert len(np.unique(ours << 32 | other)) == len(np.unique(ours)) == len(np.unique(other))
