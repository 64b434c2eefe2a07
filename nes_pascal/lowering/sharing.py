"""Chooses the open array parameters that are given addresses, and not a copy of their routine each.

A copy works on the array's own stripes, which is quickest. So a routine keeps its copies while they
take little room, and they may take more if it is called from a loop.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from nes_pascal.builtins.saves import LOAD, SAVE
from nes_pascal.semantics import typed
from nes_pascal.semantics.program.call_graph import reachable
from nes_pascal.semantics.typed import Home, Routine, RoutineCall, Variable
from nes_pascal.semantics.typed.open_arrays import Slice
from nes_pascal.semantics.typed.strings import Move
from nes_pascal.semantics.typed.walking import expressions_in, own_expressions, statements_in
from nes_pascal.types import ArrayType
from nes_pascal.types.open_arrays import OpenArray

# Room is counted in nodes of the typed tree, each of which becomes two or three bytes.
SPARE, SPARE_IF_HOT = 100, 400  # what the further copies of a routine may take, for speed
PER_ADDRESS = 3  # what it takes to pass one, and to read through it


class _Passing(NamedTuple):
    call: RoutineCall
    parameter: Variable
    argument: typed.Expression


def _nodes(body: list[typed.Statement]) -> Iterator[typed.Expression]:
    for statement in statements_in(body):
        yield from dict.fromkeys(expressions_in(own_expressions(statement)))


def _passings(routine: Routine) -> Iterator[_Passing]:
    for call in _nodes(routine.body):
        if isinstance(call, RoutineCall):
            pairs = zip(call.routine.parameters, call.operands, strict=True)
            yield from (_Passing(call, *pair) for pair in pairs if pair[0].home is Home.REFERENCE)


def is_copied_for(routine: Routine, parameter: Variable) -> bool:
    """Whether its callers give it an array of its own, since it changes that."""
    return not parameter.mode and parameter in routine.usage.writes


def _live(source: typed.Program) -> list[Routine]:
    starts = (start for each in source.instances.values() for start in each.starts)
    tasks = dict.fromkeys(start.call.routine for start in starts if start.call)
    return reachable([*source.entries, *tasks])


class Sharing:
    def __init__(self, source: typed.Program, for_size: bool) -> None:
        self.source = source
        self.sources: dict[Variable, set[object]] = defaultdict(set)  # what each may stand for
        self.longest: dict[Variable, int] = defaultdict(int)
        self.sliced: set[Variable] = set()  # those that their own recursion gives a slice
        self.shared: set[Variable] = set()
        parameters = (each for routine in source.reaches for each in routine.parameters)
        if not any(isinstance(each.type, OpenArray) for each in parameters):
            return
        passings = {routine: list(_passings(routine)) for routine in _live(source)}
        everywhere = [each for own in passings.values() for each in own]
        while any([self.follow(each) for each in everywhere]):  # noqa: C419
            pass
        for routine, own in passings.items():
            inner = (each for each in own if each.call.routine.recursion is routine.recursion)
            slices = (each.parameter for each in inner if isinstance(each.argument, Slice))
            self.sliced.update(slices if routine.recursion else ())
        hot = set() if for_size else _called_in_loops(list(passings))
        sites, unable = Counter(each.parameter for each in everywhere), self.unable(passings)
        for routine in passings:
            able = [
                each
                for each in routine.parameters
                if isinstance(each.type, OpenArray) and each not in unable
                if len(self.sources[each]) > 1
            ]
            copies = sum(len(self.sources[each]) - 1 for each in able)
            price = PER_ADDRESS * sum(sites[each] * each.type.stripe_count for each in able)
            spare = 0 if for_size else SPARE_IF_HOT if routine in hot else SPARE
            if copies * sum(1 for _ in _nodes(routine.body)) > price + spare:
                self.shared.update(able)

    def follow(self, passing: _Passing) -> bool:
        """Says whether that has added anything."""
        call, parameter, argument = passing
        known = self.sources[parameter]
        before = len(known), self.longest[parameter]
        if not isinstance(argument, typed.Place) or is_copied_for(call.routine, parameter):
            known.add(argument)
        elif argument.first_stripe or argument.variable.home is not Home.REFERENCE:
            known.add((argument.variable, argument.first_stripe))
        else:
            known |= self.sources[argument.variable]
        while isinstance(argument, Slice):
            argument = argument.array
        if isinstance(argument, typed.Place) and isinstance(argument.type, OpenArray):
            self.longest[parameter] = max(before[1], self.longest[argument.variable])
        elif isinstance(argument.type, ArrayType):
            self.longest[parameter] = max(before[1], argument.type.count)
        return before != (len(known), self.longest[parameter])

    def unable(self, passings: dict[Routine, list[_Passing]]) -> set[Variable]:
        """The parameters that something needs to know the very stripes of."""
        found: set[Variable] = set()
        for routine in passings:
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

    def may_be_copied(self, passing: _Passing) -> bool:
        """Room for a copy cannot be set aside for just any array."""
        call, parameter, _ = passing
        if parameter.mode:
            return False
        may_change = any(each.variable.home is Home.REFERENCE for each in call.outputs())
        is_opaque = self.source.reaches[call.routine].is_opaque
        return may_change or is_opaque or is_copied_for(call.routine, parameter)


def _needing_stripes(routine: Routine) -> Iterator[Variable]:
    is_bytewise = any(isinstance(s, typed.Assembly | Move) for s in statements_in(routine.body))
    for parameter in routine.parameters:
        kind = parameter.type.element if isinstance(parameter.type, OpenArray) else parameter.type
        if routine.task_type or is_bytewise or not kind.is_flat:
            yield parameter
    for node in _nodes(routine.body):
        if isinstance(node, typed.ResolvedBuiltinCall) and node.builtin in (SAVE, LOAD):
            yield from (each.variable for each in node.operands if isinstance(each, typed.Place))


def _called_in_loops(routines: list[Routine]) -> set[Routine]:
    """Going round once a frame does not count."""
    loops = [
        each
        for routine in routines
        for each in statements_in(routine.body)
        if isinstance(each, typed.For)
        or (isinstance(each, typed.ConditionLoop) and not each.is_paced)
    ]
    return set(reachable(dict.fromkeys(each for loop in loops for each in loop.usage.calls)))
