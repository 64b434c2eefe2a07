"""Finds tile numbers for the glyphs that a program can show."""

from collections.abc import Collection
from typing import NamedTuple

from nes_pascal.assets.models import font, tiles
from nes_pascal.assets.models.interface import TextUse
from nes_pascal.diagnostics import Code, Failure, Location
from nes_pascal.diagnostics.overflow import Shortage, User, overflow

NOTHING = 0  # stands for every character without a glyph
LAST_NUMBER = 254  # programs like to use 255 as a blank


class Lettering(NamedTuple):
    numbers: dict[int, int]  # by character
    has_check_text: bool

    def table(self) -> tuple[int, bytes]:
        """The first character, and the tiles from there on. The last is the blank."""
        codes = [code for code in self.numbers if code != NOTHING] or [font.FIRST_CODE]
        span = (*range(min(codes), max(codes) + 1), NOTHING)
        blank = self.numbers.get(NOTHING, 0)
        return min(codes), bytes(self.numbers.get(code, blank) for code in span)


def wanted_glyphs(use: TextUse, sheet: bytes, with_checks: bool, at: Location) -> dict[int, bytes]:
    glyphs = tiles.split(sheet) or font.built_in()
    codes = sorted({*use.printed, *use.possible, *use.of_checks * with_checks})
    found = {code: glyph for code in codes if (glyph := font.glyph_for(code, glyphs))}
    if message := font.complaint_about(use.printed, glyphs):
        raise Failure.of(Code.MISSING_GLYPH, at, message, font.LAYOUT_HINT)
    return {NOTHING: glyphs[0], **found}


def add_glyphs(
    table: list[bytes],
    glyphs: dict[int, bytes],
    taken: Collection[int],
    at_the_end: bool,
    at: Location,
) -> dict[int, int]:
    """Lengthens the table, but leaves blank the numbers that are `taken`."""
    fresh = [g for g in dict.fromkeys(glyphs.values()) if g != tiles.BLANK or g not in table]
    free = [number for number in range(len(table), LAST_NUMBER + 1) if number not in taken]
    if len(fresh) > len(free):
        message = f"the text needs {len(fresh)} tiles, and the ROM's `chr` leaves {len(free)}"
        hint = "only the characters that can be printed count; free some tiles at the end of `chr`"
        room = LAST_NUMBER + 1
        users = [
            User("numbered tiles", "chr", room - len(free)),
            User("letters", "font", len(fresh)),
        ]
        shortage = Shortage("CHR", "tiles", room - len(free) + len(fresh), room, users)
        raise overflow(
            Code.TOO_MANY_TILES, at, message, shortage, {user.kind: hint for user in users}
        )
    numbers = dict(zip(fresh, free[len(free) - len(fresh) :] if at_the_end else free, strict=False))
    for glyph, number in numbers.items():
        table += [tiles.BLANK] * (number + 1 - len(table))
        table[number] = glyph
    return {code: numbers[g] if g in numbers else table.index(g) for code, g in glyphs.items()}
