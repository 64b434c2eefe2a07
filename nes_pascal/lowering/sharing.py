"""Chooses the open array parameters that are given addresses, and not a copy of their routine each.

A copy works on the array's own stripes, which is quickest. So a routine keeps its copies while they
take little room, and they may take more if it is called from a loop.
"""

from collections import Counter
from collections.abc import Iterator

from nes_pascal.builtins.saves import LOAD, SAVE
from nes_pascal.semantics import typed
from nes_pascal.semantics.program.array_flows import (
    ArrayFlows,
    Passing,
    is_copied_for,
    takes_an_open_array,
)
from nes_pascal.semantics.program.call_graph import reachable
from nes_pascal.semantics.typed import Home, Routine, Variable
from nes_pascal.semantics.typed.open_arrays import Slice
from nes_pascal.semantics.typed.strings import Move
from nes_pascal.semantics.typed.walking import expressions_in, own_expressions, statements_in
from nes_pascal.types.open_arrays import OpenArray

# Room is counted in nodes of the typed tree, each of which becomes a byte or a few.
SPARE, SPARE_IF_HOT = 150, 600  # what the further copies of a routine may take, for speed
PER_ADDRESS = 3  # what it takes to pass one, and to read through it


class Sharing:
    def __init__(self, source: typed.Program, for_size: bool) -> None:
        self.source = source
        self.sliced: set[Variable] = set()  # those that their own recursion gives a slice
        self.shared: set[Variable] = set()
        flows = ArrayFlows(source)
        self.longest, sources, passings = flows.longest, flows.sources, flows.passings
        for routine, own in passings.items():
            inner = (each for each in own if each.call.routine.recursion is routine.recursion)
            slices = (each.parameter for each in inner if isinstance(each.argument, Slice))
            self.sliced.update(slices if routine.recursion else ())
        hot = set() if for_size else _called_in_loops(list(passings))
        sites, unable = Counter(each.parameter for each in flows.everywhere), self.unable(passings)
        for routine in filter(takes_an_open_array, passings):
            able = [
                each
                for each in routine.parameters
                if isinstance(each.type, OpenArray) and each not in unable
                if len(sources[each]) > 1
            ]
            copies = sum(len(sources[each]) - 1 for each in able)
            price = PER_ADDRESS * sum(sites[each] * each.type.stripe_count for each in able)
            spare = 0 if for_size else SPARE_IF_HOT if routine in hot else SPARE
            if copies * sum(1 for _ in _nodes_of(routine)) > price + spare:
                self.shared.update(able)

    def unable(self, passings: dict[Routine, list[Passing]]) -> set[Variable]:
        """The parameters that something needs to know the very stripes of."""
        found: set[Variable] = set()
        for routine in passings:
            if any(each.home is Home.REFERENCE for each in routine.parameters):
                found.update(_needing_stripes(routine))
        onward = [
            (each.argument.variable, each)
            for own in passings.values()
            for each in own
            if isinstance(each.argument, typed.Place)
        ]
        found.update(variable for variable, each in onward if self.may_be_copied(each))
        while fresh := {v for v, each in onward if each.parameter in found} - found:
            found |= fresh
        return found

    def may_be_copied(self, passing: Passing) -> bool:
        """Room for a copy cannot be set aside for just any array."""
        call, parameter, _ = passing
        if parameter.mode:
            return False
        may_change = any(each.variable.home is Home.REFERENCE for each in call.outputs())
        is_opaque = self.source.reaches[call.routine].is_opaque
        return may_change or is_opaque or is_copied_for(call.routine, parameter)


def _nodes_of(routine: Routine) -> Iterator[typed.Expression]:
    for statement in statements_in(routine.body):
        yield from dict.fromkeys(expressions_in(own_expressions(statement)))


def _needing_stripes(routine: Routine) -> Iterator[Variable]:
    is_bytewise = any(isinstance(s, typed.Assembly | Move) for s in statements_in(routine.body))
    for parameter in routine.parameters:
        kind = parameter.type.element if isinstance(parameter.type, OpenArray) else parameter.type
        if routine.task_type or routine.is_inline or is_bytewise or not kind.is_flat:
            yield parameter
    for node in _nodes_of(routine):
        if isinstance(node, typed.ResolvedBuiltinCall) and node.builtin in (SAVE, LOAD):
            yield from (each.variable for each in node.operands if isinstance(each, typed.Place))


def _called_in_loops(routines: list[Routine]) -> set[Routine]:
    """Going round once a frame does not count."""
    loops = [
        each
        for routine in routines
        if routine.repeats or not routine.unread
        for each in statements_in(routine.body)
        if isinstance(each, typed.For)
        or (isinstance(each, typed.ConditionLoop) and not each.is_paced)
    ]
    return set(reachable(dict.fromkeys(each for loop in loops for each in loop.usage.calls)))
