"""Makes pictures and maps for tests, and compares what the emulator shows with them."""

import random

import numpy
from PIL import Image

from nes_pascal.assets.models.colors import DISTINCT, TABLES
from support.roms import ROOT, Rom, program

SAMPLES = ROOT.parent / "shared" / "samples"


def legal_screen(seed, tile_count=256, table="fceux"):
    """Random tiles, each in several palettes, which share colours."""
    choose = random.Random(seed)
    backdrop, *pool = choose.sample(DISTINCT, choose.randint(5, 13))
    palettes = [[backdrop, *choose.sample(pool, 3)] for _ in range(4)]
    values = ([0, 1, 2, 3], [0, 1, 2, 3], [1, 2, 3], [0, 1], [2], [0, 3], [1, 2])
    drawn = [choose.choices(choose.choice(values), k=64) for _ in range(tile_count)]
    pixels, rgb = numpy.zeros((240, 256, 3), "uint8"), numpy.array(TABLES[table], "uint8")
    for y in range(0, 240, 16):
        for x in range(0, 256, 16):
            palette = numpy.array(choose.choice(palettes))
            for top, left in ((y, x), (y, x + 8), (y + 8, x), (y + 8, x + 8)):
                tile = rgb[palette[choose.choice(drawn)]]
                pixels[top : top + 8, left : left + 8] = tile.reshape(8, 8, 3)
    return Image.fromarray(pixels)


def alike(a, b):
    """Equal at every pixel, up to a one-to-one mapping of colours."""
    left, right = (numpy.asarray(each)[..., :3] @ [1, 256, 65536] for each in (a, b))
    pairs = len(numpy.unique(left << 24 | right))
    return pairs == len(numpy.unique(left)) == len(numpy.unique(right))


def in_rgb(nestopia):
    """Its picture in the colours of FCEUX, which tests draw with."""
    return numpy.array(TABLES["fceux"], "uint8")[nestopia.picture]


def shown(entry, declarations="", after="", **assets):
    source = program(declarations, "nes.show_screen(screens.s)", after)
    return Rom(source, {"screens": {"s": entry}} | assets).boot().run_until()


def saved(image, path):
    image.save(path)
    return path
