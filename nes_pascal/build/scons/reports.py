"""Runs a whole build for another process, and tells it what was made and from what."""

import os
import sys
import sysconfig

import SCons.Node

from nes_pascal.build.children import Capture
from nes_pascal.build.messages import BuiltRom, Report, Request, decode
from nes_pascal.build.scons.actions import INFO, WITH_WARNINGS
from nes_pascal.build.scons.listings import note_listings
from nes_pascal.build.scons.nodes import (
    Node,
    dependencies,
    is_done,
    is_source_file,
    real_path,
    shown_path,
    steps_of,
)
from nes_pascal.build.scons.record import RECORD, run_scons
from nes_pascal.debuginfo.layout import Linked


def build_and_report(request: Request, capture: Capture) -> Report:
    modules, listings = set(sys.modules), note_listings()
    status = run_scons(request.arguments)
    return Report(
        succeeded=status == 0,
        messages=RECORD.without_echoes(capture.text()),
        roms=[_built(rom) for rom in RECORD.roms if is_done(rom)],
        inputs=_inputs() + _imported_since(modules),
        listings=list(listings.values()),
        emulator=RECORD.emulator,
    )


def _built(rom: Node) -> BuiltRom:
    (linked,) = rom.sources
    (info,) = (node for node in linked.sources if node.name.endswith(INFO))
    assets = (step for step in steps_of(linked) if step.name.endswith(WITH_WARNINGS))
    with open(linked.get_abspath(), "rb") as file:
        size = decode(file.read(), Linked).layout.usage.rom
    return BuiltRom(
        path=shown_path(rom),
        size=size,
        at=RECORD.published.get(rom),
        linked=linked.get_abspath(),
        info=info.get_abspath(),
        assets=[node.get_abspath() for node in assets],
    )


def _inputs() -> list[str]:
    """Every file that the wanted targets depend on and that nothing builds, missing or not."""
    wanted = [rom for rom in RECORD.roms if is_done(rom) or rom.get_state() == SCons.Node.failed]
    nodes = dependencies([*wanted, *SCons.Node.SConscriptNodes])
    sought = [path for node in nodes for path in getattr(node.attributes, "nes_sought", ())]
    return [*RECORD.also_read, *map(real_path, filter(is_source_file, nodes)), *sought]


def _imported_since(before: set[str]) -> list[str]:
    """The SConstruct's own helpers: in `site_scons` or anywhere else but Python's libraries."""
    libraries = tuple(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib"))
    paths = (getattr(sys.modules[name], "__file__", None) for name in set(sys.modules) - before)
    found = [path for path in paths if path and not path.startswith(libraries)]
    return [os.path.abspath(path) for path in (*found, "site_scons/site_init.py")]
