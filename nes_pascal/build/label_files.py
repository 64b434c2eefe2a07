"""The label files of Mesen and FCEUX, and how ours share one with the user's.

FCEUX saves its files again whenever a label is edited, with arrays spelled out, and Mesen exports
over its own. So a file that has changed may still be mostly ours, and it is read entry by entry.
"""

import os
import re
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from nes_pascal.cartridge.memory_map import CARTRIDGE_RAM_START, PRG_START

FCEUX_BANK_BYTES = 0x4000
_ENTRY = re.compile(r"^.+(?:\n\\.*)*", re.MULTILINE)  # FCEUX continues a comment after a `\`
_FCEUX = re.compile(r"\$[\w/]+#([^#]*)#(.*)", re.DOTALL)
_MESEN = re.compile(r"\w+:[\w-]+:([^:]*):?(.*)", re.DOTALL)


class Label(NamedTuple):
    start: int  # its place, which tells the banks apart
    size: int
    name: str
    address: int
    has_battery: bool = False  # its cartridge has


class Entry(NamedTuple):
    """Of a file as it was found. What is not a label has no name."""

    text: str
    name: str = ""
    comment: str = ""

    @property
    def variable(self) -> str:
        """The name without the index that FCEUX gives to each byte of an array."""
        return self.name.partition("[")[0]


def entries_in(data: bytes) -> list[Entry]:
    text = data.decode("utf-8-sig", "surrogateescape").replace("\r\n", "\n")
    found = []
    for each in filter(str.strip, _ENTRY.findall(text)):
        label = _FCEUX.fullmatch(each) or _MESEN.fullmatch(each)
        found.append(Entry(each, label[1], label[2].rstrip()) if label else Entry(each))
    return found


def fceux_paths(rom: str, prg_bytes: int) -> list[str]:
    """The RAM's file, and then one for each 16 KiB, whatever the size of the board's banks."""
    banks = (f"{bank:X}" for bank in range(prg_bytes // FCEUX_BANK_BYTES))
    return [f"{rom}.{name}.nl" for name in ("ram", *banks)]


def lacks_fceux_files(rom: str) -> bool:
    """Of those that the ROM which is there now should have."""
    try:
        with open(rom, "rb") as file:
            banks = int.from_bytes(file.read(5)[4:], "little")
    except OSError:
        return False
    return not all(map(os.path.exists, fceux_paths(rom, banks * FCEUX_BANK_BYTES)))


def fceux_banks(labels: Iterable[Label], prg_bytes: int) -> list[list[Label]]:
    """Those of each file in `fceux_paths`.

    FCEUX has one name for an address in a file, and two of MMC3's banks share both.
    """
    files: list[list[Label]] = [[] for _ in range(1 + prg_bytes // FCEUX_BANK_BYTES)]
    positions: dict[tuple[int, int], int] = {}
    for label in labels:
        if label.start < PRG_START:
            files[0].append(label)
            continue
        number = 1 + (label.start - PRG_START) // FCEUX_BANK_BYTES
        own = files[number]
        position = positions.setdefault((number, label.address), len(own))
        if position < len(own) and (first := own[position]).start != label.start:
            own[position] = first._replace(name=f"{first.name}_or_{label.name}")
        else:
            own.append(label)
    return files


def _mesen_memory(label: Label) -> tuple[str, int]:
    """Its name, and the label's offset in it."""
    if label.start >= PRG_START:
        return "NesPrgRom", label.start - PRG_START
    if label.start >= CARTRIDGE_RAM_START:
        memory = "NesSaveRam" if label.has_battery else "NesWorkRam"
        return memory, label.start - CARTRIDGE_RAM_START
    return "NesInternalRam", label.start


def _mesen_lines(label: Label, comments: dict[str, str]) -> Iterator[str]:
    memory, offset = _mesen_memory(label)
    last = f"-{offset + label.size - 1:04X}" if label.size > 1 else ""
    comment = f":{comments[label.name]}" if label.name in comments else ""
    yield f"{memory}:{offset:04X}{last}:{label.name}{comment}"


def _fceux_lines(label: Label, comments: dict[str, str]) -> Iterator[str]:
    start, size, name = label.address, label.size, label.name
    elements = [f"{name}[{index}]" for index in range(size)] if comments and size > 1 else []
    if any(each in comments for each in elements):
        yield from (f"${start + n:04X}#{e}#{comments.get(e, '')}" for n, e in enumerate(elements))
    else:
        length = f"/{size:X}" if size > 1 else ""
        yield f"${start:04X}{length}#{name}#{comments.get(name, '')}"


def label_file(
    labels: list[Label],
    is_fceux: bool,
    found: Collection[Entry] = (),
    retired: Collection[str] = (),
) -> bytes:
    """Of what was `found`, only bare entries for these labels or `retired` names are dropped.

    Comments move with their labels. The user's entries come first, since FCEUX keeps only the
    first for an address.
    """
    comments = {entry.name: entry.comment for entry in found if entry.comment}
    lines_of = _fceux_lines if is_fceux else _mesen_lines
    ours = [line for label in labels for line in lines_of(label, comments)]
    replaced = {*retired, *(label.name for label in labels)}
    carried = {entry.name for entry in entries_in(_encoded(ours))} if comments else set()
    theirs = [
        entry.text
        for entry in found
        if entry.variable not in replaced or (entry.comment and entry.name not in carried)
    ]
    return _encoded(theirs + ours)


def _encoded(lines: list[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode(errors="surrogateescape")
