"""The requests that come while someone types or points."""

from lsprotocol import types as lsp

from nes_pascal.assets.models.colors import DISTINCT, TABLES, match
from nes_pascal.editor.help import manifest
from nes_pascal.editor.help.assets import rgb_of
from nes_pascal.editor.help.calls import call_around
from nes_pascal.editor.help.completion import Offer, completions
from nes_pascal.editor.help.hover import hover
from nes_pascal.editor.help.signatures import Signature
from nes_pascal.editor.protocol.kinds import KINDS
from nes_pascal.editor.protocol.session import Session, answers
from nes_pascal.editor.reading.workspace import is_manifest


def _markdown(text: str) -> lsp.MarkupContent:
    return lsp.MarkupContent(lsp.MarkupKind.Markdown, text)


def _item(rank: int, offer: Offer) -> lsp.CompletionItem:
    return lsp.CompletionItem(
        offer.label,
        kind=KINDS[offer.sort].completion if offer.sort else lsp.CompletionItemKind.Keyword,
        detail=offer.detail or None,
        documentation=_markdown(offer.about) if offer.about else None,
        sort_text=f"{rank:05}",
    )


@answers(lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionOptions(trigger_characters=["."]))
def complete(session: Session, params: lsp.CompletionParams) -> lsp.CompletionList:
    at, offers = session.cursor(params), []
    if is_manifest(at.source.path) and (place := manifest.place_at(at)):
        offers = manifest.completions(place)
    elif home := session.home(params):
        offers = completions(*home, at)
    return lsp.CompletionList(False, [_item(*each) for each in enumerate(offers)])


def _information(signature: Signature) -> lsp.SignatureInformation:
    parameters = [lsp.ParameterInformation(each) for each in signature.parameters]
    about = _markdown(signature.about) if signature.about else None
    return lsp.SignatureInformation(signature.label, about, parameters)


@answers(lsp.TEXT_DOCUMENT_SIGNATURE_HELP, lsp.SignatureHelpOptions(trigger_characters=["(", ","]))
def help_with_a_call(session: Session, params: lsp.SignatureHelpParams) -> lsp.SignatureHelp | None:
    home = session.home(params)
    if not (call := home and call_around(*home, session.cursor(params))):
        return None
    fitting = (n for n, each in enumerate(call.signatures) if len(each.parameters) > call.argument)
    return lsp.SignatureHelp([*map(_information, call.signatures)], next(fitting, 0), call.argument)


@answers(lsp.TEXT_DOCUMENT_HOVER)
def explain(session: Session, params: lsp.HoverParams) -> lsp.Hover | None:
    at, found = session.cursor(params), None
    if is_manifest(at.source.path) and (place := manifest.place_at(at)):
        found = place.word, manifest.description(place)
    elif survey := session.survey(params):
        found = hover(survey, at, session.builds.last_of(survey.program.rom), session.has_pictures)
    return lsp.Hover(_markdown(found[1]), session.range(found[0])) if found and found[1] else None


@answers(lsp.TEXT_DOCUMENT_DOCUMENT_COLOR)
def colors(session: Session, params: lsp.DocumentColorParams) -> list[lsp.ColorInformation]:
    survey, document = session.survey(params), session.document(params)
    return [
        lsp.ColorInformation(
            session.range(at), lsp.Color(*(n / 255 for n in (*rgb_of(color), 255)))
        )
        for at, color in (survey.context.colors.items() if survey else ())
        if at.source is document
    ]


@answers(lsp.TEXT_DOCUMENT_COLOR_PRESENTATION)
def nearest_color(
    session: Session, params: lsp.ColorPresentationParams
) -> list[lsp.ColorPresentation]:
    picked = params.color
    rgb = round(255 * picked.red), round(255 * picked.green), round(255 * picked.blue)
    return [lsp.ColorPresentation(f"${match([rgb], [TABLES['mesen']], DISTINCT)[0]:02X}")]
