"""Finds the project that a command is run in, and the arguments that make SCons build it."""

import os
from pathlib import Path
from typing import NamedTuple

from nes_pascal.build.manifest import NAMES, Manifest, find_manifest, read_manifest
from nes_pascal.diagnostics import Code, Failure, Location, did_you_mean

SCONSTRUCTS = (
    "SConstruct",
    "Sconstruct",
    "sconstruct",
    "SConstruct.py",
    "Sconstruct.py",
    "sconstruct.py",
)
DEFAULT_SCONSTRUCT = Path(__file__).with_name("default.sconstruct")


class Project(NamedTuple):
    root: str
    sconstruct: str

    @property
    def has_sconstruct(self) -> bool:
        return self.sconstruct != os.fspath(DEFAULT_SCONSTRUCT)

    def manifest(self) -> Manifest:
        path = find_manifest(self.root) or os.path.join(self.root, NAMES[0])
        return read_manifest(os.path.relpath(path))

    def scons_arguments(self, roms: list[str]) -> list[str]:
        """To be run in `root`."""
        targets = [name if name.lower().endswith(".nes") else f"{name}.nes" for name in roms]
        return ["-Q", "-f", self.sconstruct, *targets]


def find_project(start: str | os.PathLike[str] = os.curdir) -> Project:
    """The nearest SConstruct up from there. A manifest needs none."""
    nearest = Path(os.path.abspath(start))
    for folder in map(os.fspath, (nearest, *nearest.parents)):
        for name in SCONSTRUCTS:
            if os.path.isfile(os.path.join(folder, name)):
                return Project(folder, name)
        if find_manifest(folder):
            return Project(folder, os.fspath(DEFAULT_SCONSTRUCT))
    message = "there is no project in this folder or above it"
    raise Failure.of(Code.MANIFEST_MISSING, Location(NAMES[0]), message, "try `nes-pascal new DIR`")


def unknown_rom(name: str, known: list[str]) -> str:
    hint = did_you_mean(name, known, f"the project has {', '.join(known)}")
    return f"there is no ROM `{name}`; {hint}"
