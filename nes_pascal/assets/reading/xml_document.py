"""Opens XML as a tree of elements, each of which knows its line."""

from codecs import BOM_UTF8
from typing import NamedTuple
from xml.parsers import expat

from nes_pascal.diagnostics import Code, Failure, File, Location

MAX_DEPTH = 32
MAX_ELEMENTS = 5 << 18
MAX_GROWTH = 1 << 20  # characters that a file's own entities may add to it
_CUT_SHORT = "the file ends too soon"
_ENCODING = "its encoding is not the one that its first line names; save it as UTF-8"
_MISTAKES = {
    expat.errors.XML_ERROR_NO_ELEMENTS: _CUT_SHORT,
    expat.errors.XML_ERROR_UNCLOSED_TOKEN: _CUT_SHORT,
    expat.errors.XML_ERROR_PARTIAL_CHAR: _CUT_SHORT,
    expat.errors.XML_ERROR_TAG_MISMATCH: "this closes a tag other than the one that is open",
    expat.errors.XML_ERROR_DUPLICATE_ATTRIBUTE: "this attribute is given twice",
    expat.errors.XML_ERROR_JUNK_AFTER_DOC_ELEMENT: "there is more after its end",
    expat.errors.XML_ERROR_UNDEFINED_ENTITY: "`&` must be written `&amp;`",
    expat.errors.XML_ERROR_INCORRECT_ENCODING: _ENCODING,
    expat.errors.XML_ERROR_UNKNOWN_ENCODING: _ENCODING,
    expat.errors.XML_ERROR_MISPLACED_XML_PI: "nothing may come before the line with `<?xml`",
}


class Element(NamedTuple):
    tag: str
    attributes: dict[str, str]
    children: list["Element"]
    texts: list[str]
    line: int
    column: int


class _Builder:
    def __init__(self, file: File, code: Code) -> None:
        self.file, self.code = file, code
        self.data = file.data.removeprefix(BOM_UTF8).lstrip()
        self.skipped_lines = file.data[: len(file.data) - len(self.data)].count(b"\n")
        self.room = len(self.data) + MAX_GROWTH
        self.elements = 0
        self.open = [Element("", {}, [], [], 1, 1)]
        self.parser = expat.ParserCreate()
        self.parser.buffer_text = True
        self.parser.StartElementHandler = self.start
        self.parser.EndElementHandler = lambda _: self.open.pop()
        self.parser.CharacterDataHandler = self.text

    def place(self) -> tuple[int, int]:
        parser = self.parser
        return parser.CurrentLineNumber + self.skipped_lines, parser.CurrentColumnNumber + 1

    def failure(self, message: str, hint: str = "") -> Failure:
        return Failure.of(self.code, Location(self.file.path, *self.place()), message, hint)

    def spend(self, characters: int) -> None:
        self.room -= characters
        if self.room < 0:
            raise self.failure(f"this file's entities add more than {MAX_GROWTH >> 20} MiB to it")

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if len(self.open) > MAX_DEPTH + 3:  # the deepest element still has its properties
            raise self.failure(f"this is nested more than {MAX_DEPTH} deep")
        self.elements += 1
        if self.elements > MAX_ELEMENTS:
            hint = "in Tiled, set Tile Layer Format to CSV in Map Properties"
            raise self.failure(f"this has more than {MAX_ELEMENTS:,} tags", hint)
        self.spend(len("<a/>") + sum(map(len, attributes.values())))
        element = Element(tag, attributes, [], [], *self.place())
        self.open[-1].children.append(element)
        self.open.append(element)

    def text(self, text: str) -> None:
        self.spend(len(text))
        self.open[-1].texts.append(text)

    def mistake(self, error: expat.ExpatError) -> str:
        if not self.data:
            return "the file is empty"
        rest = self.data[self.parser.ErrorByteIndex :][:8]
        if rest.startswith(b"<<<<<< "):
            return "it has the marks of an unfinished merge"
        if rest.decode(errors="replace").startswith("\ufffd") and self.open[0].children:
            return _ENCODING
        return _MISTAKES.get(expat.errors.messages[error.code], "it is damaged here")


def parse_xml(file: File, code: Code, what: str) -> Element:
    """`what` is what it should have been."""
    builder = _Builder(file, code)
    try:
        builder.parser.Parse(builder.data, True)
    except expat.ExpatError as error:
        raise builder.failure(f"this is not {what}: {builder.mistake(error)}") from None
    except (ValueError, LookupError):
        raise builder.failure("its encoding cannot be read", "save it as UTF-8") from None
    return builder.open[0].children[0]
