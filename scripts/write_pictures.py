"""Plays the games, and writes the pictures of them that the README shows."""

from pathlib import Path

from PIL import Image
from players import PLAYERS
from russet_player import play, recorded, start_level

from nes_pascal.testing import Game, build

ROOT = Path(__file__).resolve().parents[1]
FRAMES_PLAYED = {"game": 700, "bricks": 1100, "stars": 1690}
RUSSET_FRAMES = ((2340,), (2045,), (1720,), (2430, 3900))  # in each level
WIDTH, HEIGHT, GAP = 256, 240, 8


def picture(project: Path = ROOT) -> Image.Image:
    sheet = Image.new("RGB", (3 * WIDTH + 2 * GAP, 2 * HEIGHT + GAP), "white")
    for column, (name, player) in enumerate(PLAYERS.items()):
        game, left = Game(build(name, project)), column * (WIDTH + GAP)
        game.run_until(lambda game=game: game["Phase"] == "Title")  # type: ignore[misc]
        sheet.paste(game.run(10).screenshot(), (left, 0))
        game.run(1, "start")
        for _ in range(FRAMES_PLAYED[name]):
            game.run(1, *player(game))
        sheet.paste(game.screenshot(), (left, HEIGHT + GAP))
    return sheet


def russet_picture(project: Path = ROOT) -> Image.Image:
    game = Game(build("russet", project))
    shots = [game.run(60).screenshot()]
    for moves, wanted in zip(recorded(), RUSSET_FRAMES, strict=True):
        start_level(game)
        shots += [game.screenshot() for n, _ in enumerate(play(game, moves)) if n in wanted]
    sheet = Image.new("RGB", (3 * WIDTH + 2 * GAP, 2 * HEIGHT + GAP), "white")
    for n, shot in enumerate(shots):
        sheet.paste(shot, (n % 3 * (WIDTH + GAP), n // 3 * (HEIGHT + GAP)))
    return sheet


if __name__ == "__main__":
    picture().save(ROOT / "docs/games.png", optimize=True)
    russet_picture().save(ROOT / "docs/russet.png", optimize=True)
