"""Runs IR directly. It is the reference that the optimizer and the back end are tested against.

When a block first runs, each operation becomes a function that knows where its operands are.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache, partial

from nes_pascal.cartridge.memory_map import PRG_END
from nes_pascal.ir.model import (
    Block,
    Callee,
    Cell,
    Element,
    LongAccess,
    Op,
    Operand,
    Place,
    Region,
    Routine,
    Storage,
    Variable,
)
from nes_pascal.ir.operations import BRANCHES, Kind, evaluate, to_bytes
from nes_pascal.ir.recursion import Descent, Recursive
from nes_pascal.ir.renaming import is_local

FIRST_ADDRESS = 0x100
Host = Callable[[Callee, list[int]], Sequence[int]]  # runs a builtin
Memory = dict[int, int]  # of one variable or local
Address = tuple[Memory, int]
Action = Callable[[], object]


class Halted(Exception):
    """The program, or the host, has ended the run."""


@cache
def _on_bytes(kind: Kind, a: int, b: int = 0) -> int:
    return evaluate(kind, (a,), (b,))[0]


class Interpreter:
    def __init__(self, host: Host) -> None:
        self.host = host
        self.memory = cache(self._memory)
        self.reader = cache(self._reader)
        self.actions = cache(self._actions)
        self.kept = cache(self._kept)
        self.starts: dict[Variable, int] = {}
        self.addressed: dict[int, tuple[Variable, int]] = {}

    def place(self, variable: Variable) -> int:
        """Gives it an address, at which it is a part of the whole ROM or RAM."""
        if variable not in self.starts:
            self.starts[variable] = start = FIRST_ADDRESS + len(self.addressed)
            self.addressed.update(enumerate(((variable, n) for n in range(variable.size)), start))
        return self.starts[variable]

    def _memory(self, owner: Variable | Region) -> Memory:
        if isinstance(owner, Variable) and owner.storage is Storage.NUMBER:
            return {0: owner.address}
        if isinstance(owner, Variable) and owner.target:
            return dict(enumerate(to_bytes(self.place(owner.target) + owner.address, 2)))
        if isinstance(owner, Variable) and owner.contents:
            return dict(enumerate(map(self.read, owner.contents)))
        return defaultdict(int)

    def address(self, place: Place) -> Address:
        if isinstance(place, Cell):
            return self.memory(place.variable or place), place.offset
        array, offset, subscript = place
        offset += self.reader(subscript)() if subscript else 0
        if not 0 <= offset < array.length:
            raise IndexError(f"{array.name}[{offset}]")
        if array.length == PRG_END and array.variable and array.variable.storage is Storage.PORT:
            variable, offset = self.addressed[offset]
            return self.memory(variable), offset
        return self.memory(array.variable or array), array.offset + offset

    def _reader(self, operand: Operand) -> Callable[[], int]:
        if isinstance(operand, int):
            return partial(int, operand)
        if isinstance(operand, Element):
            return partial(self.read, operand)
        memory, offset = self.address(operand)
        return partial(memory.__getitem__, offset)

    def read(self, operand: Operand) -> int:
        if isinstance(operand, int):
            return operand
        memory, offset = self.address(operand)
        return memory[offset]

    def write(self, places: Sequence[Place], values: Sequence[int]) -> None:
        for (memory, offset), value in zip([*map(self.address, places)], values, strict=True):
            memory[offset] = value

    def contents(self, variable: Variable) -> bytes:
        return bytes(map(self.memory(variable).__getitem__, range(variable.size)))

    def _actions(self, block: Block) -> list[Action]:
        """The last is its exit's, which says whether a test holds."""
        return [*map(self.action, block.ops), self.test(block.exit)]

    def test(self, op: Op) -> Action:
        if op.kind not in BRANCHES:
            return lambda: True
        kind, a, b = op.kind, [*map(self.reader, op.a)], [*map(self.reader, op.b)]
        if len(a) == 1:
            return lambda: _on_bytes(kind, a[0](), b[0]())
        return lambda: evaluate(kind, [each() for each in a], [each() for each in b])[0]

    def action(self, op: Op) -> Action:
        kind, dst, a, b = op.kind, op.dst, [*map(self.reader, op.a)], [*map(self.reader, op.b)]
        if callee := op.callee:
            return lambda: self.write(dst, self.call(callee, [each() for each in a]))
        if len(dst) == 1 and isinstance(dst[0], Cell):
            (memory, offset), left, right = self.address(dst[0]), a[0], b[0] if b else int
            return lambda: memory.__setitem__(offset, _on_bytes(kind, left(), right()))
        return lambda: self.write(dst, evaluate(kind, [e() for e in a], [e() for e in b]))

    def _kept(self, target: Recursive) -> list[Address]:
        """What a recursive call of it leaves as it was."""
        own = {each for op in target.ops() for each in op.dst if is_local(each)}
        return [*map(self.address, (*target.recursion.level, *own, *target.parameters))]

    def descend(self, target: Recursive, arguments: list[int]) -> Sequence[int]:
        level = target.recursion.level
        before = [(memory, offset, memory[offset]) for memory, offset in self.kept(target)]
        depth = int.from_bytes(map(self.read, level), "little")
        self.write(level, to_bytes(depth + 1, len(level)))
        results = self.call(target, arguments)
        for memory, offset, value in before:
            memory[offset] = value
        return results

    def access(self, long: LongAccess, arguments: list[int]) -> Sequence[int]:
        low, high, small, *value = arguments
        index = long.offset + low + 256 * high + small & 0xFFFF
        memory, offset = self.address(Element(long.array, index))
        if value:
            (memory[offset],) = value
        return [] if value else [memory[offset]]

    def call(self, callee: Callee, arguments: list[int]) -> Sequence[int]:
        if isinstance(callee, LongAccess):
            return self.access(callee, arguments)
        if isinstance(callee, Descent):
            return self.descend(callee.target, arguments)
        if not isinstance(callee, Routine):
            return self.host(callee, arguments)
        self.write(callee.parameters, arguments)
        block = callee.blocks[0]
        while True:
            for action in self.actions(block):
                holds = action()
            if not block.targets:
                break
            block = block.targets[not holds]
        if block.exit.kind is Kind.HALT:
            raise Halted
        return list(map(self.read, block.exit.a))
