"""Notes the folders that the SConstruct looks into, since a new file there may change the graph."""

import os
import sys
from types import FrameType
from typing import Any

import SCons.Node.FS
import SCons.Script

from nes_pascal.build.messages import Listing
from nes_pascal.build.scons.nodes import Node
from nes_pascal.build.sources import names_on_disk

Listings = dict[tuple[str, str], Listing]  # by folder and pattern
_LISTING_MODULES = ("os", "glob", "pathlib")


def note_listings() -> Listings:
    """The result fills up as SCons reads the scripts. This cannot be undone."""
    found: Listings = {}
    glob_in_folder = SCons.Node.FS.Dir._glob1

    def note(folder: str, pattern: str) -> None:
        if (folder, pattern) not in found:
            found[folder, pattern] = Listing(folder, pattern, names_on_disk(folder))

    def glob(folder: Node, pattern: str, *arguments: Any, **keywords: Any) -> Any:
        for each in (folder, *folder.srcdir_list()):
            note(each.get_abspath(), pattern)
        return glob_in_folder(folder, pattern, *arguments, **keywords)

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if event in ("os.listdir", "os.scandir") and _is_the_users(sys._getframe(1)):
            folder = os.curdir if arguments[0] is None else arguments[0]
            if not isinstance(folder, int):
                note(os.path.abspath(os.fsdecode(folder)), "*")

    SCons.Node.FS.Dir._glob1 = glob  # every `Glob` comes down to this
    sys.addaudithook(audit)
    return found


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
