"""Lowers `move`: the same elements of each stripe, in the direction that suits an overlap."""

from nes_pascal.debuginfo.checks import CheckKind
from nes_pascal.ir import model as ir
from nes_pascal.ir.builder import temporaries
from nes_pascal.ir.model import Block, Bytes
from nes_pascal.ir.operations import Kind, to_bytes
from nes_pascal.lowering.access import Access
from nes_pascal.lowering.body import Body, Values
from nes_pascal.lowering.checks import Checks
from nes_pascal.lowering.clamps import clamped
from nes_pascal.lowering.places import Places
from nes_pascal.lowering.selections import Selection, Term
from nes_pascal.semantics import typed
from nes_pascal.semantics.typed.strings import Move
from nes_pascal.types import OPEN_STRING, WORD, Scalar, innermost

Pairs = list[tuple[Selection, Selection]]  # sources, with their targets


def _length(run: Selection) -> int:
    return region.length if isinstance(region := run.regions[0], ir.Array) else 1


class Moves:
    def __init__(self, body: Body, values: Values, places: Places) -> None:
        self.values, self.places, self.out = values, places, body.out
        self.checks, self.access = Checks(body), Access(body)

    def first_element(self, place: typed.Place) -> Selection:
        whole, kind = self.places.select(place, before_a_call=True), place.type
        return whole if kind is OPEN_STRING else whole.divided(kind.size // innermost(kind).size)

    def move(self, node: Move) -> None:
        source, target = self.first_element(node.source), self.first_element(node.target)
        count = clamped(self.out, self.values, node.count, 0, WORD.highest, WORD.highest)
        if not node.unit:
            size = count[0]
            assert isinstance(size, int)
            sources, targets = (self.bytes_of(each, size, node) for each in (source, target))
            value = [self.access.load(each, before_a_call=True) for each in sources]
            for place, byte in zip(targets, value, strict=True):
                self.access.store(place, byte)
            return
        by_length: dict[int, Pairs] = {}
        for number, stripe in enumerate(node.unit.stripes()):
            a, b = (
                each._replace(regions=[each.regions[number]]).divided(stripe.length)
                for each in (source, target)
            )
            by_length.setdefault(stripe.length, []).append((a, b))
        for length, pairs in by_length.items():
            total = self.out.compute(Kind.MUL, count, to_bytes(length, 2)) if length > 1 else count
            self.runs(pairs, total, node)

    def bytes_of(self, start: Selection, count: int, node: Move) -> list[Selection]:
        """Of a number, or of an array of bytes."""
        if start.regions[1:]:
            return [start._replace(regions=[each]) for each in start.regions[:count]]
        self.check(start, to_bytes(count, 2), node)
        return [start.moved(offset) for offset in range(count)]

    def check(self, start: Selection, count: Bytes, node: Move) -> None:
        if self.checks.are_on and isinstance(start.regions[0], ir.Array):
            room = Scalar("", 0, _length(start), base=WORD)
            end = self.out.compute(Kind.ADD, self.access.total(start, 2, start.offset), count)
            for each in (count, end):
                self.checks.check_range(each, WORD, room, CheckKind.BAD_INDEX, node.at)

    def runs(self, pairs: Pairs, count: Bytes, node: Move) -> None:
        (source, target), some, upward, downward, done = pairs[0], *(Block() for _ in range(4))
        for each in (source, target):
            self.check(each, count, node)
        most = min(_length(source), _length(target))
        self.out.branch_if_equal(count, (0, 0), done, some)
        self.out.start(some)
        if source.regions == target.regions:
            starts = [self.access.total(each, 2, each.offset) for each in (source, target)]
            self.out.branch(Kind.LESS, starts[0], starts[1], downward, upward)
            self.out.start(downward)
            self.loop(pairs, count[: 1 + (most > 256)], most, done, is_downward=True)
            self.out.start(upward)
        self.loop(pairs, count[: 1 + (most > 256)], most, done, is_downward=False)
        self.out.start(done)

    def loop(self, pairs: Pairs, count: Bytes, most: int, done: Block, is_downward: bool) -> None:
        """In one byte, a count of 0 stands for 256."""
        size, again = len(count), Block()
        index, zero, one = temporaries(size), (0,) * size, to_bytes(1, size)
        self.out.move(index, count if is_downward else zero)
        self.out.enter(again)
        if is_downward:
            self.out.emit(Kind.SUB, index, index, one)
        term = Term(index, 0, most - 1)
        for source, target in pairs:
            self.access.store(target.moved(0, term), self.access.load(source.moved(0, term)))
        if not is_downward:
            self.out.emit(Kind.ADD, index, index, one)
        self.out.branch_if_equal(index, zero if is_downward else count, done, again)
