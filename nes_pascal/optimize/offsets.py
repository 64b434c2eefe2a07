"""Gathers the constants in an index's formula into one last sum, which an address can absorb.

`(Y + 1) * 16 + X` becomes `Y * 16 + X`, plus 16, so the neighbours of a square share one subscript.
Sums and products wrap alike in either order, so no ranges are needed until the sum is absorbed.
"""

from collections import Counter

from nes_pascal.ir.builder import temporaries
from nes_pascal.ir.model import Block, Bytes, Cell, LongAccess, Op, Operand, Routine
from nes_pascal.ir.operations import Kind, constant_value, to_bytes
from nes_pascal.ir.program import Program

MAX_DEPTH = 8
_SIGNS = {Kind.ADD: 1, Kind.SUB: -1}


def gather_offsets(routine: Routine, _: Program) -> None:
    reads: Counter[Operand | None] = Counter()
    for op in routine.ops():
        reads.update((*op.a, *op.b, *op.subscripts()))
    for block in routine.blocks:
        _Formulas(reads).gather(block)


class _Formulas:
    def __init__(self, reads: Counter[Operand | None]) -> None:
        self.reads = reads
        self.latest: dict[Operand, Op] = {}
        self.makers: dict[Op, tuple[Op | None, Op | None]] = {}  # of its two operands

    def gather(self, block: Block) -> None:
        sums: dict[Op, list[Op]] = {}
        for op in (*block.ops, block.exit):
            for cell in op.subscripts():
                if not cell.name and (root := self.latest.get(cell)) and root not in sums:
                    sums[root] = self.last_sum(root)
            if isinstance(long := op.callee, LongAccess):
                index = (op.a[2], op.a[1]) if op.a[0] == 0 else op.a[:2]
                if amount := self.strip(self.private_maker(index)):
                    offset = (long.offset + amount + 0x8000 & 0xFFFF) - 0x8000
                    op.callee = LongAccess(long.array, offset, long.stores)
            self.makers[op] = self.private_maker(op.a), self.private_maker(op.b)
            self.latest.update(dict.fromkeys(op.dst, op))
        block.ops = [each for op in block.ops for each in (op, *sums.get(op, ()))]

    def private_maker(self, value: Bytes) -> Op | None:
        """The operation that made a value, if nothing else will see it change."""
        maker = self.latest.get(value[0]) if value else None
        is_private = maker and all(
            isinstance(cell, Cell)
            and not (cell.variable or cell.highest < 255)
            and self.reads[cell] == 1
            and self.latest.get(cell) is maker
            for cell in value
        )
        return maker if maker and is_private and maker.dst == value else None

    def last_sum(self, root: Op) -> list[Op]:
        """What must follow it to give the same subscript."""
        is_that_already = constant_value(root.b) is not None and not self.makers[root][0]
        if is_that_already or len(root.dst) > 1 or not (amount := self.strip(root) & 255):
            return []
        subscript, root.dst = root.dst, temporaries(1)
        return [Op(Kind.ADD, subscript, root.dst, (amount,), root.at)]

    def strip(self, op: Op | None, depth: int = MAX_DEPTH) -> int:
        """Takes the constant terms out of a formula, and says how much less it now gives."""
        if not op or not depth:
            return 0
        (left, right), constant = self.makers[op], constant_value(op.b)
        if op.kind is Kind.COPY:
            return self.strip(left, depth - 1)
        if op.kind in _SIGNS:
            op.exact = False
            if constant is not None:
                op.b = to_bytes(0, len(op.b))
            term = constant or self.strip(right, depth - 1)
            return self.strip(left, depth - 1) + _SIGNS[op.kind] * term
        if op.kind in (Kind.MUL, Kind.SHL) and constant is not None:
            factor = constant if op.kind is Kind.MUL else 1 << constant
            less = self.strip(left, depth - 1)
            op.bound = min(op.bound - less, 255) if less <= 0 else 255
            return factor * less
        return 0
