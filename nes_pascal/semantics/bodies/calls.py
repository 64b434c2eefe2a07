"""Finds what a call names: a routine, a method, a builtin, a standard routine or a cast."""

from nes_pascal.diagnostics import Code
from nes_pascal.semantics import typed
from nes_pascal.semantics.bodies import moves, string_routines
from nes_pascal.semantics.bodies.builtin_calls import BuiltinCall, resolve_builtin
from nes_pascal.semantics.bodies.overloads import candidates_for
from nes_pascal.semantics.bodies.parts import Parts
from nes_pascal.semantics.bodies.routine_calls import CALLABLE, Argument
from nes_pascal.semantics.bodies.routine_values import call_through
from nes_pascal.semantics.bodies.task_calls import STANDARD, outside_a_task
from nes_pascal.semantics.names.scope import OpenField, OpenMethod, Standard
from nes_pascal.semantics.program.implicit import changes_a_constant
from nes_pascal.syntax import tree
from nes_pascal.syntax.lexer import Token
from nes_pascal.types import INVALID, Record, RoutineType, Type, holds_tasks, is_returned_in_memory

__all__ = ["check_call", "moves", "string_routines"]  # the modules add to `STANDARD`


def check_call(
    checker: Parts, callee: tree.Expression, arguments: list[tree.Expression], *, as_value: bool
) -> typed.Expression:
    call = _call(checker, callee, arguments, as_value)
    is_held = as_value and isinstance(call, typed.RoutineCall) and is_returned_in_memory(call.type)
    return checker.convert.computed(call) if is_held else call


def _call(
    checker: Parts, callee: tree.Expression, arguments: list[tree.Expression], as_value: bool
) -> typed.Expression:
    name = callee.at
    if checker.context.namespace(callee) == "nes":
        return resolve_builtin(checker, BuiltinCall(name, arguments), as_value)
    if _holds_a_routine(checker, callee):
        return _call_of_a_value(
            checker, name, checker.operands.expression(callee), arguments, as_value
        )
    match checker.context.symbol(callee, CALLABLE if arguments else (*CALLABLE, typed.Variable)):
        case OpenMethod(record=record, routine=first):
            return _method_call(checker, name, record, first, arguments, as_value)
        case typed.Routine(record=Record()):  # a function's own name, which hides its namesakes
            found = checker.context.symbol(callee, (OpenMethod,))
            assert isinstance(found, OpenMethod)
            return _method_call(checker, name, *found, arguments, as_value)
        case typed.Routine():
            candidates, standard = candidates_for(checker.context, callee)
            if standard and not any(len(arguments) in each.argument_counts for each in candidates):
                return _standard_call(checker, name, standard, arguments, as_value)
            routine, given = checker.routine_calls.choose(name, list(candidates), arguments)
            if not routine:
                return typed.Expression(name, INVALID)
            candidates[routine].is_used = True
            return _routine_call(checker, name, routine, given, as_value)
        case Standard() as standard:
            return _standard_call(checker, name, standard, arguments, as_value)
        case Type() as kind:
            misuse = checker.routine_calls.misuse(name, True, as_value, len(arguments), (1,))
            return misuse or checker.convert.cast(checker.operands.expression(arguments[0]), kind)
    if isinstance(callee, tree.Field) and (
        call := _after_a_dot(checker, callee, arguments, as_value)
    ):
        return call
    for argument in arguments:
        checker.operands.expression(argument)
    what = "function" if as_value else "procedure"
    code = Code.UNKNOWN_FUNCTION if as_value else Code.UNKNOWN_PROCEDURE
    is_qualified = checker.context.namespace(callee) in checker.context.units
    if (isinstance(callee, tree.Name) or is_qualified) and not checker.context.symbol(callee):
        return checker.context.unknown(code, name, what, typed.Routine, OpenMethod, Standard)
    hint = "builtins start with `nes.`" if isinstance(callee, tree.Field) else ""
    if isinstance(held := checker.context.symbol(callee), typed.Variable) and holds_tasks(
        held.type
    ):
        hint = f"to run it, write `resume({name.text})`"
    return checker.context.error(code, name, f"`{name.text}` is not a {what}", hint)


def _holds_a_routine(checker: Parts, callee: tree.Expression) -> bool:
    if isinstance(callee, tree.Index | tree.Call):
        return True
    symbol = checker.context.symbol(callee)
    held = symbol.field if isinstance(symbol, OpenField) else symbol
    return isinstance(getattr(held, "type", None), RoutineType)


def _call_of_a_value(
    checker: Parts,
    name: Token,
    value: typed.Expression,
    arguments: list[tree.Expression],
    as_value: bool,
) -> typed.Expression:
    if isinstance(value.type, RoutineType):
        return call_through(checker, name, value, arguments, as_value)
    if value.type is INVALID:
        return value
    what = "function" if as_value else "procedure"
    code = Code.UNKNOWN_FUNCTION if as_value else Code.UNKNOWN_PROCEDURE
    return checker.context.error(code, name, f"this {value.type.name} is not a {what}")


def _routine_call(
    checker: Parts, name: Token, routine: typed.Routine, arguments: list[Argument], as_value: bool
) -> typed.Expression:
    context = checker.context
    context.refer(name, routine)
    if routine.task_type and not (context.routine and context.routine.task_type):
        return outside_a_task(checker, name, f"task `{routine.name}` is called")
    return checker.routine_calls.noted_call(name, routine, arguments, as_value)


def _after_a_dot(
    checker: Parts, callee: tree.Field, arguments: list[tree.Expression], as_value: bool
) -> typed.Expression | None:
    """None if there is no record before the dot."""
    context, name = checker.context, callee.at
    owner = context.symbol(callee.base)
    if context.symbol(callee) or (context.namespace(callee) and not owner):
        return None
    receiver = None if isinstance(owner, Type) else checker.operands.expression(callee.base)
    kind = receiver.type if receiver else owner
    if kind is INVALID:
        return typed.Expression(name, INVALID)
    first = context.method(kind, name)
    is_a_field = isinstance(kind, Record) and name.key in kind.fields and not first
    if is_a_field and receiver:
        with context.aliasing(callee.base.at, receiver) as record:
            value = checker.operands.expression(tree.Field(name, record))
        return _call_of_a_value(checker, name, value, arguments, as_value)
    if not isinstance(kind, Record) or is_a_field:
        return None
    if not first:
        return context.unknown_field(kind, name)
    context.check_visible(kind, name)
    return _method_call(checker, name, receiver, first, arguments, as_value)


def _method_call(
    checker: Parts,
    name: Token,
    receiver: typed.Expression | None,
    first: typed.Routine,
    arguments: list[tree.Expression],
    as_value: bool,
) -> typed.Expression:
    routine, given = checker.routine_calls.choose(name, first.namesakes, arguments)
    if not routine:
        return typed.Expression(name, INVALID)
    if routine.is_constructor and isinstance(receiver, typed.Place) and not as_value:
        if receiver.variable.read_only:
            return changes_a_constant(checker.context.reporter, name, routine)
        target = checker.references.written(receiver, receiver.variable.name)
        value = _routine_call(checker, name, routine, given, True)
        return typed.Expansion(name, [typed.Assignment(name, target, value)])
    if routine.receiver and not receiver:
        message = f"`{routine.name}` needs a record to work on"
        hint = "call it after a variable's name, or declare it with `class` and `static`"
        return checker.context.error(Code.BAD_METHOD, name, message, hint)
    if not routine.receiver and receiver and receiver.calls:
        message = f"`{routine.name}` would not use the record before it"
        return checker.context.error(Code.BAD_METHOD, name, message, f"write `{routine.name}`")
    call = _routine_call(checker, name, routine, given, as_value)
    if routine.receiver and isinstance(call, typed.RoutineCall):
        call.receiver = receiver
    return call


def _standard_call(
    checker: Parts, name: Token, routine: Standard, arguments: list[tree.Expression], as_value: bool
) -> typed.Expression:
    checker.context.refer(name, routine)
    counts, check = STANDARD[routine.name]
    misuse = checker.routine_calls.misuse(
        name, routine.is_function, as_value, len(arguments), counts
    )
    return misuse or check(checker, name, arguments)
