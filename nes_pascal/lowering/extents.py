"""Finds the elements and the slices of an array whose length is known only as it runs."""

from nes_pascal.debuginfo.checks import CheckKind
from nes_pascal.diagnostics import Position
from nes_pascal.ir.model import Block, Bytes, Cell
from nes_pascal.ir.operations import Kind, constant_value, to_bytes
from nes_pascal.lowering.body import Body, Values
from nes_pascal.lowering.checks import Checks
from nes_pascal.lowering.selections import Extent, Selection, Term
from nes_pascal.semantics import typed
from nes_pascal.semantics.typed.open_arrays import Slice
from nes_pascal.types import ArrayType, Type


def in_two_bytes(length: tuple[Cell, ...]) -> tuple[int | Cell, ...]:
    return length if length[1:] else (length[0], 0)


class Extents:
    def __init__(self, body: Body, values: Values) -> None:
        self.values, self.out, self.checks = values, body.out, Checks(body)

    def row(self, array: Selection, kind: Type) -> Selection:
        """Any array, as an open one."""
        assert isinstance(kind, ArrayType)
        if array.extent:
            return array
        extent = Extent(to_bytes(kind.count, 2), kind.count)
        return array.divided(kind.count)._replace(extent=extent)

    def element(self, row: Selection, node: typed.Expression, before_a_call: bool) -> Selection:
        extent, signed = row.extended, node.scalar.signed
        index = self.steady(node, before_a_call)
        self.check_below(self.out.extended(index, max(len(index), 2), signed), extent, node.at)
        element = _moved(row._replace(extent=None), index, extent.most)
        return element.divided(extent.stride or 1)

    def slice(self, row: Selection, node: Slice) -> Selection:
        """It is empty if its ends are reversed, wherever they lie."""
        first, last = (self.steady(end, True) for end in (node.first, node.last))
        if isinstance(node.first, typed.Constant) and isinstance(node.last, typed.Constant):
            count = max(node.last.value - node.first.value + 1, 0)
            length: tuple[int | Cell, ...] = to_bytes(count, 2)
            first = first if count else (0, 0)
            if count:
                self.check_below(last, row.extended, node.at)
        else:
            length = self.count_between(first, last, row.extended, node.at)
        moved = _moved(row, first, row.extended.most)
        return moved._replace(extent=row.extended._replace(length=length))

    def count_between(
        self, first: Bytes, last: Bytes, whole: Extent, at: Position
    ) -> tuple[int | Cell, ...]:
        size, some, after = whole.length_size, Block(), Block()
        count = tuple(Cell() for _ in range(size))
        self.out.move(count, (0,) * size)
        self.out.branch_if_less(last, first, True, after, some)
        self.out.start(some)
        for end in (first, last):
            self.check_below(end, whole, at)
        difference = self.out.compute(Kind.SUB, last[:size], first[:size])
        self.out.emit(Kind.ADD, count, difference, to_bytes(1, size))
        self.out.enter(after)
        return in_two_bytes(count)

    def steady(self, node: typed.Expression, before_a_call: bool) -> tuple[int | Cell, ...]:
        return tuple(
            each
            if isinstance(each, Cell) and not (each.volatile or before_a_call)
            else self.out.snapshot(each)
            for each in self.values.value(node)
        )

    def check_below(self, index: Bytes, extent: Extent, at: Position) -> None:
        """A negative one counts as a large one."""
        if self.checks.are_on:
            good, bad = Block(), Block()
            length = self.out.extended(extent.length, len(index), False)
            self.out.branch(Kind.LESS, index, length, good, bad)
            self.checks.fail(bad, good, CheckKind.BAD_INDEX, at)


def _moved(row: Selection, index: tuple[int | Cell, ...], most: int) -> Selection:
    if (known := constant_value(index)) is not None:
        return row.moved(known if known < most else 0)  # no such element is ever reached
    highest = min(most - 1, 255) if set(index[1:]) <= {0} else most - 1
    return row.moved(0, Term(index[: 1 + (highest > 255)], 0, highest))
