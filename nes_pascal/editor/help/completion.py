"""What may be typed at the cursor."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from nes_pascal.build.sources import UNIT_SUFFIXES
from nes_pascal.diagnostics import Failure, Position
from nes_pascal.editor.help import assets, cursor, descriptions, signatures
from nes_pascal.editor.reading.meanings import Meaning, Sort
from nes_pascal.editor.reading.modules import Parsed
from nes_pascal.editor.reading.programs import Program
from nes_pascal.editor.reading.survey import Survey
from nes_pascal.runtime.files import standard_units
from nes_pascal.semantics.names.scope import Scope, predeclared
from nes_pascal.semantics.program.resources import FramesOutgrowAByte
from nes_pascal.syntax import tree
from nes_pascal.syntax.desktop_units import EMPTY_UNITS
from nes_pascal.syntax.lexer import RESERVED, Token
from nes_pascal.types import Record

CONTEXTUAL_WORDS = frozenset(
    """unit uses interface implementation initialization task state case otherwise with in div mod
    shl shr xor set packed absolute forward inline external overload static assembler depth
    constructor class private public strict out constref asm nil""".split()  # noqa: SIM905
)


class Offer(NamedTuple):
    label: str
    sort: Sort | None  # None for a keyword
    detail: str = ""
    about: str = ""


def _offer(meaning: Meaning) -> Offer:
    signature = descriptions.built_in(meaning)
    detail = descriptions.declaration(meaning).partition("\n")[0]
    return Offer(meaning.name, meaning.sort, detail, signature.about if signature else "")


def _in_scope(survey: Survey, scope: Scope) -> Iterator[Offer]:
    for key, symbol in scope.symbols.items():
        yield _offer(survey.context.meaning(symbol, scope.spellings[key]))


def _plain_names(survey: Survey) -> Iterator[Offer]:
    """The nearest come first."""
    context = survey.context
    for scope in (context.scope if survey.module else predeclared({})).outwards():
        yield from _in_scope(survey, scope)
    if context.routine and context.routine.result:
        yield Offer("result", Sort.VARIABLE, context.routine.result.type.name)
    for name in ("nes", *assets.groups_in(survey.program.assets)):
        yield Offer(name, Sort.NAMESPACE)
    yield from (Offer(context.unit(key).name, Sort.UNIT) for key in list(context.units)[1:])
    yield from (Offer(word, None) for word in sorted(RESERVED | CONTEXTUAL_WORDS))


def _members(survey: Survey, base: tree.Expression) -> Iterator[Offer]:
    """A variable may have the name of a figure, and then both are offered."""
    context, key = survey.context, base.at.key if isinstance(base, tree.Name) else ""
    if key == "nes":
        yield from (_offer(Meaning(Sort.BUILTIN, name)) for name in signatures.BUILTIN_NAMES)
    for group, members in assets.groups_in(survey.program.assets).items():
        if group.lower() == key:
            yield from (Offer(name, Sort.ASSET, kind) for name, kind in members.items())
    if key in context.units:
        yield from _in_scope(survey, context.units[key])
    is_a_type = isinstance(record := context.symbol(base), Record)
    with suppress(Failure, FramesOutgrowAByte):
        record = record if is_a_type else survey.parts.operands.expression(base).type
    if isinstance(record, Record):
        methods = context.members[record].methods.symbols if record in context.members else ()
        for name in (*(() if is_a_type else record.fields), *methods):
            if context.can_see(record, name) and (member := context.member(record, name)):
                yield _offer(member)


def _units(program: Program, module: Parsed) -> Iterator[Offer]:
    gathering = program.search.gathering
    names = (name for folder in gathering.folders for name in gathering.disk.names_in(folder))
    stems = [
        stem for stem, suffix in map(os.path.splitext, names) if suffix.lower() in UNIT_SUFFIXES
    ]
    programs = (
        [rom.source for rom in program.rom.manifest.roms.values()] if program.rom.manifest else []
    )
    taken = {
        os.path.splitext(os.path.basename(each))[0] for each in (*programs, module.document.path)
    }
    for stem in sorted({*stems, *standard_units()} - taken - EMPTY_UNITS):
        if stem.isidentifier():
            known = program.units.get(stem.lower())
            yield Offer(known.tree.name.text if known else stem[0].upper() + stem[1:], Sort.UNIT)


def _is_in_uses(before: list[Token]) -> bool:
    end = len(before)
    while end > 2 and before[end - 1].kind == ",":
        end -= 2
    return bool(before) and before[end - 1].key == "uses"


def completions(program: Program, module: Parsed, at: Position) -> list[Offer]:
    """All of them, whatever part of a word is there already: the editor narrows them down."""
    before = cursor.tokens_before(module, at)
    if cursor.is_in_prose(before, at):
        return []
    if before and before[-1].offset + before[-1].length >= at.offset:
        if before[-1].text[0].isdigit() or before[-1].text[0] in "$%&":
            return []
        before = before[:-1] if re.match(r"\w", before[-1].text) else before
    if _is_in_uses(before):
        return list(_units(program, module))
    survey = Survey(program, module, module.tree, around=at)
    survey.go_to(at)
    if before and before[-1].kind == ".":
        base = cursor.designator_ending(before[:-1])
        offers = list(_members(survey, base)) if base else []
    elif before and before[-1].kind == ".." and before[-1].offset + 2 == at.offset:
        offers = []  # its second dot has set the editor off
    else:
        offers = list(_plain_names(survey))
    firsts: dict[str, Offer] = {}
    for each in offers:
        firsts.setdefault(each.label, each)
    return list(firsts.values())
