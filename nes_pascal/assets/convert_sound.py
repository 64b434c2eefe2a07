"""Turns one entry of `music` or `sounds` into its neutral form."""

import unicodedata
from itertools import islice
from typing import Any

from nes_pascal.assets.formats.famitracker.completeness import cut_off
from nes_pascal.assets.formats.famitracker.text import read_module
from nes_pascal.assets.formats.notation import MAX_SOUND_FRAMES, channel_of, tones_of
from nes_pascal.assets.models.sound.channels import CHANNELS
from nes_pascal.assets.models.sound.module import Module, Track
from nes_pascal.assets.models.sound.songs import Song, Sound, Voice
from nes_pascal.assets.pack.sound.music_data import SHORTER_SONG
from nes_pascal.assets.pack.sound.playback import frames_of
from nes_pascal.assets.pack.sound.regions import Tones, adapted
from nes_pascal.assets.pack.sound.score import Score, score_of
from nes_pascal.assets.pack.sound.song import encode_song
from nes_pascal.assets.pack.sound.voices import encode_voice
from nes_pascal.cartridge.memory_map import PRG_BYTES
from nes_pascal.cartridge.timing import CONSOLES
from nes_pascal.diagnostics import Code, Diagnostic, Failure, File, Location

MAX_LISTED = 16


def _chosen(module: Module, song: int | str) -> Track:
    numbered = list(enumerate(module.tracks, 1))
    key = song if isinstance(song, int) else unicodedata.normalize("NFC", song).strip().casefold()
    found = [track for number, track in numbered if key in (number, track.title.strip().casefold())]
    if len(found) == 1:
        return found[0]
    listed = [f'{number:4} "{track.title[:60]}"' for number, track in numbered[:MAX_LISTED]]
    message = f"this has {'more than one' if found else 'no'} song `{song}`"
    hint = "\n".join(["set `song` to one of these numbers or titles:", *listed])
    raise Failure.of(Code.NO_SUCH_SONG, Location(module.source.path), message, hint)


def _recorded(score: Score, at: Location) -> Tones:
    frames = list(islice(frames_of(score), MAX_SOUND_FRAMES + 1))
    if score.loop is not None or len(frames) > MAX_SOUND_FRAMES:
        message = f"as a sound, this song must end within {MAX_SOUND_FRAMES} frames"
        hint = "put the effect C00 on its last row, or list it under `music`"
        raise Failure.of(Code.SOUND_IS_SILENT_OR_ENDLESS, at, message, hint)
    return {channel: [frame[channel] for frame in frames] for channel in range(len(CHANNELS))}


def _sound(name: str, tones: Tones, options: dict[str, Any], at: Location) -> Sound:
    if not (heard := {n: own for n, own in tones.items() if any(tone.volume for tone in own)}):
        raise Failure.of(Code.SOUND_IS_SILENT_OR_ENDLESS, at, "nothing can be heard in this sound")
    versions = {console: adapted(heard, console) for console in CONSOLES}
    voices = [
        Voice(n, {console: encode_voice(n, own[n]) for console, own in versions.items()})
        for n in heard
    ]
    return Sound(name, at.path, options.get("priority", 0), voices)


def _song(name: str, score: Score, at: Location) -> Song:
    song = encode_song(name, at.path, score)
    if sum(map(len, song.patterns)) > PRG_BYTES:
        message = f"this song needs more than {PRG_BYTES} bytes, which no board can show at once"
        raise Failure.of(Code.TOO_MUCH_MUSIC_OR_SOUND, at, message, SHORTER_SONG)
    return song


def convert(
    kind: str, name: str, files: list[File], options: dict[str, Any]
) -> tuple[Song | Sound, list[Diagnostic]]:
    """Its model, and the warnings. A sound that is written as notes has no file."""
    if not files:
        tones = {channel_of(options): tones_of(options)}
        return _sound(name, tones, options, Location(f"sounds.{name}")), []
    module = read_module(files[0])
    track = _chosen(module, options.get("song", 1))
    at, cut = module.locate(track.line), cut_off(module, track)
    try:
        score = score_of(module, track)
        model = (
            _song(name, score, at)
            if kind == "music"
            else _sound(name, _recorded(score, at), options, at)
        )
    except Failure as failure:
        raise Failure(cut + failure.diagnostics) from None  # the lost end may be the cause
    return model, sorted([*module.warnings.values(), *cut], key=lambda warning: warning.location)
