"""The requests whose answers are edits."""

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException

from nes_pascal.editor.changes.fixes import fixes_for
from nes_pascal.editor.changes.formatting import formatting
from nes_pascal.editor.changes.obstacles import Refusal, check_renamable
from nes_pascal.editor.changes.rename import Renaming, rename
from nes_pascal.editor.protocol.session import Session, answers
from nes_pascal.editor.reading.workspace import is_toml


class Refused(JsonRpcException):
    """The editor shows its message."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(str(refusal), lsp.LSPErrorCodes.RequestFailed.value)


@answers(lsp.TEXT_DOCUMENT_FORMATTING)
def format_(session: Session, params: lsp.DocumentFormattingParams) -> list[lsp.TextEdit]:
    if is_toml((document := session.document(params)).path):
        return []
    return session.text_edits(document, formatting(session.reader, document.path))


@answers(lsp.TEXT_DOCUMENT_CODE_ACTION, lsp.CodeActionOptions([lsp.CodeActionKind.QuickFix]))
def fixes(session: Session, params: lsp.CodeActionParams) -> list[lsp.CodeAction]:
    document, home, actions = session.document(params), session.home(params), []
    for found in session.problems.shown.get(document.path, ()):
        if params.range.start.line < found.location.line <= params.range.end.line + 1:
            for title, edits in fixes_for(found, document, home[1] if home else None):
                changes = {params.text_document.uri: session.text_edits(document, edits)}
                action = lsp.CodeAction(title, lsp.CodeActionKind.QuickFix, is_preferred=True)
                action.diagnostics, action.edit = (
                    [session.diagnostic(found)],
                    lsp.WorkspaceEdit(changes),
                )
                actions.append(action)
    return actions


@answers(lsp.TEXT_DOCUMENT_PREPARE_RENAME)
def prepare_rename(session: Session, params: lsp.PrepareRenameParams) -> lsp.Range | None:
    if not (mention := session.mention(params)):
        return None
    try:
        check_renamable(mention)
    except Refusal as refusal:
        raise Refused(refusal) from None
    return session.range(mention.at)


def _workspace_edit(session: Session, renaming: Renaming) -> lsp.WorkspaceEdit:
    edits = {
        session.uri_of(d.path): session.text_edits(d, own) for d, own in renaming.edits.items()
    }
    if not renaming.moves:
        return lsp.WorkspaceEdit(edits)
    able = (
        session.client_capabilities.workspace or lsp.WorkspaceClientCapabilities()
    ).workspace_edit
    if not (able and lsp.ResourceOperationKind.Rename in (able.resource_operations or ())):
        raise Refusal("A unit has the name of its file, and this editor cannot rename files.")
    changes = [
        lsp.TextDocumentEdit(lsp.OptionalVersionedTextDocumentIdentifier(uri), own)
        for uri, own in edits.items()
    ]
    moves = (
        lsp.RenameFile(session.uri_of(a), session.uri_of(b)) for a, b in renaming.moves.items()
    )
    return lsp.WorkspaceEdit(document_changes=[*changes, *moves])


@answers(lsp.TEXT_DOCUMENT_RENAME)
def rename_(session: Session, params: lsp.RenameParams) -> lsp.WorkspaceEdit | None:
    if not (mention := session.mention(params)):
        return None
    try:
        return _workspace_edit(session, rename(session.reader, mention, params.new_name))
    except Refusal as refusal:
        raise Refused(refusal) from None
