"""Plays the games, and writes the pictures of them that the README and the manual show."""

from collections.abc import Callable
from itertools import islice
from pathlib import Path

import emberwick_player
from PIL import Image, ImageDraw
from players import PLAYERS
from russet_player import play, recorded, start_level

from nes_pascal.assets.models.colors import BLACK, TABLES
from nes_pascal.testing import Game, build

ROOT = Path(__file__).resolve().parents[1]
FRAMES_PLAYED = {"game": 700, "bricks": 1100, "stars": 1690}
RUSSET_FRAMES = ((2340,), (2045,), (1720,), (2430, 3900))  # in each level
FILMED = slice(2250, 2520, 3)  # frames of the first level; a GIF can time every third exactly
# Each picture is taken once its condition has held for so many frames.
EMBERWICK_MOMENTS: list[tuple[Callable[[Game], object], int]] = [
    (lambda game: game["Here"] == "Town" and game["IsFaceShowing"] and _has_typed(game), 1),
    (lambda game: game["Here"] == "Isle" and game["Phase"] == "Exploring", 90),
    (lambda game: game["Here"] == "Shop" and game.dialogue and game.dialogue.cursor == 1, 1),
    (lambda game: game["Boss.Health"] in range(21, 30) and _golem_shows(game), 1),
    (lambda game: game["Speaker"] == "Father" and game["Here"] == "Tower" and _has_typed(game), 1),
]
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
    return _six(shots)


def _six(shots: list[Image.Image]) -> Image.Image:
    sheet = Image.new("RGB", (3 * WIDTH + 2 * GAP, 2 * HEIGHT + GAP), "white")
    for n, shot in enumerate(shots):
        sheet.paste(shot, (n % 3 * (WIDTH + GAP), n // 3 * (HEIGHT + GAP)))
    return sheet


def _has_typed(game: Game) -> bool:
    return bool((box := game.dialogue) and box.is_waiting)


def _golem_shows(game: Game) -> bool:
    return bool(game["Boss.Who"] == "RimeGolem" and game["Boss.Stun"] == 20)  # between flashes


def emberwick_picture() -> Image.Image:
    game, shots = Game(build("emberwick", emberwick_player.PROJECT)), []
    shots.append(game.run(60).screenshot())
    moments = iter(EMBERWICK_MOMENTS)
    wanted, waited = next(moments, None), 0

    def watch(game: Game) -> None:
        nonlocal wanted, waited
        waited += bool(wanted and wanted[0](game))
        if wanted and waited == wanted[1]:
            shots.append(game.screenshot())
            wanted, waited = next(moments, None), 0

    player = emberwick_player.Player(game, watch)
    player.open_log(0)
    for chapter in emberwick_player.CHAPTERS:
        chapter(player)
    return _six(shots)


def write_russet_film(path: Path, project: Path = ROOT) -> None:
    game = Game(build("russet", project))
    start_level(game.run(60))
    moments = islice(play(game, recorded()[0]), FILMED.start, FILMED.stop, FILMED.step)
    first, *rest = (game.screenshot() for _ in moments)
    first.save(path, save_all=True, append_images=rest, duration=1000 * FILMED.step // 60, loop=0)


def color_chart(size: int = 48) -> Image.Image:
    """The last columns are left out, but for one black: they are greys and more blacks."""
    chart = Image.new("RGB", (14 * size, 4 * size), "white")
    pen = ImageDraw.Draw(chart)
    for color in (BLACK, *(each for each in range(64) if each % 16 < 13)):
        left, top, rgb = min(color % 16, 13) * size, color // 16 * size, TABLES["mesen"][color]
        pen.rectangle((left, top, left + size - 1, top + size - 1), rgb)
        middle, ink = (left + size // 2, top + size // 2), "white" if color < 0x20 else "black"
        pen.text(middle, f"${color:02X}", ink, anchor="mm", font_size=16)
    return chart


if __name__ == "__main__":
    picture().save(ROOT / "docs/games.png", optimize=True)
    russet_picture().save(ROOT / "docs/russet.png", optimize=True)
    emberwick_picture().save(ROOT / "docs/emberwick.png", optimize=True)
    write_russet_film(ROOT / "docs/russet.gif")
    color_chart().save(ROOT / "docs/colors.png", optimize=True)
