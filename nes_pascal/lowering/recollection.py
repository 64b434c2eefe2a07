"""Puts off lowering an unread routine, if an earlier build has lowered it to the same code.

That is so if it has the same digest, the same is known of its callees, and its requests get the
same answers. All that the later stages need at first is the fingerprint of the code.
"""

from collections.abc import Callable
from functools import cache, partial

from msgspec import Struct

from nes_pascal.builtins.frame import FRAME_COUNT
from nes_pascal.debuginfo.owners import Spot
from nes_pascal.ir import model as ir
from nes_pascal.ir.builder import temporaries
from nes_pascal.ir.stages import Stages
from nes_pascal.lowering.body import Copies
from nes_pascal.lowering.requests import Noting, Request, Requests
from nes_pascal.lowering.selections import Bindings
from nes_pascal.lowering.storage import Layout
from nes_pascal.memo import Memo, key_of
from nes_pascal.semantics import typed

Lower = Callable[[Layout, Copies], None]


class Lowered(Struct, array_like=True):
    requests: list[Request]
    fingerprint: bytes
    parameters: int
    size: int


class Recollection:
    def __init__(
        self, layout: Layout, copies: Copies, stages: Stages, memo: Memo, has_checks: bool
    ) -> None:
        self.layout, self.copies, self.stages, self.memo = layout, copies, stages, memo
        self.source = source = layout.source
        self.requests = Requests(layout, copies, stages)
        self.facts_of = cache(self._facts_of)
        self.facts = key_of(
            has_checks,
            source.handles["metasprites"],
            source.has_several_figures,
            sorted(each.full_name for each in source.shared),
            any("drawing" in each.features for each in source.builtins),
            FRAME_COUNT in source.builtins,
        )

    def _facts_of(self, callee: typed.Routine) -> bytes:
        reads, writes, *others = self.source.reaches[callee]
        names = [sorted([each.full_name for each in own]) for own in (reads, writes)]
        return key_of(names, others, callee.is_external, bool(callee.state), bool(callee.recursion))

    def spots_of(self, declared: typed.Routine) -> list[Spot]:
        """Its own text, and then its heading, which may stand apart from that."""
        places = declared.start, declared.at, *(each.at for each in declared.parameters)
        return [*map(self.source.owners.spot, places)]

    def key_for(
        self, declared: typed.Routine, bindings: Bindings, routine: ir.Routine
    ) -> bytes | None:
        if not declared.digest or declared.state or declared.recursion:
            return None
        try:
            spelt = [*map(self.requests.spelt, bindings)]
        except LookupError:
            return None
        regions = [region for each in bindings if each for region in each.regions]
        return key_of(
            (self.facts, declared.digest, routine.key, routine.in_nmi),
            (declared in self.source.running, spelt, self.requests.answer(regions)),
            self.spots_of(declared),
            [*map(self.facts_of, declared.usage.calls)],
        )

    def lower(
        self, declared: typed.Routine, bindings: Bindings, routine: ir.Routine, lower: Lower
    ) -> int:
        """Gives its size."""
        key = self.key_for(declared, bindings, routine)
        known = self.memo.recall(key, Lowered) if key else None
        if known and declared.unread and self.replay(known, declared, routine):
            routine.parameters = list(temporaries(known.parameters))
            work = partial(lower, self.layout, self.copies)
            self.stages.postpone(routine, known.fingerprint, work)
            return known.size
        if key:
            self.observe(key, declared, routine, lower)
        else:
            lower(self.layout, self.copies)
        routine.calls = None
        return routine.size()

    def replay(self, known: Lowered, declared: typed.Routine, routine: ir.Routine) -> bool:
        ask, routine.calls = self.requests.ask, {}
        return all(ask(*each[:2], routine, declared.start) == each[2] for each in known.requests)

    def observe(
        self, key: bytes, declared: typed.Routine, routine: ir.Routine, lower: Lower
    ) -> None:
        lower(noting := Noting(self.requests, declared.start, declared.length), noting)
        if noting.is_spoilt:
            return
        fingerprint = self.stages.begin(routine)
        own, *_ = known = self.spots_of(declared)
        if all(each in known or each[0] == own[0] for each in self.stages.fingerprints.spots):
            ask = partial(self.requests.ask, routine=routine, start=declared.start)
            requests = [(*each, ask(*each)) for each in noting.noted.values()]
            lowered = Lowered(requests, fingerprint, len(routine.parameters), routine.size())
            self.memo.remember(key, lowered)
