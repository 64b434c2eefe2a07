"""Passes open arrays: their own stripes to a copy of the routine, or else their addresses."""

from nes_pascal.ir import model as ir
from nes_pascal.ir.builder import temporaries
from nes_pascal.ir.model import Block, Bytes, Cell
from nes_pascal.ir.operations import Kind, constant_value, to_bytes
from nes_pascal.lowering.body import Body, Copies
from nes_pascal.lowering.bulk import Bulk
from nes_pascal.lowering.extents import Extents, in_two_bytes
from nes_pascal.lowering.selections import Binding, Extent, Pointed, Selection, Shape, Term
from nes_pascal.lowering.sets import Sets
from nes_pascal.lowering.temporaries import Temporaries
from nes_pascal.semantics import typed
from nes_pascal.types import OPEN_STRING, STRING, ArrayType, SetType, String, Type
from nes_pascal.types.open_arrays import row_of


class OpenArrays:
    def __init__(self, body: Body, copies: Copies, bulk: Bulk, room: Temporaries) -> None:
        self.body, self.out, self.bulk, self.room = body, body.out, bulk, room
        self.sharing, self.addresses = copies.sharing, copies.addresses
        self.values, self.places, self.access = bulk.values, bulk.places, bulk.access
        self.extents = Extents(body, bulk.values)

    def given(self, node: typed.Expression, wanted: ArrayType, before_a_call: bool) -> Selection:
        kind = node.type
        assert isinstance(kind, ArrayType)
        whole = (
            self.places.select(node, before_a_call)
            if isinstance(node, typed.Place)
            else self.listed(node, kind)
        )
        row = self.extents.row(whole, kind)
        if wanted.element is OPEN_STRING and kind.element is not OPEN_STRING:
            return row._replace(extent=row.extended._replace(stride=kind.element.size))
        return row

    def listed(self, node: typed.Expression, kind: ArrayType) -> Selection:
        whole = self.room.take(kind, node.at)
        for position, item in enumerate(node.operands):
            target, element = whole.divided(kind.count).moved(position), kind.element
            if element.is_flat:
                self.access.store(target, self.values.value(item))
            elif isinstance(element, SetType):
                source = Sets(self.body, self.values, self.bulk).in_memory(item)
                self.bulk.copy_between(target, element, source, element)
            elif isinstance(item, typed.Text):
                text = Selection(None, [self.body.layout.text(item.value)])
                self.bulk.copy_between(target, element, text, OPEN_STRING)
            else:
                assert isinstance(item, typed.Place)
                self.bulk.copy_between(target, element, self.places.select(item, True), item.type)
        return whole

    def copied(self, row: Selection, element: Type, node: typed.Expression) -> Selection:
        """Into room for as many elements as it can have."""
        extent = row.extended
        element = String(STRING.name, extent.stride - 1) if extent.stride else element
        whole = self.room.take(row_of(extent.most, element), node.at)
        copy = whole.divided(extent.most)._replace(extent=extent)
        size, again, done = extent.length_size, Block(), Block()
        left, zero = temporaries(size), (0,) * size
        self.out.move(left, extent.length[:size])
        self.out.enter(test := Block())
        self.out.branch_if_equal(left, zero, done, again)
        self.out.start(again)
        self.out.emit(Kind.SUB, left, left, to_bytes(1, size))
        term = Term(left, 0, extent.most - 1)
        self.bulk.copy_between(copy.moved(0, term), element, row.moved(0, term), element)
        self.out.leave(Kind.JUMP, targets=[test])
        self.out.start(done)
        return copy

    def binding(self, row: Selection, parameter: typed.Variable, is_alone: bool) -> Binding:
        """`is_alone` says that the callee has no other way to the array."""
        assert isinstance(parameter.type, ArrayType)
        extent, first = row.extended, row.regions[0]
        assert isinstance(first, ir.Array)
        is_chosen = is_alone and parameter in self.sharing.shared and not self.body.routine.in_nmi
        if is_chosen or isinstance(first, Pointed):
            most = self.sharing.longest[parameter]
            if binding := self.by_address(row, Shape(max(most, extent.most, 255))):
                return binding
        is_full = constant_value(extent.length) == extent.most
        is_full &= parameter not in self.sharing.sliced
        each = extent.stride or parameter.type.element.stripes()[0].length
        is_all = is_full and first.length == extent.most * each
        shape = Shape(extent.most, is_full, extent.stride)
        return Binding(row.root, tuple(row.regions), 1 if is_all else first.length // each, shape)

    def by_address(self, selection: Selection, shape: Shape | None = None) -> Binding | None:
        if not (space := self.addresses.space_of(selection)):
            return None
        spaces = (space,) * len(selection.regions)
        return Binding(self.addresses.roots[space], spaces, 1, shape, by_address=True)

    def further_arguments(self, selection: Selection, binding: Binding) -> Bytes:
        """Those after the index: an address for each stripe, and the length."""
        arguments: Bytes = ()
        if binding.by_address:
            offset, total = selection.offset, self.access.total(selection, 2, 0)
            for region in selection.regions:
                if isinstance(region, Pointed):
                    start: Bytes = self.out.compute(Kind.ADD, region.address, to_bytes(offset, 2))
                else:
                    assert isinstance(region, ir.Array)
                    start = self.body.program.address_of(region, offset)
                arguments += self.out.compute(Kind.ADD, total, start) if selection.terms else start
        return arguments + (
            selection.extended.length[: binding.shape.length_size] if binding.shape else ()
        )

    def receive(self, selection: Selection, binding: Binding) -> tuple[Selection, list[Cell]]:
        """The callee's side of those."""
        cells: list[Cell] = []
        if binding.by_address:
            spaces = (each for each in binding.regions if isinstance(each, ir.Array))
            pointed = [Pointed(space, temporaries(2)) for space in spaces]
            selection = selection._replace(regions=[*pointed])
            cells += [cell for each in pointed for cell in each.address]
        if shape := binding.shape:
            cells += (length := temporaries(shape.length_size))
            known = in_two_bytes(length) if length else to_bytes(shape.most, 2)
            selection = selection._replace(extent=Extent(known, shape.most, shape.stride))
        return selection, cells
