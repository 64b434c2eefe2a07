"""What a reader is given: an asset's file and options, and a way to open the files it names."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from nes_pascal.diagnostics import Code, Diagnostic, Failure, File, Location
from nes_pascal.diagnostics.messages import Locatable

if TYPE_CHECKING:
    from nes_pascal.assets.models.colors import Table

MAX_WARNINGS = 20


class IllegalPicture(Failure):
    def __init__(self, diagnostics: list[Diagnostic], marked: bytes) -> None:
        super().__init__(diagnostics)
        self.marked = marked  # a PNG that shows where


class Request(NamedTuple):
    name: str
    file: File
    options: dict[str, Any]  # one that names a file holds that `File`
    open: Callable[[File, str], File]  # what the first names, by its path from there
    warnings: list[Diagnostic]

    @property
    def suffix(self) -> str:
        return suffix_of(self.file.path)

    def failure(self, message: str, hint: str = "", code: Code = Code.BAD_ASSET_OPTION) -> Failure:
        return Failure.of(code, Location(self.file.path), message, hint)

    def warn(self, code: Code, message: str, hint: str = "", at: Locatable | None = None) -> None:
        """Each message once, where it first applies."""
        if len(self.warnings) < MAX_WARNINGS and all(w.message != message for w in self.warnings):
            place = at.locate() if at else Location(self.file.path)
            self.warnings.append(Diagnostic(code, place, message, hint))

    def allow(self, keys: str) -> None:
        """An option that would do nothing is a mistake."""
        for key in self.options:
            if key not in keys.split():
                hint = f"it takes {', '.join(keys.split()) or 'no options'}"
                raise self.failure(f"`{key}` has no meaning for this kind of file", hint)

    def palette(self) -> list[int]:
        """Groups of four, each led by the backdrop."""
        given = self.options.get("palette", [])
        if not isinstance(given, File):
            return list(given)
        if len(given.data) != 16 or max(given.data) > 0x3F:
            message = "a palette file is 16 bytes, each a colour from $00 to $3F"
            hint = "an emulator's table of RGB values goes under `colors`"
            raise Failure.of(Code.BAD_PALETTE_FILE, Location(given.path), message, hint)
        return list(given.data)

    def tables(self) -> "list[Table]":
        from nes_pascal.assets.models.colors import TABLES, table_from

        given = self.options.get("colors")
        if not isinstance(given, File):
            return [TABLES[given]] if given else list(TABLES.values())
        if len(given.data) not in (192, 1536):
            message = "a table of RGB values is 192 or 1,536 bytes"
            raise Failure.of(Code.BAD_PALETTE_FILE, Location(given.path), message)
        return [table_from(given.data)]


def suffix_of(path: str) -> str:
    return path.lower().rpartition(".")[2]
