"""Notes the folders that the SConstruct looks into, since a new file there may change the graph."""

import glob
import os
import sys
from collections.abc import Iterator
from pathlib import PurePath
from types import FrameType
from typing import Any

import SCons.Node.FS
import SCons.Script

from nes_pascal.build.messages import Listing
from nes_pascal.build.scons.nodes import Node
from nes_pascal.build.spellings import names_on_disk

Listings = dict[tuple[str, str], Listing]  # by folder and pattern
_LISTING_MODULES = ("os", "glob", "pathlib")
_GLOB_EVENTS = ("glob.glob/2", "pathlib.Path.glob", "pathlib.Path.rglob")


def note_listings() -> Listings:
    """The result fills up as SCons reads the scripts. This cannot be undone."""
    found: Listings = {}
    glob_in_folder = SCons.Node.FS.Dir._glob1

    def note(folder: str, pattern: str) -> None:
        if (folder, pattern) not in found:
            found[folder, pattern] = Listing(folder, pattern, names_on_disk(folder))

    def noting_glob(folder: Node, pattern: str, *arguments: Any, **keywords: Any) -> Any:
        for each in (folder, *folder.srcdir_list()):
            note(each.get_abspath(), pattern)
        return glob_in_folder(folder, pattern, *arguments, **keywords)

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if event in ("os.listdir", "os.scandir") and _is_the_users(sys._getframe(1)):
            folder = os.curdir if arguments[0] is None else arguments[0]
            if not isinstance(folder, int):
                note(os.path.abspath(os.fsdecode(folder)), "*")
        elif event in _GLOB_EVENTS and _is_the_users(sys._getframe(1)):
            for path in _missing_names(_whole_pattern(event, arguments)):
                note(*os.path.split(os.path.abspath(path)))

    SCons.Node.FS.Dir._glob1 = noting_glob  # every `Glob` comes down to this
    sys.addaudithook(audit)
    return found


def _whole_pattern(event: str, arguments: tuple[Any, ...]) -> PurePath:
    if event == "glob.glob/2":
        pattern, _, root, _ = arguments
    else:
        root, pattern = arguments
    depth = "**" if event.endswith("rglob") else ""
    return PurePath(glob.escape(os.fsdecode(root or "")), depth, os.fsdecode(pattern))


def _missing_names(pattern: PurePath) -> Iterator[str]:
    """Python lists no folder for a part without wildcards, but only asks whether it exists."""
    for path in (pattern, *pattern.parents):
        if path.name and not glob.has_magic(path.name):
            folders = glob.glob(os.path.join(path.parent, ""), recursive=True)
            paths = (os.path.join(folder, path.name) for folder in folders)
            yield from (each for each in paths if not os.path.lexists(each))


def _package(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__", "")).partition(".")[0]


def _is_the_users(frame: FrameType) -> bool:
    """Whether a script or its helper asked, and not Python's imports, SCons or this package."""
    if not SCons.Script.sconscript_reading:
        return False
    while _package(frame) in _LISTING_MODULES and frame.f_back:
        frame = frame.f_back
    is_a_script = frame.f_globals.get("__name__") == "SCons.Script"  # they all take this name
    return is_a_script or _package(frame) not in (*sys.stdlib_module_names, "SCons", "nes_pascal")
