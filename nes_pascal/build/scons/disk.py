"""What a search for units and includes can see: files on disk, and those that SCons will make."""

import os
from collections.abc import Callable

from nes_pascal.build.files import INPUTS, read_input
from nes_pascal.build.scons.nodes import Node, file_node, real_path, shown_path
from nes_pascal.build.scons.step import read
from nes_pascal.build.sources import Disk
from nes_pascal.build.spellings import Listings, names_on_disk
from nes_pascal.diagnostics import Code, Failure, File, Location

_LISTINGS: Listings = {}  # for one run of SCons, so that scanning and building see the same


def _folders(top: Node, path: str) -> list[Node]:
    """In a variant directory, also the folder that it mirrors."""
    try:
        folder = top.fs.Dir(path)
    except (TypeError, ValueError):
        return []
    return [folder, *folder.srcdir_list()]


def source_path(top: Node, folder: str, name: str) -> str:
    """Where the user would put it."""
    return os.path.join(*(each.get_abspath() for each in _folders(top, folder)[-1:]), name)


def _made_in(folder: Node) -> list[str]:
    nodes = folder.entries.values()
    return [node.name for node in nodes if node.has_explicit_builder() and node.dir is folder]


def _disk(top: Node, read_node: Callable[[Node], File]) -> Disk:
    def names_in(path: str) -> set[str]:
        folders = _folders(top, path)
        names = {name for folder in folders for name in _made_in(folder)}
        return names.union(*(names_on_disk(each.get_abspath()) for each in folders[-1:]))

    def is_file(path: str) -> bool:
        path, name = os.path.split(path)
        return any(
            os.path.isfile(os.path.join(folder.get_abspath(), name)) or name in _made_in(folder)
            for folder in _folders(top, path)
        )

    return Disk(names_in, is_file, lambda path: read_node(file_node(top, path)), _LISTINGS)


def for_scanning(top: Node, found: list[Node], kind: str = "source") -> Disk:
    """Notes what is read. A file that is still to be made is scanned again once it has been."""

    def peek(node: Node) -> File:
        found.append(node)
        return read_input(shown_path(node), INPUTS[kind], real_path(node))

    return _disk(top, peek)


def for_building(target: Node, kind: str = "source") -> Disk:
    known = {*target.sources, *target.implicit}

    def read_known(node: Node) -> File:
        if node not in known:
            message = "the need for this file arose during the build"
            at = Location(shown_path(node))
            raise Failure.of(Code.CHANGED_DURING_THE_BUILD, at, message, "build again")
        return read(node, INPUTS[kind])

    return _disk(target.fs.Top, read_known)
