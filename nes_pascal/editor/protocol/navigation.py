"""The requests that lead from one place to another."""

import os

from lsprotocol import types as lsp

from nes_pascal.diagnostics import Position
from nes_pascal.editor.help import assets, manifest
from nes_pascal.editor.help.outline import Entry, matches, outline
from nes_pascal.editor.protocol.kinds import KINDS
from nes_pascal.editor.protocol.session import Session, answers
from nes_pascal.editor.reading.meanings import AssetName
from nes_pascal.editor.reading.references import identity_of, references
from nes_pascal.editor.reading.survey import Survey
from nes_pascal.editor.reading.workspace import is_manifest
from nes_pascal.semantics import typed

MOST_SYMBOLS = 500


def _file(session: Session, path: str) -> list[lsp.Location]:
    start = lsp.Range(lsp.Position(0, 0), lsp.Position(0, 0))
    return [lsp.Location(session.uri_of(path), start)] if os.path.isfile(path) else []


def _asset(session: Session, survey: Survey, name: AssetName) -> list[lsp.Location]:
    """Its file, and then its entry in the manifest."""
    rom, found = survey.program.rom, []
    for asset in assets.sources_of(survey.program.art, name):
        found += _file(session, asset.path)
        if rom.manifest:
            entry = rom.manifest.locate(rom.name or next(iter(rom.manifest.roms)), asset.key)
            document = session.reader.files.document(entry.path)
            found.append(session.location(document.position_of(entry)))
    return found


def _body(session: Session, routine: typed.Routine) -> Position | None:
    """The name in its second heading, if it has two."""
    survey = session.reader.survey_of(routine.at.source.path)
    bodies = survey.module.declared.routines.items() if survey and survey.module else ()
    return next((text.name for each, text in bodies if each.at is routine.at), None)


@answers(lsp.TEXT_DOCUMENT_DEFINITION)
def definition(session: Session, params: lsp.DefinitionParams) -> list[lsp.Location]:
    at = session.cursor(params)
    if is_manifest(at.source.path) and (place := manifest.place_at(at)):
        path = os.path.join(os.path.dirname(at.source.path), place.text.strip("\"'"))
        return _file(session, os.path.normpath(path))
    if not (survey := session.survey(params)):
        return []
    for directive, included in survey.focus.directives:
        if directive.source is at.source and 0 <= at.offset - directive.offset < directive.length:
            return _file(session, included.path)
    if not (mention := survey.mention_at(at)):
        return []
    thing, target = mention.meaning.thing, mention.meaning.declaration
    if isinstance(thing, AssetName):
        return _asset(session, survey, thing)
    if isinstance(thing, typed.Routine) and (body := _body(session, thing)) is not mention.at:
        target = body or target
    return [session.location(target)] if target else []


@answers(lsp.TEXT_DOCUMENT_DECLARATION)
def declaration(session: Session, params: lsp.DeclarationParams) -> lsp.Location | None:
    mention = session.mention(params)
    return session.location(at) if mention and (at := mention.meaning.declaration) else None


@answers(lsp.TEXT_DOCUMENT_REFERENCES)
def mentions(session: Session, params: lsp.ReferenceParams) -> list[lsp.Location]:
    found = references(session.reader, start) if (start := session.mention(params)) else []
    wanted = (each for each in found if params.context.include_declaration or not each.declares)
    return [session.location(each.at) for each in wanted]


@answers(lsp.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT)
def highlights(
    session: Session, params: lsp.DocumentHighlightParams
) -> list[lsp.DocumentHighlight]:
    at, survey = session.cursor(params), session.survey(params)
    if not (survey and (start := survey.mention_at(at))):
        return []
    alike = (each for each in survey.mentions(at.source.path) if each.at.key == start.at.key)
    same = (each for each in alike if identity_of(each.meaning) == identity_of(start.meaning))
    return [lsp.DocumentHighlight(session.range(each.at)) for each in same]


def _symbol(session: Session, entry: Entry) -> lsp.DocumentSymbol:
    whole, name = session.range(entry.name, entry.last), session.range(entry.name)
    children = [_symbol(session, each) for each in entry.children]
    return lsp.DocumentSymbol(entry.title, KINDS[entry.sort].symbol, whole, name, children=children)


@answers(lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def file_symbols(session: Session, params: lsp.DocumentSymbolParams) -> list[lsp.DocumentSymbol]:
    home, document = session.home(params), session.document(params)
    entries = outline(home[1]) if home else []
    return [_symbol(session, each) for each in entries if each.name.source is document]


@answers(lsp.WORKSPACE_SYMBOL)
def project_symbols(
    session: Session, params: lsp.WorkspaceSymbolParams
) -> list[lsp.SymbolInformation]:
    reader, query = session.reader, params.query
    uris = [each.uri for each in session.workspace.folders.values()]
    folders = [*map(session.path_of, filter(None, [session.workspace.root_uri, *uris]))]
    projects = dict.fromkeys(
        map(reader.project_in, [*folders, *map(os.path.dirname, reader.files.open)])
    )
    programs = [each for project in projects for each in reader.programs_of(project)]
    modules = (m for each in (*programs, *session.problems.programs.values()) for m in each.modules)
    found = {
        (entry.name.source.path, entry.name.offset): (entry, module.tree.name.text)
        for module in dict.fromkeys(modules)
        for entry in outline(module)
        if matches(query, entry.title)
    }
    best = sorted(found.values(), key=lambda each: query.lower() not in each[0].title.lower())
    return [
        lsp.SymbolInformation(
            session.location(entry.name), entry.title, KINDS[entry.sort].symbol, container_name=unit
        )
        for entry, unit in best[:MOST_SYMBOLS]
    ]
