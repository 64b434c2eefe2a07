"""Finds the bytes that a place names."""

from nes_pascal.debuginfo.checks import CheckKind
from nes_pascal.ir.model import Block, Cell
from nes_pascal.ir.operations import Kind
from nes_pascal.lowering.access import Access
from nes_pascal.lowering.body import Body, Values
from nes_pascal.lowering.checks import Checks
from nes_pascal.lowering.extents import Extents
from nes_pascal.lowering.selections import Selection, Term
from nes_pascal.semantics import typed
from nes_pascal.semantics.typed.open_arrays import Slice
from nes_pascal.semantics.typed.strings import Computed
from nes_pascal.types import OPEN_STRING


class Places:
    def __init__(self, body: Body, values: Values) -> None:
        self.values = values
        self.body = body
        self.out = body.out
        self.checks = Checks(body)
        self.access = Access(body)
        self.extents = Extents(body, values)

    def select(self, node: typed.Place, before_a_call: bool = False) -> Selection:
        """`before_a_call` makes it stay put, whatever is assigned meanwhile."""
        if isinstance(node, typed.VariablePlace):
            return self.body.whole(node.variable)
        if isinstance(node, typed.FieldPlace):
            whole, first = self.select(node.record, before_a_call), node.field.first_stripe
            return whole._replace(regions=whole.regions[first : first + node.type.stripe_count])
        if isinstance(node, Computed):
            return self.values.hold(node)
        if isinstance(node, typed.Opened):
            return self.body.bound[node]
        if isinstance(node, Slice):
            whole = self.select(node.array, before_a_call or node.calls)
            return self.extents.slice(self.extents.row(whole, node.array.type), node)
        assert isinstance(node, typed.ElementPlace)
        array, bounds = (
            self.select(node.array, before_a_call or node.index.calls),
            node.array_type.index,
        )
        if array.extent:
            return self.extents.element(array, node.index, before_a_call)
        if node.array_type is not OPEN_STRING:
            array = array.divided(node.array_type.count)
        elif self.checks.are_on:
            return self.within_string(array, node.index)
        if isinstance(node.index, typed.Constant):
            return array.moved(node.index.value - bounds.lowest)
        kind = node.index.scalar.base
        index = tuple(
            each
            if isinstance(each, Cell) and not (each.volatile or before_a_call)
            else self.out.snapshot(each)
            for each in self.values.value(node.index)
        )
        self.checks.check_range(index, kind, bounds, CheckKind.BAD_INDEX, node.index.at)
        low, high = max(bounds.lowest, kind.lowest), min(bounds.highest, kind.highest)
        high = min(high, 255) if set(index[1:]) == {0} else high
        return array.moved(-bounds.lowest, Term(index, low, high, kind.signed))

    def within_string(self, string: Selection, node: typed.Expression) -> Selection:
        """Its size is unknown, so its length is the bound."""
        index, good, bad = tuple(map(self.out.snapshot, self.values.value(node))), Block(), Block()
        self.out.branch(
            Kind.LESS,
            self.out.extended(self.access.load(string), len(index), False),
            index,
            bad,
            good,
        )
        self.checks.fail(bad, good, CheckKind.BAD_INDEX, node.at)
        return string.moved(0, Term(index[:1], 0, 255))
