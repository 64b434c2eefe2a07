"""Finds which arrays each open array parameter may stand for, and how long they can be."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from nes_pascal.diagnostics import Code, Reporter
from nes_pascal.semantics import typed
from nes_pascal.semantics.program.call_graph import reachable
from nes_pascal.semantics.typed import Home, Routine, RoutineCall, Variable
from nes_pascal.semantics.typed.open_arrays import Bound, Slice
from nes_pascal.semantics.typed.walking import statements_in
from nes_pascal.types import ArrayType
from nes_pascal.types.open_arrays import OpenArray


class Passing(NamedTuple):
    """Of one argument, by reference."""

    call: RoutineCall
    parameter: Variable
    argument: typed.Expression


def is_copied_for(routine: Routine, parameter: Variable) -> bool:
    """Whether its callers give it an array of its own, since it changes that."""
    return not parameter.mode and parameter in routine.usage.writes


def takes_an_open_array(routine: Routine) -> bool:
    return any(isinstance(each.type, OpenArray) for each in routine.parameters)


def _passings(routine: Routine) -> Iterator[Passing]:
    if any(p.home is Home.REFERENCE for each in routine.usage.calls for p in each.parameters):
        routine.read()
    usage = routine.usage
    for call in (*usage.sites, *usage.becomes, *(each.call for each in usage.starts)):
        if isinstance(call, RoutineCall):
            pairs = zip(call.routine.parameters, call.operands, strict=True)
            yield from (Passing(call, *pair) for pair in pairs if pair[0].home is Home.REFERENCE)


class ArrayFlows:
    def __init__(self, program: typed.Program) -> None:
        self.sources: dict[Variable, set[object]] = defaultdict(set)
        self.longest: dict[Variable, int] = defaultdict(int)  # a slice counts as all its array
        self.passings: dict[Routine, list[Passing]] = {}  # by the routines that can run
        if any(map(takes_an_open_array, program.reaches)):
            resumers = (each.resumer for each in program.instances.values())
            live = reachable([*program.entries, *resumers])
            self.passings = {routine: list(_passings(routine)) for routine in live}
        self.everywhere = [each for own in self.passings.values() for each in own]
        while sum(map(self.follow, self.everywhere)):
            pass

    def follow(self, passing: Passing) -> bool:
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

    def warn_of_short_counters(self, reporter: Reporter) -> None:
        routines = filter(takes_an_open_array, self.passings)
        for loop in statements_in(each for routine in routines for each in routine.body):
            if not isinstance(loop, typed.For):
                continue
            top, counter = loop.last if loop.step > 0 else loop.first, loop.counter
            while isinstance(top, typed.Conversion | typed.RangeCheck):
                top = top.operands[0]
            if not (isinstance(top, Bound) and isinstance(top.array, typed.VariablePlace)):
                continue
            array = top.array.variable
            if self.longest[array] - top.is_high > counter.scalar.base.highest:
                message = (
                    f"`{array.name}` may have {self.longest[array]:,} elements,"
                    f" and `{counter.variable.name}` cannot count so far"
                )
                reporter.report(Code.COUNTER_TOO_SHORT, top.at, message, "make it an `integer`")
