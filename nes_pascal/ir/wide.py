"""Builds what the IR has no single operation for, out of those that it has."""

from collections.abc import Sequence
from typing import NamedTuple

from nes_pascal.ir.builder import Builder, temporaries
from nes_pascal.ir.model import Block, Bytes, Cell, Operand, Place, may_change
from nes_pascal.ir.operations import Kind, constant_value, to_bytes

MAX_TESTS_IN_A_ROW = 5  # among more choices than this, a test first halves them
FIRST_LONG_SHIFT = 6  # from this many bits, it is quicker to overshoot and come back


class Choice(NamedTuple):
    low: int
    high: int
    target: Block


class WideBuilder(Builder):
    def steady(self, value: Bytes) -> Bytes:
        """Fit to be read more than once."""
        return tuple(v if isinstance(v, int) or not v.volatile else self.snapshot(v) for v in value)

    def bytewise(self, kind: Kind, dst: Sequence[Place], a: Bytes, b: Bytes = ()) -> None:
        """As if every operand were read before anything is written."""
        clashes = len(dst) > 1 and any(
            may_change(place, operand)
            for done, place in enumerate(dst, 1)
            for operand in (*dst[done:], *a[done:], *b[done:])
        )
        results = temporaries(len(dst)) if clashes else dst
        for position, place in enumerate(results):
            self.emit(kind, (place,), a[position : position + 1], b[position : position + 1])
        for place, result in zip(dst, results, strict=True) if clashes else ():
            self.copy(place, result)

    def move(self, dst: Sequence[Place], value: Bytes) -> None:
        self.bytewise(Kind.COPY, dst, value)

    def negate_if_negative(self, value: tuple[Cell, ...], sign: Operand) -> None:
        with self.only_if(Kind.LESS, sign, 128, holds=False):
            self.emit(Kind.SUB, value, (0,) * len(value), value)

    def extended(self, value: Bytes, size: int, signed: bool) -> Bytes:
        if len(value) >= size:
            return value[:size]
        if not signed:
            return value + (0,) * (size - len(value))
        (top,) = self.steady(value[-1:])
        return (*value[:-1], top) + (self.byte(Kind.SAR, top, 7),) * (size - len(value))

    def shift(self, kind: Kind, dst: tuple[Place, ...], value: Bytes, count: int) -> None:
        if kind is Kind.SAR:
            count = min(count, 8 * len(value) - 1)
        if count == 0 or count >= 8 * len(value):
            self.move(dst, (0,) * len(dst) if count else value)
        elif FIRST_LONG_SHIFT <= count < 8 and len(value) > 2:
            self.move(dst, self.shifted_back(kind, value, 8 - count))
        elif count < 8:
            self.emit(kind, dst, value, (count,))
        elif kind is Kind.SHL:
            places, bits = divmod(count, 8)
            self.move(dst, (0,) * places + self.shifted(kind, value[:-places], bits))
        else:
            places, bits = divmod(count, 8)
            kept = self.steady(value[places:])
            fill = self.byte(kind, kept[-1], 7) if kind is Kind.SAR else 0
            self.move(dst, self.shifted(kind, kept, bits) + (fill,) * places)

    def shifted_back(self, kind: Kind, value: Bytes, count: int) -> Bytes:
        """A whole byte over, and then so many bits the other way."""
        if kind is Kind.SHL:
            return self.compute(Kind.SHR, (0, *value), (count,))[:-1]
        longer = self.extended(value, len(value) + 1, kind is Kind.SAR)
        return self.compute(Kind.SHL, longer, (count,))[1:]

    def shifted(self, kind: Kind, value: Bytes, count: int) -> Bytes:
        if count == 0:
            return value
        result = temporaries(len(value))
        self.shift(kind, result, value, count)
        return result

    def capped(self, value: Bytes, most: int) -> Cell:
        (cell,) = self.compute(Kind.COPY, value[:1])
        with self.only_if(Kind.LESS, (cell, *value[1:]), to_bytes(most, len(value)), holds=False):
            self.copy(cell, most)
        return cell

    def shift_by(self, kind: Kind, dst: tuple[Place, ...], value: Bytes, count: Bytes) -> None:
        if (number := constant_value(count)) is not None:
            self.shift(kind, dst, value, number)
            return
        result, remaining = temporaries(len(value)), (self.capped(count, 8 * len(value)),)
        self.move(result, value)
        with self.only_if(Kind.EQUAL, remaining[0], 0, holds=False):
            again, done = Block(), Block()
            self.enter(again)
            self.emit(kind, result, result, (1,))
            self.emit(Kind.SUB, remaining, remaining, (1,))
            self.branch(Kind.EQUAL, remaining, (0,), done, again)
            self.start(done)
        self.move(dst, result)

    def branch_if_equal(self, a: Bytes, b: Bytes, yes: Block, no: Block) -> None:
        for position in range(len(a) - 1):
            same = Block()
            self.branch(Kind.EQUAL, (a[position],), (b[position],), same, no)
            self.start(same)
        self.branch(Kind.EQUAL, a[-1:], b[-1:], yes, no)

    def branch_if_less(self, a: Bytes, b: Bytes, signed: bool, yes: Block, no: Block) -> None:
        if signed and all(each == 0 for each in b):
            self.branch(Kind.LESS, a[-1:], (128,), no, yes)
        elif signed:
            b = self.in_unsigned_order(b)
            self.branch(Kind.LESS, self.in_unsigned_order(a), b, yes, no)
        else:
            self.branch(Kind.LESS, a, b, yes, no)

    def in_unsigned_order(self, value: Bytes) -> Bytes:
        top: Operand = value[-1]
        return *value[:-1], top ^ 128 if isinstance(top, int) else self.byte(Kind.XOR, top, 128)

    def dispatch(self, value: Bytes, signed: bool, choices: list[Choice], otherwise: Block) -> None:
        """Goes to the target whose span holds the value."""
        top = (1 << 8 * len(value)) - 1
        bias = (top + 1) // 2 * signed
        joined: list[Choice] = []
        for low, high, target in sorted(choices, key=lambda choice: choice.low):
            low, high = max(low + bias, 0), min(high + bias, top)
            if joined and joined[-1].target is target and low <= joined[-1].high + 1:
                joined[-1] = joined[-1]._replace(high=max(high, joined[-1].high))
            elif low <= high:
                joined.append(Choice(low, high, target))
        value = self.steady(self.in_unsigned_order(value) if signed else value)
        self.search(value, joined, Choice(0, top, otherwise))

    def search(self, value: Bytes, choices: list[Choice], rest: Choice) -> None:
        """`rest` bounds what the value can still be."""
        if len(choices) > MAX_TESTS_IN_A_ROW:
            half = len(choices) // 2
            below, above, pivot = Block(), Block(), choices[half].low
            self.branch(Kind.LESS, value, to_bytes(pivot, len(value)), below, above)
            self.start(below)
            self.search(value, choices[:half], rest._replace(high=pivot - 1))
            self.start(above)
            self.search(value, choices[half:], rest._replace(low=pivot))
            return
        lowest, highest, otherwise = rest
        for low, high, target in choices:
            if low > lowest and low != high:
                following = Block()
                self.branch(Kind.LESS, value, to_bytes(low, len(value)), otherwise, following)
                self.start(following)
                lowest = low
            if low == lowest and high == highest:
                self.leave(Kind.JUMP, targets=[target])
                return
            following = Block()
            if low == high:
                self.branch_if_equal(value, to_bytes(low, len(value)), target, following)
            else:
                self.branch(Kind.LESS, value, to_bytes(high + 1, len(value)), target, following)
            self.start(following)
            lowest = high + 1 if low == lowest else lowest
        self.leave(Kind.JUMP, targets=[otherwise])
