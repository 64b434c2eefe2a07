"""Reaches long arrays through zero-page pointers, set up outside the loops that do not move them.

Pointer 0 is set afresh for each access. A routine's others lie above those of all that it calls.
"""

from nes_pascal.backend.machine import A, Indirect, Native, Y
from nes_pascal.ir.loops import Invariants, Loop, find_loops, preheader
from nes_pascal.ir.model import (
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

    def expand(self, routine: Routine, floor: int) -> tuple[list[int], int]:
        """Gives the pointers that it uses, and the lowest that its callers may."""
        self.taken = {}
        if not any(isinstance(callee, LongAccess) for callee in routine.callees()):
            return [], floor
        loops = find_loops(routine)
        innermost = {block: loop for loop in loops.values() for block in loop.blocks}
        invariants = {header: Invariants(loop) for header, loop in loops.items()}
        yielding = {header for header, loop in loops.items() if loop.forgets_locals}
        kept = self.for_parameters(routine, list(innermost), floor)
        floor = top = floor + len(kept)
        number, end = floor, routine.blocks[0]
        for block in list(routine.blocks):
            if block in loops and routine.blocks.index(block) > routine.blocks.index(end):
                number, end = floor, loops[block].blocks[-1]  # the last nest's are free again
            ops, block.ops = block.ops, []
            for op in ops:
                if not isinstance(long := op.callee, LongAccess):
                    block.ops.append(op)
                    continue
                if shared := kept.get((op.a[:2], long.offset)):
                    access = _access(long, shared)
                    block.ops.append(Op(Kind.CALL, op.dst, op.a[2:], (), op.at, access))
                    continue
                loop = innermost.get(block) if number < MAX_POINTERS else None
                loop = None if loop and loop.blocks[0] in yielding else loop
                is_lasting = bool(loop and invariants[loop.blocks[0]].holds(op.a[0]))
                pointer = self.cells(number if is_lasting else 0, routine.in_nmi)
                number += is_lasting
                top = max(top, number)
                for step in self.set_up(op, long, pointer):
                    stays = (
                        loop and is_lasting and all(map(invariants[loop.blocks[0]].holds, step.a))
                    )
                    _home(routine, block, loop if stays else None, loops).ops.append(step)
                block.ops.append(Op(Kind.CALL, op.dst, op.a[2:], (), op.at, _access(long, pointer)))
        return list(self.taken), top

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


def _home(routine: Routine, block: Block, loop: Loop | None, loops: dict[Block, Loop]) -> Block:
    return preheader(routine, loop.blocks[0], loops) if loop else block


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
