"""Measures object files with od65, and makes those of the runtime that depend on the board."""

import os
import re
import shutil
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from nes_pascal.build import toolchain
from nes_pascal.build.assembler import Assembler
from nes_pascal.build.assembling import Assembly
from nes_pascal.build.sources import Disk, plain_disk
from nes_pascal.debuginfo.layout import Module, Segment
from nes_pascal.diagnostics import File
from nes_pascal.runtime.files import feature_sources

_FOR_BOARDS = "board.inc"


def _dump(what: str, objects: Sequence[str], ld65: str) -> list[str]:
    """od65 comes with ld65. One that is not beside it is sought on the PATH."""
    beside = os.path.join(os.path.dirname(toolchain.find(ld65)), "od65")
    od65 = shutil.which(beside) or "od65"
    try:
        printed = toolchain.run(od65, [f"--dump-{what}", *map(toolchain.as_argument, objects)])
    except toolchain.ToolFailed as error:
        raise toolchain.failure(od65, str(error), objects[0]) from None
    return re.split(r"^.*\.o:\r?$", printed, flags=re.MULTILINE)[1:]


def measure(objects: Sequence[str], ld65: str) -> list[Module]:
    """Their segments have no places yet."""
    return [
        Module(
            Path(path).stem,
            [Segment(name, 0, int(size)) for name, size in re.findall(r"(\w+):\s*(\d+)", dump)],
        )
        for path, dump in zip(objects, _dump("segsize", objects, ld65), strict=True)
    ]


def imports_of(objects: Sequence[str], ld65: str) -> list[str]:
    dumps = _dump("imports", objects, ld65) if objects else []
    return [name for dump in dumps for name in re.findall(r'Name:\s*"(\w+)"', dump)]


@cache
def _runtime_disk() -> Disk:
    """Most of the runtime's files include the same few."""
    disk = plain_disk()
    return disk._replace(is_file=cache(disk.is_file), read=cache(disk.read))


@cache
def _with_includes(source: Path) -> list[File]:
    return Assembly(_runtime_disk(), "").gather(str(source))


def depends_on_the_board(source: Path) -> bool:
    return any(os.path.basename(file.path) == _FOR_BOARDS for file in _with_includes(source))


def for_a_board(source: Path, defines: Mapping[str, int], more: str = "") -> list[File]:
    """What to assemble. `more` follows the source."""
    first, *included = _with_includes(source)
    opening = "".join(f"{name} = {value}\n" for name, value in defines.items())
    return [File(first.path, opening.encode() + first.data + more.encode()), *included]


def tailored_features(
    names: Sequence[str], ready: Sequence[str], defines: Mapping[str, int], assembler: Assembler
) -> list[str]:
    """The objects of those features. `ready` has them as they are without any defines."""
    paths = {name: feature_sources()[name] for name in names}
    sources = {n: for_a_board(p, defines) for n, p in paths.items() if depends_on_the_board(p)}
    made = dict(zip(sources, assembler.objects(sources), strict=True))
    return [made.get(name, own) for name, own in zip(names, ready, strict=True)]
