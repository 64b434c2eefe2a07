"""Runs IR directly. It is the reference that the optimizer and the back end are tested against."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from nes_pascal.cartridge.memory_map import PRG_END
from nes_pascal.ir.model import (
    Callee,
    Cell,
    Element,
    LongAccess,
    Operand,
    Place,
    Region,
    Routine,
    Storage,
    Variable,
)
from nes_pascal.ir.operations import BRANCHES, Kind, evaluate, to_bytes
from nes_pascal.ir.recursion import Descent, Recursive

FIRST_ADDRESS = 0x100
Host = Callable[[Callee, list[int]], Sequence[int]]  # runs a builtin


class Halted(Exception):
    """The program, or the host, has ended the run."""


class Interpreter:
    def __init__(self, host: Host) -> None:
        self.host = host
        self.memory: dict[tuple[Variable | Region, int], int] = defaultdict(int)
        self.steps = 0
        self.starts: dict[Variable, int] = {}
        self.addressed: dict[int, tuple[Variable, int]] = {}

    def place(self, variable: Variable) -> int:
        """Gives it an address, at which it is a part of the whole ROM or RAM."""
        if variable not in self.starts:
            self.starts[variable] = start = FIRST_ADDRESS + len(self.addressed)
            self.addressed.update(enumerate(((variable, n) for n in range(variable.size)), start))
        return self.starts[variable]

    def address(self, place: Place) -> tuple[Variable | Region, int]:
        if isinstance(place, Cell):
            return place.variable or place, place.offset
        array, offset, subscript = place
        offset += self.read(subscript) if subscript else 0
        if not 0 <= offset < array.length:
            raise IndexError(f"{array.name}[{offset}]")
        if array.variable and array.variable.storage is Storage.PORT and array.length == PRG_END:
            return self.addressed[offset]
        return array.variable or array, array.offset + offset

    def read(self, operand: Operand) -> int:
        if isinstance(operand, int):
            return operand
        owner, offset = self.address(operand)
        if isinstance(owner, Variable) and owner.storage is Storage.NUMBER:
            return owner.address
        if isinstance(owner, Variable) and owner.target:
            return to_bytes(self.place(owner.target) + owner.address, 2)[offset]
        if isinstance(owner, Variable) and owner.contents:
            return self.read(owner.contents[offset])
        return self.memory[owner, offset]

    def write(self, places: Sequence[Place], values: Sequence[int]) -> None:
        self.memory.update(zip([self.address(place) for place in places], values, strict=True))

    def contents(self, variable: Variable) -> bytes:
        return bytes(self.memory[variable, offset] for offset in range(variable.size))

    def descend(self, target: Recursive, arguments: list[int]) -> Sequence[int]:
        level = target.recursion.level
        places = (each for op in target.ops() for each in op.dst)
        own = {each for each in places if isinstance(each, Cell) and not each.variable}
        kept = [*level, *own, *target.parameters]
        before = list(map(self.read, kept))
        self.write(level, to_bytes(int.from_bytes(before[: len(level)], "little") + 1, len(level)))
        results = self.call(target, arguments)
        self.write(kept, before)
        return results

    def call(self, callee: Callee, arguments: list[int]) -> Sequence[int]:
        if isinstance(callee, Descent):
            return self.descend(callee.target, arguments)
        if isinstance(callee, LongAccess):
            low, high, small, *value = arguments
            element = Element(callee.array, callee.offset + low + 256 * high + small & 0xFFFF)
            self.write([element] * len(value), value)
            return [] if value else [self.read(element)]
        if not isinstance(callee, Routine):
            return self.host(callee, arguments)
        self.write(callee.parameters, arguments)
        block = callee.blocks[0]
        while True:
            self.steps += len(block.ops) + 1
            for op in (*block.ops, block.exit):
                a, b = [self.read(each) for each in op.a], [self.read(each) for each in op.b]
                if op.callee:
                    self.write(op.dst, self.call(op.callee, a))
                elif op.dst:
                    self.write(op.dst, evaluate(op.kind, a, b))
            if op.kind is Kind.RETURN:
                return a
            if op.kind is Kind.HALT:
                raise Halted
            block = block.targets[op.kind in BRANCHES and not evaluate(op.kind, a, b)[0]]
