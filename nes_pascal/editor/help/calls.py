"""Which call the cursor is in, and at which of its arguments."""

from contextlib import suppress
from typing import NamedTuple

from nes_pascal.diagnostics import Failure, Position
from nes_pascal.editor.help import cursor, descriptions, signatures
from nes_pascal.editor.help.signatures import Signature
from nes_pascal.editor.reading.meanings import spot_of
from nes_pascal.editor.reading.modules import Parsed
from nes_pascal.editor.reading.programs import Program
from nes_pascal.editor.reading.survey import Survey
from nes_pascal.semantics import typed
from nes_pascal.semantics.program.resources import FramesOutgrowAByte
from nes_pascal.syntax import tree
from nes_pascal.types import RoutineType


class OpenCall(NamedTuple):
    signatures: list[Signature]  # several, if it is overloaded
    argument: int


def _signatures(survey: Survey, callee: tree.Expression) -> list[Signature]:
    context = survey.context
    with suppress(Failure, FramesOutgrowAByte):
        kind = survey.parts.operands.expression(callee).type
        if isinstance(kind, RoutineType):
            return [signatures.of_routine(context.routine_types.headings[kind])]
    if not (mention := context.mentions.get(spot_of(callee.at))) or mention.declares:
        return []
    if isinstance(routine := mention.meaning.thing, typed.Routine):
        comments = (descriptions.comment_for(each.at) for each in routine.namesakes)
        abouts = map(descriptions.as_markdown, comments)
        return list(map(signatures.of_routine, routine.namesakes, abouts))
    return list(filter(None, [descriptions.built_in(mention.meaning)]))


def call_around(program: Program, module: Parsed, at: Position) -> OpenCall | None:
    if not (call := cursor.open_call(cursor.tokens_before(module, at))):
        return None
    before, argument = call
    if before[-1].kind in ("inc", "dec"):
        return OpenCall([signatures.STANDARD[before[-1].kind]], argument)
    if not (callee := cursor.designator_ending(before)):
        return None
    survey = Survey(program, module, module.tree, around=at)
    survey.go_to(at)
    found = _signatures(survey, callee)
    return OpenCall(found, argument) if found else None
