"""Finds each mention of one thing, in all the programs that may have any."""

from collections.abc import Iterator

from nes_pascal.editor.reading.meanings import AssetName, Meaning, Mention, Sort, Spot, spot_of
from nes_pascal.editor.reading.programs import Program
from nes_pascal.editor.reading.survey import Survey
from nes_pascal.editor.reading.workspace import Workspace


def identity_of(meaning: Meaning) -> object:
    if meaning.declaration:
        return spot_of(meaning.declaration)
    if isinstance(name := meaning.thing, AssetName):
        return Sort.ASSET, name.group, name.member
    own = getattr(meaning.thing, "at", None)  # `result` and `self` belong to one routine
    return meaning.sort, meaning.name.lower(), own and spot_of(own)


def surveys_with(workspace: Workspace, programs: list[Program], *words: str) -> Iterator[Survey]:
    """Of the modules whose text has any of these words. Only a ROM has its own units' assets."""
    in_roms = {m.document for each in programs if each.rom.name for m in each.modules}
    for program in programs:
        for module in program.modules:
            texts = [each.text.lower() for each in module.documents.values()]
            has_a_word = any(word.lower() in text for word in words for text in texts)
            if has_a_word and (program.rom.name or module.document not in in_roms):
                yield workspace.survey(program, module)


def references(workspace: Workspace, start: Mention) -> list[Mention]:
    """Under `{$ifdef}`, one mention may have a different declaration in each ROM. All count."""
    key = start.at.key
    surveys = surveys_with(workspace, workspace.programs_around(start.at.source.path, key), key)
    alike = [each for s in surveys for each in s.context.mentions.values() if each.at.key == key]
    found: dict[Spot, Mention] = {spot_of(start.at): start}
    meant, count = {identity_of(start.meaning)}, 0
    while count < (count := len(meant) + len(found)):
        for each in alike:
            if identity_of(each.meaning) in meant or spot_of(each.at) in found:
                meant.add(identity_of(each.meaning))
                found.setdefault(spot_of(each.at), each)
    return [found[spot] for spot in sorted(found)]
