"""Reads the world that a game is showing. The symbols are those of runtime/world/."""

from typing import NamedTuple

from msgspec import msgpack

from nes_pascal.assets.models.atlases import Layout as CellMap
from nes_pascal.assets.models.worlds import CELL
from nes_pascal.debuginfo.layout import Layout
from nes_pascal.debuginfo.worlds import CellFacts, Level
from nes_pascal.diagnostics import did_you_mean
from nes_pascal.testing.variables import Memory


class Pixel(NamedTuple):
    is_solid: bool
    kind: str


class Worlds:
    def __init__(self, layout: Layout) -> None:
        self.state, self.symbols = layout.state, layout.state["symbols"]
        self.maps = [msgpack.decode(each, type=CellMap) for each in layout.cell_maps]

    def shown(self, memory: Memory) -> int:
        """From 1, or 0 for none."""
        return memory[self.symbols["nes_world"]] if self.maps else 0

    def level(self, memory: Memory) -> Level:
        if not (number := self.shown(memory)):
            raise LookupError("no world is showing")
        return self.state["levels"][number - 1]

    def camera(self, memory: Memory) -> tuple[int, int]:
        self.level(memory)
        start = self.symbols["nes_camera"]
        x, y = (memory[at] | memory[at + 1] << 8 for at in (start, start + 2))
        return x, y

    def objects(self, memory: Memory, kind: str) -> list[tuple[int, int]]:
        things, kinds = self.level(memory)["objects"], self.state["kinds"]
        if kind.lower() not in kinds:
            hint = did_you_mean(kind, kinds, f"there are {', '.join(kinds) or 'none'}")
            raise LookupError(f"there is no kind `{kind}`; {hint}")
        return sorted((x, y) for own, x, y in things if own == kind.lower())

    def pixel(self, memory: Memory, x: int, y: int) -> Pixel:
        level = self.level(memory)
        if not (0 <= x < level["width"] and 0 <= y < level["height"]):
            return Pixel(not 0 <= x < level["width"], "")
        cell, quarter = self._cell(memory, x // CELL, y // CELL), (y & 8) // 4 + (x & 8) // 8
        return Pixel(bool(cell["solid"] >> quarter & 1), cell["kinds"][quarter])

    def _cell(self, memory: Memory, column: int, row: int) -> CellFacts:
        cells = self.level(memory)["cells"]
        if (number := self._changes(memory).get((column, row))) is None:
            return cells[self.maps[self.shown(memory) - 1].cell(column, row)]
        if own := next((each for each in cells if each["number"] == number), None):
            return own
        raise LookupError(f"the game has put cell {number} there, which is of another world")

    def _changes(self, memory: Memory) -> dict[tuple[int, int], int]:
        def read(table: str, entry: int) -> int:
            return memory[self.symbols[table] + entry] if table in self.symbols else 0

        changes = {}
        for entry in range(read("nes_changes", 0)):
            tables = ("columns", "rows", "rests", "cells")
            column, row, rest, cell = (read(f"nes_changed_{each}", entry) for each in tables)
            changes[column | rest % 16 << 8, row | rest // 16 << 8] = cell
        return changes
