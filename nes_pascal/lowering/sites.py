"""Lowers what call sites remember.

A stateful routine takes its site's state as a hidden reference. That gives each site its own copy
of the code, unless the routine is shared: then it is passed its site's offset in the one block.
"""

from collections import Counter
from collections.abc import Mapping
from types import MappingProxyType

from nes_pascal.ir import model as ir
from nes_pascal.ir.model import Bytes
from nes_pascal.ir.operations import Kind
from nes_pascal.ir.program import Program
from nes_pascal.lowering.expressions import ExpressionLowering
from nes_pascal.lowering.places import Selection, Term
from nes_pascal.semantics import typed
from nes_pascal.types import RecordField

Views = dict[typed.Routine, list[ir.Region]]
MAX_SHARED_BYTES = 256  # as far as an index register reaches


def shared_views(source: typed.Program, program: Program, block: ir.Variable) -> Views:
    """For each routine with several sites, regions that an offset moves to any one of them."""
    if block.size > MAX_SHARED_BYTES:
        return {}
    sites = Counter(source.roots.keys())
    for routine in reversed(source.reaches):
        for callee in _stateful_callees(routine):
            sites[callee] += sites[routine]
    views: Views = {}
    for routine in source.reaches:
        own = (v.type for v in routine.state_fields if isinstance(v, typed.Variable))
        can_share = all(kind.is_flat for kind in own) and routine not in source.roots
        can_share &= all(callee in views for callee in _stateful_callees(routine))
        if routine.state and sites[routine] > 1 and can_share:
            views[routine], offset = [], 0
            for stripe in routine.state.stripes():
                array = ir.Array(routine.name + stripe.path, 255, block, offset)
                array.length, offset = block.size - offset, offset + stripe.length
                views[routine].append(array)
            program.track(views[routine])
    return views


def _stateful_callees(routine: typed.Routine) -> list[typed.Routine]:
    return [site.routine for site in routine.state_fields if isinstance(site, typed.RoutineCall)]


def part_of(whole: Selection, field: RecordField) -> Selection:
    first = field.first_stripe
    return whole._replace(regions=whole.regions[first : first + field.type.stripe_count])


class SiteLowering(ExpressionLowering):
    source: typed.Program
    views: Views
    sites: Mapping[typed.Expression, Selection] = MappingProxyType({})
    is_shared = False

    def take_state(self, routine: typed.Routine, state: Selection | None) -> None:
        if not state:
            return
        parts = {owner: part_of(state, field) for owner, field in routine.state_fields.items()}
        self.bound |= {v: part for v, part in parts.items() if isinstance(v, typed.Variable)}
        self.sites = {s: part for s, part in parts.items() if isinstance(s, typed.Expression)}
        self.is_shared = state.regions == self.views.get(routine)

    def state_for(self, call: typed.RoutineCall) -> tuple[Selection, int]:
        """Also how many sites that selection could stand for."""
        site = self.sites[call]
        first = site.regions[0]
        if site.root is self.source.call_state and call.routine in self.views:
            assert first.variable
            view = Selection(site.root, self.views[call.routine], first.offset, site.terms)
            return view, first.variable.size
        each = call.routine.state.stripes()[0].length if call.routine.state else 1
        return site, first.length // each if isinstance(first, ir.Array) else 1

    def delayed(self, node: typed.Delay) -> Bytes:
        value, site = self.value(node.operands[0], before_a_call=True), self.sites[node]
        position, ring = (site._replace(regions=r) for r in (site.regions[:1], site.regions[1:]))
        now = self.snapshot(self.load(position)[0])
        ring = ring if self.is_shared else ring.divided(node.count)
        oldest = ring.moved(0, Term((now,), 0, node.count - 1))
        result = self.load(oldest, before_a_call=True)
        self.store(oldest, value)
        following = self.byte(Kind.ADD, now, 1)
        if node.count & node.count - 1:
            with self.only_if(Kind.EQUAL, following, node.count):
                self.copy(following, 0)
        else:
            following = self.byte(Kind.AND, following, node.count - 1)
        self.store(position, (following,))
        return result
