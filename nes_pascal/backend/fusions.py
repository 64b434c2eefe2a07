"""Finds sums with a flag, long signed sums and signed comparisons, which the 6502 has idioms for.

The IR states them with a byte that is worked out beforehand, so that no pass needs to know about
signs. Selection leaves that step out, and takes one fused operation for the two.
"""

from collections import Counter
from itertools import pairwise

from nes_pascal.ir.model import Block, Cell, Op, Operand, Routine, may_change
from nes_pascal.ir.operations import Kind
from nes_pascal.ir.renaming import is_local

WINDOW = 6  # operations that are searched for the one that made a byte


class Fusions:
    def __init__(self, routine: Routine) -> None:
        self.left_out: set[Op] = set()
        self.replaced: dict[Op, Op] = {}
        wide = [
            (block, position, op)
            for block in routine.blocks
            for position, op in enumerate((*block.ops, block.exit))
            if len(op.a) > {Kind.ADD: 2, Kind.LESS: 1}.get(op.kind, len(op.a))
        ]
        flags = _flags(routine)
        ops = routine.ops() if wide or flags else ()
        self.reads = Counter(each for op in ops for each in (*op.a, *op.b, *op.subscripts()))
        for block, position, op in wide:
            (self.sum if op.kind is Kind.ADD else self.comparison)(block, position, op)
        self.carries: set[Operand] = set()
        for block in routine.blocks if flags else ():
            for first, second in pairwise(block.ops):
                self.sum_with_a_flag(first, second, flags)

    def sum_with_a_flag(self, first: Op, second: Op, flags: set[Operand]) -> None:
        if not (first.kind is second.kind is Kind.ADD and len(first.dst) == len(second.dst) == 1):
            return
        terms = [*first.a, *first.b, *second.a, *second.b]
        if not is_local(part := first.dst[0]) or part not in terms[2:] or self.reads[part] > 1:
            return
        terms.remove(part)
        is_steady = all(isinstance(each, int) or not each.volatile for each in terms)
        if is_steady and first not in self.replaced and (flag := flags.intersection(terms)):
            terms.remove(carry := next(each for each in terms if each in flag))
            self.left_out.add(first)
            fused = Op(Kind.ADD_WITH_CARRY, second.dst, (terms[0],), (terms[1], carry), second.at)
            self.replaced[second] = fused
            self.carries.add(carry)

    def maker(self, block: Block, position: int, byte: Operand, kind: Kind, b: int) -> Op | None:
        """The `byte = a kind b` that is for this use alone, if `a` is still as it was."""
        if not isinstance(byte, Cell) or byte.variable or self.reads[byte] != 1:
            return None
        between: list[Op] = []
        for op in reversed(block.ops[max(position - WINDOW, 0) : position]):
            if op.callee:
                break
            between.append(op)
            if byte in op.dst:
                source, written = op.a[0], (place for each in between for place in each.dst)
                if isinstance(source, int) or (op.kind, op.dst, op.b) != (kind, (byte,), (b,)):
                    break
                is_steady = not (source.volatile or any(may_change(p, source) for p in written))
                return op if is_steady else None
        return None

    def sum(self, block: Block, position: int, op: Op) -> None:
        top = op.dst[-1]
        for a, b in ((op.a, op.b), (op.b, op.a)):
            sign = self.maker(block, position, b[-1], Kind.SAR, 7)
            if not (sign and sign.a[0] == b[-2] and a[-1] == top) or top.volatile:
                continue
            if not any(may_change(top, each) for each in (a[-2], b[-2], op.dst[-2])):
                self.left_out.add(sign)
                self.replaced[op] = Op(Kind.ADD_SHORTER, op.dst, a, b[:-1], op.at)
                return

    def comparison(self, block: Block, position: int, op: Op) -> None:
        makers = [self.maker(block, position, side[-1], Kind.XOR, 128) for side in (op.a, op.b)]
        sides = []
        for side, maker in zip((op.a, op.b), makers, strict=True):
            if maker:
                sides.append((*side[:-1], maker.a[0]))
            elif isinstance(top := side[-1], int):
                sides.append((*side[:-1], top ^ 128))
        if len(sides) == 2 and any(makers):
            self.left_out.update(filter(None, makers))
            self.replaced[op] = Op(Kind.SIGNED_LESS, (), sides[0], sides[1], op.at)


def _flags(routine: Routine) -> set[Operand]:
    """The locals that are added to something, and only ever set to 0 or 1."""
    added = {each for op in routine.ops() if op.kind is Kind.ADD for each in op.a + op.b}
    flags: set[Operand] = set(filter(is_local, added.difference(routine.parameters)))
    written: set[Operand] = set()
    for op in routine.ops() if flags else ():
        written.update(op.dst)
        if op.kind is not Kind.COPY or op.a not in ((0,), (1,)):
            flags.difference_update(op.dst)
    return flags & written
