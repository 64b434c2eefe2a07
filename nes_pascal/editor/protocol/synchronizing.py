"""Follows the editor's files and those on the disk, and has them checked."""

import asyncio
import logging
from contextlib import suppress

from lsprotocol import types as lsp

from nes_pascal.editor.help.costs import linked_path
from nes_pascal.editor.protocol.session import Session, answers
from nes_pascal.editor.reading.files import stamp_of

CHECK = "nes-pascal.check"
AFTER_AN_EDIT = 0.01  # seconds, in which a completion that comes with the keystroke goes first
BETWEEN_LOOKS = 2.0  # at the disk; not every editor can report changes there


async def check(session: Session) -> None:
    async with session.checking:
        await session.problems.refresh()


def _announce_a_build(session: Session) -> None:
    able = session.client_capabilities.workspace
    if able and able.code_lens and able.code_lens.refresh_support:
        session.workspace_code_lens_refresh(None)
    if able and able.inlay_hint and able.inlay_hint.refresh_support:
        session.workspace_inlay_hint_refresh(None)


async def _watch(session: Session) -> None:
    builds = None
    while True:
        with suppress(TimeoutError):
            await asyncio.wait_for(session.wake.wait(), BETWEEN_LOOKS)
            await asyncio.sleep(AFTER_AN_EDIT)
        session.wake.clear()
        try:
            await check(session)
        except Exception:  # a fault of ours, which the next edit may well get round
            logging.getLogger(__name__).exception("The check has failed.")
            await session.wake.wait()
        roms = (each.rom for each in session.problems.programs.values())
        if builds != (builds := [stamp_of(linked_path(each)) for each in roms]):
            _announce_a_build(session)


@answers(lsp.INITIALIZE)
def initialize(session: Session, params: lsp.InitializeParams) -> None:
    options = params.initialization_options
    session.has_pictures = isinstance(options, dict) and options.get("pictures") is True
    session.watcher = asyncio.create_task(_watch(session))


@answers(lsp.SHUTDOWN)
def shutdown(session: Session, params: None) -> None:
    session.problems.edits += 1  # which ends any check
    if session.watcher:
        session.watcher.cancel()


def _take(session: Session, uri: str, text: str) -> None:
    session.uris[path := session.path_of(uri)] = uri
    session.reader.files.edit(path, text)
    session.problems.note_edit(path)
    session.wake.set()


@answers(lsp.TEXT_DOCUMENT_DID_OPEN)
def did_open(session: Session, params: lsp.DidOpenTextDocumentParams) -> None:
    _take(session, params.text_document.uri, params.text_document.text)


@answers(lsp.TEXT_DOCUMENT_DID_CHANGE)
def did_change(session: Session, params: lsp.DidChangeTextDocumentParams) -> None:
    for change in params.content_changes[-1:]:
        _take(session, params.text_document.uri, change.text)


@answers(lsp.TEXT_DOCUMENT_DID_CLOSE)
def did_close(session: Session, params: lsp.DidCloseTextDocumentParams) -> None:
    session.reader.files.open.pop(path := session.path_of(params.text_document.uri), None)
    session.problems.note_edit(path)
    session.wake.set()
