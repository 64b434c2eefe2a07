"""The IR's data.

Memory is `Cell`s, which are single bytes, and `Array`s. No two of them overlap, and there are no
pointers, so what an operation touches can be read off its operands.

A routine's blocks stay in source order. An edge to an earlier block closes a loop, a loop's blocks
stand together, and nothing enters a loop but through its first block.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from nes_pascal.builtins import BuiltinDescriptor, Effect, Phase
from nes_pascal.debuginfo.program import Part
from nes_pascal.debuginfo.state import Leaf
from nes_pascal.diagnostics import Position
from nes_pascal.ir.keys import Key
from nes_pascal.ir.operations import Kind


class Storage(Enum):
    GLOBAL = auto()
    LOCAL = auto()  # a slot that locals share
    POINTER = auto()  # two bytes that must be in the zero page
    FRAME = auto()  # a local with an address, which lasts while its routine runs
    ROM = auto()
    ASSET = auto()  # in ROM too, but only the linker knows its contents; `name` is its symbol
    ADDRESS = auto()  # not memory: the two bytes of where `target` is, plus `address`
    NUMBER = auto()  # nor this: the byte `address`, which code knows only by its name
    RUNTIME_ZERO_PAGE = auto()  # `name` is a symbol of the runtime's
    RUNTIME = auto()
    PORT = auto()
    LABEL = auto()  # a place in a task's code


class Variable:
    """A run of bytes with one name and one address."""

    def __init__(self, name: str, size: int, storage: Storage, address: int = 0) -> None:
        self.name = name
        self.key: Key = (name,)
        self.size = size
        self.storage = storage
        self.address = address  # of a port
        self.at: Position | None = None
        self.contents: Sequence[int | Cell] = ()  # in ROM; a cell is a `NUMBER`
        self.table: Array | None = None  # in ROM, the region that is all of it
        self.target: Variable | None = None
        self.parts: list[Part] = []  # for the memory map
        self.leaves: list[Leaf] = []  # for the tools that read and write it


class Region:
    """A part of a variable or, without one, a byte of a routine's own."""

    __slots__ = ("bit", "highest", "name", "offset", "variable", "volatile")

    def __init__(
        self, name: str = "", highest: int = 255, variable: Variable | None = None, offset: int = 0
    ) -> None:
        self.name = name  # empty for a temporary
        self.highest = highest  # the largest value that its type allows
        self.variable = variable
        self.offset = offset
        self.volatile = False  # something unseen reads or writes it, so each access counts
        self.bit = 0  # its place in a set of regions; see `liveness`


class Cell(Region):
    __slots__ = ()


class Array(Region):
    __slots__ = ("length",)
    length: int


class Element(NamedTuple):
    """The byte at `offset + index` in an array."""

    array: Array
    offset: int
    subscript: Cell | None = None

    @property
    def volatile(self) -> bool:
        return self.array.volatile


Place = Cell | Element
Operand = int | Cell | Element
Bytes = tuple[Operand, ...]  # a value, low byte first


def may_change(written: Place, operand: Operand) -> bool:
    """Whether writing the one can alter what the other reads or where it points."""
    if not isinstance(operand, Element):
        return operand is written
    if isinstance(written, Cell):
        return operand.subscript is written
    apart = operand.subscript is written.subscript and operand.offset != written.offset
    return operand.array is written.array and not apart


class View(NamedTuple):
    """Part of an array, which a builtin reads by its address."""

    array: Array
    size: int  # at most


class Callee:
    """Anything that can be called. `reads` and `writes` are sets of global regions."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.reads = 0
        self.writes = 0
        self.waits = False
        self.removable = False  # if its results are unused
        self.halts = False
        self.forgets_locals = False  # a task's yield, after which only the instance is left
        self.view: View | None = None
        self.length = 0  # of the code that stands in place of the call, in instructions

    def wait(self, every_global: int) -> None:
        """During a wait a debugger may read or write any global."""
        self.waits = True
        self.reads = self.writes = every_global


class Builtin(Callee):
    """A `nes.*` call, until its emitter replaces it."""

    def __init__(
        self, builtin: BuiltinDescriptor, phase: Phase, every_global: int, stalls: bool
    ) -> None:
        super().__init__(f"nes.{builtin.name}")
        self.builtin = builtin
        self.phase = phase
        self.removable = builtin.effect is Effect.NONE
        self.reads = every_global if stalls else 0
        if builtin.effect is Effect.WAITS:
            self.wait(every_global)


class LongAccess(Callee):
    """Loads or stores the byte at `offset` plus a word plus a byte. A store's value comes last."""

    def __init__(self, array: Array, offset: int, stores: bool) -> None:
        super().__init__(f"{'store' if stores else 'load'} {array.name}{offset:+}")
        self.array = array
        self.offset = offset
        self.stores = stores
        self.reads, self.writes = (0, array.bit) if stores else (array.bit, 0)
        self.removable = not (stores or array.volatile)


class External(Callee):
    """A routine in the user's assembly, which may read or write any global."""

    def __init__(self, name: str, every_global: int) -> None:
        super().__init__(name)
        self.symbol = f"_{name}"
        self.reads = self.writes = every_global


class Op:
    """`dst = a kind b`. All operands are read before anything is written.

    A call's arguments are `a`, and its results go to cells. A shift's count is a constant.
    """

    __slots__ = ("a", "at", "b", "bound", "callee", "dst", "exact", "highest", "in_bounds", "kind")

    def __init__(
        self,
        kind: Kind,
        dst: tuple[Place, ...] = (),
        a: Bytes = (),
        b: Bytes = (),
        at: Position | None = None,
        callee: Callee | None = None,
    ) -> None:
        self.kind = kind
        self.dst = dst
        self.a = a
        self.b = b
        self.at = at
        self.callee = callee
        self.exact = False  # a sum, difference or left shift that cannot wrap; an `or` that adds
        self.highest = 255  # that a product's first operand can be, if that is one byte
        self.bound = 255  # likewise, if it is an index that is within its array's bounds
        self.in_bounds = False  # the indexes that it reads with are so, whatever test comes first

    def copy(self) -> Op:
        other = Op(self.kind, self.dst, self.a, self.b, self.at, self.callee)
        other.exact, other.highest, other.bound = self.exact, self.highest, self.bound
        return other

    def subscripts(self) -> list[Cell]:
        operands = self.dst + self.a + self.b
        return [v.subscript for v in operands if isinstance(v, Element) and v.subscript]

    def overwrites_its_input(self) -> bool:
        """Whether working byte by byte would spoil an operand that is still to be read."""
        order = list(range(len(self.dst)))
        if self.kind in (Kind.SHR, Kind.SAR):
            order.reverse()
        return any(
            may_change(self.dst[done], operand)
            for position, done in enumerate(order)
            for later in order[position + 1 :]
            for operand in (self.dst[later], self.a[later], *self.b[later : later + 1])
        )


class Block:
    """A branch goes to `targets[0]` if its test holds, and else to `targets[1]`."""

    __slots__ = ("exit", "ops", "targets")

    def __init__(self) -> None:
        self.ops: list[Op] = []
        self.exit = Op(Kind.HALT)
        self.targets: list[Block] = []

    def jump(self, target: Block) -> None:
        self.exit = Op(Kind.JUMP, at=self.exit.at)
        self.targets = [target]


class Calls(NamedTuple):
    """Of one routine by another."""

    sites: int
    weight: int  # how often the busiest may run, each time that the caller does
    constants: tuple[int | None, ...] = ()  # the arguments that are the same at all those sites


class Routine(Callee):
    def __init__(self, name: str, at: Position | None = None, *, in_nmi: bool = False) -> None:
        super().__init__(name)
        self.key: Key = (name,)
        self.at = at
        self.in_nmi = in_nmi
        self.parameters: list[Cell] = []
        self.result_size = 0
        self.frame: list[Variable] = []
        self.enters: list[Routine] = []  # the tasks that it may go on to, without a call
        self.blocks: list[Block] = []
        self.calls: dict[Routine, Calls] | None = None  # see `stages`: the blocks may lag behind

    def ops(self) -> Iterator[Op]:
        for block in self.blocks:
            yield from block.ops
            yield block.exit

    def callees(self) -> list[Callee]:
        called = [op.callee for block in self.blocks for op in block.ops if op.callee]
        return [*called, *self.enters]

    def called(self) -> list[Routine]:
        if self.calls is None:
            return [each for each in self.callees() if isinstance(each, Routine)]
        return [*self.calls, *self.enters]

    def size(self) -> int:
        written_out = sum(callee.length for callee in self.callees())
        return written_out + sum(len(block.ops) + 1 for block in self.blocks)


def copy_of(blocks: list[Block]) -> list[Block]:
    """It has the same cells, and the same ways out."""
    copies = {block: Block() for block in blocks}
    for block, copy in copies.items():
        copy.ops, copy.exit = [op.copy() for op in block.ops], block.exit.copy()
        copy.targets = [copies.get(target, target) for target in block.targets]
    return list(copies.values())
