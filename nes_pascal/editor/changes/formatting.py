"""Sets the indentation of each line, and the spaces between words.

It changes nothing else and breaks no line, so even the line numbers of checks stay as they are.
Text that an `{$ifdef}` leaves out, and whatever follows the final `end.`, is not touched.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from nes_pascal.build.settings import RomSettings
from nes_pascal.build.sources import Problem
from nes_pascal.diagnostics import Failure, Position, Reporter, Source
from nes_pascal.editor.changes.nesting import NestingParser
from nes_pascal.editor.changes.spacing import space_between
from nes_pascal.editor.reading.documents import Document, Edit
from nes_pascal.editor.reading.modules import Search
from nes_pascal.editor.reading.workspace import Workspace, has_a_heading
from nes_pascal.syntax.assembly_text import END_OF_LINE
from nes_pascal.syntax.cursor import Abandon
from nes_pascal.syntax.directives import (
    COMMENT_OR_STRING,
    Preprocessor,
    Request,
    Stretch,
    has_directives,
)
from nes_pascal.syntax.lexer import END_OF_FILE, Room, Token, tokenize

INDENT = 4
_PIECES = re.compile(rf"{COMMENT_OR_STRING}|\w+|\S", re.DOTALL)
_AT_A_LINES_END = re.compile(r"[^\S\n]++(?=\n)")


class _Layout:
    def __init__(self, document: Document, parser: NestingParser, active: list[range]) -> None:
        self.document, self.text, self.parser = document, document.text, parser
        self.active = active
        self.edits: list[Edit] = []
        self.level = 0  # of the statement or the declaration that is being laid out
        self.shift = 0  # by which its first line has moved

    def replace(self, start: int, end: int, space: str) -> None:
        is_active = any(each.start <= start and end <= each.stop for each in self.active)
        if self.text[start:end] != space and is_active:
            self.edits.append(Edit(Position(self.document, start, end - start), space))

    def column_of(self, offset: int) -> int:
        return len(self.text[self.line_start(offset) : offset].expandtabs(INDENT))

    def indent_of(self, token: Token) -> int:
        """A line that goes on may stand further in, since it may be lined up with something."""
        written = self.column_of(token.offset)
        is_first = not self.text[self.line_start(token.offset) : token.offset].strip()
        if token in self.parser.levels:
            self.level = self.parser.levels[token]
            self.shift = INDENT * self.level - written if is_first else 0
            return INDENT * self.level
        least = INDENT * (self.level + (token.kind not in (")", "]", "then", "do", "of")))
        return max(least, written + self.shift) if is_first else least

    def line_start(self, offset: int) -> int:
        return self.text.rfind("\n", 0, offset) + 1

    def break_between(self, start: int, token: Token) -> None:
        """A comment on a line of its own goes with what follows. One of several lines stays put."""
        indent = self.indent_of(token)
        closes = token.kind in ("end", "until") and token not in self.parser.bare_ends
        pieces = [each.span() for each in _PIECES.finditer(self.text, start, token.offset)]
        for first, last in [*pieces, (token.offset, token.offset)]:
            for spaces in _AT_A_LINES_END.finditer(self.text, start, first):
                self.replace(*spaces.span(), "")
            is_a_margin_directive = has_directives(self.text[first:last]) and not self.column_of(
                first
            )
            stays = is_a_margin_directive or "\n" in self.text[first:last]
            if self.line_start(first) >= start and not stays:
                width = indent + INDENT * (closes and first < token.offset)
                self.replace(self.line_start(first), first, " " * width)
            start = last

    def words(self) -> list[tuple[str, str]]:
        return [(each.kind, each.text) for each in self.parser.tokens]

    def all_edits(self) -> list[Edit]:
        earlier = left = None
        end = 0
        for token in self.parser.tokens:
            if token.source is not self.document or token.kind in (END_OF_LINE, END_OF_FILE):
                continue
            if token.offset < end:  # the file includes itself
                return []
            if not left or self.line_start(token.offset) > end:
                self.break_between(end, token)
            elif not self.text[end : token.offset].strip():
                self.replace(end, token.offset, space_between(earlier, left, token, self.parser))
            earlier, left, end = left, token, token.offset + token.length
        if left and not self.text[end:].strip() and self.text[end:] != "\n":
            self.edits.append(Edit(Position(self.document, end, len(self.text) - end), "\n"))
        return self.edits


def _parsed(
    document: Document,
    search: Search,
    defines: Sequence[str],
    rule: Callable[[NestingParser], object],
) -> _Layout:
    def include(request: Request, at: Position) -> Source:
        if isinstance(found := search.find(request), Problem):
            raise Failure.of(found.code, at, found.message, found.hint)
        return found

    reporter, active = Reporter(), []

    def stretches() -> Iterator[Stretch]:
        for each in Preprocessor(defines, include, reporter).stretches(document):
            active.extend([range(each.start, each.end)] if each.source is document else [])
            yield each

    parser = NestingParser(tokenize(document, stretches(), reporter, Room()), reporter)
    with suppress(Abandon):
        rule(parser)
    if parser.token.kind != END_OF_FILE:
        parser.expected("the end of the file")
    reporter.stop_on_errors()
    return _Layout(document, parser, active)


def _module(parser: NestingParser) -> None:
    parser.module(parser.peek() if parser.token.key == "unit" else None)


def _statements(parser: NestingParser) -> None:
    parser.level = -1
    parser.statements(END_OF_FILE, "")


def formatting(workspace: Workspace, path: str) -> list[Edit]:
    """Raises `Failure` for a syntax error, since the nesting is then anyone's guess."""
    document = workspace.files.document(path)
    is_whole = has_a_heading(document)
    program = workspace.home_of(path) if has_directives(document.text) or not is_whole else None
    settings = program.rom.settings if program else RomSettings(source=path)
    read = partial(_parsed, search=Search(workspace.files, settings), defines=settings.defines)

    def edits_by(rule: Callable[[NestingParser], object]) -> list[Edit]:
        edits = (before := read(document, rule=rule)).all_edits()
        after = read(Document(path, document.edited(edits)), rule=rule) if edits else before
        assert before.words() == after.words(), "a space has changed what the compiler reads"
        return edits

    module = program and program.module_with(path)
    is_included = module and module.document is not document
    if is_whole or not (is_included or path.lower().endswith(".inc")):
        return edits_by(_module)
    for rule in (NestingParser.declarations, _statements):
        with suppress(Failure):
            return edits_by(rule)
    return []  # a part of a table, say, which has no shape of its own
