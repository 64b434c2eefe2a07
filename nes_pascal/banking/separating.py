"""Cuts a placed program into sources that ca65 takes one by one.

Each declares only the symbols that it mentions, and where one ends depends on the last routine in
it alone. So an edit leaves the text of most as it was, and their objects can be kept.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from zlib import crc32

from nes_pascal.cartridge.code import segment

USUAL_BYTES = 4096  # of the ROM, in one source; a run of ca65 costs as much as 1,000 of them
_SHARED = "__pascal_"  # before a label that passes between sources, and so is none of the user's
_IMPORT = re.compile(r"\.import(?:zp)? (\w+)")
_DEFINITION = re.compile(r"(\.export(?:zp)? )?(\w+)(: abs)?( :?= .*)")
_NAME = re.compile(r"(?<![\w$@.])[A-Za-z_]\w*")


class Section(NamedTuple):
    """Lines that stay in one source."""

    segment: str
    lines: list[str]
    labels: list[str]  # that they define for other sections
    size: int = 0

    @property
    def ends_a_source(self) -> bool:
        return bool(self.labels) and crc32(self.labels[0].encode()) % USUAL_BYTES < self.size


class Separator:
    def __init__(self, declarations: Iterable[str], variables: list[Section]) -> None:
        """The `declarations` are imports, exports and symbols, which take no room."""
        self.variables = variables
        self.symbols: dict[str, str] = {}  # the line that gives each its meaning in any source
        self.exports: list[str] = []
        for line in declarations:
            if found := _IMPORT.fullmatch(line):
                self.symbols[found[1]] = line
            elif found := _DEFINITION.fullmatch(line):
                export, name, width, value = found.groups("")
                self.symbols[name] = name + value
                self.exports += [export + name + width] if export else []
            else:
                self.exports.append(line)

    def sources(self, sections: list[Section]) -> list[str]:
        """To be linked in this order. ca65 must know which variables are in the zero page before
        it meets them, so they have a source of their own."""
        groups = [[*self.variables, Section("CODE", self.exports, [])], []]
        for section in sections:
            groups[-1].append(section)
            groups += [[]] if section.ends_a_source else []
        widths = {
            label: "zp" if section.segment == "ZEROPAGE" else ""
            for section in (*self.variables, *sections)
            for label in section.labels
        }
        return [self._source(group, widths) for group in groups if group]

    def _source(self, sections: list[Section], widths: dict[str, str]) -> str:
        text = "\n".join(["\n".join([*segment(each.segment), *each.lines]) for each in sections])
        own = dict.fromkeys(label for each in sections for label in each.labels)
        known: set[str] = set()

        def declared(names: Iterable[str]) -> Iterator[str]:
            for name in names:
                if name in known:
                    continue
                known.add(name)
                if line := self.symbols.get(name):
                    yield from declared(_NAME.findall(line))
                    yield line
                elif name in widths and name not in own:
                    yield f".import{widths[name]} {_SHARED}{name}\n{name} := {_SHARED}{name}"

        mentioned = _NAME.findall(" ".join(dict.fromkeys(text.split())))
        offered = (f".export{widths[label]} {_SHARED}{label} := {label}" for label in own)
        return "\n".join([*declared(mentioned), text, *offered, ""])
