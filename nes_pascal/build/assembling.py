"""Runs ca65 on a file and what it includes.

ca65's releases differ in where they look for includes, and none reads a byte-order mark. So the
files are found here, and ca65 is given cleaned copies in a folder that holds nothing else.
"""

import os
import re
from codecs import BOM_UTF8
from collections.abc import Sequence

from nes_pascal.build import toolchain
from nes_pascal.build.files import cannot_write, replace_file
from nes_pascal.build.sources import Disk, Finder, Problem
from nes_pascal.diagnostics import ENCODING_HINT, Code, Failure, File, Location

MAX_FILES = 1000
_INCLUDE = re.compile(rb'(\.inc(lude|bin)\s*")([^"\n]+)', re.IGNORECASE)
_NO_BREAK_SPACE = re.compile(rb'("[^"\n]*")|\xc2\xa0')  # unless it is in a string
_COPY = re.compile(r"(?:\./)?copy-(\d+)-[\w.]*")


def _copy_name(number: int, file: File) -> str:
    """The linker quotes it, so it resembles the real one."""
    name = re.sub(r"[^A-Za-z0-9.]", "_", os.path.basename(file.path))
    return f"copy-{number}-{name[:80]}".rstrip(".")


def _cleaned(file: File) -> bytes:
    """ca65 ends a line only at a line feed, and refuses the spaces that web pages are set in."""
    if b"\0" in file.data[:4]:  # ca65 would take UTF-16 for an empty file
        at = Location(file.path)
        raise Failure.of(Code.FILE_ACCESS, at, "this is not UTF-8 text", ENCODING_HINT)
    data = file.data.removeprefix(BOM_UTF8).replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if b"\xc2\xa0" not in data:
        return data
    return _NO_BREAK_SPACE.sub(lambda match: match[1] or b" ", data)


class Assembly(Finder):
    """An include is sought beside the file that names it, beside the first file, then in `top`."""

    def __init__(self, disk: Disk, top: str) -> None:
        super().__init__(disk)
        self.top = top
        self.copies: list[File] = []

    def gather(self, path: str) -> list[File]:
        first = self.disk.read(path)
        self.paths[first.path] = path
        numbers, pending = {(first.path, True): 0}, [(first, True)]

        def renamed(match: re.Match[bytes]) -> bytes:
            before = match.string[match.string.rfind(b"\n", 0, match.start()) + 1 : match.start()]
            if b";" in before or b'"' in before:
                return match[0]
            folders = [os.path.dirname(self.paths[file.path]), os.path.dirname(path), self.top]
            found = self.search(folders, os.fsdecode(match[3]), ("",))
            at = Location(file.path, match.string.count(b"\n", 0, match.start()) + 1)
            if len(pending) == MAX_FILES:
                found = Problem(Code.FILE_TOO_LARGE, f"this includes more than {MAX_FILES} files")
            if isinstance(found, Problem):
                raise Failure.of(found.code, at, found.message, found.hint)
            if not found:
                return match[0]  # ca65 says so, if it gets there
            if (key := (found.path, match[2].lower() == b"lude")) not in numbers:
                numbers[key] = len(pending)
                pending.append((found, key[1]))
            return match[1] + _copy_name(numbers[key], found).encode()

        for file, is_text in pending:
            data = _INCLUDE.sub(renamed, _cleaned(file)) if is_text else file.data
            self.copies.append(File(file.path, data))
        return self.copies


def assemble(files: Sequence[File], target: str, ca65: str = "ca65") -> None:
    """The first file is the source, and the others are what `Assembly` gathered for it."""
    from tempfile import TemporaryDirectory

    with TemporaryDirectory() as folder:
        for number, file in enumerate(files):
            try:
                with open(path := os.path.join(folder, _copy_name(number, file)), "wb") as copy:
                    copy.write(file.data)
            except OSError as error:
                raise cannot_write(path, error) from None
        try:
            toolchain.run(ca65, ["-o", os.path.abspath(target), _copy_name(0, files[0])], folder)
        except toolchain.ToolFailed as error:
            printed = _COPY.sub(lambda match: files[int(match[1])].path, str(error))
            raise toolchain.failure(ca65, printed, files[0].path) from None


def assemble_packed(source: bytes, target: str, ca65: str = "ca65") -> None:
    """No source gives an empty file, which tells the link that the assets need a big board."""
    if source:
        assemble([File("assets", source)], target, ca65)
    else:
        replace_file(target, b"")
