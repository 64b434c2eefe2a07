"""Renames a thing wherever it is mentioned, but only if the program would then mean the same.

The proof is a trial: the new text is checked, and each name in it must lead where it did before.
"""

import os
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from nes_pascal.build.assembling import Assembly
from nes_pascal.build.sources import plain_disk
from nes_pascal.diagnostics import Diagnostic, Failure, Position
from nes_pascal.editor.reading.documents import Document, Edit, document_of
from nes_pascal.editor.reading.meanings import Mention, Sort, Spot, spot_of
from nes_pascal.editor.reading.modules import STANDARD_UNITS
from nes_pascal.editor.reading.references import references, surveys_with
from nes_pascal.editor.reading.survey import Survey
from nes_pascal.editor.reading.workspace import Workspace
from nes_pascal.syntax.directives import COMMENT_OR_STRING, Request
from nes_pascal.syntax.lexer import RESERVED
from nes_pascal.syntax.operators import BINARY

_WORDS = re.compile(rf"{COMMENT_OR_STRING}|[\w$@]+", re.DOTALL)
_CONDITION = re.compile(r"(?:\{|\(\*)\$(?:else)?if\b", re.IGNORECASE)
_IN_A_CONDITION = re.compile(r"defined\s*\(\s*\w+|[\w$]+", re.IGNORECASE)


class Refusal(Exception):
    """Its argument says why, to the user."""


class Renaming(NamedTuple):
    edits: dict[Document, list[Edit]]
    moves: dict[str, str]  # a unit has the name of its file


def _where(at: Position) -> str:
    return f"{os.path.basename(at.source.path)}:{at.locate().line}"


def check_renamable(mention: Mention) -> None:
    meaning, declaration = mention.meaning, mention.meaning.declaration
    if meaning.sort in (Sort.ASSET, Sort.NAMESPACE) and meaning.thing:
        raise Refusal(f"`{mention.at.text}` gets its name from the manifest or from the art.")
    if not declaration or os.path.dirname(declaration.source.path) == STANDARD_UNITS:
        raise Refusal(f"`{mention.at.text}` comes with NES Pascal, so it cannot be renamed.")


def _errors(survey: Survey) -> list[Diagnostic]:
    found = survey.focus.diagnostics + survey.program.missing + survey.diagnostics
    return [each for each in found if each.severity == "error"]


def _quoted(error: Diagnostic) -> str:
    return f"{os.path.basename(error.location.path)}:{error.location.line}: {error.message}"


def _conditions(surveys: list[Survey], spots: set[Spot], key: str) -> Iterator[Position]:
    """A constant's mentions in `{$if}`. They can only mean their own program's or unit's."""
    for survey in surveys:
        own = survey.module and survey.module.scope.spellings.get(key)
        if not (own and spot_of(getattr(own, "at", survey.syntax.name)) in spots):
            continue
        for document in survey.focus.documents.values():
            for word in _WORDS.finditer(document.text):
                if _CONDITION.match(word[0]):
                    inner = _IN_A_CONDITION.finditer(document.text, word.start(), word.end())
                    yield from (
                        Position(document, e.start(), len(e[0]))
                        for e in inner
                        if e[0].lower() == key
                    )


def _check_all_was_read(surveys: list[Survey], key: str) -> None:
    documents = {each for survey in surveys for each in survey.focus.documents.values()}
    read = {spot_of(each) for s in surveys for each in s.focus.tokens if each.key == key}
    for document in documents:
        for word in _WORDS.finditer(document.text):
            if word[0].lower() == key and (document.path, word.start()) not in read:
                at = Position(document, word.start())
                before = document.text[document.text.rfind("\n", 0, at.offset) + 1 : at.offset]
                if not _is_a_remark(surveys, at, before):
                    raise Refusal(f"{_where(at)} has `{word[0]}` in text that no ROM compiles.")


def _is_a_remark(surveys: list[Survey], at: Position, before: str) -> bool:
    """After `;` in an `asm` statement, or after the final `end.`."""
    for survey in surveys:
        own = [each for each in survey.focus.tokens if each.source is at.source]
        following = next((each for each in own if each.offset > at.offset), None)
        if at.source is survey.focus.document and not following:
            return True
        if following and ";" in before and following.kind == "end of line":
            return True
    return False


def _check_assembly(surveys: list[Survey], mention: Mention) -> None:
    """The user's assembly files know globals and external routines as `_Name`."""
    thing, name = mention.meaning.thing, mention.at.text
    if getattr(thing, "is_external", False):
        raise Refusal(f"`{name}` is the name of a routine in an assembly file.")
    paths = {path for survey in surveys for path in survey.program.rom.settings.asm}
    for path in sorted(paths) if getattr(thing, "is_global", False) else ():
        with suppress(Failure):
            for file in Assembly(plain_disk(), "").gather(path):
                if re.search(rf"_{name}\b".encode(), file.data, re.IGNORECASE):
                    raise Refusal(f"{os.path.basename(file.path)} uses `{name}` by that name.")


def _bindings(surveys: list[Survey], renaming: Renaming, growth: int) -> dict[object, object]:
    """Where each name leads, with positions as they will be after the renaming."""
    offsets = {d.path: sorted(e.at.offset for e in own) for d, own in renaming.edits.items()}

    def moved(at: Position) -> Spot:
        path, offset = spot_of(at)
        return renaming.moves.get(path, path), offset + growth * bisect_left(
            offsets.get(path, ()), offset
        )

    return {
        (survey.program.rom.name, moved(survey.syntax.name), moved(at)): (
            meaning.sort,
            meaning.declaration and moved(meaning.declaration),
        )
        for survey in surveys
        for at, meaning in survey.context.mentions.values()
    }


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
    for error in (each for survey in after for each in _errors(survey)):
        raise Refusal(f"That would cause an error. {_quoted(error)}")
    expected = _bindings(before, renaming, len(name) - start.at.length)
    if expected != _bindings(after, Renaming({}, {}), 0):
        raise Refusal(f"Another `{name}` is in use there, and one would hide the other.")


def _moves(
    workspace: Workspace, mention: Mention, surveys: list[Survey], name: str
) -> dict[str, str]:
    declaration = mention.meaning.declaration
    is_a_unit = any(s.focus.is_unit and s.syntax.name is declaration for s in surveys)
    if not (declaration and is_a_unit) or name.lower() == mention.at.key:
        return {}
    stem, suffix = os.path.splitext(os.path.basename(old := declaration.source.path))
    new = os.path.join(os.path.dirname(old), (name.lower() if stem.islower() else name) + suffix)
    found = (each.search.find(Request(name)) for each in workspace.programs_around(old))
    if workspace.files.is_file(new) or any(isinstance(each, Document) for each in found):
        raise Refusal(f"There is already a unit or a program `{name}`.")
    return {old: new}


def rename(workspace: Workspace, start: Mention, name: str) -> Renaming:
    """Raises `Refusal`."""
    check_renamable(start)
    name, key = Document("", name).text, start.at.key
    if not re.fullmatch(r"[^\W\d]\w*", name):
        raise Refusal(f"`{name}` is no name; use letters, digits and `_`.")
    if name.lower() in RESERVED or name.lower() in BINARY:
        raise Refusal(f"`{name}` is a reserved word.")
    surveys = list(surveys_with(workspace, start.at.source.path, key, name))
    mentions = references(workspace, start)
    spots = {spot_of(each.at) for each in mentions}
    declared_in = {
        each.meaning.declaration.source.path for each in mentions if each.meaning.declaration
    }
    surveys = [each for each in surveys if declared_in & each.program.documents.keys()]
    for error in (each for survey in surveys for each in _errors(survey)):
        raise Refusal(f"Mend this error first, since it may hide a mention. {_quoted(error)}")
    for each in mentions:
        check_renamable(each)
    _check_all_was_read(surveys, key)
    _check_assembly(surveys, start)
    places = [*(each.at for each in mentions), *_conditions(surveys, spots, key)]
    edits = defaultdict(list)
    for at in {spot_of(each): each for each in places}.values():
        edits[document_of(at)].append(Edit(at, name))
    renaming = Renaming(dict(edits), _moves(workspace, start, surveys, name))
    _try_out(workspace, surveys, start, name, renaming)
    return renaming
