"""Finds the program that a file is a part of, and keeps what has been learnt of each."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from nes_pascal.build.manifest import NAMES, Manifest, find_manifest, manifest_in
from nes_pascal.build.settings import RomSettings
from nes_pascal.build.sources import UNIT_SUFFIXES
from nes_pascal.compiler import RECURSION_LIMIT
from nes_pascal.diagnostics import Diagnostic, Failure
from nes_pascal.editor.reading.art import Art, Gallery
from nes_pascal.editor.reading.documents import Document
from nes_pascal.editor.reading.files import Files
from nes_pascal.editor.reading.modules import Parsed, Search, Trees
from nes_pascal.editor.reading.programs import Program, Rom
from nes_pascal.editor.reading.survey import Survey, units_seen_by
from nes_pascal.syntax.directives import COMMENT_OR_STRING

_FIRST_WORD = re.compile(rf"(?:\s|{COMMENT_OR_STRING})*+(\w*)", re.DOTALL)
_UNKNOWN_ART = Art(None, [], [])


def first_word(document: Document) -> str:
    found = _FIRST_WORD.match(document.text)
    return found[1].lower() if found else ""


def has_a_heading(document: Document) -> bool:
    return first_word(document) in ("program", "unit")


def is_toml(path: str) -> bool:
    return path.lower().endswith(".toml")


def is_manifest(path: str) -> bool:
    return os.path.basename(path) in NAMES


class Project:
    """While its manifest has errors, the last good one stands in."""

    def __init__(self) -> None:
        self.document: Document | None = None
        self.manifest: Manifest | None = None
        self.roms: list[Rom] = []
        self.diagnostics: list[Diagnostic] = []

    def read(self, document: Document) -> None:
        if document is self.document:
            return
        self.document, self.diagnostics = document, []
        try:
            manifest = self.manifest = manifest_in(document)
            self.roms = [Rom(name, manifest.from_here(name), manifest) for name in manifest.roms]
        except Failure as failure:
            self.diagnostics = failure.diagnostics


class Workspace:
    """Each question looks at the files afresh, so it needs no news of the disk."""

    def __init__(self) -> None:
        sys.setrecursionlimit(max(sys.getrecursionlimit(), RECURSION_LIMIT))
        self.files, self.trees, self.gallery = Files(), Trees(), Gallery()
        self.projects: dict[str, Project] = {}  # by the manifest's path
        self.surveys: dict[tuple[str, str], tuple[object, Survey]] = {}

    def with_text(self, texts: dict[str, str]) -> "Workspace":
        """Another, in which a change can be tried out."""
        other = Workspace()
        other.gallery, other.trees.kept = self.gallery, dict(self.trees.kept)
        other.files.open, other.files.saved = dict(self.files.open), self.files.saved
        for path, text in texts.items():
            other.files.edit(path, text)
        return other

    def project_in(self, folder: str) -> Project | None:
        """Or above it."""
        for each in map(os.fspath, (Path(folder), *Path(folder).parents)):
            own = os.path.join(each, NAMES[0])
            if path := own if own in self.files.open else find_manifest(each):
                project = self.projects.setdefault(path, Project())
                with suppress(Failure):
                    project.read(self.files.document(path))
                return project
        return None

    def program(self, rom: Rom, is_unit: bool = False, knows_art: bool = True) -> Program:
        """Raises `Failure` if its first file cannot be read."""
        settings, search = rom.settings, Search(self.files, rom.settings)
        document = self.files.document(settings.source)
        first = self.trees.parsed(document, is_unit, settings.defines, search)
        art = partial(self.gallery.art, rom.identity, settings)
        return Program(rom, first, self.trees, search, art if knows_art else lambda: _UNKNOWN_ART)

    def programs_of(self, project: Project | None, near: str = "") -> Iterator[Program]:
        """Any whose source is `near` comes first."""
        for rom in sorted(project.roms if project else (), key=lambda r: r.settings.source != near):
            with suppress(Failure):
                yield self.program(rom)

    def home_of(self, path: str) -> Program | None:
        """The first ROM that has the file, or else the file alone. None for a stray include."""
        for project in self.projects_around(path):
            for program in self.programs_of(project, near=path):
                if path in program.documents:
                    return program
        if not has_a_heading(self.files.document(path)):
            for other in filter(has_a_heading, self.files.open.values()):
                if (home := self.home_of(other.path)) and path in home.documents:
                    return home
            if path.lower().endswith(".inc"):
                return None
        return self._alone(path)

    def _alone(self, path: str) -> Program:
        """A unit borrows the assets and the settings of its project's first ROM."""
        project = self.project_in(os.path.dirname(path))
        is_unit = first_word(self.files.document(path)) == "unit"
        rom = Rom("", RomSettings(source=path))
        if is_unit and project and project.roms:
            _, settings, manifest = project.roms[0]
            folders = (os.path.dirname(settings.source), *settings.unit_paths)
            rom = Rom("", settings._replace(source=path, unit_paths=folders), manifest)
        return self.program(rom, is_unit, knows_art=not project or bool(project.roms))

    def projects_around(self, path: str) -> list[Project]:
        """The file's own, and those of open files, which may have it through `unit_paths`."""
        folders = dict.fromkeys(map(os.path.dirname, (path, *self.files.open)))
        return list(dict.fromkeys(filter(None, map(self.project_in, folders))))

    def programs_around(self, path: str, word: str) -> list[Program]:
        """All that may use that name of that file: ROMs, open files and their neighbours."""
        found = [each for own in self.projects_around(path) for each in self.programs_of(own)]
        users = (each for each in found if path in each.documents)
        folders = {os.path.dirname(path), *(f for e in users for f in e.search.gathering.folders)}
        for other in [path, *self.files.open, *self._files_with(word, sorted(folders))]:
            if not (is_toml(other) or any(other in each.documents for each in found)):
                found += filter(None, [self.home_of(other)])
        return found

    def _files_with(self, word: str, folders: list[str]) -> Iterator[str]:
        """The programs and units there that have the word, or may include it."""
        sought = re.compile(rf"\b{word}\b|\$i(?:nclude)?\s", re.IGNORECASE)
        for folder in folders:
            for name in sorted(self.files.names_in(folder)):
                with suppress(Failure):
                    if name.lower().endswith(UNIT_SUFFIXES):
                        document = self.files.document(os.path.join(folder, name))
                        if has_a_heading(document) and sought.search(document.text):
                            yield document.path

    def survey(self, program: Program, module: Parsed) -> Survey:
        inputs = module, units_seen_by(program, module), program.assets
        known = self.surveys.get(key := (program.rom.identity, module.document.path))
        if not known or known[0] != inputs:
            known = self.surveys[key] = inputs, Survey(program, module, module.tree)
        known[1].program = program
        return known[1]

    def survey_of(self, path: str) -> Survey | None:
        program = self.home_of(path)
        module = program and program.module_with(path)
        return self.survey(program, module) if program and module else None
