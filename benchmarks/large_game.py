"""A generated game of any size, with art, music and a world, and the edits that a day brings.

`python large_game.py FOLDER LINES` writes one.
"""

import random
import re
import shutil
import sys
from pathlib import Path

from large_code import sources
from projects import ROOT, new_project

WORLD_COLUMNS, WORLD_ROWS = 160, 150  # in cells: 100 screens
# The next line must read it, or an edit might not reach the ROM.
_TUNED = re.compile(r"^( *)A := .*\{ tuned \}(?=\n.*\bA\b)", re.MULTILINE)
_MORE_ASSETS = """
[rom.game.worlds]
land = "art/land.tmx"

[rom.game.music]
title = { file = "art/music.txt", song = "title" }
play = { file = "art/music.txt", song = "play" }

[rom.game.sounds]
chime = { notes = "E5:4 A5:4 E6:10" }
"""


def large_project(folder: Path, lines: int, seed: int = 0) -> Path:
    """Its ROM is `game.nes`."""
    manifest = new_project(folder) / "nes-pascal.toml"
    manifest.write_text(manifest.read_text() + _MORE_ASSETS)
    for name, text in sources(lines, seed).items():
        (folder / "src" / name).write_text(text)
    shutil.copy(ROOT / "assets/music/garden.txt", folder / "art/music.txt")
    (folder / "art/land.tmx").write_text(_tiled_map(random.Random(seed)))
    return folder


def _tiled_map(choose: random.Random) -> str:
    """Its tiles are the cells of the garden. Each row is a line."""
    rows = []
    for _ in range(WORLD_ROWS):
        row: list[int] = []
        while len(row) < WORLD_COLUMNS:
            row += [1] * choose.randrange(24) + [choose.randint(1, 240)] * choose.randrange(6)
        rows.append(",".join(map(str, row[:WORLD_COLUMNS])))
    size, cells = 'tilewidth="16" tileheight="16"', ",\n".join(rows)
    return (
        f'<map orientation="orthogonal" width="{WORLD_COLUMNS}" height="{WORLD_ROWS}" {size}>'
        f'<tileset firstgid="1" {size}><image source="garden.png"/></tileset>'
        f'<layer><data encoding="csv">\n{cells}\n</data></layer></map>\n'
    )


def edit_body(project: Path, number: int) -> None:
    """Changes a constant in some routine, lengthens a line of it, or adds a line to it."""
    choose = random.Random(number)
    path = choose.choice(sorted((project / "src").glob("part*.pas")))
    text = path.read_text()
    line = choose.choice(list(_TUNED.finditer(text)))
    indent, amount = line[1], 121 + number % 130
    edited = [
        f"{indent}A := Cells[N] + {amount}; {{ tuned }}",
        f"{indent}A := (Cells[N] xor Clock) + {amount}; {{ tuned }}",
        f"{indent}if Clock > {amount} then inc(State.Count);\n{line[0]}",
    ][number % 3]
    path.write_text(text[: line.start()] + edited + text[line.end() :])


def edit_cell(project: Path, number: int) -> None:
    """Draws another tile in one cell of the world."""
    choose, path = random.Random(number), project / "art/land.tmx"
    lines = path.read_text().split("\n")
    cells = lines[row := 1 + choose.randrange(WORLD_ROWS)].split(",")
    cells[choose.choice([n for n, cell in enumerate(cells) if cell == "1"])] = "120"
    lines[row] = ",".join(cells)
    path.write_text("\n".join(lines))


if __name__ == "__main__":
    large_project(Path(sys.argv[1]), int(sys.argv[2]))
