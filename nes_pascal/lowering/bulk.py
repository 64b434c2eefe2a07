"""Copies and fills whole arrays, records and strings."""

from collections.abc import Iterator
from contextlib import contextmanager

from nes_pascal.debuginfo.checks import CheckKind
from nes_pascal.ir import model as ir
from nes_pascal.ir.builder import temporaries
from nes_pascal.ir.model import Block, Cell, Operand
from nes_pascal.ir.operations import Kind
from nes_pascal.lowering.access import Access
from nes_pascal.lowering.body import Body, Values
from nes_pascal.lowering.checks import Checks
from nes_pascal.lowering.places import Places
from nes_pascal.lowering.selections import Selection, Term
from nes_pascal.semantics import typed
from nes_pascal.types import (
    BOOLEAN,
    METASPRITE,
    OPEN_STRING,
    WORD,
    Scalar,
    String,
    Stripe,
    Type,
)

MAX_UNROLLED = 3  # bytes of a stripe


def _stripe(selection: Selection, number: int, stripe: Stripe) -> Selection:
    return selection._replace(regions=[selection.regions[number]]).divided(stripe.length)


class Bulk:
    def __init__(self, body: Body, values: Values, places: Places) -> None:
        self.values = values
        self.places = places
        self.body = body
        self.out = body.out
        self.checks = Checks(body)
        self.access = Access(body)

    @contextmanager
    def counting(self, count: int) -> Iterator[Term]:
        """Repeats what is written meanwhile, for each index below a count of at most 256."""
        index, again, done = Cell(), Block(), Block()
        self.out.copy(index, 0)
        self.out.enter(again)
        yield Term((index,), 0, count - 1)
        self.out.emit(Kind.ADD, (index,), (index,), (1,))
        self.out.branch(Kind.EQUAL, (index,), (count & 255,), done, again)
        self.out.start(done)

    def transfer(self, pairs: list[tuple[Selection, Selection | Operand]], count: int) -> None:
        """Sets so many bytes from each selection on, to the bytes of another or to one value."""

        def step(offset: int, *terms: Term) -> None:
            for target, source in pairs:
                if isinstance(source, Selection):
                    (source,) = self.access.load(source.moved(offset, *terms))
                self.access.store(target.moved(offset, *terms), (source,))

        whole_pages, rest = count & ~255, count & 255
        if whole_pages:
            with self.counting(256) as index:
                for page in range(0, whole_pages, 256):
                    step(page, index)
        if rest > MAX_UNROLLED:
            with self.counting(rest) as index:
                step(whole_pages, index)
        for offset in range(whole_pages, count) if rest <= MAX_UNROLLED else ():
            step(offset)

    def copy_whole(self, node: typed.Assignment) -> None:
        assert isinstance(node.value, typed.Place)
        kind, target = node.target.type, self.places.select(node.target, before_a_call=True)
        self.copy_between(
            target, kind, self.places.select(node.value, before_a_call=True), node.value.type
        )

    def copied(self, selection: Selection, kind: Type, argument: typed.Expression) -> Selection:
        if not selection.root or selection.root.home is typed.Home.ROM:
            return selection
        own = kind
        if kind is OPEN_STRING and isinstance(region := selection.regions[0], ir.Array):
            own = String(kind.name, min(region.length, argument.type.size) - 1)
        copy = self.body.whole(typed.Variable("argument", own, argument.at, typed.Home.LOCAL))
        self.copy_between(copy, own, selection, kind)
        return copy.divided(own.size) if kind is OPEN_STRING else copy

    def copy_between(self, target: Selection, kind: Type, source: Selection, given: Type) -> None:
        if isinstance(kind, String):
            self.copy_string(target, kind, source, given)
            return
        by_length: dict[int, list[tuple[Selection, Selection | Operand]]] = {}
        for number, stripe in enumerate(kind.stripes()):
            to, from_ = _stripe(target, number, stripe), _stripe(source, number, stripe)
            by_length.setdefault(stripe.length, []).append((to, _simplest(from_)))
        for length, pairs in by_length.items():
            self.transfer(pairs, length)

    def copy_string(self, target: Selection, kind: String, source: Selection, given: Type) -> None:
        """As much of it as fits."""
        target = target.divided(kind.count)
        source = source if given is OPEN_STRING else source.divided(given.size)
        index, again, done = Cell(), Block(), Block()
        self.out.move((index,), self.access.load(source))
        if given.size > kind.size:
            with self.out.only_if(Kind.LESS, kind.capacity, index):
                self.out.copy(index, kind.capacity)
        self.access.store(target, (index,))
        self.out.branch(Kind.EQUAL, (index,), (0,), done, again)
        self.out.start(again)
        term = Term((index,), 0, kind.capacity)
        self.access.store(target.moved(0, term), self.access.load(source.moved(0, term)))
        self.out.emit(Kind.SUB, (index,), (index,), (1,))
        self.out.branch(Kind.EQUAL, (index,), (0,), done, again)
        self.out.start(done)

    def clear(self, target: Selection, kind: Type) -> None:
        by_length: dict[int, list[tuple[Selection, Selection | Operand]]] = {}
        for number, stripe in enumerate(kind.stripes()):
            by_length.setdefault(stripe.length, []).append((_stripe(target, number, stripe), 0))
        for length, pairs in by_length.items():
            self.transfer(pairs, length)

    def fill(self, node: typed.Fill) -> None:
        target = self.places.select(node.target, before_a_call=True)
        count = self.values.value(node.count, before_a_call=True) if node.count else ()
        (value,) = self.values.value(node.value, before_a_call=True)
        by_length: dict[int, list[tuple[Selection, Selection | Operand]]] = {}
        for number, stripe in enumerate(node.target.type.stripes()):
            pair = _stripe(target, number, stripe), self.legal(value, stripe)
            by_length.setdefault(stripe.length, []).append(pair)
        if not node.count:
            for length, pairs in by_length.items():
                self.transfer(pairs, length)
            return
        (((start, legal),),) = by_length.values()
        region = start.regions[0]
        assert isinstance(region, ir.Array) and not isinstance(legal, Selection)
        if self.checks.are_on:
            room = Scalar("", 0, region.length, base=WORD)
            end = self.out.compute(Kind.ADD, self.access.total(start, 2, start.offset), count)
            for each in (count, end):
                self.checks.check_range(each, WORD, room, CheckKind.BAD_INDEX, node.at)
        if isinstance(node.count, typed.Constant):
            self.transfer([(start, legal)], node.count.value)
            return
        size = 1 if count[1] == 0 else 2
        index, test, body, done = temporaries(size), Block(), Block(), Block()
        self.out.move(index, (0,) * size)
        self.out.enter(test)
        self.out.branch_if_equal(index, count[:size], done, body)
        self.out.start(body)
        self.access.store(
            start.moved(0, Term(index, 0, min(region.length, 1 << 8 * size) - 1)), (legal,)
        )
        self.out.emit(Kind.ADD, index, index, (1, 0)[:size])
        self.out.leave(Kind.JUMP, targets=[test])
        self.out.start(done)

    def legal(self, value: Operand, stripe: Stripe) -> Operand:
        """The optimizer counts on booleans, colours and handles being in range."""
        highest = self.body.layout.highest(stripe)
        if stripe.scalar is METASPRITE or value == 0:
            return 0
        if stripe.scalar.base is not BOOLEAN:
            return value if highest == 255 else self.out.byte(Kind.AND, value, highest)
        yes, no, truth = Block(), Block(), Cell(highest=1)
        self.out.branch(Kind.EQUAL, (value,), (0,), no, yes)
        self.out.choose(truth, yes, no)
        return truth


def _simplest(source: Selection) -> Selection | Operand:
    """A stripe in ROM that repeats one value need not be there."""
    variable = source.regions[0].variable
    contents = variable.contents if variable else b""
    return contents[0] if contents and contents.count(contents[0]) == len(contents) else source
