"""Reaches long arrays through zero-page pointers, set up outside the loops that do not move them.

Pointer 0 is set afresh for each access. A routine's others lie above those of all that it calls.
"""

from itertools import takewhile

from nes_pascal.backend.machine import A, Indirect, Native, Y
from nes_pascal.backend.paging import Follower, follow_steps, stepped_by
from nes_pascal.ir.loops import Invariants, Loop, find_loops, preheader
from nes_pascal.ir.model import (
    Array,
    Block,
    Bytes,
    Cell,
    LongAccess,
    Op,
    Routine,
    Storage,
    Variable,
)
from nes_pascal.ir.operations import Kind
from nes_pascal.ir.program import Program
from nes_pascal.ir.speculation import may_stray, sure_blocks

MAX_POINTERS = 10  # for each thread


class Pointers:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.variables: dict[tuple[int, bool], Variable] = {}
        self.taken: dict[int, None] = {}  # by the current routine

    def reserve(self, numbers: list[int], in_nmi: bool) -> list[Variable]:
        fresh = {n: Variable(f"{'nmi_' * in_nmi}pointer_{n}", 2, Storage.POINTER) for n in numbers}
        return [self.variables.setdefault((n, in_nmi), each) for n, each in fresh.items()]

    def cells(self, number: int, in_nmi: bool) -> tuple[Cell, ...]:
        (variable,), self.taken[number] = self.reserve([number], in_nmi), None
        cells = tuple(Cell(variable.name, 255, variable, offset) for offset in (0, 1))
        for cell in cells:
            cell.volatile = True
        return cells

    def expand(self, routine: Routine, floor: int, *, for_speed: bool) -> tuple[list[int], int]:
        """Gives the pointers that it uses, and the lowest that its callers may."""
        self.taken = {}
        if not any(isinstance(callee, LongAccess) for callee in routine.callees()):
            return [], floor
        loops = find_loops(routine)
        innermost = {block: loop for loop in loops.values() for block in loop.blocks}
        kept = self.for_parameters(routine, list(innermost), floor)
        placer = _Placer(self, routine, loops, floor + len(kept), for_speed and not routine.in_nmi)
        for block in list(routine.blocks):
            placer.enter(block)
            ops, block.ops = block.ops, []
            for op in ops:
                if isinstance(long := op.callee, LongAccess):
                    pointer = kept.get((op.a[:2], long.offset))
                    pointer = pointer or placer.pointer_for(op, long, block, innermost.get(block))
                    op = Op(Kind.CALL, op.dst, op.a[2:], (), op.at, _access(long, pointer))
                block.ops.append(op)
                placer.passed(op)
        follow_steps(routine, placer.followers)
        return list(self.taken), placer.top

    def for_parameters(
        self, routine: Routine, looping: list[Block], floor: int
    ) -> dict[tuple[Bytes, int], tuple[Cell, ...]]:
        """An open array's address is put in a pointer once, on entry, if a loop uses it."""
        steady = {*routine.parameters} - {place for op in routine.ops() for place in op.dst}
        kept: dict[tuple[Bytes, int], tuple[Cell, ...]] = {}
        for op in (op for block in looping for op in block.ops):
            if not (
                isinstance(long := op.callee, LongAccess) and long.array in self.program.spaces
            ):
                continue
            key, number = (op.a[:2], long.offset), floor + len(kept)
            if steady.issuperset(op.a[:2]) and key not in kept and number < MAX_POINTERS:
                kept[key] = self.cells(number, routine.in_nmi)
                routine.blocks[0].ops[:0] = self.set_up(op, long, kept[key])
        return kept

    def set_up(self, op: Op, long: LongAccess, pointer: tuple[Cell, ...]) -> list[Op]:
        address = self.program.address_of(long.array, long.offset)
        if op.a[0] != 0:
            return [Op(Kind.ADD, pointer, op.a[:2], address, op.at)]
        low = Op(Kind.COPY, pointer[:1], address[:1], (), op.at)
        return [low, Op(Kind.ADD, pointer[1:], op.a[1:2], address[1:], op.at)]


class _Placer:
    """Accesses that need the same address share a pointer, in a loop or in a row."""

    def __init__(
        self,
        pointers: Pointers,
        routine: Routine,
        loops: dict[Block, Loop],
        floor: int,
        follows: bool,
    ) -> None:
        self.pointers, self.routine, self.loops = pointers, routine, loops
        self.invariants = {header: Invariants(loop) for header, loop in loops.items()}
        self.floor = self.next = self.top = floor
        self.stepped = {each: stepped_by(loop) for each, loop in loops.items() if follows}
        self.followers: list[Follower] = []
        self.nest: list[Block] = []
        self.lasting: dict[object, int] = {}  # by the loop, and what is set up before it
        self.aimed: dict[int, tuple[Array, int, Bytes]] = {}  # by the block so far

    def enter(self, block: Block) -> None:
        self.aimed = {}
        if block in self.loops and block not in self.nest:  # the last nest's are free again
            self.nest, self.next = self.loops[block].blocks, self.floor

    def passed(self, op: Op) -> None:
        if op.callee and not (isinstance(op.callee, Native) and op.callee.signature.indirect):
            self.aimed = {}
        written = op.callee.writes if op.callee else 0
        for number, (_, _, row) in list(self.aimed.items()):
            cells = [each for each in row if not isinstance(each, int)]
            if any(not isinstance(e, Cell) or e in op.dst or e.bit & written for e in cells):
                del self.aimed[number]

    def pointer_for(
        self, op: Op, long: LongAccess, block: Block, loop: Loop | None
    ) -> tuple[Cell, ...]:
        aim, number, is_new = (long.array, long.offset, op.a[:2]), 0, False
        header = loop.blocks[0] if loop and not loop.forgets_locals else None
        steady = [*takewhile(self.invariants[header].holds, op.a[:2])] if header else []
        if loop and any(map(may_stray, steady)) and block not in sure_blocks(loop):
            steady = [*takewhile(lambda each: not may_stray(each), steady)]
        is_followed = header and steady == [0] and op.a[1] in self.stepped.get(header, ())
        steady += op.a[1:2] if is_followed else ()
        if len(steady) == 2 or steady == [0]:
            key = header, long.array, long.offset, *steady
            if is_new := key not in self.lasting and self.next < MAX_POINTERS:
                self.lasting[key], self.next = self.next, self.next + 1
                self.top = max(self.top, self.next)
            number = self.lasting.get(key, 0)
        pointer = self.pointers.cells(number, self.routine.in_nmi)
        steps = self.pointers.set_up(op, long, pointer)
        early = steps[: len(steady)] if number else []
        if is_new and header:
            preheader(self.routine, header, self.loops).ops += early
            if loop and is_followed and isinstance(high := op.a[1], Cell):
                self.followers.append(Follower(loop, pointer[1], high))
        if self.aimed.get(number) != aim:
            block.ops += steps[len(early) :]
        if not any(not isinstance(each, int) and each.volatile for each in op.a[:2]):
            self.aimed[number] = aim
        else:
            self.aimed.pop(number, None)
        return pointer


def _access(long: LongAccess, pointer: tuple[Cell, ...]) -> Native:
    access = Native("", "sta" if long.stores else "lda")
    access.reads, access.writes, access.removable = long.reads, long.writes, long.removable
    signature = access.signature
    assert pointer[0].variable
    signature.indirect = Indirect(pointer[0].variable, long.array)
    signature.takes = [Y, A] if long.stores else [Y]
    signature.clobbers = () if long.stores else (A,)
    signature.returns = [*signature.clobbers]
    signature.sets_flags = not long.stores
    return access
