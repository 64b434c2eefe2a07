"""What the editor draws in the text: colours by meaning, and the costs from the last build."""

from lsprotocol import types as lsp

from nes_pascal.diagnostics import Position
from nes_pascal.editor.help.completion import CONTEXTUAL_WORDS
from nes_pascal.editor.protocol.kinds import KINDS
from nes_pascal.editor.protocol.session import Session, answers
from nes_pascal.editor.reading.meanings import Mention, Sort, spot_of

TOKEN_TYPES = ["keyword", *dict.fromkeys(each.token for each in KINDS.values())]
MODIFIERS = ["declaration", "readonly", "defaultLibrary"]


def _modifiers(mention: Mention) -> int:
    sort, is_ours = mention.meaning.sort, not mention.meaning.declaration
    flags = (mention.declares, sort is Sort.CONSTANT, is_ours and sort is not Sort.ASSET)
    return sum(flag << bit for bit, flag in enumerate(flags))


@answers(lsp.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, lsp.SemanticTokensLegend(TOKEN_TYPES, MODIFIERS))
def semantic_tokens(session: Session, params: lsp.SemanticTokensParams) -> lsp.SemanticTokens:
    survey, document = session.survey(params), session.document(params)
    if not survey:
        return lsp.SemanticTokens([])
    data, last = [], lsp.Position(0, 0)
    own = {each.offset: each for each in survey.focus.tokens if each.source is document}
    for token in own.values():
        if mention := survey.context.mentions.get(spot_of(token)):
            look = [TOKEN_TYPES.index(KINDS[mention.meaning.sort].token), _modifiers(mention)]
        elif token.key in CONTEXTUAL_WORDS:
            look = [TOKEN_TYPES.index("keyword"), 0]
        else:
            continue
        start, end = (where := session.range(token)).start, where.end
        column = start.character - (last.character if start.line == last.line else 0)
        data += [start.line - last.line, column, end.character - start.character, *look]
        last = start
    return lsp.SemanticTokens(data)


@answers(lsp.TEXT_DOCUMENT_CODE_LENS)
def routine_costs(session: Session, params: lsp.CodeLensParams) -> list[lsp.CodeLens]:
    survey, document = session.survey(params), session.document(params)
    if not (survey and (build := session.builds.last_of(survey.program.rom))):
        return []
    return [
        lsp.CodeLens(session.range(first), lsp.Command(cost, ""))
        for first, _, _, routine in survey.context.extents
        if routine
        and first.source is document
        and getattr(first, "key", "") == getattr(routine.at, "key", None)
        if (cost := build.of_routine(routine, document.path))
    ]


@answers(lsp.TEXT_DOCUMENT_INLAY_HINT)
def line_costs(session: Session, params: lsp.InlayHintParams) -> list[lsp.InlayHint]:
    home, document = session.home(params), session.document(params)
    if not (home and (build := session.builds.last_of(home[0].rom))):
        return []
    hints = []
    for number, cost in sorted(build.of_lines(document).items()):
        if params.range.start.line < number <= params.range.end.line + 1:
            end = document.line_starts[number - 1] + len(document.lines[number - 1])
            position = session.range(Position(document, end, 0)).end
            hints.append(lsp.InlayHint(position, str(cost), padding_left=True))
    return hints
