"""What this run of SCons has declared and done, for the commands that drive it."""

import sys
import time
from typing import Any

import SCons.Node
import SCons.Node.FS
import SCons.Script

from nes_pascal.build.scons.step import Node, real_path, shown_path


def _with_warnings(linked: Node) -> dict[str, Any]:
    """The files that keep a ROM's warnings, which are printed only when a step runs."""
    (info,) = (node for node in linked.sources if node.name.endswith(".info"))
    packed = (node for each in linked.sources for node in each.sources)
    assets = [node.get_abspath() for node in packed if hasattr(node.attributes, "nes_asset")]
    return {"info": info.get_abspath(), "assets": assets}


class Record:
    def __init__(self) -> None:
        self.roms: list[Node] = []
        self.published: dict[Node, float] = {}  # with the time
        self.also_read: list[str] = []  # files that shaped the graph without being in it

    def publish(self, rom: Node) -> None:
        self.published[rom] = time.time()

    def built_roms(self) -> list[dict[str, Any]]:
        """Those that are now up to date."""
        from nes_pascal.build.messages import decode
        from nes_pascal.debuginfo.layout import Linked

        rows = []
        for rom in self.roms:
            if rom.get_state() in (SCons.Node.up_to_date, SCons.Node.executed):
                with open(linked := rom.sources[0].get_abspath(), "rb") as file:
                    size = decode(file.read(), Linked).layout.usage.rom
                at = self.published.get(rom)
                rows.append({"path": shown_path(rom), "size": size, "at": at, "linked": linked})
                rows[-1] |= _with_warnings(rom.sources[0])
        return rows

    def inputs(self) -> list[str]:
        """Every file that the wanted targets depend on and that nothing builds, missing or not."""
        visited = (SCons.Node.up_to_date, SCons.Node.executed, SCons.Node.failed)
        pending = [rom for rom in self.roms if rom.get_state() in visited]
        pending += SCons.Node.SConscriptNodes
        seen, paths = set(pending), list(self.also_read)
        while pending:
            node = pending.pop()
            fresh = {*node.sources, *(node.depends or ()), *(node.implicit or ())} - seen
            if isinstance(node, SCons.Node.FS.Base) and not node.has_builder():
                paths.append(real_path(node))
                fresh |= {node.srcnode()} - seen
            paths += getattr(node.attributes, "nes_sought", ())
            seen |= fresh
            pending += fresh
        return paths


RECORD = Record()


def run_scons(arguments: list[str]) -> int:
    """In this process, and so only once."""
    sys.argv = ["scons", *arguments]
    try:
        SCons.Script.main()
    except SystemExit as done:
        return int(bool(done.code))
    return 0
