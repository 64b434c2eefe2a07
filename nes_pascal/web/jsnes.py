"""Finds the emulator, and installs it in the user's cache if it is nowhere to be found.

A copy is used only if its files have the digests below, wherever it comes from.
"""

import hashlib
import io
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from nes_pascal.diagnostics import Code, Failure, Location

VERSION = "3.0.0"
DIGESTS = {
    "dist/jsnes.min.js": "b10b5f1368ea4f6270459b236fccbb68d1501002ac885eedcd27c6e8b45f672d",
    "LICENSE": "530136cec696ac1fcdeb792a77472cb273f9f814ad0ed795dccdc95db7423e0a",
}


class Emulator(NamedTuple):
    script: bytes
    licence: bytes


def emulator(project: Path) -> Emulator:
    for folder in (_cache(), *_npm_folders(project.absolute()), *_npm_folders(Path(__file__))):
        with suppress(OSError):
            if found := _checked([(folder / name).read_bytes() for name in DIGESTS]):
                return found
    return _install(project)


def _cache() -> Path:
    from platformdirs import user_cache_path

    return user_cache_path("nes-pascal", appauthor=False) / f"jsnes-{VERSION}"


def _npm_folders(start: Path) -> list[Path]:
    return [folder / "node_modules" / "jsnes" for folder in (start, *start.parents)]


def _checked(files: list[bytes]) -> Emulator | None:
    digests = [hashlib.sha256(data).hexdigest() for data in files]
    return Emulator(*files) if digests == list(DIGESTS.values()) else None


def _unpacked(archive: bytes, most_bytes: int) -> list[bytes]:
    import tarfile
    import zlib

    try:
        with tarfile.open(fileobj=io.BytesIO(archive), mode="r:gz") as tar:
            files = (tar.extractfile(f"package/{name}") for name in DIGESTS)
            return [file.read(most_bytes) for file in files if file]
    except (tarfile.TarError, zlib.error, KeyError, OSError, EOFError):
        return []


def _install(project: Path) -> Emulator:
    from nes_pascal.web import npm

    print(f"installing the emulator, jsnes {VERSION}", file=sys.stderr, flush=True)
    try:
        found = _checked(_unpacked(npm.download("jsnes", VERSION, project), npm.MOST_BYTES))
        if not found:
            raise npm.Unavailable("what the npm registry sent is not the genuine package")
    except npm.Unavailable as error:
        message = f"cannot install the emulator, jsnes {VERSION}: {error}"
        hint = (
            "connect to the internet and try again; it is needed only once. Or run "
            f"`npm install jsnes@{VERSION}` elsewhere, and copy `node_modules` into this project"
        )
        at = Location(str(project))
        raise Failure.of(Code.CANNOT_INSTALL_THE_EMULATOR, at, message, hint) from None
    try:
        for name, data in zip(DIGESTS, found, strict=True):
            (_cache() / name).parent.mkdir(parents=True, exist_ok=True)
            (_cache() / name).write_bytes(data)  # a part of one would fail the check
    except OSError as error:
        print(f"cannot keep it in {_cache()} for next time: {error.strerror}", file=sys.stderr)
    return found
