"""Finds, packs and moves what a routine needs on the far side of a yield or a recursive call."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from nes_pascal.ir.builder import Builder
from nes_pascal.ir.liveness import Liveness, unset_cells
from nes_pascal.ir.model import Bytes, Cell, Element, LongAccess, Op, Operand, Place, Routine
from nes_pascal.ir.operations import Kind
from nes_pascal.ir.program import Program
from nes_pascal.ir.recursion import Descent
from nes_pascal.ir.tasks import Resumable, Task, TaskStep
from nes_pascal.optimize.dead_code import remove_dead_code


class FarByte(NamedTuple):
    """An element that no index register reaches."""

    first: Element
    number: Bytes

    def load(self, out: Builder) -> Cell:
        out.call(self._access(stores=False), self._index(), (cell := Cell(),))
        return cell

    def store(self, out: Builder, value: Operand) -> None:
        out.call(self._access(stores=True), (*self._index(), value))

    def _access(self, *, stores: bool) -> LongAccess:
        return LongAccess(self.first.array, self.first.offset, stores)

    def _index(self) -> Bytes:
        return 0, self.number[1], self.number[0]


Home = Place | FarByte


def prepare(routine: Resumable, program: Program, tidy: Callable[[Routine], None]) -> None:
    """Optimizes it as far as can be done before any callee is known."""
    for callee in routine.callees():
        if isinstance(callee, TaskStep | Descent | Routine):
            callee.reads = callee.writes = program.every_global
    index = routine.index if isinstance(routine, Task) else ()
    unset = [cell for cell in unset_cells(routine, program.every_global) if cell not in index]
    # Only a cell that has been given a value can be kept.
    routine.blocks[0].ops[:0] = [Op(Kind.COPY, (cell,), (0,), (), routine.at) for cell in unset]
    tidy(routine)
    remove_dead_code(routine, program)  # a needless store would seem needed, once it is kept


def find_kept_cells(routine: Resumable, program: Program) -> tuple[dict[Cell, int], list[Cell]]:
    """Each one's byte, and the parameters that are ever read. Two share a byte if they can."""
    liveness = Liveness(routine, program.every_global)
    at_start = liveness.through(routine.blocks[0])[0]
    needed = at_start if isinstance(routine, Task) else 0  # a task starts in a later frame
    inputs = [cell for cell in routine.parameters if cell.bit & at_start]
    clashes = dict.fromkeys(inputs, at_start)
    for block in routine.blocks:
        before, *afterwards = liveness.through(block)
        for op, live in zip(block.ops, afterwards, strict=False):
            cells = [place for place in op.dst if isinstance(place, Cell) and not place.variable]
            written = sum({cell.bit for cell in cells})
            if isinstance(op.callee, TaskStep | Descent) and op.callee.waits:
                needed |= live & ~written
            together = before if len(op.dst) > 1 else 0  # its bytes are written one by one
            for cell in cells:
                clashes[cell] = clashes.get(cell, 0) | live | together | written
            before = live
    kept: dict[Cell, int] = {}
    members: list[int] = []
    hostile: list[int] = []
    for cell in (cell for cell in clashes if cell.bit & needed):
        fits = (
            not (m & clashes[cell] or h & cell.bit) for m, h in zip(members, hostile, strict=True)
        )
        number = kept[cell] = next((n for n, is_free in enumerate(fits) if is_free), len(members))
        if number == len(members):
            members.append(0)
            hostile.append(0)
        members[number] |= cell.bit
        hostile[number] |= clashes[cell]
    return kept, inputs


def store(out: Builder, home: Home, value: Operand) -> None:
    if isinstance(home, FarByte):
        home.store(out, value)
    else:
        out.copy(home, value)


def load(out: Builder, home: Home) -> Place:
    return home.load(out) if isinstance(home, FarByte) else home


def move_cells(routine: Routine, homes: Mapping[Cell, Home]) -> None:
    out = Builder()

    def moved(place: Place) -> Home:
        if isinstance(place, Cell):
            return homes.get(place, place)
        if not (home := place.subscript and homes.get(place.subscript)):
            return place
        subscript = out.snapshot(load(out, home))
        assert isinstance(subscript, Cell)
        return place._replace(subscript=subscript)

    def read(operand: Operand) -> Operand:
        return operand if isinstance(operand, int) else load(out, moved(operand))

    def written_at_once(op: Op, home: Home) -> Place:
        """A call's results go to cells."""
        if isinstance(home, FarByte) or (op.callee and isinstance(home, Element)):
            return Cell()
        return home

    for block in routine.blocks:
        out.block.ops = []
        for op in (*block.ops, block.exit):
            out.at = op.at
            op.a, op.b = tuple(map(read, op.a)), tuple(map(read, op.b))
            targets = list(map(moved, op.dst))
            op.dst = tuple(written_at_once(op, each) for each in targets)
            out.block.ops += [op] * (op is not block.exit)
            for target, result in zip(targets, op.dst, strict=True):
                if target is not result:
                    store(out, target, result)
        block.ops = out.block.ops
