"""Leaves out of the graph the ROMs that were not asked for, and those whose receipts hold."""

import os
from functools import partial

import SCons.Node
import SCons.Script
import SCons.Util

from nes_pascal.build import fingerprints, receipts
from nes_pascal.build.manifest import Manifest
from nes_pascal.build.receipts import Auditor, Receipt
from nes_pascal.build.scons.nodes import (
    Environment,
    Node,
    dependencies,
    is_done,
    is_ours,
    is_source_file,
    steps_of,
)
from nes_pascal.build.scons.record import RECORD

_PUBLISHED = (".nes", ".mlb", ".dbg", ".nl")


class Omissions:
    """For a manifest at the top of the project."""

    def __init__(self, env: Environment, manifest: Manifest) -> None:
        self.env, self.roms = env, manifest.roms
        self.top = env.fs.Top.get_abspath()
        self.build_folder = os.path.join(env.Dir(env["NES_BUILD_DIR"]).get_abspath(), "")
        self.auditor = Auditor(SCons.Util.hash_signature)
        self.valid: dict[str, Receipt] = {}
        self.common_terms = [
            self.top,
            sorted(script.get_csig() for script in SCons.Node.SConscriptNodes),
            fingerprints.package(),
            fingerprints.runtime_files(),
            *(fingerprints.tool(env[each]) for each in ("NES_CA65", "NES_LD65")),
        ]

    def to_declare(self) -> list[str]:
        targets = {each: self._meant_by(each) for each in SCons.Script.COMMAND_LINE_TARGETS}
        if not all(targets.values()):  # such as an intermediate
            return list(self.roms)
        asked = {name for names in targets.values() for name in names} or set(self.roms)
        stale = {name for name in asked if not self._is_up_to_date(name)}
        if any(map(self._may_use_other_roms, stale)):
            stale |= {name for name in self.roms.keys() - asked if not self._is_up_to_date(name)}
        for target, names in targets.items():
            if os.path.normpath(target) != os.curdir and stale.isdisjoint(names):
                self.env.Alias(target.replace("$", "$$"), self.env.Value("up to date"))
        RECORD.listed = [self._path(rom.output) for rom in self.roms.values()]
        for name in asked - stale:
            RECORD.receipts[self._path(self.roms[name].output)] = self.valid[name]
        return [name for name in self.roms if name in stale]

    def issue_afterwards(self, name: str, rom: Node) -> None:
        RECORD.afterwards.append(partial(self._issue, name, rom))

    def _path(self, relative: str) -> str:
        return os.path.normpath(os.path.join(self.top, relative))

    def _terms(self, name: str) -> str:
        return ascii([self.common_terms, self.build_folder, name, self.roms[name]])

    def _meant_by(self, target: str) -> list[str]:
        if (path := os.path.normpath(target)) == os.curdir:
            return list(self.roms)
        return [
            name
            for name, rom in self.roms.items()
            if target == f"{name}.nes" or path == os.path.normpath(rom.output)
        ]

    def _is_up_to_date(self, name: str) -> bool:
        settings = self.roms[name]
        if not all(os.path.isdir(self._path(folder)) for folder in settings.unit_paths):
            return False
        if settings.fceux_labels:
            from nes_pascal.build.label_files import lacks_fceux_files

            if lacks_fceux_files(self._path(settings.output)):
                return False
        path = receipts.path_in(self.build_folder, name)
        if receipt := self.auditor.valid_receipt(path, self._terms(name)):
            self.valid[name] = receipt
        return receipt is not None

    def _may_use_other_roms(self, name: str) -> bool:
        """A compilation cartridge, say, may `.incbin` them."""
        settings = self.roms[name]
        inputs = (self._path(path) for _, path in settings.inputs())
        return bool(settings.asm) or any(map(self._may_be_made, inputs))

    def _may_be_made(self, path: str) -> bool:
        return path.lower().endswith(_PUBLISHED) or path.startswith(self.build_folder)

    def _issue(self, name: str, rom: Node) -> None:
        """From the signatures that the build went by, since a file may have been saved since."""
        if not is_done(rom):
            return
        nodes = dependencies([rom])
        steps = dict.fromkeys([*steps_of(rom), *filter(is_ours, nodes)])
        made = {n.get_abspath(): n for step in steps for n in step.get_executor().get_all_targets()}
        sources = {node.get_abspath(): node for node in nodes if is_source_file(node)}
        searches = {each for node in nodes for each in getattr(node.attributes, "nes_searches", ())}
        named = [self._path(path) for _, path in self.roms[name].inputs()]
        sought = [self._path(each.path) for each in searches]
        if any(map(self._may_be_made, [*sources, *named, *sought])):
            return  # another ROM's steps may change what this one reads
        receipt, files = Receipt(sorted(sources), list(made), sorted(searches)), sources | made
        seal = receipt.seal(self._terms(name), lambda path: files[path].get_csig())
        receipt.save(receipts.path_in(self.build_folder, name), seal)
