"""Finds what a path may mean when letter case makes no difference."""

import os
import unicodedata
from collections.abc import Callable, Iterable
from typing import NamedTuple


class Search(NamedTuple):
    folder: str  # as it is spelt on the disk
    relative: str  # as the user wrote it

    @property
    def path(self) -> str:
        return os.path.join(self.folder, self.relative).replace("\0", "")


def names_on_disk(folder: str) -> list[str]:
    try:
        return os.listdir(folder or os.curdir)
    except (OSError, ValueError):
        return []


Listings = dict[str, dict[str, list[str]]]  # each folder's names, by their lower-case forms


class Speller(NamedTuple):
    names_in: Callable[[str], Iterable[str]]
    listings: Listings

    def spellings(self, search: Search) -> list[str]:
        if os.path.isabs(search.relative):
            return [search.relative]
        paths = [search.folder]
        for part in filter(None, search.relative.split("/")):
            paths = [
                os.path.join(path, name) for path in paths for name in self._matching(path, part)
            ]
        return paths

    def _matching(self, folder: str, name: str) -> list[str]:
        if name in (os.curdir, os.pardir):
            return [name]
        if folder not in self.listings:
            listing: dict[str, list[str]] = {}
            for each in sorted(self.names_in(folder)):
                listing.setdefault(unicodedata.normalize("NFC", each).lower(), []).append(each)
            self.listings[folder] = listing
        return self.listings[folder].get(name.lower(), [])
