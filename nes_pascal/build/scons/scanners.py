"""Dependencies that only a file's contents reveal."""

import os
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import SCons.Executor
import SCons.Scanner

from nes_pascal.build import steps
from nes_pascal.build.art_files import ArtFiles
from nes_pascal.build.assembling import Assembly
from nes_pascal.build.files import INPUTS, read_input
from nes_pascal.build.scons import disk
from nes_pascal.build.scons.actions import KINDS, NEEDS, gathering_for
from nes_pascal.build.scons.nodes import Environment, Node, real_path
from nes_pascal.build.sources import Disk, Finder, may_need_files
from nes_pascal.diagnostics import Failure


def contents(node: Node) -> bytes:
    try:
        return read_input("", INPUTS["source"], real_path(node)).data
    except Failure:
        return b""


def _runtime_objects(node: Node, env: Environment, _: object) -> list[Node]:
    """SCons first scans the list that the last build left, and scans again if it is rebuilt.

    Using the old list is therefore always safe. Ignoring it is not: a list that seems out of date
    may turn out not to be, and then there is no second scan.
    """
    if not node.name.endswith(NEEDS):
        return []
    try:
        names = steps.features_in(contents(node))
    except (ValueError, KeyError, TypeError):
        return []
    objects = node.attributes.nes_runtime
    return [objects[name] for name in names if name in objects]


def _units(source: Node, target: Node, files: Disk) -> Finder | None:
    if not may_need_files(contents(source)):
        return None
    gathering = gathering_for(target, files)
    with suppress(Failure):
        gathering.gather(files.read(source.get_abspath()), target.attributes.nes_settings.defines)
    return gathering


def _includes(source: Node, target: Node, files: Disk) -> Finder | None:
    if hasattr(source.attributes, "nes_kinds"):  # the compiler's output includes nothing
        return None
    assembly = Assembly(files, target.fs.Top.get_abspath())
    with suppress(Failure):
        assembly.gather(source.get_abspath())
    return assembly


def _art(source: Node, target: Node, files: Disk) -> Finder | None:
    kind = KINDS[target.get_suffix()]
    if kind not in ("screens", "worlds", "sprites", "data") or source.name.lower().endswith(".png"):
        return None
    finder = ArtFiles(files)
    with suppress(Failure):
        finder.gather(kind, source.get_abspath())
    return finder


def units_of(compiled: Node) -> list[Node]:
    """What a scan would find now, without disturbing the one that SCons makes."""
    found: list[Node] = []
    _units(compiled.sources[0], compiled, disk.for_scanning(compiled.fs.Top, found))
    return found


def _scanner(name: str, gather: Callable[[Node, Node, Disk], Finder | None]) -> Any:
    def scan(source: Node, env: Environment, context: tuple[Node, object]) -> list[Node]:
        target, found = context[0], list[Node]()
        if source is not target.sources[0]:
            return []
        kind = KINDS.get(target.get_suffix(), "source")
        if finder := gather(source, target, disk.for_scanning(target.fs.Top, found, kind)):
            sought = (os.path.split(each.path) for each in finder.sought)
            target.attributes.nes_searches = finder.sought
            target.attributes.nes_sought = [disk.source_path(target, *each) for each in sought]
        return [node for node in dict.fromkeys(found) if node is not source]

    def context_of(env: Environment, folder: Node, targets: list[Node], *_: object) -> object:
        return targets[0], object()  # never equal, so SCons does not reuse an earlier scan

    return SCons.Scanner.ScannerBase(scan, name, path_function=context_of)


class RescanningExecutor(SCons.Executor.Executor):  # type: ignore[misc]
    """Once an input is built, SCons marks any one target for a new scan, but asks the first."""

    __slots__ = ()

    def get_all_children(self) -> Any:
        targets = self.get_all_targets()
        if any(target.implicit is None for target in targets):
            for target in targets:
                target.implicit = None
        return super().get_all_children()


RUNTIME_OBJECTS = SCons.Scanner.ScannerBase(_runtime_objects, "NES runtime objects")
UNITS = _scanner("Pascal units and includes", _units)
INCLUDES = _scanner("ca65 includes", _includes)
ART = _scanner("files that art names", _art)
