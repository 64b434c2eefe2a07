"""Finds and parses programs and units. A tree is kept for as long as its files are unchanged."""

import os
import unicodedata
from collections.abc import Sequence
from functools import cached_property

from nes_pascal.build.settings import RomSettings
from nes_pascal.build.sources import Gathering, Problem
from nes_pascal.diagnostics import Diagnostic, Failure, Position, Reporter, Source
from nes_pascal.editor.reading.documents import Document
from nes_pascal.editor.reading.files import Files
from nes_pascal.editor.reading.forgiving import ForgivingParser, forgiving_tokens
from nes_pascal.runtime.files import RUNTIME, STANDARD
from nes_pascal.syntax import tree
from nes_pascal.syntax.directives import Preprocessor, Request
from nes_pascal.syntax.lexer import Room, Token, tokenize
from nes_pascal.syntax.parser import Parser

STANDARD_UNITS = os.fspath(RUNTIME / "units")


def made_up_name(text: str) -> Token:
    """It stands in no file."""
    return Token(Source("", b""), 0, "name", text)


class Search:
    """Looks for units and includes as a build of that ROM would."""

    def __init__(self, files: Files, settings: RomSettings) -> None:
        self.files = files
        self.gathering = Gathering(files.disk(), settings.source, settings.unit_paths)

    def find(self, request: Request, units_so_far: int = 0) -> Document | Problem:
        if request.includer:
            self.gathering.paths[request.includer] = request.includer
            found = self.gathering.include(request)
        else:
            found = self.gathering.unit(request.name, units_so_far)
        if isinstance(found, Problem):
            return found
        return self.files.document(os.path.join(STANDARD_UNITS, found.path.removeprefix(STANDARD)))


class Parsed:
    """A program or a unit, with its includes."""

    def __init__(
        self, document: Document, is_unit: bool, defines: Sequence[str], search: Search
    ) -> None:
        self.document, self.is_unit, self.defines = document, is_unit, defines
        stem = os.path.splitext(os.path.basename(document.path))[0]
        self.name = made_up_name(unicodedata.normalize("NFC", stem))
        self.includes: dict[Request, Document | Problem] = {}
        self.directives: list[tuple[Position, Document]] = []  # each `{$I}`, with its file
        self.tokens: list[Token] = []
        self.strict: tree.Module | None = None  # what the compiler makes of it, unless it gives up
        self.is_read_in_full = False  # no `{$ifdef}` leaves any text out
        self.diagnostics = self._parse(search)
        self.has_errors = any(each.severity == "error" for each in self.diagnostics)

    def _parse(self, search: Search) -> list[Diagnostic]:
        def include(request: Request, at: Position) -> Source:
            found = self.includes[request] = search.find(request)
            if isinstance(found, Problem):
                raise Failure.of(found.code, at, found.message, found.hint)
            self.directives.append((at, found))
            return found

        document, reporter = self.document, Reporter()
        preprocessor = Preprocessor(self.defines, include, reporter)
        try:
            self.tokens = tokenize(document, preprocessor.stretches(document), reporter, Room())
            self.strict = Parser(self.tokens, reporter).module(self.name if self.is_unit else None)
        except Failure as failure:
            self.tokens = self.tokens or forgiving_tokens(document, include, self.defines)
            return list(dict.fromkeys(reporter.diagnostics + failure.diagnostics))
        self.strict.findings = preprocessor.findings
        self.is_read_in_full = not preprocessor.has_left_text_out
        return reporter.diagnostics

    @cached_property
    def tree(self) -> tree.Module:
        """There always is one."""
        if self.strict and not self.has_errors:
            return self.strict
        result = ForgivingParser(self.tokens).whatever_is_there(self.name)
        if self.is_unit and result.name.key != self.name.key:
            result.name = self.name
        return result

    @cached_property
    def documents(self) -> dict[str, Document]:
        found = (self.document, *self.includes.values())
        return {each.path: each for each in found if isinstance(each, Document)}

    def is_current(self, document: Document, search: Search) -> bool:
        return document is self.document and all(
            search.find(request) == found for request, found in self.includes.items()
        )


class Trees:
    def __init__(self) -> None:
        self.kept: dict[tuple[str, bool, tuple[str, ...]], Parsed] = {}

    def parsed(
        self, document: Document, is_unit: bool, defines: tuple[str, ...], search: Search
    ) -> Parsed:
        known = self.kept.get(key := (document.path, is_unit, defines))
        if not (known and known.is_current(document, search)):
            known = self.kept[key] = Parsed(document, is_unit, defines, search)
        return known
