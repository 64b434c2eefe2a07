"""Answers a question from the project's own graph. It runs in a process of its own.

SCons reads the SConstruct as ever, but builds only the steps that the question needs. Their results
are read here, before the folder's lock is given up.
"""

import gc
import os
import re
import sys
import traceback
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

import SCons.Node
import SCons.Script

from nes_pascal.build import steps
from nes_pascal.build.assembling import Assembly
from nes_pascal.build.children import Capture
from nes_pascal.build.choosing import choose, unknown_names
from nes_pascal.build.messages import Answer, Product, Question, Stage, decode, encode
from nes_pascal.build.project import find_project
from nes_pascal.build.scons import actions, scanners
from nes_pascal.build.scons.nodes import (
    Node,
    dependencies,
    is_done,
    is_ours,
    real_path,
    shown_path,
    steps_of,
)
from nes_pascal.build.scons.record import RECORD, run_scons
from nes_pascal.build.scons.step import Step, read
from nes_pascal.build.settings import CARTRIDGE_KEYS, RomSettings
from nes_pascal.build.sources import plain_disk
from nes_pascal.debuginfo.layout import Linked
from nes_pascal.diagnostics import Code, Diagnostic, Failure, Location
from nes_pascal.diagnostics.overflow import Overflow

LAST_SCRIPT = Path(__file__).with_name("question.sconstruct")
_NEED_CC65 = (actions.ASSEMBLE, actions.PACK, actions.LINK)


class GraphRom:
    def __init__(self, node: Node) -> None:
        self.node = node
        self.name, self.output = RECORD.name_of(node), shown_path(node)
        (self.linked,) = node.sources
        self.steps = steps_of(self.linked)
        (self.needs,) = (n for n in self.linked.sources if n.name.endswith(actions.NEEDS))
        self.compiled, _, self.info, _ = self.needs.get_executor().get_all_targets()

    def steps_doing(self, action: Step) -> list[Node]:
        return [step for step in self.steps if step.builder.action is action]

    def _pascal(self) -> list[Node]:
        return [self.compiled.sources[0], *scanners.units_of(self.compiled)]

    def sources(self) -> list[str]:
        return [real_path(n) for n in dependencies(self._pascal()) if hasattr(n, "rfile")]

    def has_generated_sources(self) -> bool:
        return any(node.has_explicit_builder() for node in self._pascal())

    def targets(self, stage: Stage) -> list[Node]:
        if stage is Stage.LINKED:
            return [self.linked]
        found = []
        for step in self.steps:
            if step.builder.action not in _NEED_CC65:
                found.append(step)
            elif step.builder.action is not actions.LINK:
                found += [node for node in step.sources if not is_ours(node)]
                found += step.prerequisites or ()
        return found

    def settings(self) -> RomSettings:
        """Gathered from its steps, since the single builders take each a part."""
        given = {"source": shown_path(self.compiled.sources[0]), "output": self.output}
        for packed in self.steps_doing(actions.PACK):
            given |= {key: getattr(packed.attributes.nes_settings, key) for key in CARTRIDGE_KEYS}
        for asset in self._assets():
            if (kind := actions.KINDS[asset.get_suffix()]) in ("nametable", "collision_map"):
                given[kind] = shown_path(asset.sources[0])
        settings: RomSettings = self.compiled.attributes.nes_settings._replace(**given)
        return settings

    def _assets(self) -> list[Node]:
        return [node for packed in self.steps_doing(actions.PACK) for node in packed.sources[1:]]

    def product(self, stage: Stage) -> Product:
        linked, top = self.linked, self.node.fs.Top.get_abspath()
        product = Product(self.name, self.settings(), top, linked.dir.get_path(self.node.fs.Top))
        product.export = getattr(self.node.attributes, "nes_export", None)
        product.declared_at = self.node.attributes.nes_place() if product.export else None
        for step in self.steps:
            with_checks = [*(step.prerequisites or ()), step]
            for failure in filter(None, map(RECORD.failures.get, with_checks)):
                product.diagnostics += failure.diagnostics
                if isinstance(failure, Overflow):
                    product.shortage = failure.shortage
            product.diagnostics += _warnings(step)
        if all(map(is_done, assets := self._assets())):
            product.converted = [(actions.KINDS[n.get_suffix()], read(n).data) for n in assets]
        if is_done(self.compiled):
            product.needs, product.info = read(self.needs).data, read(self.info).data
        if is_done(linked):
            product.linked = decode(read(linked).data, Linked)
        if stage is Stage.COMPILED:
            product.diagnostics += self._include_problems(top)
        return product

    def _include_problems(self, top: str) -> list[Diagnostic]:
        """All that can be said of the user's assembly files without ca65."""
        problems = []
        for source in (step.sources[0] for step in self.steps_doing(actions.ASSEMBLE)):
            try:
                if not is_ours(source) and os.path.exists(real_path(source)):
                    Assembly(plain_disk(), os.path.relpath(top)).gather(shown_path(source))
            except Failure as failure:
                problems += failure.diagnostics
        return problems


def _holder_of_warnings(step: Node) -> Node | None:
    outputs = step.get_executor().get_all_targets() if is_done(step) else ()
    return next((node for node in outputs if node.name.endswith(actions.WITH_WARNINGS)), None)


def _warnings(step: Node) -> list[Diagnostic]:
    holder = _holder_of_warnings(step)
    return steps.warnings_in(read(holder).data) if holder else []


def _leave_warnings_for_the_build(roms: list[GraphRom]) -> None:
    """A build shows only the warnings of the steps that it runs or takes from the cache."""
    for step in {step for rom in roms for step in rom.steps}:
        if step.get_state() == SCons.Node.executed and _warnings(step):
            with suppress(OSError):
                os.remove(real_path(_holder_of_warnings(step)))


def _scons_failure(sconstruct: str, printed: str) -> Diagnostic:
    """Points at the last line of the project's own scripts that SCons names."""
    places = re.findall(r'File "(.+?)", line (\d+)', printed)
    inside = [(path, line) for path, line in places if _is_in_project(path)]
    path, line = inside[-1] if inside else (sconstruct, 1)
    at = Location(os.path.relpath(path).replace(os.sep, "/"), int(line))
    return Diagnostic(Code.TOOLCHAIN_FAILED, at, "SCons failed", printed.strip())


def _is_in_project(path: str) -> bool:
    return Path(path).absolute().is_relative_to(Path.cwd()) and "site-packages" not in path


class Inquiry:
    def __init__(self) -> None:
        self.question = Question(Stage.COMPILED)
        self.declared: list[GraphRom] = []
        self.built: list[GraphRom] = []

    def choose_targets(self) -> None:
        question = self.question
        self.declared = list(map(GraphRom, RECORD.roms))
        chosen = choose(question, self.declared)
        # Which files a generated unit leads to is not known until it has been made.
        self.built = [
            rom
            for rom in self.declared
            if rom in chosen or (question.files and rom.has_generated_sources())
        ]
        if not self.built:
            sys.exit(0)
        targets = [node for rom in self.built for node in rom.targets(question.stage)]
        SCons.Script.BUILD_TARGETS[:] = self.built[0].node.env.Alias("the question", targets)

    def answer(self, sconstruct: str, status: int, printed: str) -> Answer:
        products = []
        for rom, files in choose(self.question, self.built).items():
            products.append(rom.product(self.question.stage))
            products[-1].files = files
        _leave_warnings_for_the_build(self.built)
        problems = RECORD.failures[None].diagnostics if None in RECORD.failures else []
        failed = [each.node for each in SCons.Script.GetBuildFailures()]
        if status and not (RECORD.failures and all(node in RECORD.failures for node in failed)):
            problems, printed = [*problems, _scons_failure(sconstruct, printed)], ""
        if not (self.declared or problems):
            message, hint = "this declares no ROM", "call `NesProject()` or `NesRom(...)` in it"
            problems = [Diagnostic(Code.MANIFEST_MISSING, Location(sconstruct), message, hint)]
        unknown = unknown_names(self.question, self.declared)
        return Answer([rom.name for rom in self.declared], unknown, products, problems, printed)


INQUIRY = Inquiry()


def serve() -> None:
    gc.disable()  # the process is too short-lived to need it
    INQUIRY.question = decode(sys.stdin.buffer.read(), Question)
    RECORD.is_quiet = True
    project = find_project()
    with TemporaryFile() as file:
        capture = Capture(file)
        flags = ["--silent", "--keep-going", "-f", os.fspath(LAST_SCRIPT)]
        status = run_scons([*project.scons_arguments([]), *flags])
        try:
            printed = RECORD.without_echoes(capture.text())
            answer = INQUIRY.answer(project.sconstruct, status, printed)
        except Failure as failure:
            answer = Answer(problems=failure.diagnostics)
        except Exception:  # or it would vanish into the captured output
            answer = Answer(problems=[_scons_failure(project.sconstruct, traceback.format_exc())])
        capture.answer(encode(answer))
