"""Writes a ROM's songs and sounds where they can be listened to."""

import hashlib
import io
import os
import wave
from collections.abc import Container, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from nes_pascal.assets.models.bundle import Assets
from nes_pascal.assets.models.sound.performance import FRAMES_A_MINUTE
from nes_pascal.assets.models.sound.songs import Song, Sound
from nes_pascal.build import fingerprints
from nes_pascal.build.files import replace_file
from nes_pascal.diagnostics import Code, Diagnostic, Failure
from nes_pascal.listening.mixing import SAMPLE_RATE, sound_of
from nes_pascal.listening.nsf import START, Linker, nsf_of
from nes_pascal.listening.playing import frames_of

MOST_FRAMES = 10 * FRAMES_A_MINUTE
_OPENING_FRAMES = 2  # before a song is heard
_TAIL_FRAMES = 6
_SIGNATURE = b"nes-pascal preview "


def _frames(asset: Song | Sound) -> int:
    if isinstance(asset, Sound):
        return asset.frames + _TAIL_FRAMES
    return min(asset.first_time, MOST_FRAMES) + (0 if asset.repeated else _TAIL_FRAMES)


def wav_of(asset: Song | Sound, image: bytes) -> bytes:
    writes = frames_of(image)
    opening = list(islice(writes, 2 + _OPENING_FRAMES * isinstance(asset, Song)))
    frames = [[each for frame in opening for each in frame], *islice(writes, _frames(asset) - 1)]
    with wave.open(file := io.BytesIO(), "wb") as writer:
        writer.setparams((1, 2, SAMPLE_RATE, 0, "NONE", ""))
        writer.writeframes(sound_of(frames, bytes(START) + image).tobytes())
    return file.getvalue()


def _comment(image: bytes, frames: int) -> bytes:
    """A chunk that says what a file was made from, so that it need not be made again."""
    digest = hashlib.sha256(f"{fingerprints.package()} {frames}".encode() + image).hexdigest()
    text = _SIGNATURE + digest.encode() + b"\0"
    info = b"INFOICMT" + len(text).to_bytes(4, "little") + text
    return b"LIST" + len(info).to_bytes(4, "little") + info


def _ending(path: Path) -> bytes:
    with suppress(OSError), path.open("rb") as file:
        file.seek(-128, os.SEEK_END)
        return file.read()
    return b""


def _write_wav(path: Path, asset: Song | Sound, image: bytes) -> None:
    if not _ending(path).endswith(comment := _comment(image, _frames(asset))):
        body = wav_of(asset, image)[8:] + comment
        replace_file(str(path), b"RIFF" + len(body).to_bytes(4, "little") + body)


def _remove_others(folder: Path, kept: Container[Path]) -> None:
    """Those that an earlier preview made of assets that have since gone."""
    for path in folder.glob("*.wav"):
        if path not in kept and _SIGNATURE in _ending(path):
            path.unlink()


@contextmanager
def _if_it_fits(refusals: list[Diagnostic]) -> Iterator[None]:
    try:
        yield
    except Failure as failure:
        if failure.diagnostics[0].code is not Code.TOO_MUCH_MUSIC_OR_SOUND:
            raise
        refusals += failure.diagnostics


def write_all(assets: Assets, folder: str) -> Iterator[str]:
    """Gives each file's path once it is up to date. What is too large fails after the rest."""
    nsf, refusals = Path(folder, "music.nsf"), list[Diagnostic]()
    images: dict[Path, tuple[Song | Sound, bytes]] = {}
    everything: list[Song | Sound] = [*assets.sounds.values(), *assets.music.values()]
    with TemporaryDirectory() as scratch:
        linker = Linker(scratch)
        for asset in everything:
            kind = "music" if isinstance(asset, Song) else "sounds"
            with _if_it_fits(refusals):
                images[Path(folder, kind, f"{asset.name}.wav")] = asset, linker.image(asset)
        listed = b""
        if songs := [image for asset, image in images.values() if isinstance(asset, Song)]:
            with _if_it_fits(refusals):
                listed = nsf_of(Path(folder).name, linker.menu(), songs)
    for kind in ("music", "sounds"):
        _remove_others(Path(folder, kind), images)
    if listed:
        replace_file(str(nsf), listed)
        yield str(nsf)
    else:
        nsf.unlink(missing_ok=True)
    for path, (asset, image) in images.items():
        _write_wav(path, asset, image)
        yield str(path)
    if refusals:
        raise Failure(refusals)
