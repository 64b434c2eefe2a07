"""Compares whole records and arrays.

Of a string in one, only the characters in use count, and of variants only those that tags choose.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby

from nes_pascal.ir.builder import temporaries
from nes_pascal.ir.model import Block
from nes_pascal.ir.operations import Kind, to_bytes
from nes_pascal.lowering.access import Access
from nes_pascal.lowering.body import Body, Values
from nes_pascal.lowering.places import Places
from nes_pascal.lowering.selections import Selection, Term, part_of
from nes_pascal.lowering.variants import only_if_chosen
from nes_pascal.semantics import typed
from nes_pascal.types import ArrayType, Record, SetType, String, Type


class Equality:
    """Its steps go on where the two are equal so far, and else leave for `differs`."""

    def __init__(self, body: Body, values: Values, places: Places) -> None:
        self.values = values
        self.places = places
        self.out = body.out
        self.access = Access(body)
        self.differs = Block()

    def branch(self, node: typed.Comparison, yes: Block, no: Block) -> None:
        (left, right), (same, other) = (
            node.operands,
            (yes, no) if node.operator == "=" else (no, yes),
        )
        if left.type.is_flat and not left.type.has_variants:
            second = self.values.value(right, left.calls)
            self.out.branch_if_equal(self.values.value(left), second, same, other)
            return
        b = self.side(right)
        self.compare(self.side(left), b, left.type)
        self.out.leave(Kind.JUMP, targets=[same])
        self.out.start(self.differs)  # `other` may close a loop, which an inner one must not do
        self.out.leave(Kind.JUMP, targets=[other])

    def side(self, node: typed.Expression) -> Selection:
        if node.type.is_flat:
            cells = temporaries(node.type.size)
            self.out.move(cells, self.values.value(node))
            return Selection(None, [*cells])
        assert isinstance(node, typed.Place)
        return self.places.select(node, before_a_call=True)

    def compare(self, a: Selection, b: Selection, kind: Type) -> None:
        if isinstance(kind, String):
            self.strings(a.divided(kind.count), b.divided(kind.count), kind)
        elif isinstance(kind, ArrayType):
            count, element = kind.count, kind.element
            while isinstance(element, ArrayType) and not isinstance(element, String):
                count, element = count * element.count, element.element
            with self.counting(count) as index:
                a, b = (each.divided(count).moved(0, index) for each in (a, b))
                self.compare(a, b, element)
        elif isinstance(kind, Record) and (kind.has_variants or not kind.is_flat):
            for variants, portions in groupby(kind.portions(), lambda each: each.variants):
                with only_if_chosen(self.access, ((a, each) for each in variants)):
                    for field, _, _ in portions:
                        self.compare(part_of(a, field), part_of(b, field), field.type)
        elif isinstance(kind, SetType) and not kind.is_flat:
            with self.counting(kind.size) as index:
                self.flat(*(each.divided(kind.size).moved(0, index) for each in (a, b)))
        else:
            self.flat(a, b)

    def flat(self, a: Selection, b: Selection) -> None:
        onward = Block()
        self.out.branch_if_equal(self.access.load(a), self.access.load(b), onward, self.differs)
        self.out.start(onward)

    def strings(self, a: Selection, b: Selection, kind: String) -> None:
        index, again, done = temporaries(1), Block(), Block()
        self.flat(a, b)
        self.out.move(index, self.access.load(a))
        with self.out.only_if(Kind.LESS, kind.capacity, index[0]):  # as `fillchar` may leave it
            self.out.copy(index[0], kind.capacity)
        self.out.branch(Kind.EQUAL, index, (0,), done, again)
        self.out.start(again)
        term = Term(index, 0, kind.capacity)
        self.flat(a.moved(0, term), b.moved(0, term))
        self.out.emit(Kind.SUB, index, index, (1,))
        self.out.branch(Kind.EQUAL, index, (0,), done, again)
        self.out.start(done)

    @contextmanager
    def counting(self, count: int) -> Iterator[Term]:
        size = 1 + (count > 256)
        index, again, done = temporaries(size), Block(), Block()
        self.out.move(index, (0,) * size)
        self.out.enter(again)
        yield Term(index, 0, count - 1)
        self.out.emit(Kind.ADD, index, index, to_bytes(1, size))
        self.out.branch_if_equal(index, to_bytes(count, size), done, again)
        self.out.start(done)
