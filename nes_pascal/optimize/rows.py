"""Reaches a row of a short array by its address, where a loop has more subscripts than registers.

`Cells[Row + X]` becomes the access that a long array has. Its pointer is set before the loop, and
`X` alone is then the subscript.
"""

from collections import Counter
from typing import NamedTuple

from nes_pascal.ir.loops import Invariants, Loop, find_loops
from nes_pascal.ir.model import (
    Block,
    Cell,
    Element,
    LongAccess,
    Op,
    Operand,
    Place,
    Routine,
    Storage,
)
from nes_pascal.ir.operations import Kind
from nes_pascal.ir.program import Program
from nes_pascal.ir.renaming import cells_read, is_local

INDEX_REGISTERS = 2
MOST_POINTERS = 4
WINDOW = 32  # operations between a sum and its use
_POINTABLE = (Storage.GLOBAL, Storage.FRAME, Storage.ROM)


class _Sum(NamedTuple):
    """A subscript that cannot wrap, and that is needed for nothing else."""

    block: Block
    op: Op
    row: Cell  # which the loop leaves as it is
    column: Cell
    uses: list[tuple[Op, Element]]


def point_at_rows(routine: Routine, _: Program) -> None:
    loops = find_loops(routine)
    reads = Counter(cell for op in (routine.ops() if loops else ()) for cell in cells_read(op))
    for loop in loops.values():
        if loop.waits or loop.forgets_locals or any(each in loops for each in loop.blocks[1:]):
            continue
        sums = _sums_in(loop, reads)
        pointers = {(each.row, *element[:2]) for each in sums for _, element in each.uses}
        if len(sums) > INDEX_REGISTERS and len(pointers) <= min(len(sums), MOST_POINTERS):
            for block in dict.fromkeys(each.block for each in sums):
                _rewrite(block, [each for each in sums if each.block is block])


def _sums_in(loop: Loop, reads: Counter[Cell]) -> list[_Sum]:
    invariants, sums = Invariants(loop), []
    for block in loop.blocks:
        ops = [*block.ops, block.exit]
        for position, op in enumerate(block.ops):
            if not (op.kind in (Kind.ADD, Kind.OR) and op.exact and len(op.dst) == 1):
                continue
            row, column = sorted(op.a + op.b, key=invariants.holds, reverse=True)
            if not (isinstance(row, Cell) and invariants.holds(row) and is_local(op.dst[0])):
                continue
            if isinstance(column, Cell) and not column.volatile and column is not op.dst[0]:
                uses = _uses(op.dst[0], column, ops[position + 1 : position + 1 + WINDOW])
                if 0 < len(uses) == reads[op.dst[0]]:
                    sums.append(_Sum(block, op, row, column, uses))
    return sums


def _uses(subscript: Cell, column: Cell, ops: list[Op]) -> list[tuple[Op, Element]]:
    """As far as both cells stay as they are."""
    uses = []
    for op in ops:
        if op.callee or subscript in op.dst or column in op.dst:
            break
        stored = op.dst if len(op.dst) == 1 else ()
        for each in stored + op.a + op.b:
            if isinstance(each, Element) and each.subscript is subscript and _can_point(each):
                uses.append((op, each))
    return uses


def _can_point(element: Element) -> bool:
    variable = element.array.variable
    return bool(variable and variable.storage in _POINTABLE and not element.volatile)


def _rewrite(block: Block, sums: list[_Sum]) -> None:
    served: dict[Op, dict[Operand, _Sum]] = {}
    for each in sums:
        for op, element in each.uses:
            served.setdefault(op, {})[element] = each
    dropped = {each.op for each in sums}
    ops = (op for op in (*block.ops, block.exit) if op not in dropped)
    written = [each for op in ops for each in _with_accesses(op, served.get(op, {}))]
    block.ops = written[:-1]


def _with_accesses(op: Op, sums: dict[Operand, _Sum]) -> list[Op]:
    """It then works on temporaries, which are loaded before it and stored after it."""
    before: list[Op] = []
    after: list[Op] = []

    def moved(place: Place, *, stores: bool) -> Place:
        if not (isinstance(place, Element) and place in sums):
            return place
        cell, long = Cell(), LongAccess(place.array, place.offset, stores)
        index = sums[place].row, 0, sums[place].column
        if stores:
            after.append(Op(Kind.CALL, (), (*index, cell), (), op.at, long))
        else:
            before.append(Op(Kind.CALL, (cell,), index, (), op.at, long))
        return cell

    op.a, op.b = (
        tuple([each if isinstance(each, int) else moved(each, stores=False) for each in value])
        for value in (op.a, op.b)
    )
    op.dst = tuple([moved(each, stores=True) for each in op.dst])
    return [*before, op, *after]
