"""Renames a thing wherever it is mentioned, but only if the program would then mean the same.

The proof is a trial: the new text is checked, and each name in it must lead where it did before.
"""

import os
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from nes_pascal.diagnostics import Position
from nes_pascal.editor.changes import obstacles
from nes_pascal.editor.changes.obstacles import WORDS, Refusal, errors_in, quoted
from nes_pascal.editor.reading.documents import Document, Edit, document_of
from nes_pascal.editor.reading.meanings import Mention, Spot, spot_of
from nes_pascal.editor.reading.references import references, surveys_with
from nes_pascal.editor.reading.survey import Survey
from nes_pascal.editor.reading.workspace import Workspace
from nes_pascal.syntax.directives import Request
from nes_pascal.syntax.lexer import RESERVED
from nes_pascal.syntax.operators import BINARY

_CONDITION = re.compile(r"(?:\{|\(\*)\$(?:else)?if\b", re.IGNORECASE)
_IN_A_CONDITION = re.compile(r"defined\s*\(\s*\w+|[\w$]+", re.IGNORECASE)


class Renaming(NamedTuple):
    edits: dict[Document, list[Edit]]
    moves: dict[str, str]  # a unit has the name of its file


def _conditions(surveys: list[Survey], spots: set[Spot], key: str) -> Iterator[Position]:
    """A constant's mentions in `{$if}`. They can only mean their own program's or unit's."""
    for survey in surveys:
        own = survey.module and survey.module.scope.spellings.get(key)
        if not (own and spot_of(getattr(own, "at", survey.syntax.name)) in spots):
            continue
        for document in survey.focus.documents.values():
            for word in WORDS.finditer(document.text):
                if _CONDITION.match(word[0]):
                    inner = _IN_A_CONDITION.finditer(document.text, word.start(), word.end())
                    yield from (
                        Position(document, e.start(), len(e[0]))
                        for e in inner
                        if e[0].lower() == key
                    )


def _bindings(surveys: list[Survey], renaming: Renaming, growth: int) -> object:
    """Where each name leads, with positions as they will be after the renaming."""
    offsets = {d.path: sorted(e.at.offset for e in own) for d, own in renaming.edits.items()}

    def moved(at: Position) -> Spot:
        path, offset = spot_of(at)
        return renaming.moves.get(path, path), offset + growth * bisect_left(
            offsets.get(path, ()), offset
        )

    found = defaultdict(list)
    for survey in surveys:
        for at, (sort, _, declaration, _) in survey.context.meanings.items():
            where = survey.program.rom.name, moved(survey.syntax.name), moved(at)
            found[where].append((sort, declaration and moved(declaration)))
    return found


def _try_out(
    workspace: Workspace, before: list[Survey], start: Mention, name: str, renaming: Renaming
) -> None:
    texts = {each.path: each.edited(own) for each, own in renaming.edits.items()}
    trial = workspace.with_text({renaming.moves.get(p, p): text for p, text in texts.items()})
    for old in renaming.moves:
        trial.files.open.pop(old, None)
    after = []
    for survey in before:
        rom, own = survey.program.rom, survey.focus.document.path
        source = renaming.moves.get(rom.settings.source, rom.settings.source)
        rom = rom._replace(settings=rom.settings._replace(source=source))
        program = trial.program(rom, survey.program.modules[0].is_unit)
        if not (module := program.module_with(renaming.moves.get(own, own))):
            raise Refusal(f"As `{name}`, it would hide another unit or be hidden by one.")
        after.append(trial.survey(program, module))
    for error in (each for survey in after for each in errors_in(survey)):
        raise Refusal(f"That would cause an error. {quoted(error)}")
    expected = _bindings(before, renaming, len(name) - start.at.length)
    if expected != _bindings(after, Renaming({}, {}), 0):
        raise Refusal(f"Another `{name}` is in use there, and one would hide the other.")
    for earlier, later in zip(before, after, strict=True):
        obstacles.check_saves(workspace, earlier, later)


def _moves(
    workspace: Workspace, mention: Mention, surveys: list[Survey], name: str
) -> dict[str, str]:
    declaration = mention.meaning.declaration
    is_a_unit = any(s.focus.is_unit and s.syntax.name is declaration for s in surveys)
    if not (declaration and is_a_unit) or name.lower() == mention.at.key:
        return {}
    stem, suffix = os.path.splitext(os.path.basename(old := declaration.source.path))
    new = os.path.join(os.path.dirname(old), (name.lower() if stem.islower() else name) + suffix)
    found = (
        each.search.find(Request(name)) for each in workspace.programs_around(old, mention.at.key)
    )
    if workspace.files.is_file(new) or any(isinstance(each, Document) for each in found):
        raise Refusal(f"There is already a unit or a program `{name}`.")
    return {old: new}


def rename(workspace: Workspace, start: Mention, name: str) -> Renaming:
    """Raises `Refusal`."""
    obstacles.check_renamable(start)
    obstacles.check_manifests(workspace, start.at.source.path)
    name, key = Document("", name).text, start.at.key
    if not re.fullmatch(r"[^\W\d]\w*", name):
        raise Refusal(f"`{name}` is no name; use letters, digits and `_`.")
    if name.lower() in RESERVED or name.lower() in BINARY:
        raise Refusal(f"`{name}` is a reserved word.")
    programs = workspace.programs_around(start.at.source.path, key)
    nearby = list(surveys_with(workspace, programs, key, name))
    mentions = references(workspace, start)
    spots = {spot_of(each.at) for each in mentions}
    places = [*(each.at for each in mentions), *_conditions(nearby, spots, key)]
    paths = {each.source.path for each in places}
    surveys = [each for each in nearby if paths & each.program.documents.keys()]
    for error in (each for survey in surveys for each in errors_in(survey)):
        raise Refusal(f"Mend this error first, since it may hide a mention. {quoted(error)}")
    for each in mentions:
        obstacles.check_renamable(each)
    obstacles.check_all_was_read(surveys, nearby, {key, name.lower()})
    obstacles.check_includes([e for e in programs if paths & e.documents.keys()], key)
    obstacles.check_assembly(surveys, start, name)
    edits = defaultdict(list)
    for at in {spot_of(each): each for each in places}.values():
        edits[document_of(at)].append(Edit(at, name))
    for document in edits:
        obstacles.check_editable(workspace, programs, document)
    renaming = Renaming(dict(edits), _moves(workspace, start, surveys, name))
    _try_out(workspace, surveys, start, name, renaming)
    return renaming
