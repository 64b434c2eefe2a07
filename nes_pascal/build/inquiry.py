"""How commands learn about a project's ROMs without replacing any.

Only SCons knows what an SConstruct declares and generates, so the question goes to it. Where there
is no SConstruct, or no build can start, the manifest's ROMs take the steps here, like a lone file.
"""

import os
from contextlib import suppress

from nes_pascal.build.children import start_python
from nes_pascal.build.choosing import choose, unknown_names
from nes_pascal.build.files import similar_file
from nes_pascal.build.lock import is_inside_a_build
from nes_pascal.build.manifest import Manifest
from nes_pascal.build.messages import Answer, Product, Question, Stage, decode, encode
from nes_pascal.build.project import Project
from nes_pascal.build.settings import RomSettings
from nes_pascal.build.sources import Gathering, plain_disk
from nes_pascal.debuginfo.layout import Linked
from nes_pascal.diagnostics import Code, Diagnostic, Failure, Location
from nes_pascal.diagnostics.overflow import Overflow
from nes_pascal.runtime.files import is_standard


def ask(project: Project, question: Question) -> Answer:
    """The paths of all its diagnostics lead from the current folder."""
    if _can_run_scons(project):
        return _ask_the_graph(project, question)
    try:
        manifest = project.manifest()
    except Failure as failure:
        return Answer(problems=failure.diagnostics)
    roms = [_ListedRom(manifest, name) for name in manifest.roms]
    products = [rom.product(question.stage, files) for rom, files in choose(question, roms).items()]
    return Answer(list(manifest.roms), unknown_names(question, roms), products)


def _can_run_scons(project: Project) -> bool:
    root = project.root
    return project.has_sconstruct and os.access(root, os.W_OK) and not is_inside_a_build(root)


def lone_program(path: str) -> Product:
    product = Product(path, RomSettings(source=path))
    _take_steps(product, Stage.COMPILED)
    return product


def from_here(top: str, path: str) -> str:
    """For a path that leads from `top`."""
    if not top or is_standard(path):
        return path
    try:
        return os.path.relpath(os.path.join(top, path))
    except ValueError:  # it is on another drive
        return path


def moved_here(top: str, diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    def moved(at: Location) -> Location:
        return at._replace(path=from_here(top, at.path))

    return [each._replace(location=moved(each.location)) for each in diagnostics]


def _ask_the_graph(project: Project, question: Question) -> Answer:
    with start_python("nes_pascal.build.scons.answers", project.root) as scons:
        line, _ = scons.communicate(encode(question))
    message = f"SCons ended unexpectedly, with status {scons.returncode}"
    silence = Diagnostic(Code.TOOLCHAIN_FAILED, Location(project.sconstruct), message)
    answer = decode(line, Answer) if line else Answer(problems=[silence])
    for diagnostics in (answer.problems, *(each.diagnostics for each in answer.products)):
        diagnostics[:] = moved_here(project.root, diagnostics)
    return answer


class _ListedRom:
    def __init__(self, manifest: Manifest, name: str) -> None:
        self.manifest, self.name = manifest, name
        self.output = manifest.roms[name].output
        self.settings = manifest.from_here(name)

    def sources(self) -> list[str]:
        settings = self.settings
        gathering = Gathering(plain_disk(), settings.source, settings.unit_paths)
        with suppress(Failure):
            gathering.gather(gathering.disk.read(settings.source), settings.defines)
        return [settings.source, *gathering.paths]

    def _missing_files(self) -> list[Diagnostic]:
        written = self.manifest.roms[self.name].inputs()
        return [
            self.manifest.missing_file(self.name, key, as_written, similar_file(path))
            for (key, as_written), (_, path) in zip(written, self.settings.inputs(), strict=True)
            if not os.path.exists(path)
        ]

    def product(self, stage: Stage, files: list[str]) -> Product:
        root = os.path.dirname(self.manifest.source.path)
        folder = os.path.join(root, "build", self.name)
        product = Product(self.name, self.settings, folder=folder, files=files)
        product.export = self.manifest.exports[self.name]
        product.declared_at = self.manifest.place_of(self.name)
        _take_steps(product, stage, root, marks=os.path.join(root, "build", "assets"))
        product.diagnostics = self._missing_files() or product.diagnostics
        return product


def _take_steps(product: Product, stage: Stage, root: str = "", marks: str = "") -> None:
    from nes_pascal.build import one_file

    conversion = one_file.convert_all(product.settings, marks=marks)
    product.converted = None if conversion.problems else conversion.data
    try:
        translation = one_file.compile_with(conversion, product.settings, root)
        _, product.needs, product.info, _ = translation.outputs
        product.diagnostics += translation.warnings
        if stage is Stage.LINKED:
            product.linked = Linked(*one_file.make_rom(translation, product.settings))
    except Failure as failure:
        product.diagnostics += failure.diagnostics
        product.shortage = failure.shortage if isinstance(failure, Overflow) else None
