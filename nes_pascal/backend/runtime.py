"""The runtime's routines and variables as the IR sees them, and which features a program needs."""

from collections.abc import Iterable

from nes_pascal.backend.machine import NAMES, NOTHING, A, Home, MachineRoutine, Native, Signature
from nes_pascal.backend.options import Options
from nes_pascal.diagnostics import Position
from nes_pascal.ir.model import Array, Cell, Element, Storage, Variable
from nes_pascal.runtime.features import Feature, closure, read_features

SCRATCH, WIDE_SCRATCH = "nes_scratch", "nes_wide_scratch"


class Runtime:
    def __init__(self, every_global: int, metasprites: int, options: Options) -> None:
        self.every_global = every_global
        self.metasprites = metasprites
        self.options = options
        self.queue_size = options.background_queue
        self.sign_areas = 1  # in the largest sign
        self.features = read_features()
        self.requested: set[str] = set()  # by descriptors, whatever the code refers to
        self.askers: dict[str, set[Position]] = {}  # of each feature, for the report
        self.imports: dict[str, bool] = {}  # whether each symbol is in the zero page
        self.constants: dict[str, int] = {}  # bytes that the runtime's objects import
        self.defines: dict[str, int] = {}  # for its files that include `board.inc`
        self.externals: dict[str, Position] = {}
        self.owners = {
            symbol: feature
            for feature in self.features.values()
            for symbol in (*feature.zero_page, *feature.ram, *feature.routines)
        }

    def request(self, features: Iterable[str], at: Position | None) -> None:
        for name in features:
            self.requested.add(name)
            self.askers.setdefault(name, set()).update(filter(None, [at]))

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

    def features_for(self, routines: list[MachineRoutine], has_callback: bool) -> list[Feature]:
        """The feature scan: whatever owns a symbol that the finished code refers to."""
        for routine in routines:
            for _, operand, _, _, at in (each for block in routine.blocks for each in block.code):
                if isinstance(operand, Signature):
                    if (
                        isinstance(operand.callee, Native)
                        and (name := operand.callee.name) in self.owners
                    ):
                        self.imports[name] = False
                        self.request([self.owners[name].name], at)
                elif isinstance(operand, Cell | Element):
                    variable = (operand if isinstance(operand, Cell) else operand.array).variable
                    if variable and variable.storage in (
                        Storage.RUNTIME,
                        Storage.RUNTIME_ZERO_PAGE,
                    ):
                        self.imports[variable.name] = variable.storage is Storage.RUNTIME_ZERO_PAGE
                        self.request([self.owners[variable.name].name], at)
        wanted = self.requested | {self.owners[symbol].name for symbol in self.imports}
        return closure(self.features, wanted | ({"vblank_callback"} if has_callback else set()))

    def arrays(self, features: Iterable[Feature]) -> list[Variable]:
        """Those whose length differs from ROM to ROM, so that the program has to reserve them."""
        return [
            Variable(name, size, Storage.RUNTIME)
            for feature in features
            for names, size in (
                (feature.per_metasprite, self.metasprites),
                (feature.per_queue_slot, self.queue_size + 1),  # a ring keeps one slot empty
                (feature.per_sign_area, self.sign_areas),
            )
            for name in names
        ]

    def declarations(self, features: list[Feature]) -> list[str]:
        lines = [f".import{'zp' * near} {name}" for name, near in sorted(self.imports.items())]
        lines += [f".import {symbol}" for symbol in self.externals]
        lines += [f".export {array.name}" for array in self.arrays(features)]
        lines += [f".exportzp {name} = {value}" for name, value in sorted(self.constants.items())]
        if any(feature.per_metasprite for feature in features):
            lines.append(f".exportzp nes_last_metasprite = {self.metasprites - 1}")
        if any(feature.per_queue_slot for feature in features):
            lines.append(f".exportzp nes_last_queue_slot = {self.queue_size}")
        if any(feature.per_sign_area for feature in features):
            lines.append(f".exportzp nes_sign_areas = {self.sign_areas}")
        return lines
