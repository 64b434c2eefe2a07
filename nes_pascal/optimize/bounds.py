"""Follows operations on ranges of values, to tell how often a loop can go round."""

from functools import reduce
from typing import TypeGuard

from nes_pascal.ir.model import Bytes, Cell, Element, Op, Operand, Storage
from nes_pascal.ir.operations import Kind, evaluate
from nes_pascal.optimize import ranges
from nes_pascal.optimize.facts import Range

_UNSEEN_WRITERS = (Storage.PORT, Storage.RUNTIME, Storage.RUNTIME_ZERO_PAGE)
_LINEAR = (Kind.ADD, Kind.SUB)


class Bounds:
    """What each cell may hold. This is for the NMI, which nothing of the program's interrupts."""

    def __init__(self) -> None:
        self.cells: dict[Cell, Range] = {}  # one that ends past 255 has wrapped in part
        self.copies: dict[Cell, Cell] = {}  # of which other cell: a test of either tells of both

    def copy(self) -> "Bounds":
        other = Bounds()
        other.cells, other.copies = self.cells.copy(), self.copies.copy()
        return other

    def joined(self, other: "Bounds") -> "Bounds":
        both = Bounds()
        pairs = ((cell, mine, other.cells.get(cell)) for cell, mine in self.cells.items())
        both.cells = {cell: (min(a[0], b[0]), max(a[1], b[1])) for cell, a, b in pairs if b}
        both.copies = dict(self.copies.items() & other.copies.items())
        return both

    def of(self, operand: Operand) -> Range:
        if isinstance(operand, int):
            return operand, operand
        if isinstance(operand, Cell):
            low, high = self.cells.get(operand, (0, operand.highest))
            return (low, high) if high <= 255 else ranges.ANY
        return self._of_element(operand)

    def _of_element(self, element: Element) -> Range:
        array, offset, subscript = element
        low, high = self.of(subscript or 0)
        contents = array.variable.contents if array.variable else ()
        if low == high and 0 <= offset + low < len(contents):
            return self.of(contents[offset + low])
        return 0, array.highest

    def set(self, place: Operand, span: Range) -> None:
        if _is_followed(place):
            self.cells[place] = span
            self.copies = {a: b for a, b in self.copies.items() if place not in (a, b)}

    def forget_globals(self) -> None:
        self.cells = {cell: span for cell, span in self.cells.items() if not cell.variable}
        self.copies = {}

    def whole(self, value: Bytes) -> Range:
        lows, highs = zip(*map(self.of, value), strict=True)
        return int.from_bytes(lows, "little"), int.from_bytes(highs, "little")

    def apply(self, op: Op) -> None:
        for place, span in zip(op.dst, self._results(op), strict=True):
            self.set(place, span)
        if op.kind is Kind.COPY and _is_followed(op.dst[0]) and _is_followed(op.a[0]):
            self.copies[op.dst[0]] = op.a[0]

    def _results(self, op: Op) -> list[Range]:
        a, b = [self.of(each) for each in op.a], [self.of(each) for each in op.b]
        if op.kind is Kind.COPY:
            return a
        if all(low == high for low, high in a + b):
            return [(n, n) for n in evaluate(op.kind, [n for n, _ in a], [n for n, _ in b])]
        if len(a) == 1 and op.kind in _LINEAR:
            low, high = ranges.unwrapped(op.kind, a[0], b[0])
            return [(low & 255, (low & 255) + high - low) if high - low < 255 else ranges.ANY]
        if len(a) == 1:
            return [ranges.result_range(op.kind, a[0], b[0])]
        if op.kind is Kind.SHR:
            low, high = (each >> b[0][0] for each in self.whole(op.a))
        elif op.kind in _LINEAR:
            low, high = ranges.unwrapped(op.kind, self.whole(op.a), self.whole(op.b))
        else:
            return [ranges.ANY] * len(a)
        ends = [(low >> 8 * n, high >> 8 * n) for n in range(len(a))]
        return [(x & 255, y & 255) if x >> 8 == y >> 8 else ranges.ANY for x, y in ends]

    def along(self, test: Op, holds: bool) -> "Bounds | None":
        """What is known if a branch goes that way, or None if it cannot."""
        low, high = self.cells.get(test.a[0], ranges.ANY) if _is_followed(test.a[0]) else ranges.ANY
        if high <= 255:
            return self._along(test, holds)
        ways: list[Bounds] = []
        for part in ((low, 255), (0, high & 255)):  # as when a counter has gone down past zero
            (each := self.copy()).set(test.a[0], part)
            ways += filter(None, [each._along(test, holds)])
        return reduce(Bounds.joined, ways) if ways else None

    def _along(self, test: Op, holds: bool) -> "Bounds | None":
        a, b = self.whole(test.a), self.whole(test.b)
        if ranges.outcome(test.kind, a, b) is (not holds):
            return None
        after = self.copy()
        if len(test.a) == 1:
            after._narrow(test.a + test.b, ranges.narrowed(test.kind, holds, a, b))
        if len(test.a) == 1 and test.kind is Kind.EQUAL:
            after._narrow(test.b + test.a, ranges.narrowed(test.kind, holds, b, a))
        return after

    def _narrow(self, operands: Bytes, spans: tuple[Range, Range]) -> None:
        for operand, (low, high) in zip(operands, spans, strict=True):
            if _is_followed(operand):
                first = self.copies.get(operand, operand)
                for cell in (operand, first, *(a for a, b in self.copies.items() if b is first)):
                    before = self.of(cell)
                    self.cells[cell] = max(low, before[0]), min(high, before[1])


def _is_followed(operand: Operand) -> TypeGuard[Cell]:
    """The hardware and the runtime change theirs unseen."""
    return isinstance(operand, Cell) and not (
        operand.variable and operand.variable.storage in _UNSEEN_WRITERS
    )
