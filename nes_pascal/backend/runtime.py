"""The runtime's routines and variables as the IR sees them."""

from nes_pascal.backend.machine import NAMES, NOTHING, A, Home, Native
from nes_pascal.backend.options import Options
from nes_pascal.ir.model import Array, Cell, Storage, Variable
from nes_pascal.runtime.features import read_features

SCRATCH, WIDE_SCRATCH = "nes_scratch", "nes_wide_scratch"


class Runtime:
    def __init__(self, every_global: int, metasprites: int, options: Options) -> None:
        self.every_global = every_global
        self.metasprites = metasprites
        self.options = options
        self.queue_size = options.background_queue
        self.features = read_features()
        self.owners = {
            symbol: feature
            for feature in self.features.values()
            for symbol in (*feature.zero_page, *feature.ram, *feature.routines)
        }

    def variable(self, name: str) -> Variable:
        owner = self.owners[name]
        if name in owner.zero_page:
            return Variable(name, owner.zero_page[name], Storage.RUNTIME_ZERO_PAGE)
        return Variable(name, owner.ram[name], Storage.RUNTIME)

    def cell(self, name: str, offset: int = 0, highest: int = 255) -> Cell:
        cell = Cell(name, highest, self.variable(name), offset)
        cell.volatile = True
        return cell

    def port(self, address: int) -> Cell:
        cell = Cell(f"${address:04X}", 255, Variable("", 1, Storage.PORT, address))
        cell.volatile = True
        return cell

    def array(self, name: str) -> Array:
        variable = self.variable(name)
        array = Array(name, 255, variable)
        array.length, array.volatile = variable.size, True
        return array

    def homes(self, text: str) -> list[Home]:
        """Registers by letter, bytes of the scratch area by number, and the wide one's as `w0`."""
        return [
            NAMES.index(word)
            if word in NAMES
            else self.cell(WIDE_SCRATCH if word[0] == "w" else SCRATCH, int(word.lstrip("w")))
            for word in text.split()
        ]

    def routine(self, name: str) -> Native:
        declared, native = self.owners[name].routines[name], Native(name)
        signature = native.signature
        signature.takes = self.homes(declared.get("takes", ""))
        signature.returns = self.homes(declared.get("returns", ""))
        signature.clobbers = tuple(map(NAMES.index, declared.get("clobbers", "a x y").split()))
        signature.sets_flags = signature.returns == [A]
        native.halts, native.cycles = declared.get("halts", False), declared.get("cycles", 0)
        return native

    def barrier(self) -> Native:
        """No code, but every global is in memory here, and may be changed."""
        native = Native("", NOTHING)
        native.signature.clobbers = ()
        native.wait(self.every_global)
        return native
