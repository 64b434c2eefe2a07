"""What is shown when the pointer rests on a name or a colour."""

import os

from nes_pascal.diagnostics import Position
from nes_pascal.editor.help import assets, descriptions
from nes_pascal.editor.help.costs import Build, counted
from nes_pascal.editor.reading.meanings import AssetName, Meaning, Sort
from nes_pascal.editor.reading.survey import Survey
from nes_pascal.semantics import typed
from nes_pascal.types import COLOR, INVALID, Type


def path_of_body(survey: Survey, routine: typed.Routine) -> str:
    text = survey.module and survey.module.declared.routines.get(routine)
    return (text.name if text else routine.at).source.path


def _of_an_asset(survey: Survey, name: AssetName, has_pictures: bool) -> list[str]:
    art, folder = survey.program.art, survey.program.rom.folder
    sources = assets.sources_of(art, name)
    paths = [
        os.path.relpath(each.path, folder).replace(os.sep, "/") for each in sources if each.path
    ]
    parts = [f"From {', '.join(f'`{each}`' for each in dict.fromkeys(paths))}." if paths else ""]
    if len(sources) == 1 and sources[0].kind == "texts":
        parts.append(assets.wording(sources[0], name))
    elif len(sources) == 1 and has_pictures:
        parts.append(assets.picture(art, sources[0], name))
    return parts


def _cost(survey: Survey, meaning: Meaning, build: Build) -> str:
    match meaning.thing:
        case typed.Routine() as routine:
            return build.of_routine(routine, path_of_body(survey, routine))
        case typed.Variable() as variable if owner := survey.context.owners.get(variable.at):
            return build.of_local(variable, owner)
        case typed.Variable() as variable:
            return build.of_variable(variable)
    return ""


def hover(
    survey: Survey, at: Position, build: Build | None, has_pictures: bool
) -> tuple[Position, str] | None:
    """The word, and Markdown. Editors in terminals would show a picture as a long address."""

    def color(number: int) -> str:
        name = f"Colour ${number:02X}, about `#{bytes(assets.rgb_of(number)).hex()}`."
        return f"{assets.swatch(number)} {name}" if has_pictures else name

    for token, number in survey.context.colors.items():
        if token.source is at.source and 0 <= at.offset - token.offset <= token.length:
            return token, color(number)
    if not (mention := survey.mention_at(at)):
        return None
    meaning, thing = mention.meaning, mention.meaning.thing
    parts = [f"```pascal\n{descriptions.declaration(meaning)}\n```"]
    if signature := descriptions.built_in(meaning):
        parts.append(signature.about)
    if meaning.declaration and meaning.sort is not Sort.PARAMETER:  # that is its routine's comment
        parts.append(descriptions.as_markdown(descriptions.comment_for(meaning.declaration)))
    if isinstance(thing, typed.Constant) and thing.type is COLOR:
        parts.append(color(thing.value))
    if isinstance(thing, Type) and thing is not INVALID:
        parts.append(f"It takes {counted(thing.size, 'byte')}.")
    if isinstance(thing, AssetName):
        parts += _of_an_asset(survey, thing, has_pictures)
    if build and (cost := _cost(survey, meaning, build)):
        parts.append(f"In the last build: {cost}.")
    return mention.at, "\n\n".join(filter(None, parts))
