"""The server's state, and the way from the protocol's positions to the compiler's and back."""

import asyncio
import os
from collections.abc import Callable
from functools import wraps
from typing import Any, Protocol, TypeVar

from lsprotocol import types as lsp
from pygls import uris
from pygls.lsp.server import LanguageServer

from nes_pascal import __version__
from nes_pascal.diagnostics import Code, Diagnostic, Failure, Position
from nes_pascal.editor.help.costs import Builds
from nes_pascal.editor.problems import Problems
from nes_pascal.editor.reading.documents import Document, Edit, document_of
from nes_pascal.editor.reading.meanings import Mention
from nes_pascal.editor.reading.modules import Parsed
from nes_pascal.editor.reading.programs import Program
from nes_pascal.editor.reading.survey import Survey
from nes_pascal.editor.reading.workspace import Workspace, is_toml

_UNUSED = (Code.UNUSED_UNIT, Code.UNUSED_VARIABLE)
_Handler = TypeVar("_Handler", bound=Callable[..., Any])
HANDLERS: list[tuple[str, object, Callable[..., Any]]] = []


def answers(method: str, options: object = None) -> Callable[[_Handler], _Handler]:
    """Registers a handler. A file that cannot be read gets no answer, and is no error."""

    def register(handler: _Handler) -> _Handler:
        @wraps(handler)
        def guarded(session: "Session", params: object) -> object:
            with session.problems.pausing():
                try:
                    return handler(session, params)
                except Failure:
                    return None

        HANDLERS.append((method, options, guarded))
        return handler

    return register


class AboutADocument(Protocol):
    @property
    def text_document(self) -> lsp.TextDocumentIdentifier: ...


class AboutAPosition(AboutADocument, Protocol):
    @property
    def position(self) -> lsp.Position: ...


class Session(LanguageServer):
    def __init__(self) -> None:
        # pygls would apply partial changes by Python's idea of a line, which a form feed ends too.
        super().__init__("nes-pascal", __version__, lsp.TextDocumentSyncKind.Full)
        self.reader, self.builds = Workspace(), Builds()
        self.problems = Problems(self.reader, self.publish)
        self.uris: dict[str, str] = {}  # as the editor spells those of open files
        self.has_pictures = False
        self.wake = asyncio.Event()
        self.checking = asyncio.Lock()
        self.watcher: asyncio.Task[None] | None = None

    @property
    def encoding(self) -> str:
        encoding = self.workspace.position_encoding or "utf-16"
        return str(getattr(encoding, "value", encoding))

    def path_of(self, uri: str) -> str:
        """A buffer that has no file yet gets a path in a folder that does not exist."""
        path = uris.to_fs_path(uri) if uri.startswith("file:") else None
        return os.path.abspath(path or os.path.join(os.sep, "(unsaved)", uri.replace("/", " ")))

    def uri_of(self, path: str) -> str:
        return self.uris.get(path) or uris.from_fs_path(path) or path

    def version_of(self, path: str) -> int | None:
        is_open = path in self.reader.files.open
        return self.workspace.get_text_document(self.uris[path]).version if is_open else None

    def document(self, params: AboutADocument) -> Document:
        return self.reader.files.document(self.path_of(params.text_document.uri))

    def offset(self, document: Document, position: lsp.Position) -> int:
        return document.offset(position.line, position.character, self.encoding)

    def cursor(self, params: AboutAPosition) -> Position:
        document = self.document(params)
        return Position(document, self.offset(document, params.position), 0)

    def home(self, params: AboutADocument) -> tuple[Program, Parsed] | None:
        path = self.document(params).path
        program = None if is_toml(path) else self.reader.home_of(path)
        module = program and program.module_with(path)
        return (program, module) if program and module else None

    def survey(self, params: AboutADocument) -> Survey | None:
        return self.reader.survey(*home) if (home := self.home(params)) else None

    def mention(self, params: AboutAPosition) -> Mention | None:
        return survey.mention_at(self.cursor(params)) if (survey := self.survey(params)) else None

    def range(self, first: Position, last: Position | None = None) -> lsp.Range:
        document, last = document_of(first), last or first
        ends = (first.offset, last.offset + last.length)
        return lsp.Range(*(lsp.Position(*document.place(each, self.encoding)) for each in ends))

    def location(self, at: Position) -> lsp.Location:
        return lsp.Location(self.uri_of(at.source.path), self.range(at))

    def text_edits(self, document: Document, edits: list[Edit]) -> list[lsp.TextEdit]:
        ending = document.line_ending
        return [lsp.TextEdit(self.range(at), text.replace("\n", ending)) for at, text in edits]

    def diagnostic(self, found: Diagnostic) -> lsp.Diagnostic:
        try:
            document = self.reader.files.document(found.location.path)
        except Failure:
            document = Document(found.location.path, "")
        severities = {
            "error": lsp.DiagnosticSeverity.Error,
            "warning": lsp.DiagnosticSeverity.Warning,
        }
        return lsp.Diagnostic(
            self.range(document.position_of(found.location)),
            "\n".join(filter(None, (found.message, found.hint))),
            severities[found.severity],
            found.code.value,
            source="nes-pascal",
            tags=[lsp.DiagnosticTag.Unnecessary] if found.code in _UNUSED else None,
        )

    def publish(self, path: str, found: list[Diagnostic]) -> None:
        diagnostics = list(map(self.diagnostic, found))
        self.text_document_publish_diagnostics(
            lsp.PublishDiagnosticsParams(self.uri_of(path), diagnostics, self.version_of(path))
        )
