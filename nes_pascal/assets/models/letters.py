"""The glyphs of texts beyond those of the font: accented letters, and the pieces of a box."""

import unicodedata
from functools import cache

from nes_pascal.assets.models import font, tiles
from nes_pascal.assets.models.texts import FRAME, NO_BREAK

# What word processors put in, for a font that lacks it.
STAND_INS = {
    **dict.fromkeys("\u2018\u2019\u201a", "'"),
    **dict.fromkeys("\u201c\u201d\u201e", '"'),
    **dict.fromkeys("\u2010\u2011\u2013\u2014\u2212", "-"),
    "\u2026": "...",
}
_SIGNS = f"{FRAME}¿¡«»ßæÆœŒ°€"
_DRAWN = """
........ ........ ........ ...##... ...##... ...##... #....... ........ ........ ...##...
........ ........ ........ ...##... ...##... ...##... ###..... ........ ........ ........
........ ........ ........ ...##... ...##... ...##... #####... ...##... ........ ...##...
........ ........ ........ ...##... ...##... ...##... ######.. ..####.. ######## .###....
....#### ######## ####.... ...##... ...##### #####... #####... .######. .######. ##......
...##### ######## #####... ...##... ....#### ####.... ###..... ######## ..####.. ##......
...##... ........ ...##... ...##... ........ ........ #....... ........ ...##... .######.
...##... ........ ...##... ...##... ........ ........ ........ ........ ........ ........

..##.... ........ ........ .####... ........ .######. ........ .######. .###.... ..#####.
........ ........ ........ ##..##.. ........ ##.##... ........ ##.##... ##.##... .##.....
..##.... ..##.##. ##.##... ##..##.. ###.##.. ##.##... .##.##.. ##.##... .###.... #####...
..##.... .##.##.. .##.##.. ##.##... ...#..#. #######. #..#..#. ##.####. ........ .##.....
..##.... ##.##... ..##.##. ##...##. .######. ##.##... #..####. ##.##... ........ #####...
..##.... .##.##.. .##.##.. ##...##. #..#.... ##.##... #..#.... ##.##... ........ .##.....
..##.... ..##.##. ##.##... ##.###.. .##.###. ##.####. .##.###. .######. ........ ..#####.
........ ........ ........ ........ ........ ........ ........ ........ ........ ........
"""
_ABOVE = {
    "\u0300": (0b01100000, 0b00010000),
    "\u0301": (0b00001100, 0b00010000),
    "\u0302": (0b00010000, 0b00101000),
    "\u0303": (0b01111100, 0b00000000),
    "\u0307": (0b00011000, 0b00000000),
    "\u0308": (0b01101100, 0b00000000),
    "\u030a": (0b00111000, 0b00101000),
    "\u030c": (0b01101100, 0b00010000),
}
_BELOW = {"\u0327": 0b00110000, "\u0328": 0b00001100}
_ROWS_OF_A_SHORT_CAPITAL = (0, 2, 3, 4, 6, 7)


@cache
def _signs() -> dict[str, bytes]:
    return dict(zip(_SIGNS, font.drawn(_DRAWN), strict=True))


def _accented(letter: str) -> bytes | None:
    plain, *marks = list(unicodedata.normalize("NFD", letter))
    if len(marks) != 1 or not (plain.isascii() and plain.isalpha()):
        return None
    rows = font.built_in()[ord(plain) - font.FIRST_CODE][:8]
    if marks[0] in _BELOW and not rows[7]:
        return (rows[:7] + bytes([_BELOW[marks[0]]])) * 2
    if marks[0] not in _ABOVE or (plain.islower() and rows[1]):
        return None
    body = bytes(rows[row] for row in _ROWS_OF_A_SHORT_CAPITAL) if plain.isupper() else rows[2:]
    return (bytes(_ABOVE[marks[0]]) + body) * 2


def glyph_of(letter: str, sheet: bytes, drawn: dict[str, bytes]) -> bytes | None:
    """`sheet` is the ROM's font, if it has one. There a small letter falls back on its capital."""
    glyphs = tiles.split(sheet) or font.built_in()
    if letter in (" ", NO_BREAK):
        return glyphs[0]
    for each in (letter, letter.upper()) if sheet else (letter,):
        number = ord(each) - font.FIRST_CODE if len(each) == 1 else -1
        if each in drawn:
            return drawn[each]
        if 0 <= number < len(glyphs) and glyphs[number] != tiles.BLANK:
            return glyphs[number]
    if sheet:
        return _signs()[letter] if letter in FRAME else None
    return _signs().get(letter) or _accented(letter)
