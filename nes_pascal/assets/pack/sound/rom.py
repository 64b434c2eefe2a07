"""Writes the songs and sounds that one program uses as ca65 data. What is alike is stored once."""

from collections.abc import Collection, Iterable, Sequence
from itertools import accumulate

from nes_pascal.assets.models.sound.module import MACRO_KINDS
from nes_pascal.assets.models.sound.songs import Instrument, Run, Song, Sound
from nes_pascal.assets.models.sound.tuning import NOTES, period_of, quarter_wave
from nes_pascal.assets.pack.shelf import Shelf
from nes_pascal.assets.pack.sound.commands import Op
from nes_pascal.assets.pack.sound.song import CHOOSES, NAMES, SHORT_INSTRUMENT
from nes_pascal.cartridge.timing import consoles_of
from nes_pascal.diagnostics import Code, Failure, Location

MAX_SONGS, MAX_INSTRUMENTS, MAX_VOICES = 254, 256, 255
TURN = 0x80


class _Data:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.labels: dict[object, str] = {}

    def add(self, label: str, values: Iterable[object], directive: str = ".byte") -> None:
        items = list(map(str, values))
        self.lines.append(f"{label}:")
        self.lines += [
            f"{directive} {','.join(items[n : n + 32])}" for n in range(0, len(items), 32)
        ]

    def export(self, label: str, values: Iterable[object], directive: str = ".byte") -> None:
        self.lines.append(f".export {label}")
        self.add(label, values, directive)

    def export_addresses(self, template: str, labels: list[str]) -> None:
        self.export(template.format("low"), labels, ".lobytes")
        self.export(template.format("high"), labels, ".hibytes")

    def shared(self, values: Sequence[object], directive: str = ".byte") -> str:
        """In the values, `{}` stands for their own label."""
        if (key := (directive, *values)) not in self.labels:
            label = self.labels[key] = f"audio_{len(self.labels)}"
            self.add(label, (str(value).format(label) for value in values), directive)
        return self.labels[key]


def _require_room(count: int, limit: int, what: str, last: Song | Sound) -> None:
    if count > limit:
        message = f"with `{last.name}`, the program uses more than {limit} {what}"
        raise Failure.of(Code.TOO_MUCH_MUSIC_OR_SOUND, Location(last.path), message)


def _prefixes(region: str) -> dict[str, str]:
    """Of the tables for each console."""
    first, *others = consoles_of(region)
    return {first: "nes_"} | {console: f"nes_{console}_" for console in others}


def _macro(data: _Data, run: Run) -> str:
    ending = [f">({{}}+{run.loop})", f"<({{}}+{run.loop})"] if run.loop >= 0 else [0]
    return data.shared([*(v & 0xFF for v in run.values), TURN, *ending]) if run.values else "0"


def _pattern(codes: Sequence[int], numbers: list[int]) -> list[int]:
    values = []
    for code in codes:
        if code >= NAMES:
            values.append(numbers[code - NAMES])
        elif code >= CHOOSES:
            short = SHORT_INSTRUMENT + (number := numbers[code - CHOOSES])
            values += [short] if short <= 0xFF else [int(Op.INSTRUMENT), number]
        else:
            values.append(code)
    return values


def _song(data: _Data, song: Song, instruments: dict[Instrument, int]) -> str:
    numbers = [instruments.setdefault(each, len(instruments)) for each in song.instruments]
    _require_room(len(instruments), MAX_INSTRUMENTS, "instruments", song)
    patterns = [data.shared(_pattern(codes, numbers)) for codes in song.patterns]
    record = []
    for order in song.orders:
        back = [] if order.loop is None else [f"({{}}+{2 * order.loop})&$7FFF"]
        label = data.shared([*(patterns[number] for number in order.patterns), *back], ".word")
        record += [f"<{label}", f">{label}"]
    return data.shared([*record, *song.times])


def _music(data: _Data, songs: list[Song], region: str) -> None:
    instruments: dict[Instrument, int] = {}
    for count, song in enumerate(songs, 1):
        _require_room(count, MAX_SONGS, "songs", song)
    data.export_addresses("nes_song_{}", [_song(data, song, instruments) for song in songs])
    for kind in MACRO_KINDS:
        labels = [_macro(data, each.runs[kind]) for each in instruments]
        data.export_addresses(f"nes_macro_{{}}_{kind}", labels)
    data.export("nes_arpeggio_way", (each.arpeggio_way for each in instruments))
    for console, prefix in _prefixes(region).items():
        periods = [str(period_of(note, console)) for note in range(NOTES)]
        data.export_addresses(prefix + "period_{}", periods)
    depths = range(1 + max((song.vibrato_depth for song in songs), default=0))
    data.export("nes_vibrato", (value for depth in depths for value in quarter_wave(depth)))
    data.lines.append(f".exportzp nes_songs = {len(songs)}")


def _sounds(data: _Data, sounds: list[Sound], region: str) -> None:
    lasts = list(accumulate(len(sound.voices) for sound in sounds))
    for count, sound in zip(lasts, sounds, strict=True):
        _require_room(count, MAX_VOICES, "channels of sounds", sound)
    voices = [voice for sound in sounds for voice in sound.voices]
    data.export("nes_sound_voice", [0, *lasts])
    data.export("nes_voice_priority", (sound.priority for sound in sounds for _ in sound.voices))
    data.export("nes_voice_channel", (voice.channel for voice in voices))
    for console, prefix in _prefixes(region).items():
        labels = [data.shared(voice.steps[console]) for voice in voices]
        data.export_addresses(prefix + "voice_{}", labels)
    data.lines.append(f".exportzp nes_sounds = {len(sounds)}")


def pack_audio(
    songs: list[Song], sounds: list[Sound], features: Collection[str], region: str, shelf: Shelf
) -> None:
    data = _Data()
    if "music" in features:
        is_regional = "music_any_region" in features
        _music(data, songs, region if is_regional else consoles_of(region)[0])
        routine = "nes_regional_period" if is_regional else "nes_plain_period"
        data.lines += [f".import {routine}", f".export nes_period_of := {routine}"]
    if "sound_effects" in features or "sound_effects_any_region" in features:
        _sounds(data, sounds, region)
    shelf.lines += data.lines
