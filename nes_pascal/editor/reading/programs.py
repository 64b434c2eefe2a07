"""A program and all its units, as they are at one moment."""

import os
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from nes_pascal.assets.models.interface import AssetInterface
from nes_pascal.build.manifest import Manifest
from nes_pascal.build.settings import RomSettings
from nes_pascal.build.sources import Problem
from nes_pascal.diagnostics import Diagnostic
from nes_pascal.editor.reading.art import Art
from nes_pascal.editor.reading.documents import Document
from nes_pascal.editor.reading.modules import Parsed, Search, Trees
from nes_pascal.syntax.directives import Request


class Rom(NamedTuple):
    """What a program is checked with. Its settings have absolute paths."""

    name: str  # empty for a file that is in no ROM
    settings: RomSettings
    manifest: Manifest | None = None

    @property
    def identity(self) -> str:
        return f"{self.settings.source} in {self.name}"

    @property
    def folder(self) -> str:
        return os.path.dirname(self.manifest.source.path if self.manifest else self.settings.source)


class Program:
    """It starts from a unit if no program uses that."""

    def __init__(
        self, rom: Rom, first: Parsed, trees: Trees, search: Search, art: Callable[[], Art]
    ) -> None:
        self.rom, self.search, self._art = rom, search, art
        self.modules = [first]
        self.units = {first.name.key: first} if first.is_unit else {}
        self.missing: list[Diagnostic] = []
        sought = set(self.units)
        for module in self.modules:
            for name in module.tree.interface_uses + module.tree.uses:
                if name.key in sought:
                    continue
                sought.add(name.key)
                found = search.find(Request(name.text), len(self.modules))
                if isinstance(found, Problem):
                    self.missing.append(Diagnostic(found.code, name.locate(), *found[1:]))
                else:
                    self.units[name.key] = trees.parsed(found, True, rom.settings.defines, search)
                    self.modules.append(self.units[name.key])

    @cached_property
    def art(self) -> Art:
        return self._art()

    @property
    def assets(self) -> AssetInterface:
        return self.art.interface or AssetInterface()

    @cached_property
    def documents(self) -> dict[str, Document]:
        return {path: each for module in self.modules for path, each in module.documents.items()}

    def module_with(self, path: str) -> Parsed | None:
        return next((each for each in self.modules if path in each.documents), None)

    @property
    def version(self) -> object:
        """Equal for two that would be checked alike."""
        return self.modules, self.missing, self.art.interface
