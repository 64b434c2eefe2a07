"""Draws seeded pictures that look like a game's: a sky, hills, a town, trees and a caption."""

from math import sin
from random import Random

from PIL import Image, ImageDraw

from nes_pascal.assets.models import font, tiles
from nes_pascal.assets.models.colors import TABLES

BLACK, SKY_END, LAND_END = 0x0F, 96, 208
PALETTE_ROWS = (0, SKY_END, 160, LAND_END, 240)


def _sky(draw, chance):
    draw.rectangle((0, 0, 255, 159), 1)
    for y in range(40):
        draw.point(
            [(x, y) for x in range(256) if y < 16 or (x + y) % (2 << (y - 16) // 12) == 0], 0
        )
    x, y, radius = chance.randrange(20, 236), chance.randrange(30, 50), chance.randrange(9, 16)
    draw.circle((x, y), radius, 3, 2, 2)
    for _ in range(2):
        x, y = chance.randrange(220), chance.randrange(56, 76)
        for step in range(3):
            draw.circle((x + 9 * step, y - 3 * (step % 2)), chance.randrange(5, 9), 3)


def _hills(draw, chance):
    for level, color in ((116, 3), (142, 2)):
        waves = [(chance.uniform(3, 9), chance.uniform(11, 40), chance.uniform(0, 7)) for _ in "ab"]
        for x in range(256):
            top = level + sum(height * sin(x / length + phase) for height, length, phase in waves)
            draw.line((x, top, x, 159), color)
            draw.point((x, top), 0)


def _town(draw, chance):
    draw.rectangle((0, 160, 255, LAND_END - 1), 1)
    for x in chance.sample(range(0, 224, 44), chance.randrange(3, 5)):
        x, top = x + chance.randrange(8), chance.randrange(176, 186)
        if chance.random() < 0.4:
            draw.rectangle((x + 12, top, x + 15, 207), 3, 0)
            draw.ellipse((x + 2, top - 14, x + 26, top + 8), 2, 0)
            leaves = [(x + chance.randrange(7, 21), top - chance.randrange(10)) for _ in range(24)]
            draw.point(leaves, 0)
            continue
        draw.rectangle((x + 2, top, x + 30, 207), 3, 0)
        draw.polygon([(x, top), (x + 16, top - 14), (x + 32, top)], 2, 0)
        draw.rectangle((x + 6, top + 5, x + 13, top + 12), 1, 0)
        draw.rectangle((x + 18, 194, x + 26, 207), 2, 0)


def _wall(image, chance, caption):
    draw, glyphs = ImageDraw.Draw(image), font.built_in()
    brick = Image.frombytes("L", (16, 8), bytes(chance.choices([2, 1, 3], [8, 1, 1], k=128)))
    ImageDraw.Draw(brick).line([(0, 7), (15, 7), (15, 0)], 0)
    for y in range(LAND_END, 240, 8):
        for x in range(-(y & 8), 256, 16):
            image.paste(brick, (x, y))
    draw.rectangle((80, 216, 175, 231), 0)
    for number, letter in enumerate(caption):
        pixels = tiles.decode(font.glyph_for(ord(letter), glyphs))
        image.paste(Image.frombytes("L", (8, 8), pixels), (88 + 8 * number, 224))


def landscape(seed):
    """It has about 170 different tiles, in four palettes."""
    chance, values = Random(seed), Image.new("L", (256, 240))
    for part in (_sky, _hills, _town):
        part(ImageDraw.Draw(values), chance)
    _wall(values, chance, f"SLIDE {seed + 1}")
    picture = Image.new("RGB", values.size)
    for top, bottom, hue in zip(
        PALETTE_ROWS, PALETTE_ROWS[1:], chance.sample(range(1, 13), 4), strict=False
    ):
        band = values.crop((0, top, 256, bottom))
        colors = (BLACK, hue, 0x10 + hue, 0x30 + hue)
        band.putpalette([part for color in colors for part in TABLES["fceux"][color]])
        picture.paste(band, (0, top))
    return picture
