"""Dependencies that only a file's contents reveal."""

import os
import re

import SCons.Scanner

from nes_pascal.build import steps
from nes_pascal.build.scons.actions import NEEDS
from nes_pascal.build.scons.step import Environment, Node, real_path
from nes_pascal.runtime_files import LINKER_CONFIGURATION

_INCLUDE = re.compile(rb'^[^;"\n]*\.inc(?:lude|bin)\s*"([^"\n]+)"', re.IGNORECASE | re.MULTILINE)


def file_node(folder: Node, path: str) -> Node:
    """With none of the meanings that SCons gives to `$` and `#`."""
    return folder.fs.File(os.path.join(os.curdir, path), folder)


def contents(node: Node) -> bytes:
    try:
        with open(real_path(node), "rb") as file:
            return file.read()
    except OSError:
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
    configuration = file_node(node.dir, os.fspath(LINKER_CONFIGURATION))
    return [configuration, *(objects[name] for name in names if name in objects)]


def _includes(node: Node, env: Environment, _: object) -> list[Node]:
    if node.get_suffix().lower() not in (".s", ".asm", ".inc") or hasattr(
        node.attributes, "nes_kinds"
    ):
        return []
    names = map(os.fsdecode, _INCLUDE.findall(contents(node)))
    return [file_node(node.dir, name) for name in names]


RUNTIME_OBJECTS = SCons.Scanner.ScannerBase(_runtime_objects, "NES runtime objects")
INCLUDES = SCons.Scanner.ScannerBase(_includes, "ca65 includes", recursive=True)
