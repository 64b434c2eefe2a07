"""A receipt proves that a ROM is up to date, so that its steps need not even be declared.

It lists every file that the steps read or wrote, and every search that they made. Its seal is a
digest of those lists, of the files' contents, and of the terms: all else that decides the result.
So a receipt never has to be withdrawn. One that is old or damaged simply fails to hold.
"""

import hashlib
import json
import os
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from nes_pascal.build.files import replace_file
from nes_pascal.build.spellings import Search, Speller, names_on_disk
from nes_pascal.diagnostics import Failure


def path_in(build_folder: str, name: str) -> str:
    return os.path.join(build_folder, name, f"{name}.receipt")


class Receipt(NamedTuple):
    """Its paths are absolute."""

    sources: list[str]
    made: list[str]
    searches: list[Search]

    def seal(self, terms: str, digest_of: Callable[[str], str]) -> str:
        digests = list(map(digest_of, self.sources + self.made))
        return hashlib.sha256(json.dumps([terms, self, digests]).encode()).hexdigest()

    def save(self, path: str, seal: str) -> None:
        with suppress(Failure):  # the next build is only slower for it
            replace_file(path, json.dumps([seal, *self]).encode())


class Auditor:
    """It looks at each file and each search once, however many ROMs share it."""

    def __init__(self, digest: Callable[[bytes], str]) -> None:
        self.digest = digest
        self.digests: dict[str, str] = {}
        # As in SCons, `..` undoes the name before it even if that is a link.
        self.speller = Speller(lambda folder: names_on_disk(os.path.normpath(folder)), {})
        self.results: dict[Search, set[str]] = {}

    def valid_receipt(self, path: str, terms: str) -> Receipt | None:
        with suppress(OSError, ValueError, TypeError, RecursionError):
            with open(path, "rb", buffering=0) as file:
                seal, sources, made, searches = json.loads(file.read())
            receipt = Receipt(sources, made, [Search(*each) for each in searches])
            if receipt.seal(terms, self._digest_of) == seal and self._finds_nothing_new(receipt):
                return receipt
        return None

    def _digest_of(self, path: str) -> str:
        if path not in self.digests:
            if not (isinstance(path, str) and os.path.isfile(path)):  # a pipe would never open
                raise FileNotFoundError(path)
            with open(path, "rb", buffering=0) as file:
                self.digests[path] = self.digest(file.read())
        return self.digests[path]

    def _finds_nothing_new(self, receipt: Receipt) -> bool:
        """Such as a unit that has appeared earlier on the search path."""
        for search in receipt.searches:
            if search not in self.results:
                paths = map(os.path.normpath, self.speller.spellings(search))
                self.results[search] = set(filter(os.path.isfile, paths))
        known = set(receipt.sources)
        return all(self.results[search] <= known for search in receipt.searches)
