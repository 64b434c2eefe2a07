"""Gives a routine its own copy of a value parameter `S: string`, if it changes that."""

from collections.abc import Callable

from nes_pascal.semantics import typed
from nes_pascal.semantics.typed import Home, Routine, Variable
from nes_pascal.semantics.typed.walking import expressions_in, own_expressions, statements_in
from nes_pascal.types import OPEN_STRING, FittedString, Type


def copy_changed_parameters(routines: list[Routine], fitted: Callable[[Type], Type]) -> None:
    """Only once the bodies are checked is it known which `S: string` are changed."""
    for routine in routines:
        for position, own in enumerate(routine.parameters):
            if own.declared_type is not OPEN_STRING or own.mode or own not in routine.usage.writes:
                continue
            given = routine.parameters[position] = Variable(own.name, own.type, own.at, own.home)
            _retype(
                own, fitted(own.type), [each for each in routines if routine in each.outwards()]
            )
            own.home, given.declared_type = Home.LOCAL, own.type
            places = (typed.VariablePlace(own.at, each) for each in (own, given))
            routine.body.insert(0, typed.Assignment(own.at, *places))
            routine.locals.append(own)


def _retype(variable: Variable, kind: Type, routines: list[Routine]) -> None:
    views = {variable, *(each.captures.get(variable, variable) for each in routines)}
    assert isinstance(kind, FittedString)
    for view in views:
        view.type = view.declared_type = kind
    for statement in statements_in(each for routine in routines for each in routine.body):
        for node in expressions_in(own_expressions(statement)):
            if isinstance(node, typed.ElementPlace) and node.variable in views:
                node.array_type = kind
            elif isinstance(node, typed.Place) and node.variable in views:
                node.type = kind if node.type is OPEN_STRING else node.type
