"""Finds the files that an asset names: a map's tilesets and their images, or a sheet's image."""

import os

from nes_pascal.build.files import replace_file
from nes_pascal.build.sources import Finder, Problem
from nes_pascal.diagnostics import Code, Failure, File, Location

MAX_FILES = 1024


class ArtFiles(Finder):
    def first(self, path: str) -> File:
        file = self.disk.read(path)
        self.paths[file.path] = path
        return file

    def open(self, owner: File, name: str) -> File:
        """Editors often save the path that a file had on the artist's machine."""
        folder, name = os.path.dirname(self.paths[owner.path]), name.replace("\\", "/")
        alone = name.rpartition("/")[2]
        for each in (alone, name) if os.path.isabs(name) else (name, alone):
            if isinstance(found := self.search([folder], each, ("",)), Problem):
                raise Failure.of(found.code, Location(owner.path), found.message, found.hint)
            if found:
                return found
        message, hint = f"this names `{name}`, which does not exist", "paths lead from this file"
        raise Failure.of(Code.ART_FILE_MISSING, Location(owner.path), message, hint)

    def gather(self, kind: str, path: str) -> None:
        from nes_pascal.assets.convert import files_named_by

        files = [self.first(path)]
        for file in files:
            for name in dict.fromkeys(files_named_by(kind, file)):
                try:
                    found = self.open(file, name)
                except Failure:
                    continue
                files += [found] if found not in files and len(files) < MAX_FILES else []


def with_marked_copy(failure: Failure, path: str, shown: str) -> Failure:
    """Writes the picture that shows what is wrong, if the failure has one, and says where it is."""
    if not (marked := getattr(failure, "marked", None)):
        return failure
    replace_file(path, marked)
    (first,) = failure.diagnostics
    return Failure([first._replace(hint=f"{first.hint}\nsee the marked copy: {shown}")])
