"""Follows the tutorial to the letter, building after each step, and plays the result."""

import numpy as np
from support.lettering import text_on
from support.manual import PAGES, blocks_in
from support.nestopia_game import NestopiaGame
from support.projects import NES_PASCAL, execute

from nes_pascal.testing import build

FILES = ("src/game.pas", "nes-pascal.toml", "tests/test_game.py")


def apply(diff, folder):
    old, new = (
        "".join(line[1:] + "\n" for line in diff.splitlines() if line[0] != dropped)
        for dropped in "+-"
    )
    (path,) = (p for p in map(folder.joinpath, FILES) for _ in range(p.read_text().count(old)))
    path.write_text(path.read_text().replace(old, new))


def test_each_step_builds_and_the_game_can_be_played(tmp_path):
    execute([*NES_PASCAL, "new", "demo"], tmp_path)
    folder = tmp_path / "demo"
    for step in PAGES["tutorial.md"].split("\n## ")[1:-1]:
        for diff in blocks_in(step, "diff"):
            apply(diff, folder)
        rom = build("game", folder)
    execute([*NES_PASCAL, "test"], folder)

    def status(game, row=2):
        return text_on(np.array(game.screenshot()), row).split()

    game = NestopiaGame(rom).run(5)
    assert "START" in status(game, 13)
    for _ in range(3):
        box = game.run(5, "start")["FireflyBox"]
        game["X"], game["Y"] = box["X"], box["Y"]
    game.run(2)["Y"] = 0  # out of the firefly's reach
    assert (score := game["Score"]) >= 3
    assert status(game.run(60)) == ["SCORE", str(score), "29"]
    assert status(game.run(1900)) == ["SCORE", str(score), "0", "BEST", str(score)]
    assert "START" in status(game, 13)
