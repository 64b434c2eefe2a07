"""Follows the tutorial to the letter in a project, and plays the game that it makes."""

import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from nes_pascal.testing import Game

DOCS = Path(__file__).resolve().parents[1] / "docs"
CHAPTERS = [
    f"tutorial{part}.md" for part in ("", "-hero", "-level", "-enemies", "-story", "-sharing")
]
LISTING = "tutorial-listing.md"
FILES = {"pascal": "src/game.pas", "toml": "nes-pascal.toml", "python": "tests/test_game.py"}
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.DOTALL | re.MULTILINE)
SAVED_PICTURE = re.compile(r"as `(art/[\w.]+)`:\n\n!\[.*\]\((.+)\)")
TAKE_OFFS = {*range(570, 600), *range(752, 770)}  # before the gap, and before the cliff


def _apply(diff: str, project: Path) -> None:
    """Its old lines must stand in just one place, or a reader could not be sure where it goes."""
    old, new = (
        "".join("\n" + line[1:] for line in diff.splitlines() if line[0] != dropped) + "\n"
        for dropped in "+-"
    )
    texts = {project / name: (project / name).read_text("utf-8") for name in FILES.values()}
    places = [path for path, text in texts.items() for _ in range(text.count(old))]
    if len(places) != 1:
        raise ValueError(f"this fits {len(places)} places:\n{diff}")
    places[0].write_text(texts[places[0]].replace(old, new), "utf-8")


def _with_routines(program: str, routines: str) -> str:
    """They go above `Update`, or above the main block if there is none."""
    at = program.find("procedure Update;")
    at = program.rindex("\nbegin\n") + 1 if at < 0 else at
    return f"{program[:at]}{routines}\n{program[at:]}"


def follow(project: Path) -> Iterator[str]:
    """Makes the changes of each section in turn, and then gives its heading."""
    for chapter in CHAPTERS:
        for section in (DOCS / chapter).read_text("utf-8").split("\n## ")[1:]:
            for name, picture in SAVED_PICTURE.findall(section):
                shutil.copy(DOCS / picture, project / name)
            edits = [each for each in BLOCK.findall(section) if each[0] in (*FILES, "diff")]
            for language, text in edits:
                if language == "diff":
                    _apply(text, project)
                    continue
                path = project / FILES[language]
                if language == "pascal" and not text.startswith("program"):
                    text = _with_routines(path.read_text("utf-8"), text)
                path.write_text(text, "utf-8")
            if edits:
                yield section.partition("\n")[0]


def listing(project: Path) -> str:
    """The page that has the whole program, with the project's files in its blocks."""
    return BLOCK.sub(
        lambda block: f"```{block[1]}\n{(project / FILES[block[1]]).read_text('utf-8')}```",
        (DOCS / LISTING).read_text("utf-8"),
    )


def towards_the_door(game: Game) -> list[str]:
    """The buttons of a player who runs right, and jumps at walls, beetles and the gap."""
    hero = game["Hero"]
    ahead = (each["Box"]["X"] - hero["X"] for each in game["Beetles"] if each["IsAlive"])
    is_barred = hero["HitWall"] or int(hero["X"]) in TAKE_OFFS or any(0 < gap < 40 for gap in ahead)
    return ["right", "a"] if is_barred and hero["OnGround"] else ["right"]
