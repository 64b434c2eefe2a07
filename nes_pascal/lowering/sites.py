"""Lowers what call sites remember.

A stateful routine takes its site's state as a hidden reference. That gives each site its own copy
of the code, unless the routine is shared: then it is passed its site's offset in the one block.
"""

from collections import Counter

from nes_pascal.ir import model as ir
from nes_pascal.ir.model import Bytes
from nes_pascal.ir.operations import Kind
from nes_pascal.ir.program import Program
from nes_pascal.lowering.access import Access
from nes_pascal.lowering.body import Body, Values
from nes_pascal.lowering.selections import Selection, Term, Views, part_of
from nes_pascal.semantics import typed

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


class Sites:
    def __init__(self, body: Body, values: Values, views: Views) -> None:
        self.values = values
        self.views = views
        self.body = body
        self.out = body.out
        self.access = Access(body)
        self.parts: dict[typed.Expression, Selection] = {}  # of this routine's state
        self.is_shared = False

    def take_state(self, routine: typed.Routine, state: Selection | None) -> None:
        if not state:
            return
        parts = {owner: part_of(state, field) for owner, field in routine.state_fields.items()}
        self.body.bound |= {v: part for v, part in parts.items() if isinstance(v, typed.Variable)}
        self.parts = {s: part for s, part in parts.items() if isinstance(s, typed.Expression)}
        self.is_shared = state.regions == self.views.get(routine)

    def state_for(self, call: typed.RoutineCall) -> tuple[Selection, int]:
        """Also how many sites that selection could stand for."""
        site = self.parts[call]
        first = site.regions[0]
        if site.root is self.body.source.call_state and call.routine in self.views:
            assert first.variable
            view = Selection(site.root, self.views[call.routine], first.offset, site.terms)
            return view, first.variable.size
        each = call.routine.state.stripes()[0].length if call.routine.state else 1
        return site, first.length // each if isinstance(first, ir.Array) else 1

    def delayed(self, node: typed.Delay) -> Bytes:
        value, site = self.values.value(node.operands[0], before_a_call=True), self.parts[node]
        position, ring = (site._replace(regions=r) for r in (site.regions[:1], site.regions[1:]))
        now = self.out.snapshot(self.access.load(position)[0])
        ring = ring if self.is_shared else ring.divided(node.count)
        oldest = ring.moved(0, Term((now,), 0, node.count - 1))
        result = self.access.load(oldest, before_a_call=True)
        self.access.store(oldest, value)
        following = self.out.byte(Kind.ADD, now, 1)
        if node.count & node.count - 1:
            with self.out.only_if(Kind.EQUAL, following, node.count):
                self.out.copy(following, 0)
        else:
            following = self.out.byte(Kind.AND, following, node.count - 1)
        self.access.store(position, (following,))
        return result
