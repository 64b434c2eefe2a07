"""Makes the CHR, nametable, collision map and sprite files in assets/ from assets/drawings.txt."""

import json
from pathlib import Path

from nes_pascal.assets.pack import encode_tile

ASSETS = Path(__file__).resolve().parents[1] / "assets"
SCORE_ROWS = 4
Drawings = dict[str, tuple[str, list[str]]]


def read_drawings() -> Drawings:
    drawings = {}
    for paragraph in (ASSETS / "drawings.txt").read_text(encoding="utf-8").split("\n\n"):
        lines = [line for line in paragraph.splitlines() if not line.startswith("# ")]
        if lines:
            name, tile = lines[0].split()
            drawings[name] = tile, lines[1:]
    return drawings


def tiles(drawings: Drawings) -> bytes:
    chr_ = bytearray(8192)
    for first, rows in drawings.values():
        if first.isdigit():
            corners = [(x, y) for y in range(0, len(rows), 8) for x in range(0, len(rows[0]), 8)]
            for number, (x, y) in enumerate(corners, int(first)):
                tile = encode_tile(row[x : x + 8] for row in rows[y : y + 8])
                chr_[16 * number : 16 * number + 16] = tile
    first, rows = drawings["letters"]
    for number, letter in enumerate(zip(*map(str.split, rows), strict=True), ord(first)):
        wide = [f".{row.replace('.', '..').replace('#', '33')}." for row in letter]
        chr_[16 * number : 16 * number + 16] = encode_tile(["." * 8, *wide, "." * 8, "." * 8])
    return bytes(chr_)


def garden(drawings: Drawings) -> tuple[bytes, str]:
    hedge, grass, flower = (int(drawings[name][0]) for name in ("hedge", "grass", "flower"))
    cells = {
        "#": range(hedge, hedge + 4),
        ",": (grass, 0, 0, grass),
        "*": (0, flower, grass, 0),
        ".": (0, 0, 0, 0),
    }
    plan = drawings["garden"][1]
    places = [[(plan[y // 2][x // 2], y % 2 * 2 + x % 2) for x in range(32)] for y in range(30)]
    names = bytes(cells[cell][corner] for row in places for cell, corner in row)
    attributes = b"\x55" * (8 * SCORE_ROWS // 4)
    solid = "".join("".join("01"[cell == "#"] for cell, _ in row) + "\n" for row in places)
    return names + attributes.ljust(64, b"\0"), solid


def sprite(
    drawings: Drawings, name: str, palette: int, box: list[int], animations: dict[str, list[str]]
) -> str:
    def frame(drawing: str) -> dict[str, object]:
        first = int(drawings[drawing][0])
        parts = [
            {"x": n % 2 * 8 - 8, "y": n // 2 * 8 - 8, "tile": first + n, "attributes": palette}
            for n in range(4)
        ]
        corner_and_size = dict(zip(("x", "y", "width", "height"), box, strict=True))
        return {"sprites": parts, "collision_box": corner_and_size}

    listed = [
        {"name": title, "default_frame_duration": 8, "frames": list(map(frame, frames))}
        for title, frames in animations.items()
    ]
    root = {"format": "png2chr-studio-animation", "version": 4, "name": name, "animations": listed}
    return json.dumps(root, indent=1) + "\n"


def art_files() -> dict[str, bytes]:
    drawings = read_drawings()
    nametable, solid = garden(drawings)
    moves = {"stand": ["hero_stand"], "walk": ["hero_step", "hero_stand"]}
    return {
        "tiles.chr": tiles(drawings),
        "garden.nam": nametable,
        "garden.cmap": solid.encode(),
        "hero.json": sprite(drawings, "hero", 0, [-5, -6, 10, 13], moves).encode(),
        "bat.json": sprite(
            drawings, "bat", 1, [-6, -5, 12, 7], {"fly": ["bat_up", "bat_down"]}
        ).encode(),
    }


if __name__ == "__main__":
    for file, data in art_files().items():
        (ASSETS / file).write_bytes(data)
