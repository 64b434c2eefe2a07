"""What is known at one point of a routine: which places hold the same value, and its range."""

from __future__ import annotations

from itertools import islice
from typing import TypeVar

from nes_pascal.ir.model import Array, Cell, Element, Operand, Place

MAX_FACTS = 64  # of each kind; the oldest are forgotten, which keeps long routines linear
Range = tuple[int, int]
_Key = TypeVar("_Key")
_Fact = TypeVar("_Fact")


class Value:
    """A value number: two places with the same `Value` are equal."""

    __slots__ = ("base", "delta", "homes", "presumed", "range", "sign_of", "source", "zeros")

    def __init__(self, low: int = 0, high: int = 255) -> None:
        self.range = (low, high)  # on every path
        self.homes: list[Cell] = []  # the cells that have held it, oldest first
        self.base: Value | None = None  # if so, this is `base + delta`, wrapped to a byte
        self.delta = 0
        self.sign_of: Value | None = None  # if so, this is its top bit alone
        self.presumed: Value | None = None  # its range is this one's, if no index is out of bounds
        self.source: Element | None = None  # from which it was last read
        self.zeros = (low & -low or 256).bit_length() - 1 if low == high else 0  # its lowest bits


CONSTANTS = [Value(number, number) for number in range(256)]
Slot = tuple[Array, int, Value | tuple[Value, ...] | None]  # an element, by its index's values


def _newest(facts: dict[_Key, _Fact]) -> dict[_Key, _Fact]:
    surplus = len(facts) - MAX_FACTS
    return dict(islice(facts.items(), surplus, None)) if surplus > 0 else facts.copy()


class Facts:
    __slots__ = ("cells", "elements", "ranges")

    def __init__(self) -> None:
        self.cells: dict[Cell, Value] = {}
        self.elements: dict[Slot, Value] = {}
        self.ranges: dict[Value, Range] = {}

    def copy(self) -> Facts:
        other = Facts()
        other.cells, other.elements = _newest(self.cells), _newest(self.elements)
        other.ranges = _newest(self.ranges)
        return other

    def range(self, value: Value) -> Range:
        return self.ranges.get(value) or value.range

    def narrow(self, value: Value, low: int, high: int) -> None:
        old_low, old_high = self.ranges.get(value) or value.range
        low, high = max(low, old_low), min(high, old_high)
        if low <= high and (low > old_low or high < old_high):
            self.ranges[value] = (low, high)

    def slot(self, element: Element) -> Slot:
        array, offset, subscript = element
        return array, offset, self.value(subscript) if subscript else None

    def value(self, operand: Operand) -> Value:
        if isinstance(operand, int):
            return CONSTANTS[operand]
        if isinstance(operand, Cell):
            if not (value := self.cells.get(operand)):
                value = Value(0, operand.highest)
                self.assign(operand, value)
            return value
        slot = self.slot(operand)
        if not (value := self.elements.get(slot)):
            value = Value(0, operand.array.highest)
            if not operand.volatile:
                self.elements[slot] = value
        if value.range[0] != value.range[1]:  # all routines share the constants
            value.source = operand
        return value

    def holds(self, place: Place, value: Value) -> bool:
        if isinstance(place, Cell):
            held = self.cells.get(place)
        else:
            held = self.elements.get(self.slot(place))
        if held is None or held is value:
            return held is value
        low, high = self.range(held)
        return low == high and self.range(value) == (low, high)

    def home(self, value: Value) -> Cell | None:
        """A variable rather than a temporary, which would only keep both alive."""
        found = None
        for cell in value.homes:
            if self.cells.get(cell) is value:
                if cell.name:
                    return cell
                found = found or cell
        return found

    def assign(self, place: Place, value: Value) -> None:
        if place.volatile:
            return
        if isinstance(place, Cell):
            self.cells.pop(place, None)
            self.cells[place] = value
            if len(value.homes) < 8 and value.range[0] != value.range[1]:
                value.homes.append(place)
            return
        array, _, subscript = slot = self.slot(place)
        self.elements = {
            other: held
            for other, held in _newest(self.elements).items()
            if other[0] is not array or other[2] is subscript
        }
        self.elements[slot] = value

    def forget_globals(self, written: int) -> None:
        if written:
            self.cells = {c: v for c, v in _newest(self.cells).items() if not c.bit & written}
            kept = _newest(self.elements).items()
            self.elements = {slot: v for slot, v in kept if not slot[0].bit & written}

    def meet(self, other: Facts) -> None:
        """Keeps what is true on both paths."""
        ranges, cells = {}, {}
        for value, (low, high) in self.ranges.items():
            if theirs := other.ranges.get(value):
                ranges[value] = (min(low, theirs[0]), max(high, theirs[1]))
        for cell, value in self.cells.items():
            if (held := other.cells.get(cell)) is value:
                cells[cell] = value
            elif held:
                (low, high), (other_low, other_high) = self.range(value), other.range(held)
                cells[cell] = Value(min(low, other_low), max(high, other_high))
                cells[cell].homes.append(cell)
                cells[cell].zeros = min(value.zeros, held.zeros)
        self.cells, self.ranges = cells, ranges
        self.elements = {s: v for s, v in self.elements.items() if other.elements.get(s) is v}
