"""A FamiTracker module, as its text export describes it."""

from typing import NamedTuple

from nes_pascal.assets.models.sound.samples import Hit
from nes_pascal.diagnostics import Code, Diagnostic, Failure, Location, Source

VOLUME, ARPEGGIO, PITCH, HI_PITCH, DUTY = MACRO_KINDS = range(5)
MAX_WARNINGS = 20


class Macro(NamedTuple):
    values: tuple[int, ...]
    loop: int  # -1 for none, as is `release`
    release: int
    setting: int
    line: int


class Key(NamedTuple):
    """What an instrument plays for one note of the DPCM channel."""

    sample: int
    hit: Hit  # without the sample


class Row(NamedTuple):
    line: int
    cells: list[str]  # by channel; they are read only if the song plays them


class Track(NamedTuple):
    title: str
    line: int
    rows: int
    speed: int  # or its groove
    tempo: int
    order: list[list[int]]  # for each frame, each channel's pattern
    patterns: dict[int, dict[int, Row]]


class Module:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.is_fork = False  # from 0CC- or Dn-FamiTracker, which play some things differently
        self.split = 32  # Fxx sets the tempo from here up
        self.has_old_vibrato = False
        self.macros: dict[tuple[int, int], Macro] = {}  # by kind and number
        self.instruments: dict[int, list[int]] = {}  # a macro's number for each kind
        self.samples: dict[int, bytearray] = {}
        self.keys: dict[tuple[int, int], Key] = {}  # by instrument and note
        self.grooves: dict[int, list[int]] = {}
        self.grooved: set[int] = set()  # the tracks that start with one, from 1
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
