"""Keeps the editor's list of errors and warnings up to date.

After an edit, a survey of the file gives most errors at once. The whole program is then checked in
another thread, which gives way to the editor's questions and gives up at the next edit.
"""

import asyncio
import os
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial

from nes_pascal.build.files import similar_file
from nes_pascal.diagnostics import Diagnostic, Failure, Location
from nes_pascal.editor.reading.programs import Program
from nes_pascal.editor.reading.survey import Survey
from nes_pascal.editor.reading.whole import WholeCheck
from nes_pascal.editor.reading.workspace import Project, Workspace, is_toml


class _Outdated(Exception):
    pass


def _of_the_art(program: Program) -> Iterator[Diagnostic]:
    """A picture cannot be underlined, so its line in the manifest is."""
    name, _, manifest = program.rom
    if not (name and manifest):
        return
    keyed = [(asset.key, each) for asset in program.art.assets for each in asset.diagnostics]
    for key, each in keyed + [("source", each) for each in program.art.conflicts]:
        where = each.location
        if os.path.exists(where.path) or not os.path.isabs(where.path):
            line = f":{where.line}" if where.text else ""
            message = f"{os.path.basename(where.path)}{line}: {each.message}"
            yield each._replace(location=manifest.locate(name, key), message=message)


def _of_the_manifest(project: Project) -> Iterator[Diagnostic]:
    yield from project.diagnostics
    for name, settings, manifest in () if project.diagnostics else project.roms:
        assert manifest
        for (key, written), (_, path) in zip(
            manifest.roms[name].inputs(), settings.inputs(), strict=True
        ):
            if not os.path.exists(path):
                yield manifest.missing_file(name, key, written, similar_file(path))


class Problems:
    def __init__(
        self, workspace: Workspace, publish: Callable[[str, list[Diagnostic]], None]
    ) -> None:
        self.workspace, self.publish = workspace, publish
        self.shown: dict[str, list[Diagnostic]] = {}  # by path
        self.quick: list[Diagnostic] = []
        self.wholes: dict[str, tuple[object, list[Diagnostic]]] = {}  # by ROM, after its version
        self.checks: dict[str, WholeCheck] = defaultdict(WholeCheck)
        self.programs: dict[str, Program] = {}  # that have open files
        self.found_quickly: dict[str, tuple[object, list[Diagnostic]]] = {}  # by open file
        self.edits = 0
        self.unpublished: set[str] = set()  # edited since they were last shown
        self.is_idle = threading.Event()
        self.is_idle.set()
        self.worker = ThreadPoolExecutor(1)

    @contextmanager
    def pausing(self) -> Iterator[None]:
        """Two threads at once would each take twice as long."""
        self.is_idle.clear()
        try:
            yield
        finally:
            self.is_idle.set()

    def note_edit(self, path: str) -> None:
        self.edits += 1
        self.unpublished.add(path)

    def _pause(self, edits: int) -> None:
        self.is_idle.wait()
        if edits != self.edits:
            raise _Outdated

    def _of_a_file(self, program: Program, path: str) -> list[Diagnostic]:
        if not (module := program.module_with(path)):
            return []
        missing = [each for each in program.missing if each.location.path in module.documents]
        lacks_names = program.missing or not program.art.interface
        if lacks_names or not module.strict or not all(each.strict for each in program.modules):
            return module.diagnostics + missing
        if module.has_errors:
            return module.diagnostics + Survey(program, module, module.strict).diagnostics
        return module.diagnostics + self.workspace.survey(program, module).diagnostics

    def _look(self) -> None:
        """Only an edited file is surveyed. The check of the whole program sees to the others."""
        workspace, self.quick, self.programs = self.workspace, [], {}
        for path in list(workspace.files.open):
            project = workspace.project_in(os.path.dirname(path))
            self.quick += _of_the_manifest(project) if project else ()
            is_the_manifest = project and project.document and project.document.path == path
            homes = workspace.programs_of(project) if is_the_manifest else ()
            for program in homes if is_toml(path) else filter(None, [workspace.home_of(path)]):
                if self.programs.setdefault(program.rom.identity, program) is program:
                    self.quick += _of_the_art(program)
                if path in self.unpublished and not is_toml(path):
                    self.found_quickly[path] = program.version, self._of_a_file(program, path)
        versions = [each.version for each in self.programs.values()]
        self.found_quickly = {
            p: each for p, each in self.found_quickly.items() if each[0] in versions
        }
        self.wholes = {rom: each for rom, each in self.wholes.items() if rom in self.programs}

    def _still_stands(self, at: Location) -> bool:
        with suppress(Failure):
            return self.workspace.files.document(at.path).lines[at.line - 1 : at.line] == [at.text]
        return False

    def _show(self) -> None:
        """Until a whole check has caught up, its findings stay on the unchanged lines."""
        found = self.quick + [each for _, own in self.found_quickly.values() for each in own]
        for rom, (version, own) in self.wholes.items():
            is_current = version == self.programs[rom].version
            found += [each for each in own if is_current or self._still_stands(each.location)]
        by_path: dict[str, list[Diagnostic]] = {
            path: [] for path in (*self.shown, *self.unpublished)
        }
        for each in dict.fromkeys(found):
            by_path.setdefault(each.location.path, []).append(each)
        for path, own in by_path.items():
            if own != self.shown.get(path, []) or path in self.unpublished:
                self.publish(path, own)
        self.shown, self.unpublished = {path: own for path, own in by_path.items() if own}, set()

    async def refresh(self) -> None:
        edits = self.edits
        with self.pausing():
            self._look()
            self._show()
        for rom, program in self.programs.items():
            if rom not in self.wholes or self.wholes[rom][0] != program.version:
                check = partial(self.checks[rom].run, program, partial(self._pause, edits))
                with suppress(_Outdated):
                    found = await asyncio.get_running_loop().run_in_executor(self.worker, check)
                if edits != self.edits:
                    return
                self.wholes[rom] = program.version, found
                self._show()
