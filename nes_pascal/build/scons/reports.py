"""Runs a whole build for another process, and tells it what was made and from what."""

import os
import sys
import sysconfig

import SCons.Node
import SCons.Node.FS

from nes_pascal.build.children import Capture
from nes_pascal.build.messages import BuiltRom, Report, Request, decode
from nes_pascal.build.receipts import Receipt
from nes_pascal.build.scons.abandoning import Abandonment
from nes_pascal.build.scons.actions import INFO, LINKED
from nes_pascal.build.scons.listings import note_listings
from nes_pascal.build.scons.nodes import (
    Node,
    dependencies,
    file_node,
    is_done,
    is_source_file,
    real_path,
    shown_path,
    steps_of,
)
from nes_pascal.build.scons.record import RECORD, run_scons
from nes_pascal.build.steps import NAMED
from nes_pascal.debuginfo.layout import Linked


def build_and_report(request: Request, capture: Capture, abandonment: Abandonment) -> Report:
    abandonment.install()
    modules, listings = set(sys.modules), note_listings()
    status = run_scons(request.arguments)
    return Report(
        succeeded=status == 0 and not abandonment.has_happened,
        messages=RECORD.without_echoes(capture.text()),
        roms=_roms(),
        inputs=_inputs() + _imported_since(modules),
        listings=list(listings.values()),
        emulator=RECORD.emulator,
        was_abandoned=abandonment.has_happened,
    )


def _roms() -> list[BuiltRom]:
    """In the manifest's order, whether they were declared or not."""
    rows = {rom.get_abspath(): _declared(rom) for rom in RECORD.roms if is_done(rom)}
    rows |= {path: _undeclared(path, receipt) for path, receipt in RECORD.receipts.items()}
    return [rows[path] for path in RECORD.listed or rows if path in rows]


def _declared(rom: Node) -> BuiltRom:
    (linked,) = rom.sources
    nodes = dict.fromkeys([linked, *steps_of(linked), *linked.sources])
    return _built(rom, [node.get_abspath() for node in nodes])


def _undeclared(path: str, receipt: Receipt) -> BuiltRom:
    return _built(file_node(SCons.Node.FS.get_default_fs().Top, path), receipt.made)


def _built(rom: Node, made: list[str]) -> BuiltRom:
    linked, info = (next(each for each in made if each.endswith(end)) for end in (LINKED, INFO))
    with open(linked, "rb") as file:
        size = decode(file.read(), Linked).layout.usage.rom
    return BuiltRom(
        path=shown_path(rom),
        size=size,
        at=RECORD.published.get(rom),
        linked=linked,
        info=info,
        assets=[each for each in made if each.endswith(tuple(NAMED.values()))],
    )


def _inputs() -> list[str]:
    """Every file that the wanted targets depend on and that nothing builds, missing or not."""
    wanted = [rom for rom in RECORD.roms if is_done(rom) or rom.get_state() == SCons.Node.failed]
    nodes = dependencies([*wanted, *SCons.Node.SConscriptNodes])
    sought = [path for node in nodes for path in getattr(node.attributes, "nes_sought", ())]
    for receipt in RECORD.receipts.values():
        sought += [*receipt.sources, *(os.path.normpath(each.path) for each in receipt.searches)]
    return [*RECORD.also_read, *map(real_path, filter(is_source_file, nodes)), *sought]


def _imported_since(before: set[str]) -> list[str]:
    """The SConstruct's own helpers: in `site_scons` or anywhere else but Python's libraries."""
    libraries = tuple(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib"))
    paths = (getattr(sys.modules[name], "__file__", None) for name in set(sys.modules) - before)
    found = [path for path in paths if path and not path.startswith(libraries)]
    return [os.path.abspath(path) for path in (*found, "site_scons/site_init.py")]
