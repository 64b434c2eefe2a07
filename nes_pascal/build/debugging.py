"""The files that tell emulators' debuggers of a ROM's Pascal lines and names.

ld65 could write the `.dbg` itself, but only with the paths and times of the checkout that first
made each object, which a shared cache would then hand to every other.
"""

import os
import re
from bisect import bisect_left
from itertools import pairwise
from typing import NamedTuple

from nes_pascal.build.label_files import Label, fceux_banks, label_file
from nes_pascal.cartridge.header import HEADER_BYTES
from nes_pascal.cartridge.linker import bank_segment
from nes_pascal.cartridge.memory_map import (
    CARTRIDGE_RAM_BYTES,
    CARTRIDGE_RAM_START,
    PRG_START,
    RAM_BYTES,
    RAM_START,
    ZERO_PAGE_BYTES,
)
from nes_pascal.cartridge.model import Cartridge
from nes_pascal.debuginfo.layout import Layout, Placed
from nes_pascal.diagnostics.render import printable
from nes_pascal.runtime.files import STANDARD, is_standard, standard_units

FOREIGN_SOURCE = 1  # the type of a line that is not assembly
LONGEST_CODE_SPAN = 4  # Mesen takes a byte for data unless a span this short covers it
MOST_SHARERS = 3  # of one address, that its label lists
_MODULE, _SCOPE = 'name="program.o",file=0', 'name="",mod=0'
_SIGNATURE = f"\nmod\tid=0,{_MODULE}\nscope\tid=0,{_SCOPE}\n"  # ld65 gives a scope with code a size
_SYMBOL = re.compile(
    r'\nsym\tid=\d+,name="(.*)",addrsize=\w+,size=(\d+),.*,val=0x([0-9A-F]+),seg=(\d+),type=lab'
)
_ROM_SEGMENT = re.compile(
    r'\nseg\tid=(\d+),name="\w+",start=0x([0-9A-F]+),size=0x([0-9A-F]+),.*,ooffs=(\d+)'
)


class Recorded(NamedTuple):
    """What a `.dbg` file says of the build that wrote it."""

    labels: list[Label]
    prg_bytes: int


class _Segment(NamedTuple):
    name: str
    start: int  # its place
    size: int


class _Segments:
    """One for each bank and for each kind of RAM. A debugger adds offsets to their starts."""

    def __init__(self, cartridge: Cartridge) -> None:
        board, banks = cartridge.board, range(cartridge.banks)
        self.cartridge = cartridge
        self.all = [
            _Segment("PRG", PRG_START + len(banks) * board.window, board.fixed_bytes),
            _Segment("ZEROPAGE", 0, ZERO_PAGE_BYTES),
            _Segment("BSS", ZERO_PAGE_BYTES, RAM_START + RAM_BYTES - ZERO_PAGE_BYTES),
        ]
        if cartridge.has_ram:
            self.all.append(_Segment("CARTRIDGE_BSS", CARTRIDGE_RAM_START, CARTRIDGE_RAM_BYTES))
        self.all += [
            _Segment(bank_segment(bank), PRG_START + bank * board.window, board.window)
            for bank in banks
        ]
        self.by_page = {
            place >> 8: (number, each.start)
            for number, each in enumerate(self.all)
            for place in range(each.start, each.start + each.size, 1 << 8)
        }

    def number_of(self, place: int) -> int:
        return self.by_page[place >> 8][0]

    def records(self, rom: str) -> list[str]:
        """A debugger takes one without a place in the ROM's file for RAM."""
        file, rows = _quoted(os.path.basename(rom)), []
        for name, start, size in self.all:
            in_file = f"type=ro,oname={file},ooffs={HEADER_BYTES + start - PRG_START}"
            rows.append(
                f'name="{name}",start=0x{self.cartridge.address_of(start):06X},size=0x{size:04X},'
                f"addrsize={_width(start)},{in_file if start >= PRG_START else 'type=rw'}"
            )
        return rows

    def span(self, start: int, size: int) -> str:
        number, first = self.by_page[start >> 8]
        return f"seg={number},start={start - first},size={size}"

    def symbol(self, label: Label, kind: str = "lab") -> str:
        shape = f"addrsize={_width(label.start)},size={label.size}"
        place = f"val=0x{label.address:X},seg={self.number_of(label.start)}"
        return f"name={_quoted(label.name)},{shape},scope=0,def=0,{place},type={kind}"


def _width(place: int) -> str:
    return "zeropage" if place < ZERO_PAGE_BYTES else "absolute"


def contents(layout: Layout, rom: str, top: str, with_fceux: bool) -> list[bytes]:
    """Of the files, where there are none yet. The layout's paths lead from `top`."""
    banks = fceux_banks(labels_of(layout), layout.cartridge.prg_bytes) if with_fceux else []
    fceux = [label_file(labels, is_fceux=True) for labels in banks]
    return [mesen_labels(layout), debug_info(layout, rom, top), *fceux]


def _as_a_label(name: str) -> str:
    return re.sub(r"\W+", "_", name).strip("_")


def _one_name_to_an_address(locals_: list[Placed]) -> list[Placed]:
    """A debugger can show no more, though locals take turns in the same bytes."""
    sharers: dict[int, list[Placed]] = {}
    for each in sorted(locals_, key=lambda each: each.start):
        sharers.setdefault(each.start, []).append(each)
    found = []
    for start, following in pairwise([*sharers, PRG_START]):
        names = list(dict.fromkeys(each.name for each in sharers[start][: MOST_SHARERS + 1]))
        names[MOST_SHARERS:] = ["others"] * bool(names[MOST_SHARERS:])
        size = min(following - start, *(each.size for each in sharers[start]))
        found.append(Placed(start, size, _as_a_label("_or_".join(names))))
    return found


def _symbols(layout: Layout, segments: _Segments) -> list[str]:
    """Each local has one too. They come first, so that the label of their address prevails."""
    labels = labels_of(layout)
    taken = {each.name for each in labels}
    own = {(_as_a_label(each.name), each.start): each.size for each in layout.locals}
    locals_ = (Label(at, size, name, at) for (name, at), size in own.items() if name not in taken)
    return [*(segments.symbol(each, "equ") for each in locals_), *map(segments.symbol, labels)]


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
    routines = [(each.start, 1, label(each.name)) for each in layout.routines]
    inner = _one_name_to_an_address(layout.locals)
    starts = [*(each.start for each in inner), PRG_START]
    # A variable that holds tasks or call sites keeps the bytes before the first of theirs.
    found = [
        (each.start, size, labels[each.name])
        for each in layout.variables
        if (size := min(each.size, starts[bisect_left(starts, each.start)] - each.start))
    ]
    found += [(each.start, each.size, label(each.name)) for each in inner] + routines
    cartridge = layout.cartridge
    return [
        Label(start, size, name, cartridge.address_of(start), cartridge.has_saves)
        for start, size, name in found
    ]


def recorded_in(data: bytes) -> Recorded | None:
    """None if the `.dbg` file is not one of ours."""
    text = data.decode(errors="replace").replace("\r\n", "\n")
    if _SIGNATURE not in text:
        return None
    shifts, prg_bytes = {}, 0  # from addresses to places, by segment
    for number, start, size, offset in _ROM_SEGMENT.findall(text):
        shifts[number] = PRG_START + int(offset) - HEADER_BYTES - int(start, 16)
        prg_bytes += int(size, 16)
    labels = [
        Label(int(address, 16) + shifts.get(segment, 0), int(size), name, int(address, 16))
        for name, size, address, segment in _SYMBOL.findall(text)
    ]
    return Recorded([each for each in labels if each.start < PRG_START + prg_bytes], prg_bytes)


def mesen_labels(layout: Layout) -> bytes:
    return label_file(labels_of(layout), is_fceux=False)


def _quoted(text: str) -> str:
    """The format has no escapes."""
    return '"' + printable(text).replace('"', "'") + '"'


def _path_from(folder: str, path: str, top: str) -> str:
    if is_standard(path):
        return standard_units()[os.path.splitext(path.removeprefix(STANDARD))[0]].as_posix()
    path = os.path.realpath(os.path.join(top, path))
    is_reachable = os.path.splitdrive(path)[0] == os.path.splitdrive(folder)[0]
    return (os.path.relpath(path, folder) if is_reachable else path).replace(os.sep, "/")


def _code_spans(layout: Layout, segments: _Segments) -> list[str]:
    """They belong to no line, and are only there to say that the routines are code."""
    spans = []
    for each in layout.routines:
        number, first = segments.by_page[each.start >> 8]
        start, (count, rest) = each.start - first, divmod(each.size, LONGEST_CODE_SPAN)
        last = start + count * LONGEST_CODE_SPAN
        before, after = f"seg={number},start=", f",size={LONGEST_CODE_SPAN}"
        spans += [f"{before}{at}{after}" for at in range(start, last, LONGEST_CODE_SPAN)]
        spans += [f"{before}{last},size={rest}"] if rest else []
    return spans


def debug_info(layout: Layout, rom: str, top: str) -> bytes:
    """Version 2 of cc65's format. Files have no size or time, so that it is the same anywhere."""
    folder = os.path.realpath(os.path.dirname(rom))
    segments = _Segments(layout.cartridge)
    spans: list[str] = []
    lines: list[str] = []
    for file, rows in enumerate(layout.lines.values()):
        numbers: dict[int, str] = {}  # of each line's spans
        for number, span in enumerate(rows, len(spans)):
            earlier = numbers.get(span.line)
            numbers[span.line] = f"{earlier}+{number}" if earlier else str(number)
        spans += [segments.span(span.start, span.size) for span in rows]
        lines += [
            f"file={file},line={n},type={FOREIGN_SOURCE},span={own}" for n, own in numbers.items()
        ]
    paths = (_quoted(_path_from(folder, path, top)) for path in layout.lines)
    tables = {
        "csym": [],
        "file": [f"name={path},size=0,mtime=0x00000000,mod=0" for path in paths],
        "lib": [],
        "line": lines,
        "mod": [_MODULE],
        "scope": [_SCOPE],
        "seg": segments.records(rom),
        "span": spans + _code_spans(layout, segments),
        "sym": _symbols(layout, segments),
        "type": [],
    }
    counts = ",".join(f"{kind}={len(own)}" for kind, own in tables.items())
    records = [f"{kind}\tid={n},{row}" for kind, own in tables.items() for n, row in enumerate(own)]
    return "\n".join(["version\tmajor=2,minor=0", f"info\t{counts}", *records, ""]).encode()
