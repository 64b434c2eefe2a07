"""What the last build made of each routine, line and variable.

The text may have changed since, so a line is recognised by its wording and not by its number.
"""

import os
import re
from collections import defaultdict
from contextlib import suppress
from difflib import SequenceMatcher
from typing import NamedTuple

import msgspec
from py65.devices.mpu6502 import MPU

from nes_pascal.backend.describe import QUOTED_WIDTH
from nes_pascal.build.messages import decode
from nes_pascal.cartridge.header import HEADER_BYTES
from nes_pascal.cartridge.memory_map import PRG_START
from nes_pascal.debuginfo.layout import Linked, Placed
from nes_pascal.diagnostics import Source
from nes_pascal.editor.reading.files import Stamp, stamp_of
from nes_pascal.editor.reading.modules import STANDARD_UNITS
from nes_pascal.editor.reading.programs import Rom
from nes_pascal.runtime.files import STANDARD, is_standard
from nes_pascal.semantics import typed
from nes_pascal.types import Record

MOST_ADDRESSES = 8
_CYCLES = [6 if opcode == 0xCE else each for opcode, each in enumerate(MPU.cycletime)]  # py65 errs
_LENGTHS = {"imp": 1, "acc": 1, "abs": 3, "abx": 3, "aby": 3, "ind": 3}
_ORIGIN = re.compile(r"(.*?):(\d+): (.*)", re.DOTALL)


def counted(count: int, unit: str) -> str:
    return f"{count:,} {unit}" if count == 1 else f"{count:,} {unit}s"


class Cost(NamedTuple):
    """The cycles are those of running each instruction once, without the routines that it calls."""

    size: int = 0
    cycles: int = 0

    def plus(self, other: "Cost") -> "Cost":
        return Cost(self.size + other.size, self.cycles + other.cycles)

    def __str__(self) -> str:
        return f"{counted(self.size, 'byte')}, {counted(self.cycles, 'cycle')}"


class _Line(NamedTuple):
    owner: str
    text: str


class Build:
    def __init__(self, linked: Linked, folder: str) -> None:
        self.image, self.layout, self.folder = linked.image, linked.layout, folder
        self.wordings: dict[str, dict[int, _Line]] = defaultdict(dict)
        self.copies: dict[tuple[str, str], list[Placed]] = defaultdict(list)  # by their headings
        self.spans = {self._absolute(path): own for path, own in self.layout.lines.items()}
        paths = {path: self._absolute(path) for path in self.layout.lines}
        unclaimed = {each.start: each for each in self.layout.routines}
        for origin in self.layout.origins:
            if found := _ORIGIN.fullmatch(origin.line):
                path = paths.get(found[1]) or self._absolute(found[1])
                self.wordings[path][int(found[2])] = _Line(origin.routine, found[3])
                if routine := unclaimed.pop(origin.start, None):
                    self.copies[path, found[3]].append(routine)

    def _absolute(self, path: str) -> str:
        folder = STANDARD_UNITS if is_standard(path) else self.folder
        return os.path.normpath(os.path.join(folder, path.removeprefix(STANDARD)))

    def _cost(self, place: int, size: int) -> Cost:
        code, at, cycles = self.image[HEADER_BYTES + place - PRG_START :][:size], 0, 0
        while at < len(code):
            cycles += _CYCLES[code[at]]
            at += _LENGTHS.get(MPU.disassemble[code[at]][1], 2)
        return Cost(size, cycles)

    def _costs_in(self, path: str) -> dict[int, Cost]:
        costs: dict[int, Cost] = defaultdict(Cost)
        for span in self.spans.get(path, ()):
            costs[span.line] = costs[span.line].plus(self._cost(span.start, span.size))
        return costs

    def of_lines(self, source: Source) -> dict[int, Cost]:
        """By their present numbers, from 1. One that has been edited has none."""
        costs, wordings = self._costs_in(source.path), self.wordings[source.path]
        now = [line.strip()[:QUOTED_WIDTH] for line in source.lines]
        then = [wordings[n].text if n in wordings else None for n in range(1, len(now) + 1)]
        if all(n <= len(now) and then[n - 1] == now[n - 1] for n in costs):
            return costs
        numbers = sorted(costs)
        matcher = SequenceMatcher(None, [wordings[n].text for n in numbers], now, autojunk=False)
        return {
            new + step + 1: costs[numbers[old + step]]
            for old, new, count in matcher.get_matching_blocks()
            for step in range(count)
        }

    def of_routine(self, routine: typed.Routine, path_of_its_body: str) -> str:
        heading = routine.at.locate()
        alike = self.copies.get((heading.path, heading.text.strip()[:QUOTED_WIDTH]), ())
        if copies := [each for each in alike if routine.name in each.name]:
            return "; ".join(map(self._of_copy, copies))
        wordings, costs = self.wordings[path_of_its_body], self.spans.get(path_of_its_body, ())
        own = (each.size for each in costs if wordings[each.line].owner == routine.name)
        return f"inlined, {counted(size, 'byte')} in its callers" if (size := sum(own)) else ""

    def _of_copy(self, copy: Placed) -> str:
        cartridge = self.layout.cartridge
        bank, address = cartridge.bank_of(copy.start), cartridge.address_of(copy.start)
        where = f" in bank {bank}" if bank is not None else " in the fixed bank"
        cost = self._cost(copy.start, copy.size)
        return f"{cost}, at ${address:04X}{where if cartridge.banks else ''}"

    def of_variable(self, variable: typed.Variable) -> str:
        own = (each for each in self.layout.variables if each.name == variable.full_name)
        if variable.is_global and (found := next(own, None)):
            page = ", in the zero page" if found.start < 0x100 else ""
            return f"{counted(found.size, 'byte')} at ${found.start:04X}{page}"
        return ""

    def of_local(self, variable: typed.Variable, routine: typed.Routine) -> str:
        """A slot goes by its label in the assembly, and all else by its path."""
        name, owner = re.escape(variable.name), re.escape(routine.name)
        label = re.sub(r"\W", "_", "_".join((*routine.key, variable.name)))
        part = r"_.*" if isinstance(variable.type, Record) else r"_(?:lo|hi|b\d)"
        names = re.compile(rf"{label}(?:{part})?|(?:.*\.)?{owner}(?:_\d+)?\.{name}(?:\..*)?")
        starts = sorted({each.start for each in self.layout.locals if names.fullmatch(each.name)})
        listed = [f"${each:04X}" for each in starts[:MOST_ADDRESSES]]
        listed += ["..."] if starts[MOST_ADDRESSES:] else []
        return f"at {', '.join(listed)}" if listed else ""


def linked_path(rom: Rom) -> str:
    name = os.path.basename(rom.settings.output)
    return os.path.join(rom.folder, "build", rom.name, f"{name}.linked")


class Builds:
    def __init__(self) -> None:
        self.read: dict[str, tuple[Stamp, Build | None]] = {}

    def last_of(self, rom: Rom) -> Build | None:
        """None if there is none, or another version of the compiler made it."""
        if not (rom.name and (stamp := stamp_of(path := linked_path(rom)))):
            return None
        if path not in self.read or self.read[path][0] != stamp:
            self.read[path] = stamp, None
            with suppress(OSError, ValueError, msgspec.MsgspecError), open(path, "rb") as file:
                self.read[path] = stamp, Build(decode(file.read(), Linked), rom.folder)
        return self.read[path][1]
