"""Tells the trackers' files apart, chooses one of their songs, and has it played."""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from nes_pascal.assets.formats.famistudio import player as famistudio
from nes_pascal.assets.formats.famistudio.project import Project
from nes_pascal.assets.formats.famistudio.text import is_a_project
from nes_pascal.assets.formats.famitracker import player as famitracker
from nes_pascal.assets.formats.famitracker.binary import Export, is_a_module
from nes_pascal.assets.formats.famitracker.completeness import cut_off
from nes_pascal.assets.formats.famitracker.text import is_an_export, read_module
from nes_pascal.assets.models.sound.performance import Performance
from nes_pascal.diagnostics import Code, Diagnostic, Failure, File, Location, Source

MAX_LISTED = 16


class Played(NamedTuple):
    performance: Performance
    at: Location
    warnings: list[Diagnostic]


def _chosen(path: str, titles: Sequence[str], song: int | str) -> int:
    key = song if isinstance(song, int) else unicodedata.normalize("NFC", song).strip().casefold()
    found = [n for n, title in enumerate(titles) if key in (n + 1, title.strip().casefold())]
    if len(found) == 1:
        return found[0]
    listed = [f'{number:4} "{title[:60]}"' for number, title in enumerate(titles[:MAX_LISTED], 1)]
    message = f"this has {'more than one' if found else 'no'} song `{song}`"
    hint = "\n".join(["set `song` to one of these numbers or titles:", *listed]) if titles else ""
    raise Failure.of(Code.NO_SUCH_SONG, Location(path), message, hint)


def _from_famitracker(source: Source, song: int | str, may_loop: bool) -> Played:
    module = read_module(source)
    track = module.tracks[_chosen(source.path, [each.title for each in module.tracks], song)]
    cut = cut_off(module, track)
    performance = famitracker.perform(module, track, may_loop=may_loop)
    return Played(performance, module.locate(track.line), [*module.warnings.values(), *cut])


def _from_a_module(file: File, song: int | str, may_loop: bool) -> Played:
    export = Export(file)
    try:
        performance, _, warnings = _from_famitracker(export.source, song, may_loop)
    except Failure as failure:
        raise Failure(list(map(export.relocated, failure.diagnostics))) from None
    return Played(performance, Location(file.path), list(map(export.relocated, warnings)))


def _from_famistudio(source: Source, song: int | str, may_loop: bool) -> Played:
    project = Project(source)
    line = project.songs[_chosen(source.path, [each.text("Name") for each in project.songs], song)]
    performance = famistudio.perform(project, line, may_loop=may_loop)
    return Played(performance, line.at, list(project.warnings.values()))


def play(file: File, song: int | str, *, may_loop: bool) -> Played:
    if is_a_module(file.data):
        return _from_a_module(file, song, may_loop)
    if is_a_project(source := Source(*file)):
        return _from_famistudio(source, song, may_loop)
    if is_an_export(source):
        return _from_famitracker(source, song, may_loop)
    hint = "in FamiStudio, choose Export > FamiStudio Text, and name that file"
    if file.data.startswith(b"FMS!"):
        message = "this is a FamiStudio project, not its text export"
    else:
        message = "this is not a FamiTracker module, or a tracker's text export in UTF-8"
        hint = f"in FamiTracker, save the module, or choose File > Export text\n{hint}"
    raise Failure.of(Code.UNKNOWN_FORMAT, Location(file.path), message, hint)
