"""Works on the bytes of sets. Member N is bit N mod 8 of byte N div 8, whatever the set's type."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import NamedTuple

from nes_pascal.ir.builder import temporaries
from nes_pascal.ir.model import Block, Bytes, Cell, Element, Operand
from nes_pascal.ir.operations import Kind, constant_value, to_bytes
from nes_pascal.ir.wide import Choice
from nes_pascal.lowering.access import Access
from nes_pascal.lowering.body import Body
from nes_pascal.lowering.bulk import Bulk
from nes_pascal.lowering.selections import Selection, Term
from nes_pascal.types import MAX_FLAT_SET_BYTES, Scalar, SetType
from nes_pascal.types.spans import SET_OPERATORS, Span

BITS = bytes(1 << bit for bit in range(8))
_KINDS = {"+": Kind.OR, "*": Kind.AND, "-": Kind.AND, "><": Kind.XOR}


class Stored(NamedTuple):
    """The bytes of a set, or where they are."""

    kind: SetType
    source: Bytes | Selection


class Combined(NamedTuple):
    operator: str
    left: Stored | Combined
    right: Stored | Combined


class Ordinal(NamedTuple):
    value: Bytes  # fit to be read more than once
    kind: Scalar


def constant(kind: SetType, spans: list[Span]) -> Stored:
    return Stored(kind, tuple(kind.encoded(spans)))


def parts_of(formula: Stored | Combined) -> Iterator[Stored]:
    if isinstance(formula, Stored):
        yield formula
    else:
        yield from parts_of(formula.left)
        yield from parts_of(formula.right)


class SetBytes:
    def __init__(self, body: Body, bulk: Bulk) -> None:
        self.layout, self.out, self.bulk = body.layout, body.out, bulk
        self.access = Access(body)

    def at(self, whole: Stored, offset: int, *terms: Term) -> Selection:
        """One byte of it."""
        source = whole.source
        assert isinstance(source, Selection)
        if whole.kind.is_flat:
            return source._replace(regions=[source.regions[offset]])
        return source.divided(whole.kind.size).moved(offset, *terms)

    def steps(
        self, kind: SetType, formula: Stored | Combined
    ) -> Iterator[tuple[int, tuple[Term, ...]]]:
        """The numbers of its bytes. What is written for one with a term is a loop's body."""
        own, kinds = kind.byte_numbers, [part.kind for part in parts_of(formula)]
        cuts = {end for each in kinds for end in (each.byte_numbers.start, each.byte_numbers.stop)}
        for start, stop in pairwise(sorted({own.start, own.stop} | cuts.intersection(own))):
            if stop - start <= MAX_FLAT_SET_BYTES:
                yield from ((number, ()) for number in range(start, stop))
                continue
            with self.bulk.counting(stop - start) as index:
                yield start, (index,)

    def byte(self, formula: Stored | Combined, number: int, terms: tuple[Term, ...]) -> Operand:
        if isinstance(formula, Combined):
            sides = (self.byte(side, number, terms) for side in (formula.left, formula.right))
            return self.operate(formula.operator, *sides)
        if number not in formula.kind.byte_numbers:
            return 0
        offset = number - formula.kind.byte_numbers.start
        if isinstance(formula.source, Selection):
            return self.access.load(self.at(formula, offset, *terms))[0]
        held = formula.source[offset : offset + 1 + sum(term.high for term in terms)]
        if len(set(held)) == 1:
            return held[0]
        table = self.layout.table("set", [each for each in held if isinstance(each, int)])
        return self.access.load(Selection(None, [table], 0, terms))[0]

    def operate(self, operator: str, a: Operand, b: Operand) -> Operand:
        if isinstance(a, int) and isinstance(b, int):
            return SET_OPERATORS[operator](a, b)
        if operator == "-":
            b = b ^ 255 if isinstance(b, int) else self.out.byte(Kind.XOR, b, 255)
        return self.out.byte(_KINDS[operator], a, b)

    def store(self, target: Stored, formula: Stored | Combined) -> None:
        for number, terms in self.steps(target.kind, formula):
            place = self.at(target, number - target.kind.byte_numbers.start, *terms)
            self.access.store(place, (self.byte(formula, number, terms),))

    def update(self, target: Stored, operator: str, offset: int, mask: Operand, *by: Term) -> None:
        (before,) = self.access.load(place := self.at(target, offset, *by))
        self.access.store(place, (self.operate(operator, before, mask),))

    def position(self, member: Ordinal, kind: SetType) -> Bytes:
        """The number of its bit, counting from the first byte of such a set."""
        size, first = 1 + (kind.size > 32), 8 * kind.byte_numbers.start
        if (known := constant_value(member.value)) is not None:
            return to_bytes(member.kind.wrapped(known) - first, size)
        value = self.out.extended(member.value, size, member.kind.signed)
        return self.out.compute(Kind.SUB, value, to_bytes(first, size))

    def masks(self, kind: SetType, position: Bytes) -> list[tuple[int, Operand, tuple[Term, ...]]]:
        """For each byte that may have that bit: its offset, a mask, and what indexes it."""
        if (known := constant_value(position)) is not None:
            return [(known >> 3, BITS[known & 7], ())] if known < 8 * kind.size else []
        if not kind.is_flat:
            index = self.out.compute(Kind.SHR, position, (3,))[:1]
            bit = self.out.byte(Kind.AND, position[0], 7)
            mask = Element(self.layout.table("bits", BITS), 0, bit)
            return [(0, mask, (Term(index, 0, kind.size - 1),))]
        assert isinstance(position[0], Cell)
        margin = bytes(8 * (kind.size - 1))  # so each byte finds its own eight bits, or else zero
        table = self.layout.table("bits", margin + BITS + margin)
        return [(n, Element(table, len(margin) - 8 * n, position[0]), ()) for n in range(kind.size)]

    def leave_unless_within(self, member: Ordinal, kind: SetType, outside: Block) -> None:
        """A type without zero is not trusted, since its variables start outside it."""
        own, (low, high) = member.kind, kind.bounds
        if not (low <= own.lowest <= 0 <= own.highest <= high):
            self.out.dispatch(member.value, own.signed, [Choice(low, high, on := Block())], outside)
            self.out.start(on)

    def test(self, whole: Stored, member: Ordinal, yes: Block, no: Block) -> None:
        self.leave_unless_within(member, whole.kind, no)
        for offset, mask, terms in self.masks(whole.kind, self.position(member, whole.kind)):
            held = self.byte(whole, whole.kind.byte_numbers[offset], terms)
            self.out.branch(Kind.EQUAL, (self.operate("*", held, mask),), (0,), on := Block(), yes)
            self.out.start(on)
        self.out.leave(Kind.JUMP, targets=[no])

    def change(self, target: Stored, operator: str, member: tuple[Ordinal, ...]) -> None:
        """Adds or removes a value or a range, as far as the set has room for it."""
        with self.positions(member, target.kind) as position:
            for offset, mask, terms in self.masks(target.kind, position):
                self.update(target, operator, offset, mask, *terms)

    @contextmanager
    def positions(self, member: tuple[Ordinal, ...], kind: SetType) -> Iterator[Bytes]:
        """What is written meanwhile runs for each."""
        done = Block()
        if len(member) == 1:
            self.leave_unless_within(member[0], kind, done)
            yield self.position(member[0], kind)
            self.out.enter(done)
            return
        position = self.clamped(member[0], kind, done, is_first=True)
        last = self.clamped(member[1], kind, done, is_first=False)
        self.out.branch(Kind.LESS, last, position, done, before := Block())
        self.out.start(before)
        self.out.enter(again := Block())
        yield position
        self.out.branch_if_equal(position, last, done, onward := Block())
        self.out.start(onward)
        self.out.emit(Kind.ADD, position, position, to_bytes(1, len(position)))
        self.out.leave(Kind.JUMP, targets=[again])
        self.out.start(done)

    def clamped(
        self, end: Ordinal, kind: SetType, empty: Block, is_first: bool
    ) -> tuple[Cell, ...]:
        """The position of one end of a range, or of the set's own end if that is nearer."""
        (low, high), own = kind.bounds, end.kind.base
        limit, beyond = (
            (low, (own.lowest, low - 1)) if is_first else (high, (high + 1, own.highest))
        )
        outer, inner, after, position = Block(), Block(), Block(), self.position(end, kind)
        self.out.move(result := temporaries(len(position)), position)
        self.out.dispatch(end.value, end.kind.signed, [Choice(*beyond, outer)], inner)
        self.out.start(inner)
        self.out.dispatch(end.value, end.kind.signed, [Choice(low, high, after)], empty)
        self.out.start(outer)
        self.out.move(result, to_bytes(limit - 8 * kind.byte_numbers.start, len(result)))
        self.out.enter(after)
        return result
