"""Follows the tutorial, and writes its pictures and its page with the whole program."""

import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw
from tutorial import DOCS, LISTING, follow, listing, towards_the_door

from nes_pascal.testing import Game, build

POSE_WIDTH, POSE_SCALE = 24, 3


def win(game: Game) -> None:
    game.run(30).run(1, "start").run(30)
    for _ in range(2000):
        if game.run(1, *towards_the_door(game))["Fate"] == "Won":
            game.run(90)
            return
    sys.exit("The door was not reached.")


def leap_at_a_beetle(game: Game) -> None:
    game.run_until(lambda: 0 < game["Beetles[1].Box.X"] - game["Hero.X"] < 90, "right")
    game.run(26, "right", "a")


SHOTS: dict[str, tuple[str, Callable[[Game], object]]] = {  # by the heading of the step
    "Say hello": ("hello", lambda game: game.run(5)),
    "Draw the fox": ("fox", lambda game: game.run(5)),
    "Show the world": ("hill", lambda game: game.run(156, "right")),
    "Collect coins": ("coins", lambda game: game.run(62, "right").run(14, "right", "a")),
    "Stomp or be bitten": ("beetle", leap_at_a_beetle),
    "Win or lose": ("won", win),
}


def enlarged(picture: Image.Image, scale: int) -> Image.Image:
    size = picture.width * scale, picture.height * scale
    return picture.resize(size, Image.Resampling.NEAREST)


def numbered_poses(path: Path) -> Image.Image:
    poses = enlarged(Image.open(path).convert("RGBA"), POSE_SCALE)
    sheet = Image.new("RGB", (poses.width, poses.height + 24), "#9cc8f0")
    sheet.paste(poses, mask=poses)
    pen, width = ImageDraw.Draw(sheet), POSE_WIDTH * POSE_SCALE
    for number, left in enumerate(range(0, poses.width, width)):
        pen.line((left, 0, left, sheet.height), "white")
        pen.text((left + width // 2, poses.height), str(number), "black", anchor="ma", font_size=16)
    return sheet


def write(project: Path) -> None:
    new = ["new", str(project), "--template", "platformer"]
    subprocess.run([sys.executable, "-m", "nes_pascal.cli", *new], check=True, capture_output=True)
    numbered_poses(project / "art/fox.png").save(DOCS / "leap-poses.png", optimize=True)
    for step in follow(project):
        if step in SHOTS:
            name, play = SHOTS[step]
            play(game := Game(build("game", project)))
            shot = enlarged(game.picture(), 2).convert("P", palette=Image.Palette.ADAPTIVE)
            shot.save(DOCS / f"leap-{name}.png", optimize=True)
    (DOCS / LISTING).write_text(listing(project), "utf-8")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        write(Path(folder))
