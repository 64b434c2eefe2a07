"""Reads a writer's file of passages and phrases. docs/dialogue.md describes it."""

import re
import unicodedata
from collections.abc import Iterator

from msgspec.structs import replace

from nes_pascal.assets.models.texts import (
    END_OF_FILL,
    FILL,
    NEW_LINE,
    NEW_PAGE,
    NO_BREAK,
    Entry,
    Texts,
)
from nes_pascal.assets.reading.text import require_text
from nes_pascal.diagnostics import Code, File, Position, Reporter, Source
from nes_pascal.diagnostics.source import ENCODING_HINT

MOST_LETTERS = 4000  # of a passage, which must fit a bank however it is packed
MOST_ENTRIES = 10_000
_HEADING = re.compile(r"\[([^\]]*)\]")
_NAME = r"[^\W\d]\w*"
_PATH = re.compile(rf"{_NAME}(\.{_NAME}|\[-?\w{{1,30}}(,-?\w{{1,30}})*\])*")
_SPECIAL = re.compile(r"\\.?|\{[^{}]*\}?|\}|[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffd]")
_UNSEEN = dict.fromkeys(map(ord, "\u00ad\u200b\ufeff")) | {0x202F: NO_BREAK, ord("\t"): " "}
# No line may break there. German quotes point the other way, and touch their words.
_FRENCH_SPACE = re.compile(r"(?<=«)(?<![\w.,!?…\x06]«) | (?=[!?:;]|»(?![\w\x05]))")


def read_text_file(name: str, file: File) -> Texts:
    source, reporter = Source(*file), Reporter()
    require_text(source, Code.BAD_TEXT_FILE)
    if (spoilt := source.text.find("\ufffd")) >= 0:
        at = Position(source, spoilt)
        reporter.report(Code.BAD_TEXT_FILE, at, "this is not UTF-8 text", ENCODING_HINT)
        reporter.stop_on_errors()
    texts = Texts(name, file.path, source.text, list(_Reader(source, reporter).entries()))
    reporter.stop_on_errors()
    for entry in texts.entries:
        for misfit in () if entry.placeholders else texts.misfits(entry, len):
            reporter.report(*misfit)
    reporter.stop_on_errors()
    return texts


class _Reader:
    def __init__(self, source: Source, reporter: Reporter) -> None:
        self.source = source
        self.reporter = reporter
        self.names: set[str] = set()

    def error(self, offset: int, length: int, message: str, hint: str = "") -> None:
        at = Position(self.source, offset, length)
        self.reporter.report(Code.BAD_TEXT_FILE, at, message, hint)

    def entries(self) -> Iterator[Entry]:
        entry, parts = None, list[str]()
        for start, whole in zip(self.source.line_starts, self.source.lines, strict=True):
            seen = whole.replace("\ufeff", " ", whole.startswith("\ufeff"))  # of a joined file
            line, offset = seen.strip(), start + len(seen) - len(seen.lstrip())
            if line.startswith("#"):
                continue
            if line.startswith("["):
                if entry:
                    yield self.finished(entry, parts, offset)
                entry, parts = self.heading(line, offset), []
            elif entry and not entry.is_phrase:
                parts.append(self.marked(line, offset) if line else NEW_PAGE)
            elif line:
                message = "a phrase has only one line" if entry else "this text has no name"
                hint = "a passage starts with a line that has only its name, such as `[welcome]`"
                self.error(offset, len(line), message, hint)
                entry = Entry("", False, "", offset, offset)
        if entry:
            yield self.finished(entry, parts, len(self.source.text))

    def heading(self, line: str, offset: int) -> Entry:
        found = _HEADING.match(line)
        if not (found and re.fullmatch(_NAME, name := found[1])):
            hint = "a name has letters, digits and `_`; write `\\[` to show the sign itself"
            self.error(offset, len(found[0] if found else line), "this is not a name", hint)
            return Entry("", False, "", offset, offset)
        if name.lower() in self.names:
            hint = "letter case makes no difference"
            self.error(offset, found.end(), f"there is already an entry `{name}`", hint)
        self.names.add(name.lower())
        if len(self.names) > MOST_ENTRIES:
            self.error(offset, found.end(), f"a file has at most {MOST_ENTRIES:,} entries")
            self.reporter.stop_on_errors()
        words = self.marked(line[found.end() :], offset + found.end())
        if NEW_LINE in words:
            self.error(offset + len(line) - 1, 1, "a phrase has only one line")
        return Entry(name, found.end() < len(line), words, offset, offset)

    def marked(self, line: str, offset: int) -> str:
        def mark(found: re.Match[str]) -> str:
            written, at = found[0], offset + found.start()
            if written == "\\":
                return NEW_LINE
            if written[0] == "\\" and written[1] in "\\{}[]#":
                return written[1]
            if written[0] == "\\":
                hint = "end a line with `\\` to break it there, or write `\\\\` for the sign itself"
                self.error(at, 2, f"`{written}` has no meaning", hint)
            elif written[0] not in "{}":
                self.error(at, 1, f"the control character U+{ord(written):04X} cannot be shown")
            elif written[-1] == "}" and _PATH.fullmatch(path := "".join(written[1:-1].split())):
                return FILL + path.lower() + END_OF_FILL
            else:
                hint = "write a variable, such as `{Hero.Gold}`, or `\\{` for the sign itself"
                self.error(at, len(written), "this is not a placeholder", hint)
            return "?"

        return _SPECIAL.sub(mark, line).translate(_UNSEEN)

    def finished(self, entry: Entry, parts: list[str], end: int) -> Entry:
        text = unicodedata.normalize("NFC", re.sub(" +", " ", " ".join([entry.text, *parts])))
        text = re.sub(f" ?([{NEW_LINE}{NEW_PAGE}]) ?", r"\1", text)
        text = re.sub(f"[{NEW_LINE}{NEW_PAGE}]+", _one_page, text).strip(f" {NEW_LINE}{NEW_PAGE}")
        length = len(entry.name) + 2
        if entry.name and not text:
            self.error(
                entry.start, length, f"`{entry.name}` has no text", "write some, or remove it"
            )
        elif len(text) > MOST_LETTERS and not entry.is_phrase:
            message = f"`{entry.name}` has more than {MOST_LETTERS:,} letters"
            self.error(entry.start, length, message, "split it into several passages")
        return replace(entry, text=_FRENCH_SPACE.sub(NO_BREAK, text), end=end)


def _one_page(breaks: re.Match[str]) -> str:
    return NEW_PAGE if NEW_PAGE in breaks[0] else breaks[0][:4]
