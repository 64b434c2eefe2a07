"""The time to convert large worlds, as multiples of SCons on an empty SConstruct."""

import json
import random
import shutil
import statistics
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from projects import ROOT, SCONS, Yardstick, seconds

REPEATS = 3
SMALL, LARGE = (320, 300), (1000, 960)  # in cells: 400 screens, and 4,000
SCONSTRUCT = """import nes_pascal
Environment(tools=[nes_pascal.generate]).NesWorld("level", "{}")
"""
TILES = ROOT / "assets/garden.png"  # 16 by 15 of them
Rows = list[list[int]]


def landscape(columns: int, rows: int) -> Rows:
    """Mostly the first tile, with short runs of any other."""
    choose, cells = random.Random(1), list[int]()
    while len(cells) < columns * rows:
        cells += [0] * choose.randrange(12) + [choose.randrange(240)] * choose.randrange(6)
    return [cells[start : start + columns] for start in range(0, columns * rows, columns)]


def tiled(folder: Path, rows: Rows) -> str:
    size, columns = 'tilewidth="16" tileheight="16"', len(rows[0])
    layers = ([1] * (columns * len(rows)), [tile and tile + 1 for row in rows for tile in row])
    (folder / "level.tmx").write_text(
        f'<map orientation="orthogonal" width="{columns}" height="{len(rows)}" {size}>'
        f'<tileset firstgid="1" {size}><image source="{TILES.name}"/></tileset>'
        + "".join(f'<layer><data encoding="csv">{str(own)[1:-1]}</data></layer>' for own in layers)
        + "</map>"
    )
    return "level.tmx"


def ldtk(folder: Path, rows: Rows) -> str:
    tiles = [
        {"px": [16 * x, 16 * y], "t": tile}
        for y, row in enumerate(rows)
        for x, tile in enumerate(row)
        if tile
    ]
    layer = {"__identifier": "Ground", "__type": "Tiles", "__gridSize": 16, "layerDefUid": 1}
    level = {"identifier": "Level", "pxWid": 16 * len(rows[0]), "pxHei": 16 * len(rows)}
    level |= {"__bgColor": "#000000"}
    level |= {"layerInstances": [layer | {"__tilesetDefUid": 2, "gridTiles": tiles}]}
    tileset = {"uid": 2, "identifier": "T", "relPath": TILES.name, "tileGridSize": 16, "__cWid": 16}
    defs = {"layers": [{"uid": 1, "identifier": "Ground"}], "tilesets": [tileset]}
    (folder / "level.ldtk").write_text(json.dumps({"defs": defs, "levels": [level]}))
    return "level.ldtk"


def picture(folder: Path, rows: Rows) -> str:
    sheet = Image.open(TILES).convert("RGB").quantize(16)
    corners = [(x, y) for y in range(0, 240, 16) for x in range(0, 256, 16)]
    tiles = [sheet.crop((x, y, x + 16, y + 16)) for x, y in corners]
    image = sheet.crop((0, 0, 1, 1)).resize((16 * len(rows[0]), 16 * len(rows)))
    for y, row in enumerate(rows):
        for x, tile in enumerate(row):
            image.paste(tiles[tile], (16 * x, 16 * y))
    image.save(folder / "level.png")
    return "level.png"


def conversions(folder: Path, write: Callable[[Path, Rows], str], yardstick: Yardstick) -> None:
    """Each is a whole run of SCons that only converts the world."""
    projects = {folder / f"{write.__name__}{size[0]}": size for size in (SMALL, LARGE)}
    for project, size in projects.items():
        project.mkdir()
        shutil.copy(TILES, project)
        (project / "SConstruct").write_text(SCONSTRUCT.format(write(project, landscape(*size))))
    small, large = list[float](), list[float]()
    for _ in range(REPEATS):
        for project, times in zip(projects, (small, large), strict=True):
            shutil.rmtree(project / "build", ignore_errors=True)
            yardstick.sample()
            times.append(seconds(SCONS, project))
    yardstick.report(f"400 screens, {write.__name__}", small, 20)
    growth = statistics.median(large) / statistics.median(small)
    print(f"{'ten times as many':34} {growth:5.2f}x (target 12; {statistics.median(large):.1f} s)")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        empty = Yardstick(Path(scratch))
        for each in (tiled, ldtk, picture):
            conversions(Path(scratch), each, empty)
