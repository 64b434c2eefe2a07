"""A FamiTracker module, as its text export describes it."""

from collections.abc import Callable
from typing import NamedTuple

from nes_pascal.assets.models.sound.cells import Cell
from nes_pascal.diagnostics import Code, Diagnostic, Failure, Location, Source

VOLUME, ARPEGGIO, PITCH, HI_PITCH, DUTY = MACRO_KINDS = range(5)
MAX_WARNINGS = 20


class Macro(NamedTuple):
    values: tuple[int, ...]
    loop: int  # -1 for none, as is `release`
    release: int
    setting: int
    line: int


class Row(NamedTuple):
    line: int
    cells: list[str]  # by channel; they are read only if the song plays them


class Track(NamedTuple):
    title: str
    line: int
    rows: int
    speed: int
    tempo: int
    order: list[list[int]]  # for each frame, each channel's pattern
    patterns: dict[int, dict[int, Row]]


class Module:
    def __init__(self, source: Source, read_cell: Callable[["Module", Row, int], Cell]) -> None:
        self.source = source
        self.read_cell = read_cell
        self.split = 32  # Fxx sets the tempo from here up
        self.old_vibrato_line = 0
        self.macros: dict[tuple[int, int], Macro] = {}  # by kind and number
        self.instruments: dict[int, list[int]] = {}  # a macro's number for each kind
        self.tracks: list[Track] = []
        self.warnings: dict[str, Diagnostic] = {}

    def locate(self, line: int, channel: int | None = None) -> Location:
        """A line, or one cell of a row."""
        text = self.source.lines[line - 1]
        parts = text.split(":")
        if channel is None:
            return Location(self.source.path, line, 1, len(text.rstrip()), text)
        start, cell = len(":".join(parts[: channel + 1])) + 1, parts[channel + 1]
        column = start + len(cell) - len(cell.lstrip()) + 1
        return Location(self.source.path, line, column, max(len(cell.strip()), 1), text)

    def warn(self, code: Code, at: Location, message: str, hint: str = "") -> None:
        """Each message once, where it first applies."""
        if len(self.warnings) < MAX_WARNINGS:
            self.warnings.setdefault(message, Diagnostic(code, at, message, hint))


def malformed(at: Location, message: str, hint: str = "") -> Failure:
    return Failure.of(Code.BAD_FAMITRACKER_FILE, at, message, hint)
