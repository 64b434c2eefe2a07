"""Reads one channel's part of a row, such as `C#4 0A F 037`."""

import re
from typing import NamedTuple

from nes_pascal.assets.formats.famitracker.module import Module, Row, malformed
from nes_pascal.assets.models.sound.channels import DPCM, NOISE
from nes_pascal.assets.models.sound.tuning import NOTES
from nes_pascal.diagnostics import Code, Location

CUT, RELEASE = -1, -2
FIRST_NOISE = 16  # as the tracker's keyboard enters them
LETTERS = "C D EF G A B"
SONG_EFFECTS = "BCDFO"
_FOR_TONES = "012347AGLMNPQRSTVZ"
_PLAYED = (_FOR_TONES + "HI", _FOR_TONES + "HI", _FOR_TONES, _FOR_TONES, "GLSWXYZ")
_CELL = re.compile(r"(\S{3}) (\.\.|&&|[0-9A-F]{2}) ([.0-9A-F])((?: (?:\.\.\.|\S[0-9A-F]{2}))+)")


class Cell(NamedTuple):
    note: int | None = None  # from C-0, or CUT or RELEASE
    instrument: int | None = None
    volume: int | None = None
    effects: tuple[tuple[str, int], ...] = ()
    holds: bool = False  # `&&`: the note leaves the macros running
    at: Location | None = None  # of a note on the DPCM channel

    @property
    def is_note(self) -> bool:
        return self.note is not None and self.note >= 0


EMPTY = Cell()


def _note(text: str, channel: int) -> int | None:
    if text in ("---", "==="):
        return CUT if text == "---" else RELEASE
    if channel == NOISE:
        return FIRST_NOISE + int(text[0], 16) if re.fullmatch("[0-9A-F]-#", text) else None
    if not re.fullmatch("[A-G][-#B][0-7]", text):
        return None
    note = 12 * int(text[2]) + LETTERS.index(text[0]) + "B-#".index(text[1]) - 1
    return note if 0 <= note < NOTES else None


def read_cell(module: Module, row: Row, channel: int) -> Cell:
    """With only what is played: of an expansion chip's channels, their song effects."""

    def ignore(message: str, hint: str = "") -> None:
        module.warn(Code.EFFECT_NOT_PLAYED, module.locate(row.line, channel), message, hint)

    if not (match := _CELL.fullmatch(" ".join(row.cells[channel].upper().split()))):
        hint = "a cell is a note, an instrument, a volume and effects, as in `C#4 0A F 037`"
        raise malformed(module.locate(row.line, channel), "this is not a cell", hint)
    name, number, volume, rest = match.groups()
    effects = [(word[0], int(word[1:], 16)) for word in rest.split() if word != "..."]
    if channel > DPCM:
        return Cell(effects=tuple(each for each in effects if each[0] in SONG_EFFECTS))
    note, instrument = _note(name, channel), None
    if name.startswith("^"):
        ignore("echo notes are not played")
    elif name != "..." and note is None:
        hint = f"this channel's notes are {'0-# to F-#' if channel == NOISE else 'C-0 to B-7'}"
        raise malformed(module.locate(row.line, channel), f"`{name}` is not a note", hint)
    if number not in ("..", "&&") and note not in (CUT, RELEASE):
        instrument = int(number, 16)
        if instrument not in module.instruments:
            ignore(f"there is no 2A03 instrument {number}, so its notes are not played")
            note = instrument = None
    known = sorted(SONG_EFFECTS + _PLAYED[channel])
    for letter, _ in effects:
        if letter not in known:
            ignore(f"the effect {letter}xx is not played here", f"these are: {' '.join(known)}")
    played = tuple(each for each in effects if each[0] in known)
    at = module.locate(row.line, channel) if channel == DPCM and note is not None else None
    return Cell(
        note, instrument, None if volume == "." else int(volume, 16), played, number == "&&", at
    )
