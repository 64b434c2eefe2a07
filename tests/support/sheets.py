"""A sheet of cells and a screen to draw them on, and a model of how they then look."""

import random

import numpy as np
from PIL import Image

from nes_pascal.assets.models import font, tiles
from nes_pascal.assets.models.colors import BLACK, TABLES
from support.roms import ROOT

BOMBS = {
    "screens": {"arena": {"file": ROOT / "assets/bombs/arena.png", "backdrop": 0x0F}},
    "sheets": {
        "pieces": {
            "file": ROOT / "assets/bombs/pieces.png",
            "cells": ["floor", "brick", "bomb", "flame"],
        }
    },
}
RGB = np.array(TABLES["fceux"], "uint8")
GRASS, STONE, CLAY, FIRE = (0x09, 0x19, 0x29), (0x00, 0x10, 0x30), (0x06, 0x16, 0x27), (0x12, 0x28)
COLORS = {"floor": GRASS, "wall": STONE, "brick": CLAY, "flame": FIRE, "moss": GRASS[:2]}


def noise(colors, seed):
    return np.array(random.Random(seed).choices(colors, k=256), "uint8").reshape(16, 16)


CELLS = {name: noise((BLACK, *own), name) for name, own in COLORS.items()}


def save(numbers, path):
    Image.fromarray(RGB[numbers]).save(path)
    return path


def sheet(folder, cells=CELLS, **options):
    path = save(np.hstack(list(cells.values())), folder / "pieces.png")
    return {"file": path, "cells": list(cells)} | options


def arena():
    """A black row, and then walls in a floor."""
    rows = [["wall" if x % 2 and y % 2 else "floor" for x in range(16)] for y in range(15)]
    picture = np.block([[CELLS[name] for name in row] for row in rows])
    picture[:32] = BLACK
    return picture


def assets_in(folder, screen=None, **options):
    path = save(arena() if screen is None else screen, folder / "arena.png")
    return {"screens": {"arena": {"file": path} | options}, "sheets": {"pieces": sheet(folder)}}


def put(picture, x, y, cell):
    picture[16 * y : 16 * y + 16, 16 * x : 16 * x + 16] = cell


def write(picture, x, y, text, color):
    for column, letter in enumerate(text.encode(), x):
        glyph = np.array(list(tiles.decode(font.glyph_for(letter, font.built_in())))).reshape(8, 8)
        picture[8 * y : 8 * y + 8, 8 * column : 8 * column + 8] = np.where(glyph, color, BLACK)


def seen(rom, frames=60):
    """Its picture, in NES colours."""
    return rom.boot_quickly().run(frames).nes.picture
