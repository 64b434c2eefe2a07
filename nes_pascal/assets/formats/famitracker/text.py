"""Reads the lines of a FamiTracker text export. `cells.py` reads what is within a row."""

import re

from nes_pascal.assets.formats.famitracker.module import Key, Macro, Module, Row, Track, malformed
from nes_pascal.assets.models.sound.samples import Hit
from nes_pascal.diagnostics import Code, Failure, Location, Source

MAX_LINES = 200_000
MAX_MACRO = 253
MAX_CHANNELS = 32
_FORK = re.compile(r"\s*#.*(0CC|Dn|\bE)-FamiTracker", re.IGNORECASE)
_ONLY_IN_FORKS = re.compile(r"^ROW .* (?:[KLMNOT][0-9A-F]{2}|&&|\^-[0-9])(?: |$)", re.MULTILINE)
_HARMLESS = (
    "TITLE AUTHOR COPYRIGHT COMMENT N163CHANNELS MACROVRC6 MACRON163 MACROS5B "
    "INSTVRC6 INSTVRC7 INSTFDS INSTN163 INSTS5B FDSWAVE FDSMOD FDSMACRO N163WAVE PLAYBACKRATE JSON "
    "USEEXTERNALOPLL OPLLPATCH BOOKMARK COLUMNS"
)
# Lines that matter only if they hold something other than zeros.
_UNSUPPORTED = {
    "EXPANSION": (Code.CHANNEL_NOT_PLAYED, "an expansion chip's channels are not played"),
    "MACHINE": (Code.MODULE_SETTING_IGNORED, "this is for PAL, and is played as NTSC"),
    "TUNING": (Code.MODULE_SETTING_IGNORED, "the module's tuning is ignored"),
    "DETUNE": (Code.MODULE_SETTING_IGNORED, "the module's detune table is ignored"),
    "LINEARPITCH": (Code.MODULE_SETTING_IGNORED, "linear pitch is ignored"),
}
_DIGITS = {10: re.compile("-?[0-9]{1,6}"), 16: re.compile("[0-9A-Fa-f]{1,4}")}


class _Reader:
    def __init__(self, source: Source) -> None:
        self.module = Module(source)
        self.module.is_fork = bool(_FORK.match(source.text) or _ONLY_IN_FORKS.search(source.text))
        self.sample: bytearray | None = None
        self.line = 0
        self.pattern: dict[int, Row] | None = None

    def failure(self, message: str, hint: str = "") -> Failure:
        return malformed(self.module.locate(self.line), message, hint)

    def number(self, text: str, what: str, low: int, high: int, base: int = 10) -> int:
        if not (_DIGITS[base].fullmatch(text) and low <= int(text, base) <= high):
            span = f"{low} to {high}" if base == 10 else f"{low:02X} to {high:02X}"
            raise self.failure(f"{what} is `{text[:20]}`, and must be from {span}")
        return int(text, base)

    def numbers(self, text: str, **ranges: tuple[int, int]) -> list[int]:
        if len(words := text.split()) != len(ranges):
            names = ", ".join(name.replace("_", " ") for name in ranges)
            raise self.failure(f"this line has {len(words)} numbers, and needs these: {names}")
        return [
            self.number(word, f"the {name.replace('_', ' ')}", *span)
            for word, (name, span) in zip(words, ranges.items(), strict=True)
        ]

    def current_track(self) -> Track:
        if not self.module.tracks:
            raise self.failure("this line must come after a TRACK line")
        return self.module.tracks[-1]

    def split(self, text: str) -> None:
        (self.module.split,) = self.numbers(text, split_point=(0, 255))

    def vibrato(self, text: str) -> None:
        self.module.has_old_vibrato = not self.numbers(text, style=(0, 1))[0]

    def framerate(self, text: str) -> None:
        if self.numbers(text, rate=(0, 9999))[0] not in (0, 60):
            message = "the engine speed is ignored, so macros and effects run at 60 Hz"
            self.module.warn(Code.MODULE_SETTING_IGNORED, self.module.locate(self.line), message)

    def macro(self, text: str) -> None:
        head, _, tail = text.partition(":")
        point = (-1, 255)
        kind, number, loop, release, setting = self.numbers(
            head, kind=(0, 4), number=(0, 127), loop=point, release=point, setting=(0, 255)
        )
        if len(words := tail.split()) > MAX_MACRO:
            raise self.failure(f"this macro has more than {MAX_MACRO} values")
        values = tuple(self.number(word, "a value", -128, 127) for word in words)
        loop, release = (each if each < len(values) else -1 for each in (loop, release))
        self.module.macros[kind, number] = Macro(values, loop, release, setting, self.line)

    def instrument(self, text: str) -> None:
        kinds = dict.fromkeys(("volume", "arpeggio", "pitch", "hi_pitch", "duty"), (-1, 127))
        number, *macros = self.numbers(text.partition('"')[0], number=(0, 63), **kinds)
        self.module.instruments[number] = macros

    def start_sample(self, text: str) -> None:
        number, _ = self.numbers(text.partition('"')[0], number=(0, 63), size=(0, 0xFFFF))
        self.sample = self.module.samples[number] = bytearray()

    def sample_bytes(self, text: str) -> None:
        if self.sample is None:
            raise self.failure("this line must come after a DPCMDEF line")
        words = text.partition(":")[2].split()
        self.sample.extend(self.number(word, "a byte", 0, 255, 16) for word in words)

    def key(self, text: str) -> None:
        text += " -1" * (len(text.split()) == 7)  # early versions have no level
        place = {"instrument": (0, 63), "octave": (0, 8), "semitone": (0, 12), "sample": (0, 63)}
        instrument, octave, semitone, sample, rate, loops, _, level = self.numbers(
            text, **place, rate=(0, 15), loop=(0, 1), loop_point=(0, 255), level=(-1, 127)
        )
        hit = Hit(rate=rate, loops=bool(loops), level=level if level >= 0 else None)
        self.module.keys[instrument, 12 * octave + semitone] = Key(sample, hit)

    def groove(self, text: str) -> None:
        head, _, tail = text.partition(":")
        number, _ = self.numbers(head, number=(0, 31), size=(1, 128))
        speeds = [self.number(word, "a speed", 1, 255) for word in tail.split()[:128]]
        self.module.grooves[number] = speeds

    def use_groove(self, text: str) -> None:
        words = text.partition(":")[2].split()
        self.module.grooved.update(self.number(word, "a song", 1, 255) for word in words)

    def track(self, text: str) -> None:
        head, _, quoted = text.partition('"')
        rows, speed, tempo = self.numbers(head, rows=(1, 256), speed=(0, 255), tempo=(0, 255))
        title = quoted.rstrip().removesuffix('"').replace('""', '"')
        self.module.tracks.append(Track(title, self.line, rows, speed, tempo, [], {}))
        self.pattern = None

    def order(self, text: str) -> None:
        (head, _, tail), order = text.partition(":"), self.current_track().order
        if self.number(head.strip(), "the frame", 0, 255, 16) != len(order):
            raise self.failure(f"frame {len(order):02X} should come next")
        words = tail.split()
        if not 5 <= len(words) <= MAX_CHANNELS or (order and len(words) != len(order[0])):
            wanted = len(order[0]) if order else "five, without an expansion chip"
            raise self.failure(f"this frame has {len(words)} channels, and should have {wanted}")
        order.append([self.number(word, "a pattern", 0, 255, 16) for word in words])

    def start_pattern(self, text: str) -> None:
        number = self.number(text.strip(), "the pattern", 0, 255, 16)
        self.pattern = self.current_track().patterns.setdefault(number, {})

    def row(self, text: str) -> None:
        if self.pattern is None or not (order := self.current_track().order):
            raise self.failure("a row must come after its song's ORDER lines and a PATTERN line")
        head, *cells = text.split(":")
        if len(cells) != len(order[0]):
            raise self.failure(f"this row has {len(cells)} channels, not {len(order[0])}")
        self.pattern[self.number(head.strip(), "the row", 0, 255, 16)] = Row(self.line, cells)

    def other(self, word: str, text: str) -> None:
        module = self.module
        if word not in _UNSUPPORTED:
            message = f"`{word[:20]}` is not a known kind of line, and is ignored"
            module.warn(Code.MODULE_SETTING_IGNORED, module.locate(self.line), message)
        elif re.search("[1-9]", text):
            code, message = _UNSUPPORTED[word]
            module.warn(code, module.locate(self.line), message)


_LINES = {
    "SPLIT": _Reader.split,
    "VIBRATO": _Reader.vibrato,
    "FRAMERATE": _Reader.framerate,
    "MACRO": _Reader.macro,
    "INST2A03": _Reader.instrument,
    "DPCMDEF": _Reader.start_sample,
    "DPCM": _Reader.sample_bytes,
    "KEYDPCM": _Reader.key,
    "GROOVE": _Reader.groove,
    "USEGROOVE": _Reader.use_groove,
    "TRACK": _Reader.track,
    "ORDER": _Reader.order,
    "PATTERN": _Reader.start_pattern,
    "ROW": _Reader.row,
}


def is_an_export(source: Source) -> bool:
    return bool(re.search(r"^[ \t]*TRACK\s", source.text, re.IGNORECASE | re.MULTILINE))


def read_module(source: Source) -> Module:
    if len(source.lines) > MAX_LINES:
        message = f"this has more than {MAX_LINES:,} lines"
        raise Failure.of(Code.TOO_MUCH_MUSIC_OR_SOUND, Location(source.path), message)
    reader, harmless = _Reader(source), _HARMLESS.split()
    for reader.line, line in enumerate(source.lines, 1):
        word, text, *_ = *line.split(None, 1), "", ""
        if (word := word.upper()) in _LINES:
            _LINES[word](reader, text)
        elif word and not word.startswith("#") and word not in harmless:
            reader.other(word, text)
    return reader.module
