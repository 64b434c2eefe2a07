"""What a game says: passages for the box of the `Dialogue` unit, and phrases of one line."""

import re
from collections.abc import Callable, Iterator

from msgspec import Struct

from nes_pascal.assets.models.interface import TextsInterface
from nes_pascal.diagnostics import Code, Diagnostic, Location, Position, Source

# These follow from the box's size, in runtime/units/dialogue.pas.
WORD_LETTERS = 20  # a line has 26, of which `BoxIndent` can take six
PHRASE_LETTERS = 25

NEW_LINE, NEW_PAGE, FILL, END_OF_FILL = "\x01", "\x02", "\x05", "\x06"
NO_BREAK = "\u00a0"
PLACEHOLDER = re.compile(f"{FILL}(.*?){END_OF_FILL}")
FRAME = "┌─┐│└┘▶▲▼"
FIRST_FRAME_CODE = 16
_AS_WRITTEN = str.maketrans(FILL + END_OF_FILL + NEW_LINE + NEW_PAGE + NO_BREAK, "{}   ")


class Entry(Struct, frozen=True):
    name: str
    is_phrase: bool
    text: str  # with the marks above
    start: int  # of its `[`, in the file's text
    end: int

    @property
    def placeholders(self) -> list[str]:
        return PLACEHOLDER.findall(self.text)

    @property
    def letters(self) -> set[str]:
        return set(PLACEHOLDER.sub("", self.text)) - {NEW_LINE, NEW_PAGE}

    @property
    def words(self) -> list[str]:
        return re.split(f"[ {NEW_LINE}{NEW_PAGE}]", self.text)


def width_of(text: str, widest: Callable[[str], int]) -> int:
    """`widest` gives the most letters that a placeholder can have."""
    return len(PLACEHOLDER.sub("", text)) + sum(map(widest, PLACEHOLDER.findall(text)))


def as_written(text: str) -> str:
    """On one line."""
    return text.translate(_AS_WRITTEN)


class Texts(Struct, frozen=True):
    name: str
    path: str
    written: str  # the file's text, for messages
    entries: list[Entry]
    glyphs: dict[str, bytes] = {}  # by letter: those that are drawn for it

    @property
    def interface(self) -> TextsInterface:
        """In an order that a translation shares."""
        listed = sorted(self.entries, key=lambda each: each.name)

        def of_kind(is_phrase: bool) -> dict[str, list[str]]:
            own = (each for each in listed if each.is_phrase == is_phrase)
            return {each.name: sorted(set(each.placeholders)) for each in own}

        return TextsInterface(self.name, of_kind(False), of_kind(True))

    def locate(self, entry: Entry, part: str = "") -> Location:
        """Where that is in the entry, or else the entry's name."""
        source, body = Source(self.path, self.written.encode()), entry.start + len(entry.name) + 2
        wanted = re.compile(
            r"\s*".join(map(re.escape, as_written(part[:99]).replace(" ", ""))), re.I
        )
        if part.strip() and (found := wanted.search(self.written, body, entry.end)):
            return Position(source, found.start(), len(found[0].partition("\n")[0])).locate()
        return Position(source, entry.start, body - entry.start).locate()

    def misfits(self, entry: Entry, widest: Callable[[str], int]) -> Iterator[Diagnostic]:
        what, room = ("phrase", PHRASE_LETTERS) if entry.is_phrase else ("word", WORD_LETTERS)
        for part in [entry.text] if entry.is_phrase else dict.fromkeys(entry.words):
            if (width := width_of(part, widest)) <= room:
                continue
            shares = [
                f"`{{{name}}}` counts as {widest(name)}" for name in PLACEHOLDER.findall(part)
            ]
            message = f"this {what} {'can have' if shares else 'has'} {width} letters, "
            message += f"and a {what} has room for {room}"
            if shares:
                hint = f"{', and '.join(shares)}; shorten the text, or declare a smaller type"
            elif entry.is_phrase:
                hint = "shorten it; for a passage, start the text on the line below its name"
            elif NO_BREAK in part:
                hint = "its spaces do not break: they are U+00A0, or stand beside one of `!?:;«»`"
            else:
                hint = "shorten it, or put a space in it"
            yield Diagnostic(Code.TEXT_DOES_NOT_FIT, self.locate(entry, part), message, hint)
