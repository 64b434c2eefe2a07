"""The reasons not to rename: mentions that cannot be seen, and names that count outside Pascal."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress

from nes_pascal.build.assembling import Assembly
from nes_pascal.build.sources import plain_disk
from nes_pascal.diagnostics import Diagnostic, Failure, Position
from nes_pascal.editor.reading.documents import Document
from nes_pascal.editor.reading.files import stamp_of
from nes_pascal.editor.reading.meanings import Mention, Sort, spot_of
from nes_pascal.editor.reading.modules import STANDARD_UNITS
from nes_pascal.editor.reading.programs import Program
from nes_pascal.editor.reading.survey import Survey
from nes_pascal.editor.reading.workspace import Workspace
from nes_pascal.semantics.typed import Handle
from nes_pascal.syntax.directives import (
    COMMENT_OR_STRING,
    Request,
    has_directives,
    includes_named_in,
)
from nes_pascal.types.variants import scalars_in

WORDS = re.compile(rf"{COMMENT_OR_STRING}|[\w$@]+", re.DOTALL)
_MAY_SAVE = re.compile(r"\b(?:save|load)\b", re.IGNORECASE)


class Refusal(Exception):
    """Its argument says why, to the user."""


def _where(at: Position) -> str:
    return f"{os.path.basename(at.source.path)}:{at.locate().line}"


def check_renamable(mention: Mention) -> None:
    meaning, declaration = mention.meaning, mention.meaning.declaration
    if meaning.sort in (Sort.ASSET, Sort.NAMESPACE) and meaning.thing:
        raise Refusal(f"`{mention.at.text}` gets its name from the manifest or from the art.")
    if meaning.sort is Sort.FIELD and not declaration:
        raise Refusal(f"`{mention.at.text}` gets its name from an asset or from NES Pascal.")
    if not declaration or os.path.dirname(declaration.source.path) == STANDARD_UNITS:
        raise Refusal(f"`{mention.at.text}` comes with NES Pascal, so it cannot be renamed.")


def errors_in(survey: Survey) -> list[Diagnostic]:
    found = survey.focus.diagnostics + survey.program.missing + survey.diagnostics
    return [each for each in found if each.severity == "error"]


def quoted(error: Diagnostic) -> str:
    return f"{os.path.basename(error.location.path)}:{error.location.line}: {error.message}"


def _not_compiled(at: Position) -> Refusal:
    word = at.source.text[at.offset : at.offset + at.length]
    return Refusal(f"{_where(at)} has `{word}` in text that no ROM compiles.")


def _unread(surveys: list[Survey], keys: set[str]) -> Iterator[Position]:
    """Those words, where an `{$ifdef}` keeps them out of every ROM."""
    documents = (each for survey in surveys for each in survey.focus.documents.values())
    read = {spot_of(each) for s in surveys for each in s.focus.tokens if each.key in keys}
    for document in dict.fromkeys(documents):
        for word in WORDS.finditer(document.text):
            if word[0].lower() in keys and (document.path, word.start()) not in read:
                at = Position(document, word.start(), len(word[0]))
                if not _is_a_remark(surveys, at):
                    yield at


def check_all_was_read(surveys: list[Survey], nearby: list[Survey], keys: set[str]) -> None:
    """A program that is only nearby counts too, if an `{$ifdef}` may give it one of the units."""
    units = {key for each in surveys for key in each.program.units}
    others = [each for each in nearby if each not in surveys and any(_unread([each], units))]
    for at in _unread(surveys + others, keys):
        raise _not_compiled(at)


def _is_a_remark(surveys: list[Survey], at: Position) -> bool:
    """After `;` in an `asm` statement, or after a final `end.` that no `{$else}` replaces."""
    text = at.source.text
    before = text[text.rfind("\n", 0, at.offset) + 1 : at.offset]
    for survey in surveys:
        own = [each for each in survey.focus.tokens if each.source is at.source]
        following = next((each for each in own if each.offset > at.offset), None)
        if at.source is survey.focus.document and not following:
            return not has_directives(text[own[-1].offset if own else 0 : at.offset])
        if following and ";" in before and following.kind == "end of line":
            return True
    return False


def check_includes(programs: list[Program], key: str) -> None:
    """Those that an `{$ifdef}` keeps out of every ROM."""
    compiled = {path for each in programs for path in each.documents}
    for program in programs:
        documents = list(program.documents.values())
        for document in documents:
            for name in includes_named_in(document.text):
                found = program.search.find(Request(name, document.path))
                if isinstance(found, Document) and found not in documents:
                    documents.append(found)
        for document in (each for each in documents if each.path not in compiled):
            for word in WORDS.finditer(document.text):
                if word[0].lower() == key:
                    raise _not_compiled(Position(document, word.start(), len(key)))


def check_manifests(workspace: Workspace, path: str) -> None:
    for project in workspace.projects_around(path):
        for error in project.diagnostics:
            raise Refusal(f"Mend this error first, since it may hide a ROM. {quoted(error)}")


def check_editable(workspace: Workspace, programs: list[Program], document: Document) -> None:
    name, stamp = os.path.basename(document.path), stamp_of(document.path)
    for path in sorted({path for each in programs for path in each.documents} - {document.path}):
        if stamp and stamp_of(path) == stamp:
            raise Refusal(
                f"{document.path} and {path} are links to one file, which would be changed twice. "
                "Share it through `unit_paths` instead."
            )
    # The editor might count its columns otherwise, or drop its accents when it saves.
    if document.path not in workspace.files.open and "\N{REPLACEMENT CHARACTER}" in document.raw:
        raise Refusal(f"{name} is not UTF-8 text. Open it first, or save it as UTF-8.")


def check_assembly(surveys: list[Survey], mention: Mention, new_name: str) -> None:
    """The user's assembly files know things as `_Name`, and a unit's globals as `_Unit_Name`."""
    thing, name = mention.meaning.thing, mention.at.text
    if getattr(thing, "is_external", False):
        raise Refusal(f"`{name}` is the name of a routine in an assembly file.")
    if mention.meaning.sort is Sort.UNIT:
        symbol = rf"\b_({name}|{new_name})_"
    elif getattr(thing, "is_global", False):
        symbol = rf"_({name}|{new_name})\b"
    else:
        return
    for path in sorted({path for survey in surveys for path in survey.program.rom.settings.asm}):
        with suppress(Failure):
            for file in Assembly(plain_disk(), "").gather(path):
                if found := re.search(symbol, file.data.decode(errors="replace"), re.IGNORECASE):
                    raise Refusal(f"{os.path.basename(file.path)} uses the name `{found[1]}`.")


def _created(survey: Survey) -> list[Handle]:
    resources = survey.context.resources
    return [*resources.sprites, *(handle for handle, _ in resources.metasprites)]


def check_saves(workspace: Workspace, before: Survey, after: Survey) -> None:
    """A saved game knows a sprite by the name of the variable that it was created into."""
    pairs = zip(_created(before), _created(after), strict=False)
    renamed = {old.type: old.owner for old, new in pairs if old.owner.lower() != new.owner.lower()}
    for module in before.program.modules if renamed else ():
        if any(_MAY_SAVE.search(each.text) for each in module.documents.values()):
            for kind, at in workspace.survey(before.program, module).context.saved.items():
                for owner in filter(None, (renamed.get(each) for each, _ in scalars_in(kind))):
                    raise Refusal(
                        f"The save at {_where(at)} may hold `{owner}`, which it stores by that "
                        "name. Games that players have saved would lose it."
                    )
