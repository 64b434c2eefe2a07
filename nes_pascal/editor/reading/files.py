"""The files of the disk, with the editor's unsaved text in place of some."""

import os

from nes_pascal.build.files import INPUTS, read_input
from nes_pascal.build.sources import Disk
from nes_pascal.build.spellings import names_on_disk
from nes_pascal.diagnostics import File
from nes_pascal.editor.reading.documents import Document

Stamp = tuple[int, ...]


def stamp_of(path: str) -> Stamp:
    """Changes when the file does."""
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return ()
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


class Files:
    """Paths are absolute. A file gives the very same document for as long as it is unchanged."""

    def __init__(self) -> None:
        self.open: dict[str, Document] = {}
        self.saved: dict[str, tuple[Stamp, Document]] = {}

    def edit(self, path: str, raw: str) -> None:
        known = self.open.get(path) or (self.saved[path][1] if path in self.saved else None)
        self.open[path] = known if known and known.raw == raw else Document(path, raw)

    def document(self, path: str) -> Document:
        """Raises `Failure` if it cannot be read."""
        if path in self.open:
            return self.open[path]
        stamp = stamp_of(path)
        if path not in self.saved or self.saved[path][0] != stamp:
            data = read_input(path, INPUTS["source"]).data
            self.saved[path] = stamp, Document(path, data.decode("utf-8-sig", "replace"))
        return self.saved[path][1]

    def names_in(self, folder: str) -> set[str]:
        unsaved = (name for parent, name in map(os.path.split, self.open) if parent == folder)
        return {*names_on_disk(folder), *unsaved}

    def is_file(self, path: str) -> bool:
        return os.path.normpath(path) in self.open or os.path.isfile(path)

    def disk(self) -> Disk:
        """For finding files. It gives their paths alone, and `document` has their text."""
        return Disk(
            self.names_in, self.is_file, lambda path: File(self.document(path).path, b""), {}
        )
