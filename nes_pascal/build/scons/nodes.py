"""SCons's nodes, and the paths that they stand for."""

import os
from pathlib import PurePath
from typing import Any

import SCons.Node
import SCons.Node.FS
import SCons.Util

Node = Any
Environment = Any


def file_node(folder: Node, path: str) -> Node:
    """With none of the meanings that SCons gives to `$` and `#`."""
    return folder.fs.File(os.path.join(os.curdir, path), folder)


def files(env: Environment, given: object, kind: str = "File") -> list[Node]:
    items = [os.fspath(x) if isinstance(x, PurePath) else x for x in SCons.Util.flatten(given)]
    return [node.disambiguate() for node in env.arg2nodes(items, getattr(env.fs, kind))]


def real_path(node: Node) -> str:
    """Where the user keeps it, and not a variant directory's copy."""
    found = node.rfile()
    while not found.has_builder() and found.srcnode() is not found and found.srcnode().exists():
        found = found.srcnode()
    return str(found.get_abspath())


def shown_path(node: Node) -> str:
    """From the top of the project, so that it is the same in every checkout."""
    top, path = node.fs.Top.get_abspath(), real_path(node)
    if path.startswith(top + os.sep):
        path = path[len(top) + 1 :]
    elif os.path.splitdrive(path)[0] == os.path.splitdrive(top)[0]:
        path = os.path.relpath(path, top)
    return path.replace(os.sep, "/")


def is_ours(node: Node) -> bool:
    """Whether one of the NES steps makes it."""
    return hasattr(node.attributes, "nes_settings")


def steps_of(target: Node) -> list[Node]:
    """The first target of each NES step that leads to it, in the order in which they can run."""
    found: dict[Node, None] = {}

    def visit(node: Node) -> None:
        if is_ours(node) and (first := node.get_executor().get_all_targets()[0]) not in found:
            for source in first.sources:
                visit(source)
            found[first] = None

    visit(target)
    return list(found)


def dependencies(roots: list[Node]) -> list[Node]:
    """The roots and all that they need, as far as they have been scanned."""
    found, seen = list(roots), set(roots)
    for node in found:
        fresh = {*node.sources, *(node.depends or ()), *(node.implicit or ())}
        if is_source_file(node):
            fresh.add(node.srcnode())
        found += fresh - seen
        seen |= fresh
    return found


def is_source_file(node: Node) -> bool:
    return isinstance(node, SCons.Node.FS.Base) and not node.has_builder()


def is_done(node: Node) -> bool:
    """Whether this run has made it, or found it up to date."""
    return node.get_state() in (SCons.Node.up_to_date, SCons.Node.executed)


def has_changed(dependency: Node, target: Node, previous: Any, repository: Node = None) -> bool:
    """By content. A step also runs again if its own output is not what it last wrote.

    That is so after an edit under `build/`, and after a build was killed before it could record
    what it had done.
    """
    if dependency.get_csig() != getattr(previous, "csig", None):
        return True
    if not is_ours(target) or dependency is not target.sources[0]:
        return False
    return bool(getattr(target.get_stored_info().ninfo, "csig", None) != target.get_csig())
