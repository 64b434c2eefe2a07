"""The files that tell emulators' debuggers of a ROM's Pascal lines and names.

ld65 could write the `.dbg` itself, but only with the paths and times of the checkout that first
made each object, which a shared cache would then hand to every other.
"""

import os
from collections.abc import Iterable

from nes_pascal.build.sources import STANDARD
from nes_pascal.cartridge.header import HEADER_BYTES
from nes_pascal.cartridge.memory_map import (
    PRG_BYTES,
    PRG_START,
    RAM_BYTES,
    RAM_START,
    ZERO_PAGE_BYTES,
)
from nes_pascal.debuginfo.layout import Layout
from nes_pascal.diagnostics.render import printable
from nes_pascal.runtime.files import standard_units

FCEUX_BANK_BYTES = 0x4000
FOREIGN_SOURCE = 1  # the type of a line that is not assembly
Label = tuple[int, int, str]  # address, size and name


def contents(layout: Layout, rom: str, top: str, with_fceux: bool) -> list[bytes]:
    """Of `settings.debug_files`. The layout's paths lead from `top`."""
    own = [mesen_labels(layout), _debug_info(layout, rom, top)]
    return own + (_fceux_labels(layout) if with_fceux else [])


def _text(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()


def _labels(layout: Layout) -> list[Label]:
    """Debuggers want each name once. A unit's name is added only if it is needed."""
    taken: set[str] = set()

    def label(name: str) -> str:
        choice = name.rpartition(".")[2]
        choice = name.replace(".", "_") if choice.lower() in taken else choice
        while choice.lower() in taken:
            choice += "_"
        taken.add(choice.lower())
        return choice

    names = sorted((each.name for each in layout.variables), key=lambda name: "." in name)
    labels = {name: label(name) for name in names}
    variables = [(each.start, each.size, labels[each.name]) for each in layout.variables]
    return variables + [(each.start, 1, label(each.name)) for each in layout.routines]


def mesen_labels(layout: Layout) -> bytes:
    return _text(
        f"NesPrgRom:{start - PRG_START:04X}:{name}"
        if start >= PRG_START
        else f"NesInternalRam:{start:04X}{f'-{start + size - 1:04X}' * (size > 1)}:{name}"
        for start, size, name in _labels(layout)
    )


def _fceux_labels(layout: Layout) -> list[bytes]:
    """One file for the RAM, and one for each bank."""
    files: list[list[str]] = [[], [], []]
    for start, size, name in _labels(layout):
        number = 0 if start < PRG_START else 1 + (start - PRG_START) // FCEUX_BANK_BYTES
        files[number].append(f"${start:04X}{f'/{size:X}' * (size > 1)}#{name}#")
    return list(map(_text, files))


def _quoted(text: str) -> str:
    """The format has no escapes."""
    return '"' + printable(text).replace('"', "'") + '"'


def _path_from(folder: str, path: str, top: str) -> str:
    if path.startswith(STANDARD):
        return standard_units()[os.path.splitext(path.removeprefix(STANDARD))[0]].as_posix()
    path = os.path.realpath(os.path.join(top, path))
    is_reachable = os.path.splitdrive(path)[0] == os.path.splitdrive(folder)[0]
    return (os.path.relpath(path, folder) if is_reachable else path).replace(os.sep, "/")


def _segments(rom: str) -> list[str]:
    """A debugger takes one without a place in the ROM's file for RAM."""
    place = f"oname={_quoted(os.path.basename(rom))},ooffs={HEADER_BYTES}"
    rows = (
        ("PRG", PRG_START, PRG_BYTES, f"addrsize=absolute,type=ro,{place}"),
        ("ZEROPAGE", 0, ZERO_PAGE_BYTES, "addrsize=zeropage,type=rw"),
        (
            "BSS",
            ZERO_PAGE_BYTES,
            RAM_START + RAM_BYTES - ZERO_PAGE_BYTES,
            "addrsize=absolute,type=rw",
        ),
    )
    return [
        f'name="{n}",start=0x{start:06X},size=0x{size:04X},{rest}' for n, start, size, rest in rows
    ]


def _symbol(start: int, size: int, name: str) -> str:
    segment = 0 if start >= PRG_START else 1 if start < ZERO_PAGE_BYTES else 2
    width = "zeropage" if segment == 1 else "absolute"
    place = f"val=0x{start:X},seg={segment}"
    return f"name={_quoted(name)},addrsize={width},size={size},scope=0,def=0,{place},type=lab"


def _debug_info(layout: Layout, rom: str, top: str) -> bytes:
    """Version 2 of cc65's format. Files have no size or time, so that it is the same anywhere."""
    folder = os.path.realpath(os.path.dirname(rom))
    spans: list[str] = []
    spans_of: dict[tuple[int, int], list[str]] = {}
    for file, rows in enumerate(layout.lines.values()):
        for span in rows:
            spans_of.setdefault((file, span.line), []).append(str(len(spans)))
            spans.append(f"seg=0,start={span.start - PRG_START},size={span.size}")
    paths = (_quoted(_path_from(folder, path, top)) for path in layout.lines)
    tables = {
        "csym": [],
        "file": [f"name={path},size=0,mtime=0x00000000,mod=0" for path in paths],
        "lib": [],
        "line": [
            f"file={file},line={line},type={FOREIGN_SOURCE},span={'+'.join(own)}"
            for (file, line), own in spans_of.items()
        ],
        "mod": ['name="program.o",file=0'],
        "scope": ['name="",mod=0'],
        "seg": _segments(rom),
        "span": spans,
        "sym": [_symbol(*label) for label in _labels(layout)],
        "type": [],
    }
    counts = ",".join(f"{kind}={len(own)}" for kind, own in tables.items())
    records = (f"{kind}\tid={n},{row}" for kind, own in tables.items() for n, row in enumerate(own))
    return _text(["version\tmajor=2,minor=0", f"info\t{counts}", *records])
