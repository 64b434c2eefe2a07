"""The files that tell emulators' debuggers of a ROM's Pascal lines and names.

ld65 could write the `.dbg` itself, but only with the paths and times of the checkout that first
made each object, which a shared cache would then hand to every other.
"""

import os
import re
from collections.abc import Iterable

from nes_pascal.build.label_files import Label, fceux_banks, label_file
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

FOREIGN_SOURCE = 1  # the type of a line that is not assembly
LONGEST_CODE_SPAN = 4  # Mesen takes a byte for data unless a span this short covers it
_MODULE, _SCOPE = 'name="program.o",file=0', 'name="",mod=0'
_SIGNATURE = f"\nmod\tid=0,{_MODULE}\nscope\tid=0,{_SCOPE}\n"  # ld65 gives a scope with code a size
_SYMBOL = re.compile(r'\nsym\tid=\d+,name="(.*)",addrsize=\w+,size=(\d+),.*,val=0x([0-9A-F]+),')


def contents(layout: Layout, rom: str, top: str, with_fceux: bool) -> list[bytes]:
    """Of `settings.debug_files`, where there are none yet. The layout's paths lead from `top`."""
    banks = fceux_banks(labels_of(layout)) if with_fceux else []
    fceux = [label_file(labels, is_fceux=True) for labels in banks]
    return [mesen_labels(layout), debug_info(layout, rom, top), *fceux]


def _text(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()


def labels_of(layout: Layout) -> list[Label]:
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
    found = [(each.start, each.size, labels[each.name]) for each in layout.variables]
    found += [(each.start, 1, label(each.name)) for each in layout.routines]
    cartridge = layout.cartridge
    return [
        Label(start, size, name, cartridge.address_of(start), cartridge.has_saves)
        for start, size, name in found
    ]


def labels_in(data: bytes) -> list[Label] | None:
    """Of a `.dbg` file; None if it is not one of ours."""
    text = data.decode(errors="replace").replace("\r\n", "\n")
    if _SIGNATURE not in text:
        return None
    found = _SYMBOL.findall(text)
    return [Label(int(at, 16), int(size), name, int(at, 16)) for name, size, at in found]


def mesen_labels(layout: Layout) -> bytes:
    return label_file(labels_of(layout), is_fceux=False)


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


def _span(start: int, size: int) -> str:
    return f"seg=0,start={start - PRG_START},size={size}"


def _code_spans(layout: Layout) -> list[str]:
    """They belong to no line, and are only there to say that the routines are code."""
    return [
        _span(each.start + offset, min(LONGEST_CODE_SPAN, each.size - offset))
        for each in layout.routines
        for offset in range(0, each.size, LONGEST_CODE_SPAN)
    ]


def debug_info(layout: Layout, rom: str, top: str) -> bytes:
    """Version 2 of cc65's format. Files have no size or time, so that it is the same anywhere."""
    folder = os.path.realpath(os.path.dirname(rom))
    spans: list[str] = []
    spans_of: dict[tuple[int, int], list[str]] = {}
    for file, rows in enumerate(layout.lines.values()):
        for span in rows:
            spans_of.setdefault((file, span.line), []).append(str(len(spans)))
            spans.append(_span(span.start, span.size))
    paths = (_quoted(_path_from(folder, path, top)) for path in layout.lines)
    tables = {
        "csym": [],
        "file": [f"name={path},size=0,mtime=0x00000000,mod=0" for path in paths],
        "lib": [],
        "line": [
            f"file={file},line={line},type={FOREIGN_SOURCE},span={'+'.join(own)}"
            for (file, line), own in spans_of.items()
        ],
        "mod": [_MODULE],
        "scope": [_SCOPE],
        "seg": _segments(rom),
        "span": spans + _code_spans(layout),
        "sym": [_symbol(*label[:3]) for label in labels_of(layout)],
        "type": [],
    }
    counts = ",".join(f"{kind}={len(own)}" for kind, own in tables.items())
    records = (f"{kind}\tid={n},{row}" for kind, own in tables.items() for n, row in enumerate(own))
    return _text(["version\tmajor=2,minor=0", f"info\t{counts}", *records])
