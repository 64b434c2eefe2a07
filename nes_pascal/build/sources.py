"""Finds the units and includes that a program needs, in any letter case.

The scanner and the compile step both gather with this, and the compiler is given only what was
gathered, so it can read nothing that the build graph does not know of.
"""

import os
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from nes_pascal.build.files import INPUTS, read_input
from nes_pascal.build.spellings import Listings, Search, Speller, names_on_disk
from nes_pascal.diagnostics import Code, Failure, File, Position, Reporter, Source, did_you_mean
from nes_pascal.runtime.files import STANDARD, standard_units
from nes_pascal.syntax.absent import ABSENT
from nes_pascal.syntax.directives import Preprocessor, Request

MAX_UNITS = 256
UNIT_SUFFIXES = (".pas", ".pp", ".nsp")
INCLUDE_SUFFIXES = ("", ".inc", ".pas")
_MAY_NEED_FILES = re.compile(rb"uses|(?:\{|\(\*)\$i", re.IGNORECASE)
_USES = re.compile(r"[uU](?<!\w.)(?i:ses)\s+(\w+(?:\s*,\s*\w+)*+)")  # as `\buses`, but quicker


class Problem(NamedTuple):
    code: Code
    message: str
    hint: str = ""


Found = dict[Request, File | Problem]


class Disk(NamedTuple):
    names_in: Callable[[str], Iterable[str]]  # gives none for a folder that is not there
    is_file: Callable[[str], bool]
    read: Callable[[str], File]
    listings: Listings


def plain_disk(kind: str = "source") -> Disk:
    return Disk(names_on_disk, os.path.isfile, lambda path: read_input(path, INPUTS[kind]), {})


def may_need_files(program: bytes) -> bool:
    return bool(_MAY_NEED_FILES.search(program))


class Finder:
    def __init__(self, disk: Disk) -> None:
        self.disk = disk
        self.paths: dict[str, str] = {}  # of what was read, by how messages show it
        self.speller = Speller(disk.names_in, disk.listings)
        self.sought: list[Search] = []  # if one of these appears, the result may change

    def search(
        self, folders: list[str], name: str, suffixes: Sequence[str]
    ) -> File | Problem | None:
        for folder in folders:
            for suffix in suffixes:
                self.sought.append(search := Search(folder, name.replace("\\", "/") + suffix))
                matches = list(filter(self.disk.is_file, self.speller.spellings(search)))
                if len(matches) > 1:
                    names = " and ".join(f"`{os.path.basename(path)}`" for path in matches[:2])
                    message = f"both {names} match, since letter case makes no difference"
                    return Problem(Code.AMBIGUOUS_FILE, message, "rename or remove one")
                for path in matches:
                    return self.read(os.path.normpath(path))
        return None

    def read(self, path: str) -> File | Problem:
        try:
            file = self.disk.read(path)
        except Failure as failure:
            code, at, message, hint = failure.diagnostics[0]
            return Problem(code, f"{at.path}: {message}", hint)
        self.paths[file.path] = path
        return file


class Library:
    def __init__(self, found: Found) -> None:
        self.found = found
        self.sources: dict[File, Source] = {}

    def __call__(self, request: Request, at: Position) -> Source:
        unseen = Problem(Code.UNIT_MISSING, f"cannot find `{request.name}`")
        if isinstance(file := self.found.get(request, unseen), Problem):
            raise Failure.of(file.code, at, file.message, file.hint)
        if file not in self.sources:
            self.sources[file] = Source(*file)
        return self.sources[file]


class Gathering(Library, Finder):
    """Errors in the text are passed over: the compiler will meet and report them."""

    def __init__(self, disk: Disk, path: str, unit_paths: Sequence[str]) -> None:
        Library.__init__(self, {})
        Finder.__init__(self, disk)
        self.folders = [os.path.dirname(path), *unit_paths]

    def gather(self, program: File, defines: Sequence[str]) -> Found:
        modules = [Source(*program)] if may_need_files(program.data) else []
        for source in modules:
            for name in self.units_used_by(source, defines):
                if (request := Request(name.lower())) not in self.found:
                    self.found[request] = self.unit(name, len(modules))
                    with suppress(Failure):
                        modules.append(self(request, Position(source, 0)))
        return self.found

    def units_used_by(self, source: Source, defines: Sequence[str]) -> list[str]:
        parts = []
        with suppress(Failure):
            for stretch in Preprocessor(defines, self, Reporter()).stretches(source):
                parts.append(stretch.code())
        return [
            name for names in _USES.findall(" ".join(parts)) for name in re.findall(r"\w+", names)
        ]

    def __call__(self, request: Request, at: Position) -> Source:
        if request not in self.found:
            self.found[request] = self.include(request)
        return super().__call__(request, at)

    def unit(self, name: str, count: int) -> File | Problem:
        if count > MAX_UNITS:
            return Problem(Code.FILE_TOO_LARGE, f"a program has at most {MAX_UNITS} units")
        if found := self.search(self.folders, name, UNIT_SUFFIXES):
            return found
        if standard := standard_units().get(name.lower()):
            return File(STANDARD + standard.name, standard.read_bytes())
        known = (os.path.splitext(each) for f in self.folders for each in self.disk.names_in(f))
        near = [stem for stem, suffix in known if suffix.lower() in UNIT_SUFFIXES]
        near += standard_units()
        otherwise = f"put `{name}.pas` beside the program, or in a folder of `unit_paths`"
        hint = ABSENT.get(name.lower()) or did_you_mean(name, near, otherwise)
        return Problem(Code.UNIT_MISSING, f"there is no unit `{name}`", hint)

    def include(self, request: Request) -> File | Problem:
        beside = (
            [os.path.dirname(self.paths[request.includer])]
            if request.includer in self.paths
            else []
        )
        hint = "it is sought beside this file, beside the program and in `unit_paths`"
        missing = Problem(Code.INCLUDE_MISSING, f"there is no file `{request.name}`", hint)
        return self.search(beside + self.folders, request.name, INCLUDE_SUFFIXES) or missing
