"""A FamiStudio project's instruments and notes. Each is read only if the song plays it."""

import re
from functools import cache
from typing import NamedTuple

from nes_pascal.assets.formats.famistudio.text import Line, read_project
from nes_pascal.assets.models.sound.samples import MOST_BYTES, Hit, playable
from nes_pascal.diagnostics import Code, Diagnostic, Source

VOLUME, ARPEGGIO, PITCH, DUTY = range(4)
STOP, RELEASE = -1, -2
LONGEST = 1 << 20  # of a note, in rows
_KINDS = ("Volume", "Arpeggio", "Pitch", "DutyCycle")
_USUAL_LEVEL = 32  # levels are stored halved


class Envelope(NamedTuple):
    values: tuple[int, ...]
    loop: int = -1
    release: int = -1
    is_relative: bool = False


class Instrument(NamedTuple):
    name: str
    envelopes: tuple[Envelope | None, ...]  # by kind


class Note(NamedTuple):
    """It may be only effects."""

    line: Line | None = None
    value: int | None = None  # from C0, or STOP or RELEASE
    duration: int = 0  # these two are rows; early versions have notes of their own for them
    release: int = 0
    instrument: Instrument | None = None
    arpeggio: Envelope | None = None
    target: int | None = None  # of a slide
    has_attack: bool = True
    volume: int | None = None
    volume_target: int | None = None
    vibrato: tuple[int, int] | None = None  # its speed and depth
    speed: int | None = None
    fine: int | None = None
    duty: int | None = None
    delay: int | None = None
    cut_delay: int | None = None
    level: int | None = None

    @property
    def is_musical(self) -> bool:
        return self.value is not None and self.value >= 0


def _envelope(line: Line, usual: int = 0) -> Envelope | None:
    values = line.wholes("Values", -128, 127)[: line.whole("Length", 0, 1024)]
    loop, release = (line.whole(key, -1, 1024, -1) for key in ("Loop", "Release"))
    loop, release = (each if each < len(values) else -1 for each in (loop, release))
    is_empty = all(value == usual for value in values)
    return None if is_empty else Envelope(tuple(values), loop, release, line.is_true("Relative"))


class Project:
    def __init__(self, source: Source) -> None:
        self.root, unknown = read_project(source)
        self.warnings: dict[str, Diagnostic] = {}
        self.instruments, self.arpeggios = map(self.root.by_name, ("Instrument", "Arpeggio"))
        self.samples = self.root.by_name("DPCMSample")
        self.songs = self.root.all("Song")
        self.has_rows = self.root.values.get("TempoMode") == "FamiTracker"
        self.instrument, self.hit = cache(self._instrument), cache(self._hit)
        for line in unknown[:1]:
            self.warn(line, f"`{line.kind[:20]}` is not a known kind of line, and is ignored")
        if self.root.is_true("PAL"):
            self.warn(self.root, "this is for PAL, and is played as NTSC")
        if self.root.values.get("Tuning", "440") != "440":
            self.warn(self.root, "the project's tuning is ignored")

    def warn(self, line: Line, message: str, code: Code = Code.MODULE_SETTING_IGNORED) -> None:
        self.warnings.setdefault(message, Diagnostic(code, line.at, message))

    def _instrument(self, line: Line) -> Instrument:
        given = {each.text("Type"): each for each in line.all("Envelope")}
        envelopes = (
            _envelope(given[kind], 15 if kind == "Volume" else 0) if kind in given else None
            for kind in _KINDS
        )
        return Instrument(line.text("Name"), tuple(envelopes))

    def _hit(self, instrument: str | None, pitch: int) -> Hit | None:
        owners = [*([] if instrument is None else [self.instruments[instrument]]), self.root]
        lines = (line for owner in owners for line in owner.all("DPCMMapping"))
        if not (mapping := next((line for line in lines if line.pitch("Note") == pitch), None)):
            return None
        sample = mapping.named("Sample", self.samples)
        if not re.fullmatch("[0-9A-Fa-f]*", digits := sample.text("Data")) or len(digits) % 2:
            raise sample.failure("`Data` must be pairs of hexadecimal digits")
        if len(data := bytes.fromhex(digits)) > MOST_BYTES + 15:
            message = f"only the first {MOST_BYTES} bytes of this sample are played"
            self.warn(sample, message, Code.EFFECT_NOT_PLAYED)
        level = sample.whole("DmcInitialValue", 0, 63, _USUAL_LEVEL)
        level = 2 * mapping.whole("DmcInitialValue", 0, 63, level)
        return Hit(
            playable(data), mapping.whole("Pitch", 0, 15, 15), mapping.is_true("Loop"), level
        )

    def note(self, line: Line) -> Note:
        word = line.values.get("Value", "")
        others = {"": None, "Stop": STOP, "Release": RELEASE}
        if "PhaseReset" in line:
            self.warn(line, "phase resets are not played", Code.EFFECT_NOT_PLAYED)
        has_vibrato = "VibratoSpeed" in line or "VibratoDepth" in line
        vibrato = line.whole("VibratoSpeed", 0, 12, 0), line.whole("VibratoDepth", 0, 15, 0)
        return Note(
            line=line,
            value=others[word] if word in others else line.pitch("Value"),
            duration=line.whole("Duration", 0, LONGEST, 0),
            release=line.whole("Release", 0, LONGEST, 0),
            instrument=self.instrument(line.named("Instrument", self.instruments))
            if "Instrument" in line
            else None,
            arpeggio=_envelope(line.named("Arpeggio", self.arpeggios))
            if "Arpeggio" in line
            else None,
            target=line.pitch("SlideTarget") if "SlideTarget" in line else None,
            has_attack=line.is_true("Attack", usually=True),
            volume=line.optional("Volume", 0, 15),
            volume_target=line.optional("VolumeSlideTarget", 0, 15),
            vibrato=vibrato if has_vibrato else None,
            speed=line.optional("Speed", 0, 255),
            fine=line.optional("FinePitch", -128, 127),
            duty=line.optional("DutyCycle", 0, 7),
            delay=line.optional("NoteDelay", 0, 255),
            cut_delay=line.optional("CutDelay", 0, 255),
            level=line.optional("DeltaCounter", 0, 127),
        )
