"""Makes the link's own objects, and runs ca65 only on text that it has not seen before."""

import hashlib
import os
from collections.abc import Mapping, Sequence

from nes_pascal.build import fingerprints
from nes_pascal.build.assembling import assemble
from nes_pascal.build.files import cannot_write
from nes_pascal.build.store import Store
from nes_pascal.diagnostics import File

MOST_REMEMBERED = 8_000_000  # bytes
Sources = Mapping[str, Sequence[File]]  # by the object's name: a source, and what it includes

# Each board that is tried wants much the same runtime, and so does each ROM of a project.
_remembered: dict[str, bytes] = {}


class Assembler:
    def __init__(self, ca65: str, folder: str, store: Store | None = None) -> None:
        self.ca65 = ca65
        self.folder = folder
        self.store = store
        self.keys: dict[str, str] = {}  # of the objects in the folder, by name

    def objects(self, sources: Sources) -> list[str]:
        """Their paths. Each replaces any earlier object of its name."""
        if sum(map(len, list(_remembered.values()))) > MOST_REMEMBERED:
            _remembered.clear()
        missing = []
        for name, files in sources.items():
            if self.keys.get(name) == (key := self._key(files)):
                continue
            if self.keys.get(name):
                os.remove(self._path(name))  # to write over a file can mean a wait for the disk
            self.keys[name] = key
            if not self._retrieve(name, key):
                missing.append((name, key, files))
        if len(missing) > 1:
            from concurrent.futures import ThreadPoolExecutor

            with ThreadPoolExecutor(os.cpu_count()) as pool:
                list(pool.map(self._make, *zip(*missing, strict=True)))
        elif missing:
            self._make(*missing[0])
        return list(map(self._path, sources))

    def _path(self, name: str) -> str:
        return os.path.join(self.folder, f"{name}.o")

    def _key(self, files: Sequence[File]) -> str:
        """ld65's messages quote the names of the files."""
        shapes = [(os.path.basename(path), len(data)) for path, data in files]
        digest = hashlib.sha256(ascii(("object", fingerprints.tool(self.ca65), shapes)).encode())
        for file in files:
            digest.update(file.data)
        return digest.hexdigest()

    def _retrieve(self, name: str, key: str) -> bool:
        if not (data := _remembered.get(key) or (self.store and self.store.get(key))):
            return False
        _remembered[key] = data
        try:
            with open(self._path(name), "wb") as file:
                file.write(data)
        except OSError as error:
            raise cannot_write(self._path(name), error) from None
        return True

    def _make(self, name: str, key: str, files: Sequence[File]) -> None:
        assemble(files, self._path(name), self.ca65)
        with open(self._path(name), "rb") as file:
            data = _remembered[key] = file.read()
        if self.store:
            self.store.put(key, data)
