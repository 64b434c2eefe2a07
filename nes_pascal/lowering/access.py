"""Reads and writes what has been selected."""

from nes_pascal.ir import model as ir
from nes_pascal.ir.builder import temporaries
from nes_pascal.ir.model import Bytes, Cell, Element, LongAccess, Place
from nes_pascal.ir.operations import Kind, to_bytes
from nes_pascal.lowering.body import Body
from nes_pascal.lowering.selections import Selection
from nes_pascal.types import Type


class Access:
    def __init__(self, body: Body) -> None:
        self.out = body.out

    def total(self, selection: Selection, size: int, offset: int) -> Bytes:
        result: Bytes = ()
        for term in selection.terms:
            part = self.out.extended(term.value, size, term.signed)
            if term.factor != 1:
                part = self.out.compute(Kind.MUL, part, to_bytes(term.factor, size))
                self.out.block.ops[-1].bound = (
                    term.high if 0 <= term.low <= term.high < 255 else 255
                )
            result = self.out.compute(Kind.ADD, result, part) if result else part
        if result and offset:
            return self.out.compute(Kind.ADD, result, to_bytes(offset, size))
        return result or to_bytes(offset, size)

    def near(self, selection: Selection) -> tuple[Place, ...]:
        regions, offset, terms = selection.regions, selection.offset, selection.terms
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

    def long(self, selection: Selection, *, stores: bool) -> tuple[list[LongAccess], Bytes]:
        arrays = [region for region in selection.regions if isinstance(region, ir.Array)]
        callees, last = (
            [LongAccess(each, selection.offset, stores) for each in arrays],
            selection.terms[-1],
        )
        if last.factor == 1 and last.low >= 0 and last.high < 256:
            row = self.total(selection._replace(terms=selection.terms[:-1]), 2, 0)
            return callees, (*row, last.value[0])
        low, high = self.total(selection, 2, 0)
        return callees, (0, high, low)

    def load(self, selection: Selection, before_a_call: bool = False) -> Bytes:
        """Of a flat type. A port is read here and now, and only once."""
        if pointed := selection.in_their_spaces():
            return tuple(byte for each in pointed for byte in self.load(each))
        if selection.is_long():
            (callees, index), result = (
                self.long(selection, stores=False),
                temporaries(len(selection.regions)),
            )
            for callee, cell in zip(callees, result, strict=True):
                cell.highest = callee.array.highest
                self.out.call(callee, index, (cell,))
            return result
        places = self.near(selection)
        return (
            tuple(map(self.out.snapshot, places))
            if before_a_call or selection.is_port()
            else places
        )

    def store(self, selection: Selection, value: Bytes) -> None:
        if pointed := selection.in_their_spaces():
            for each, byte in zip(pointed, value, strict=True):
                self.store(each, (byte,))
            return
        if not selection.is_long():
            self.out.move(self.near(selection), value)
            return
        callees, index = self.long(selection, stores=True)
        for callee, byte in zip(callees, value, strict=True):
            self.out.call(callee, (*index, byte))

    def gather(self, selection: Selection, kind: Type) -> Bytes:
        """All the bytes of a flat value, or of one that is a single row."""
        if kind.is_flat:
            return self.load(selection)
        row = selection.divided(kind.size)
        return tuple(self.load(row.moved(offset))[0] for offset in range(kind.size))

    def scatter(self, selection: Selection, kind: Type, value: Bytes) -> None:
        """The reverse of `gather`."""
        if kind.is_flat:
            self.store(selection, value)
            return
        for offset, byte in enumerate(value):
            self.store(selection.divided(kind.size).moved(offset), (byte,))
