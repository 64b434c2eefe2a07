"""Gives the addresses of arrays to the routines that serve many.

Such a routine reads and writes one long array that stands for all of the RAM, or another for the
ROM. The first counts as each array whose address has been taken. The tables of the second lie
together with the literals, so that one bank, or one list of pages, has them all.
"""

from nes_pascal.cartridge.memory_map import PRG_END
from nes_pascal.ir import model as ir
from nes_pascal.lowering.selections import Pointed, Selection
from nes_pascal.lowering.storage import Layout
from nes_pascal.semantics import typed
from nes_pascal.types import INVALID

MAX_POOLED_BYTES = 0xA000  # the literals have the rest of what an address reaches
_IN_ROM = (ir.Storage.ROM, ir.Storage.ASSET)


class Addresses:
    def __init__(self, layout: Layout) -> None:
        self.program, at = layout.program, layout.source.main.at
        self.ram = ir.Array("RAM", 255, ir.Variable("RAM", PRG_END, ir.Storage.PORT))
        self.rom = ir.Array("ROM", 255, self.program.whole_rom)
        self.ram.length = self.rom.length = PRG_END
        self.program.spaces = {self.ram, self.rom}
        self.roots = {
            self.ram: typed.Variable("RAM", INVALID, at, typed.Home.GLOBAL),
            self.rom: typed.Variable("ROM", INVALID, at, typed.Home.ROM),
        }

    def space_of(self, selection: Selection) -> ir.Array | None:
        """None if it cannot be reached by its address. Otherwise, it is about to be."""
        if isinstance(first := selection.regions[0], Pointed):
            return first.space
        if first.volatile:
            return None
        variables = [each.variable for each in selection.regions if each.variable]
        if variables[0].storage not in _IN_ROM:
            for each in selection.regions:
                self.ram.bit |= each.bit
            return self.ram
        pooled = self.program.pooled | dict.fromkeys(variables)
        if sum(each.size for each in pooled) > MAX_POOLED_BYTES:
            return None
        self.program.pooled = pooled
        return self.rom

    def settle(self, routines: list[ir.Routine]) -> None:
        """Once all are lowered, it is known what an access to the RAM may touch."""
        for op in (op for routine in routines if self.ram.bit for op in routine.ops()):
            if isinstance(long := op.callee, ir.LongAccess) and long.array is self.ram:
                op.callee = ir.LongAccess(self.ram, long.offset, long.stores)
