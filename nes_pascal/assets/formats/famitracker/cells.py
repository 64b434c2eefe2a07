"""Reads one channel's part of a row, such as `C#4 0A F 037`."""

import re

from nes_pascal.assets.models.sound.cells import CUT, RELEASE, Cell
from nes_pascal.assets.models.sound.channels import NOISE
from nes_pascal.assets.models.sound.module import Module, Row, malformed
from nes_pascal.assets.models.sound.tuning import NOTES
from nes_pascal.diagnostics import Code

DPCM = 4
FIRST_NOISE = 48  # only the low four bits sound, and this leaves room to slide either way
SONG_EFFECTS = "BCDF"
CHANNEL_EFFECTS = "01234AGPQRSV"
_CELL = re.compile(r"(\S{3}) (\.\.|&&|[0-9A-F]{2}) ([.0-9A-F])((?: (?:\.\.\.|\S[0-9A-F]{2})){1,4})")
_LETTERS = "C D EF G A B"


def _note(text: str, channel: int) -> int | None:
    if text in ("---", "==="):
        return CUT if text == "---" else RELEASE
    if channel == NOISE:
        return FIRST_NOISE + int(text[0], 16) if re.fullmatch("[0-9A-F]-#", text) else None
    if not re.fullmatch("[A-G][-#B][0-7]", text):
        return None
    note = 12 * int(text[2]) + _LETTERS.index(text[0]) + "B-#".index(text[1]) - 1
    return note if 0 <= note < NOTES else None


def read_cell(module: Module, row: Row, channel: int) -> Cell:
    """With only what is played: of the DPCM and expansion channels, their song effects."""

    def ignore(message: str, hint: str = "", code: Code = Code.EFFECT_NOT_PLAYED) -> None:
        module.warn(code, module.locate(row.line, channel), message, hint)

    if not (match := _CELL.fullmatch(" ".join(row.cells[channel].upper().split()))):
        hint = "a cell is a note, an instrument, a volume and effects, as in `C#4 0A F 037`"
        raise malformed(module.locate(row.line, channel), "this is not a cell", hint)
    name, number, volume, rest = match.groups()
    effects = [(word[0], int(word[1:], 16)) for word in rest.split() if word != "..."]
    if channel >= DPCM:
        if channel == DPCM and name not in ("...", "---", "==="):
            ignore("the DPCM channel is not played", code=Code.CHANNEL_NOT_PLAYED)
        return Cell(effects=tuple(each for each in effects if each[0] in SONG_EFFECTS))
    if name.startswith("^"):
        ignore("echo notes are not played")
    elif name != "..." and _note(name, channel) is None:
        hint = f"this channel's notes are {'0-# to F-#' if channel == NOISE else 'C-0 to B-7'}"
        raise malformed(module.locate(row.line, channel), f"`{name}` is not a note", hint)
    note, instrument = _note(name, channel), None
    if number == "&&":
        ignore("`&&` is ignored, so the note restarts its macros")
    elif number != ".." and note not in (CUT, RELEASE):
        instrument = int(number, 16)
        if instrument not in module.instruments:
            ignore(f"there is no 2A03 instrument {number}, so its notes are not played")
            note = instrument = None
    known = sorted(SONG_EFFECTS + CHANNEL_EFFECTS)
    for letter, value in effects:
        if letter not in known:
            ignore(f"the effect {letter}xx is not played", f"these are: {' '.join(known)}")
        if letter == "4" and value and module.old_vibrato_line:
            at, message = (
                module.locate(module.old_vibrato_line),
                "vibrato is played in the new style",
            )
            module.warn(Code.MODULE_SETTING_IGNORED, at, message)
    played = tuple(each for each in effects if each[0] in known)
    return Cell(note, instrument, None if volume == "." else int(volume, 16), played)
