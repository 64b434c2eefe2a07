"""Turns one entry of `music` or `sounds` into its neutral form."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from nes_pascal.assets.formats.notation import MAX_SOUND_FRAMES, channel_of, tones_of
from nes_pascal.assets.formats.recordings import is_a_wav, read_dmc, read_wav
from nes_pascal.assets.formats.songs import Played, play
from nes_pascal.assets.formats.tunes import perform
from nes_pascal.assets.models.sound.samples import MOST_SAMPLE_BYTES, room_for
from nes_pascal.assets.models.sound.songs import Song, Sound
from nes_pascal.assets.pack.sound.song import encode_song
from nes_pascal.assets.pack.sound.sound import encode_sound
from nes_pascal.assets.reading.request import suffix_of
from nes_pascal.diagnostics import Code, Diagnostic, Failure, File, Location


def _refuse(file: File, options: dict[str, Any], keys: tuple[str, ...], what: str) -> None:
    for key in (each for each in keys if each in options):
        message = f"this is {what}, so `{key}` has no meaning for it"
        raise Failure.of(Code.UNKNOWN_FORMAT, Location(file.path), message, f"remove `{key}`")


def _recording(kind: str, name: str, file: File, options: dict[str, Any]) -> Sound:
    at = Location(file.path)
    if kind == "music":
        message = "this is a recording, and the NES can play only a short one, as a sound"
        raise Failure.of(Code.UNKNOWN_FORMAT, at, message, "list it under `sounds`")
    _refuse(file, options, ("song", "loop", "samples"), "a recording")
    is_wav = is_a_wav(file.data) or suffix_of(file.path) == "wav"
    hit = (read_wav if is_wav else read_dmc)(file, options.get("rate"))
    return encode_sound(name, at, options.get("priority", 0), {}, {0: hit}, None)


def _sound(name: str, played: Played, priority: int) -> Sound:
    performance = played.performance
    if performance.loop or performance.frames > MAX_SOUND_FRAMES:
        message = f"as a sound, this song must end within {MAX_SOUND_FRAMES} frames"
        frames = performance.first_time or performance.frames
        way_out = (
            f"it lasts {frames}: shorten it"
            if frames > MAX_SOUND_FRAMES
            else "set `loop = false`, put the effect C00 on its last row"
        )
        hint = f"{way_out}, or list it under `music`"
        raise Failure.of(Code.SOUND_IS_SILENT_OR_ENDLESS, played.at, message, hint)
    tones = {channel: part.tones for channel, part in enumerate(performance.parts)}
    return encode_sound(name, played.at, priority, tones, performance.hits, performance.frames)


def _with_spare_samples(encode: Callable[[], Song | Sound], played: Played) -> Song | Sound:
    """Samples that the manifest has not asked for never stop a build."""
    hits = played.performance.hits
    try:
        if (size := room_for(hits.values())) > MOST_SAMPLE_BYTES:
            message = f"its samples take {size} bytes of {MOST_SAMPLE_BYTES}"
            raise Failure.of(Code.TOO_MUCH_MUSIC_OR_SOUND, played.at, message, "shorten them")
        whole = encode()
    except Failure as failure:
        hits.clear()
        try:
            bare = encode()
        except Failure:
            raise failure from None
        cause = failure.diagnostics[0]
        message = f"the DPCM channel is not played: {cause.message}"
        hint = f"{cause.hint}\nor set `samples = false` to go without"
        played.warnings.append(Diagnostic(Code.CHANNEL_NOT_PLAYED, played.at, message, hint))
        return bare
    hits.clear()
    with suppress(Failure):  # a sound may be nothing but samples
        return replace(whole, without_samples=encode())
    return whole


def convert(
    kind: str, name: str, files: list[File], options: dict[str, Any]
) -> tuple[Song | Sound, list[Diagnostic]]:
    """Its model, and the warnings. What is written as notes has no file."""
    if not files and kind == "music":
        return encode_song(name, Location(f"music.{name}"), perform(options)), []
    priority = options.get("priority", 0)
    if not files:
        tones, at = tones_of(options), Location(f"sounds.{name}")
        return encode_sound(name, at, priority, {channel_of(options): tones}, {}, len(tones)), []
    if is_a_wav(files[0].data) or suffix_of(files[0].path) in ("wav", "dmc"):
        return _recording(kind, name, files[0], options), []
    played = play(files[0], options.get("song", 1), may_loop=options.get("loop", True))
    _refuse(files[0], options, ("rate",), "not a recording")
    warnings = played.warnings
    if kind == "sounds" and any(played.performance.cues.values()):
        warnings.append(Diagnostic(Code.EFFECT_NOT_PLAYED, played.at, "a sound gives no cues"))

    def encode() -> Song | Sound:
        if kind == "music":
            return encode_song(name, played.at, played.performance)
        return _sound(name, played, priority)

    if not options.get("samples", True):
        played.performance.hits.clear()
    try:
        is_settled = "samples" in options or not played.performance.hits
        model = encode() if is_settled else _with_spare_samples(encode, played)
    except Failure as failure:
        cut = [each for each in warnings if each.code is Code.EXPORT_CUT_OFF]
        raise Failure(cut + failure.diagnostics) from None  # the lost end may be the cause
    return model, sorted(warnings, key=lambda warning: warning.location)
