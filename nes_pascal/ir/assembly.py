"""An `asm` statement in the IR: a call whose code stands in its place."""

from typing import NamedTuple

from nes_pascal.cartridge.instructions import OPCODES
from nes_pascal.diagnostics import Position
from nes_pascal.ir.model import Callee, Cell, Element, Operand


class Slot(NamedTuple):
    """A byte that has no address yet. It is an argument of the call, a result, or both."""

    argument: int | None
    result: int | None


class Instruction(NamedTuple):
    mnemonic: str
    operand: Operand | Slot | None  # an element has no subscript
    register: str  # `x` or `y`, if it is indexed
    target: int | None
    at: Position


class Assembly(Callee):
    def __init__(self, code: list[Instruction], pushes: int) -> None:
        super().__init__("asm")
        self.code = code
        self.pushes = pushes  # the most bytes that it has on the stack
        self.length = len(code)
        for mnemonic, place, *_ in code:
            if isinstance(place, Cell | Element):
                bit = (place.array if isinstance(place, Element) else place).bit
                self.reads |= bit * OPCODES[mnemonic].loads
                self.writes |= bit * OPCODES[mnemonic].stores
