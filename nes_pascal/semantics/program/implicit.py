"""Passes what a call does not spell out: a method's record, and a nested routine's outer variables.

They become ordinary reference parameters, so no later stage knows of either.
"""

from collections.abc import Iterator

from nes_pascal.diagnostics import Code, Position, Reporter
from nes_pascal.semantics import typed
from nes_pascal.semantics.typed import Routine, RoutineCall, Usage, Variable
from nes_pascal.types import INVALID

Pairs = list[tuple[Variable, typed.Expression]]  # parameters, with their arguments


def pass_implicit_arguments(
    routines: list[Routine], loops: list[tuple[typed.Loop, Routine | None]], reporter: Reporter
) -> None:
    passed = _settle({call: each for each in routines for call in _calls_in(each.usage)})
    for loop, _ in loops:
        for usage in (loop.usage, *([loop.last_usage] if isinstance(loop, typed.For) else ())):
            for call in _calls_in(usage):
                _note(usage, call, passed.get(call, []))
        _check_counter(loop, passed, reporter)
    for routine in routines:
        for parameter in routine.implicit_parameters:
            parameter.mode = "var" if parameter in routine.usage.writes else "const"
        routine.parameters[:0] = routine.implicit_parameters
    for call, pairs in passed.items():
        for argument in _changed(call, pairs) if call.receiver else ():
            if not isinstance(argument, typed.Place) or argument.variable.read_only:
                changes_a_constant(reporter, call.at, call.routine)
        call.operands = [*(argument for _, argument in pairs), *call.operands]


def changes_a_constant(reporter: Reporter, at: Position, method: Routine) -> typed.Expression:
    message = f"`{method.name}` changes its record, and this one cannot be changed"
    reporter.report(Code.METHOD_CHANGES_A_CONSTANT, at, message, "copy it to a variable first")
    return typed.Expression(at, INVALID)


def _calls_in(usage: Usage) -> Iterator[RoutineCall]:
    calls = (site for site in usage.sites if isinstance(site, RoutineCall))
    return (call for call in calls if call.routine.outer or call.receiver)


def _settle(callers: dict[RoutineCall, Routine]) -> dict[RoutineCall, Pairs]:
    """A caller uses whatever its callees do, so this goes round until nothing is added."""
    passed: dict[RoutineCall, Pairs] = {}
    has_grown = True
    while has_grown:
        has_grown = False
        for call, caller in callers.items():
            usage, captures = caller.usage, list(call.routine.captures.items())
            before = len(usage.reads), len(usage.writes), len(caller.captures)
            passed[call] = [
                (parameter, typed.VariablePlace(call.at, caller.view_of(variable)))
                for variable, parameter in captures
            ]
            if call.routine.receiver and call.receiver:
                passed[call] = [(call.routine.receiver, call.receiver)]
            _note(usage, call, passed[call])
            has_grown |= before != (len(usage.reads), len(usage.writes), len(caller.captures))
    return passed


def _changed(call: RoutineCall, pairs: Pairs) -> list[typed.Expression]:
    return [argument for parameter, argument in pairs if parameter in call.routine.usage.writes]


def _note(usage: Usage, call: RoutineCall, pairs: Pairs) -> None:
    every = [argument for _, argument in pairs]
    for noted, arguments in ((usage.reads, every), (usage.writes, _changed(call, pairs))):
        for place in (each for each in arguments if isinstance(each, typed.Place)):
            noted.setdefault(place.variable, call.at)


def _check_counter(loop: typed.Loop, passed: dict[RoutineCall, Pairs], reporter: Reporter) -> None:
    if not isinstance(loop, typed.For):
        return
    counter = loop.counter.variable
    for call in _calls_in(loop.usage):
        changed = _changed(call, passed.get(call, []))
        if any(isinstance(each, typed.Place) and each.variable is counter for each in changed):
            loop.counter_is_stable = False
            message = f"`{call.routine.name}` may assign `{counter.name}`, the loop's counter"
            hint = "give each loop a variable of its own"
            reporter.report(Code.LOOP_VARIABLE_MAY_BE_ASSIGNED, call.at, message, hint)
