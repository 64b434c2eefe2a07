"""Reading users' files, and replacing outputs whole or not at all."""

import os
import stat
from contextlib import suppress
from typing import NamedTuple

from nes_pascal.diagnostics import Code, Failure, File, Location

MAX_INPUT_BYTES = 4 * 1024 * 1024


class InputKind(NamedTuple):
    noun: str
    missing: Code
    unreadable: Code
    max_bytes: int = MAX_INPUT_BYTES


# By the manifest's key.
INPUTS = {
    "source": InputKind("source file", Code.FILE_ACCESS, Code.FILE_ACCESS),
    "asm": InputKind("assembly file", Code.FILE_ACCESS, Code.FILE_ACCESS),
    "profiles": InputKind("recorded profile", Code.FILE_ACCESS, Code.FILE_ACCESS),
    "unit_paths": InputKind("folder", Code.FILE_ACCESS, Code.FILE_ACCESS),
    **dict.fromkeys(
        ("screens", "sheets", "texts", "sprites", "data", "music", "sounds"),
        InputKind("file", Code.ART_FILE_MISSING, Code.FILE_ACCESS),
    ),
    "worlds": InputKind("file", Code.ART_FILE_MISSING, Code.FILE_ACCESS, 8 * MAX_INPUT_BYTES),
    "font": InputKind("font", Code.ART_FILE_MISSING, Code.FILE_ACCESS),
    "chr": InputKind("CHR file", Code.CHR_MISSING, Code.CHR_UNREADABLE),
    "nametable": InputKind("nametable", Code.NAMETABLE_MISSING, Code.NAMETABLE_UNREADABLE),
    "metasprites": InputKind("sprite file", Code.SPRITES_MISSING, Code.SPRITES_UNREADABLE),
    "collision_map": InputKind(
        "collision map", Code.COLLISION_MAP_MISSING, Code.COLLISION_MAP_UNREADABLE
    ),
}


def similar_file(path: str) -> str:
    from nes_pascal.diagnostics import did_you_mean

    folder, name = os.path.split(path)
    try:
        return did_you_mean(name, os.listdir(folder or "."))
    except (OSError, ValueError):
        return f"there is no folder `{folder}`"


def read_input(shown: str, kind: InputKind, path: str = "") -> File:
    """`path` is where it really is, if `shown` does not lead there from the current folder."""
    at, path = Location(shown), path or shown
    try:
        status = os.stat(path)
        if not stat.S_ISREG(status.st_mode):
            raise Failure.of(kind.unreadable, at, f"the {kind.noun} is not an ordinary file")
        if status.st_size > kind.max_bytes:
            message = f"the {kind.noun} is larger than {kind.max_bytes >> 20} MiB"
            raise Failure.of(Code.FILE_TOO_LARGE, at, message)
        with open(path, "rb") as file:
            return File(shown, file.read())
    except FileNotFoundError:
        message = f"the {kind.noun} does not exist"
        raise Failure.of(kind.missing, at, message, similar_file(path)) from None
    except OSError as error:
        message = f"cannot read the {kind.noun}: {error.strerror}"
        raise Failure.of(kind.unreadable, at, message) from None


def replace_file(path: str, data: bytes) -> None:
    """A reader sees the old file or the new one, never a part."""
    folder, name = os.path.split(path)
    partial = os.path.join(folder, f".{name[:100]}.{os.urandom(4).hex()}.tmp")
    try:
        os.makedirs(folder or ".", exist_ok=True)
        with open(partial, "wb") as file:
            file.write(data)
        os.replace(partial, path)
    except OSError as error:
        raise cannot_write(path, error) from None
    finally:
        with suppress(OSError):
            os.remove(partial)


def cannot_write(path: str, error: OSError) -> Failure:
    return Failure.of(Code.FILE_ACCESS, Location(path), f"cannot write this file: {error.strerror}")
