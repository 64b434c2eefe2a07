"""Reads text in the built-in font off a picture."""

from nes_pascal.assets.models import font, tiles

LETTERS = {
    tiles.decode(glyph).replace(b"\3", b"\1"): chr(font.FIRST_CODE + number)
    for number, glyph in enumerate(font.built_in())
}


def text_on(picture, row, left=0, right=32):
    """Anything that is no glyph reads as a dot above."""
    cells = (picture[8 * row : 8 * row + 8, 8 * x : 8 * x + 8] for x in range(left, right))
    inked = (bytes((cell != cell[0, 7]).any(axis=2).flatten()) for cell in cells)
    return "".join(LETTERS.get(each, "\N{DOT ABOVE}") for each in inked)
