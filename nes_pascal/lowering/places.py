"""Finds the bytes that a place names, and reads and writes them."""

from __future__ import annotations

from typing import NamedTuple

from nes_pascal.builtins import BuiltinDescriptor, Phase, steps
from nes_pascal.diagnostics import Position
from nes_pascal.ir import model as ir
from nes_pascal.ir.builder import temporaries
from nes_pascal.ir.model import Block, Bytes, Cell, Element, Far, Place
from nes_pascal.ir.operations import Kind, to_bytes
from nes_pascal.ir.wide import Choice, WideBuilder
from nes_pascal.lowering.storage import Layout
from nes_pascal.semantics import typed
from nes_pascal.types import OPEN_STRING, Scalar

BAD_INDEX, OUT_OF_RANGE, DIVISION_BY_ZERO, FAILED_ASSERT = range(1, 5)
MAX_FILE_NAME = 31  # as in runtime/core/checks.s


class Term(NamedTuple):
    """An index from `low` to `high`, times a factor."""

    value: tuple[int | Cell, ...]
    low: int
    high: int
    signed: bool = False
    factor: int = 1


class Selection(NamedTuple):
    """Some stripes of a variable, and which value in them: number `offset` plus the terms."""

    root: typed.Variable | None
    regions: list[ir.Region]
    offset: int = 0
    terms: tuple[Term, ...] = ()

    def divided(self, parts: int) -> Selection:
        """The first part of the selected value, now that each value counts as so many."""
        terms = tuple(term._replace(factor=term.factor * parts) for term in self.terms)
        return self._replace(offset=self.offset * parts, terms=terms)

    def moved(self, offset: int, *terms: Term) -> Selection:
        return self._replace(offset=self.offset + offset, terms=self.terms + terms)

    def fits_a_subscript(self) -> bool:
        return (
            all(t.low >= 0 for t in self.terms) and sum(t.high * t.factor for t in self.terms) < 256
        )

    def is_far(self) -> bool:
        """Beyond what an index register reaches. The regions are of one length."""
        region = self.regions[0]
        return isinstance(region, ir.Array) and region.length > 256 and not self.fits_a_subscript()

    def is_port(self) -> bool:
        return bool(self.root and self.root.home is typed.Home.PORT)


class PlaceLowering(WideBuilder):
    def __init__(self, layout: Layout, routine: ir.Routine, phase: Phase, checks: bool) -> None:
        super().__init__()
        self.program = layout.program
        self.layout = layout
        self.routine = routine
        self.phase = phase
        self.checks = checks
        self.bound: dict[typed.Variable | typed.Opened, Selection] = {}

    def value(self, node: typed.Expression, before_a_call: bool = False, size: int = 0) -> Bytes:
        raise NotImplementedError

    def builtin(self, builtin: BuiltinDescriptor) -> ir.Builtin:
        return ir.Builtin(builtin, self.phase, self.program.every_global)

    def whole(self, variable: typed.Variable) -> Selection:
        if variable not in self.bound:
            if variable.home in (typed.Home.LOCAL, typed.Home.REFERENCE):
                regions = self.layout.regions(variable, None)
                if not variable.type.is_flat:
                    self.layout.fix_in_memory(variable, regions, self.routine)
            else:
                regions = self.layout.lasting_regions(variable)
            self.bound[variable] = Selection(variable, regions)
        return self.bound[variable]

    def select(self, node: typed.Place, before_a_call: bool = False) -> Selection:
        """`before_a_call` makes it stay put, whatever is assigned meanwhile."""
        if isinstance(node, typed.VariablePlace):
            return self.whole(node.variable)
        if isinstance(node, typed.FieldPlace):
            whole, first = self.select(node.record, before_a_call), node.field.first_stripe
            return whole._replace(regions=whole.regions[first : first + node.type.stripe_count])
        if isinstance(node, typed.Opened):
            return self.bound[node]
        assert isinstance(node, typed.ElementPlace)
        array, bounds = (
            self.select(node.array, before_a_call or node.index.calls),
            node.array_type.index,
        )
        if node.array_type is not OPEN_STRING:
            array = array.divided(node.array_type.count)
        elif self.checks:
            return self.within_string(array, node.index)
        if isinstance(node.index, typed.Constant):
            return array.moved(node.index.value - bounds.lowest)
        kind = node.index.scalar.base
        index = tuple(
            each
            if isinstance(each, Cell) and not (each.volatile or before_a_call)
            else self.snapshot(each)
            for each in self.value(node.index)
        )
        self.check_range(index, kind, bounds, BAD_INDEX, node.index.at)
        low, high = max(bounds.lowest, kind.lowest), min(bounds.highest, kind.highest)
        high = min(high, 255) if index[1:] == (0,) else high
        return array.moved(-bounds.lowest, Term(index, low, high, kind.signed))

    def within_string(self, string: Selection, node: typed.Expression) -> Selection:
        """Its size is unknown, so its length is the bound."""
        index, good, bad = tuple(map(self.snapshot, self.value(node))), Block(), Block()
        self.branch(
            Kind.LESS, self.extended(self.load(string), len(index), False), index, bad, good
        )
        self.fail(bad, good, BAD_INDEX, node.at)
        return string.moved(0, Term(index[:1], 0, 255))

    def total(self, selection: Selection, size: int, offset: int) -> Bytes:
        result: Bytes = ()
        for term in selection.terms:
            part = self.extended(term.value, size, term.signed)
            if term.factor != 1:
                part = self.compute(Kind.MUL, part, to_bytes(term.factor, size))
            result = self.compute(Kind.ADD, result, part) if result else part
        if result and offset:
            return self.compute(Kind.ADD, result, to_bytes(offset, size))
        return result or to_bytes(offset, size)

    def near(self, selection: Selection) -> tuple[Place, ...]:
        regions, offset, terms = selection[1:]
        subscript = None
        if terms:
            low, high = terms[0].low, terms[0].high
            if selection.fits_a_subscript():
                inside = 0
            elif len(terms) == 1 and terms[0].factor == 1 and low >> 8 == high >> 8:
                inside, offset = 0, offset + (low & ~255)
            else:  # the sum is formed in full, since its parts alone may not fit a byte
                inside, offset = offset, 0
            (index,) = self.total(selection, 1, inside)
            if isinstance(index, Cell):
                subscript = index
            elif isinstance(index, int):
                offset += index
        return tuple(
            Element(region, offset, subscript) if isinstance(region, ir.Array) else region
            for region in regions
            if isinstance(region, Cell | ir.Array)
        )

    def far(self, selection: Selection, *, stores: bool) -> tuple[list[Far], Bytes]:
        arrays = [region for region in selection.regions if isinstance(region, ir.Array)]
        callees, last = (
            [Far(each, selection.offset, stores) for each in arrays],
            selection.terms[-1],
        )
        if last.factor == 1 and last.low >= 0 and last.high < 256:
            row = self.total(selection._replace(terms=selection.terms[:-1]), 2, 0)
            return callees, (*row, last.value[0])
        low, high = self.total(selection, 2, 0)
        return callees, (0, high, low)

    def load(self, selection: Selection, before_a_call: bool = False) -> Bytes:
        """Of a flat type. A port is read here and now, and only once."""
        if selection.is_far():
            (callees, index), result = (
                self.far(selection, stores=False),
                temporaries(len(selection.regions)),
            )
            for callee, cell in zip(callees, result, strict=True):
                cell.highest = callee.array.highest
                self.call(callee, index, (cell,))
            return result
        places = self.near(selection)
        return tuple(map(self.snapshot, places)) if before_a_call or selection.is_port() else places

    def store(self, selection: Selection, value: Bytes) -> None:
        if not selection.is_far():
            self.move(self.near(selection), value)
            return
        callees, index = self.far(selection, stores=True)
        for callee, byte in zip(callees, value, strict=True):
            self.call(callee, (*index, byte))

    def check_range(
        self, value: Bytes, kind: Scalar, bounds: Scalar, what: int, at: Position
    ) -> None:
        if self.checks:
            good, bad = Block(), Block()
            self.dispatch(value, kind.signed, [Choice(bounds.lowest, bounds.highest, good)], bad)
            self.fail(bad, good, what, at)

    def fail(self, bad: Block, good: Block, what: int, at: Position) -> None:
        """Writes the block that halts, and goes on in the other."""
        where = at.locate()
        name = where.path.replace("\\", "/").rpartition("/")[2].encode(errors="replace")
        low, high = to_bytes(min(where.line, 0xFFFF), 2)
        record = self.layout.table("check", bytes([high, what, *name[:MAX_FILE_NAME], 0]))
        self.program.check_text.update(name[:MAX_FILE_NAME], b":0123456789")
        self.start(bad)
        self.call(self.builtin(steps.CHECK_FAILED), (*self.program.address_of(record), low))
        self.leave(Kind.HALT)
        self.start(good)
