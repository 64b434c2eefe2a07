"""The texts that one program names, checked against its font and its variables."""

from collections.abc import Collection
from typing import NamedTuple

from msgspec.structs import replace

from nes_pascal.assets.models import font, tiles
from nes_pascal.assets.models.bundle import Assets
from nes_pascal.assets.models.interface import AssetUse, TextUse
from nes_pascal.assets.models.letters import STAND_INS, glyph_of
from nes_pascal.assets.models.texts import (
    END_OF_FILL,
    FILL,
    FIRST_FRAME_CODE,
    FRAME,
    Entry,
    Texts,
    width_of,
)
from nes_pascal.diagnostics import Code, Reporter

TEXT, BOXES = "text", "boxes"  # the features
_SPARE_CODES = range(127, 256)


class Line(NamedTuple):
    texts: Texts
    entry: Entry


class Wording:
    """Raises `Failure` if a text cannot be shown."""

    def __init__(self, assets: Assets, use: AssetUse, features: Collection[str]) -> None:
        self.font = assets.font
        self.frame = FRAME if BOXES in features else ""
        self.reporter = Reporter()
        self.fillings = {each.name: each for each in use.fillings}
        self.drawn = {k: glyph for own in assets.texts.values() for k, glyph in own.glyphs.items()}
        stand_ins = {ord(k): plain for k, plain in STAND_INS.items() if not self.glyph(k)}
        known = {
            f"{texts.name}.{entry.name}": (texts, entry)
            for texts in assets.texts.values()
            for entry in texts.entries
        }
        self.lines = [  # by number, from 1
            Line(texts, replace(entry, text=entry.text.translate(stand_ins)))
            for texts, entry in (known[name] for name in use.texts)
        ]
        for line in self.lines:
            self._check_placeholders(*line)
        self.reporter.stop_on_errors()
        self.phrases = [entry for _, entry in self.lines if entry.is_phrase]
        words = (word for entry in self.phrases for word in entry.words)
        self.longest_word = max((width_of(word, self.widest) for word in words), default=0)
        for texts, entry in self.lines:
            for misfit in texts.misfits(entry, self.widest):
                self.reporter.report(*misfit)
        self.codes = self._numbered(use.text.printed)
        self.reporter.stop_on_errors()

    def glyph(self, letter: str) -> bytes | None:
        return glyph_of(letter, self.font, self.drawn)

    def glyphs(self) -> dict[int, bytes]:
        letters = [
            *enumerate(self.frame, FIRST_FRAME_CODE),
            *((c, k) for k, c in self.codes.items()),
        ]
        return {code: glyph for code, letter in sorted(letters) if (glyph := self.glyph(letter))}

    def readable(self, use: TextUse) -> dict[str, bytes]:
        """All that a box may show. Of letters that look alike, the later is the likelier."""
        typed = [chr(code) for code in reversed((*use.printed, *use.possible))]
        sheet = tiles.split(self.font) or font.built_in()
        glyphs = {
            each: font.glyph_for(ord(each), sheet) for each in typed if each not in self.codes
        }
        glyphs |= {each: self.glyph(each) for each in sorted((*self.codes, *FRAME), reverse=True)}
        return {letter: glyph for letter, glyph in glyphs.items() if glyph}

    def widest(self, name: str) -> int:
        """A phrase that is filled in can be wrapped at its own spaces."""
        filling = self.fillings[name]
        return self.longest_word if filling.kind == "phrase" else filling.letters

    def _check_placeholders(self, texts: Texts, entry: Entry) -> None:
        for name in entry.placeholders:
            filling = self.fillings[name]
            message, hint = filling.problem, filling.hint
            if filling.kind == "phrase" and entry.is_phrase:
                message = "a phrase cannot have another phrase filled in"
                hint = "write a phrase for each case, or make this one a passage"
            if message:
                at = texts.locate(entry, FILL + name + END_OF_FILL)
                self.reporter.report(Code.BAD_PLACEHOLDER, at, message, hint)

    def _numbered(self, printed: list[int]) -> dict[str, int]:
        """A letter has the code that it has in Pascal, or else one that nothing uses."""
        firsts: dict[str, Line] = {}
        for line in self.lines:
            firsts |= {letter: line for letter in line.entry.letters if letter not in firsts}
        codes = {" ": ord(" ")} | {letter: ord(letter) for letter in firsts if ord(letter) < 256}
        spare = sorted(set(_SPARE_CODES) - {*codes.values(), *printed}, reverse=True)
        for letter, (texts, entry) in sorted(firsts.items(), key=lambda pair: pair[0]):
            if not self.glyph(letter):
                message = f"the font has nothing for `{letter}` (U+{ord(letter):04X})"
                hint = "use another letter, or draw it: see `glyphs` and `letters` in the manual"
            elif letter in codes or spare:
                codes[letter] = codes.get(letter) or spare.pop()
                continue
            else:
                message = f"with `{letter}`, the texts have too many different letters"
                hint = f"there is room for ASCII and {len(_SPARE_CODES)} more"
            self.reporter.report(Code.MISSING_GLYPH, texts.locate(entry, letter), message, hint)
        return codes
