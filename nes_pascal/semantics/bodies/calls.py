"""Finds what a call names: a routine, a builtin, a standard routine or a type to cast to."""

from nes_pascal.diagnostics import Code
from nes_pascal.semantics import typed
from nes_pascal.semantics.bodies.builtin_calls import BuiltinCall, resolve_builtin
from nes_pascal.semantics.bodies.overloads import candidates_for
from nes_pascal.semantics.bodies.parts import Parts
from nes_pascal.semantics.bodies.routine_calls import CALLABLE, Argument
from nes_pascal.semantics.bodies.task_calls import STANDARD, outside_a_task
from nes_pascal.semantics.names.scope import Standard
from nes_pascal.syntax import tree
from nes_pascal.syntax.lexer import Token
from nes_pascal.types import INVALID, Type, holds_tasks


def check_call(
    checker: Parts, callee: tree.Expression, arguments: list[tree.Expression], *, as_value: bool
) -> typed.Expression:
    name = callee.at
    if checker.context.namespace(callee) == "nes":
        return resolve_builtin(checker, BuiltinCall(name, arguments), as_value)
    match checker.context.symbol(callee, CALLABLE if arguments else (*CALLABLE, typed.Variable)):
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
    for argument in arguments:
        checker.operands.expression(argument)
    what = "function" if as_value else "procedure"
    code = Code.UNKNOWN_FUNCTION if as_value else Code.UNKNOWN_PROCEDURE
    is_qualified = checker.context.namespace(callee) in checker.context.units
    if (isinstance(callee, tree.Name) or is_qualified) and not checker.context.symbol(callee):
        return checker.context.unknown(code, name, what, typed.Routine, Standard)
    hint = "builtins start with `nes.`" if isinstance(callee, tree.Field) else ""
    if isinstance(held := checker.context.symbol(callee), typed.Variable) and holds_tasks(
        held.type
    ):
        hint = f"to run it, write `resume({name.text})`"
    return checker.context.error(code, name, f"`{name.text}` is not a {what}", hint)


def _routine_call(
    checker: Parts, name: Token, routine: typed.Routine, arguments: list[Argument], as_value: bool
) -> typed.Expression:
    context = checker.context
    if routine.task_type and not (context.routine and context.routine.task_type):
        return outside_a_task(checker, name, f"task `{routine.name}` is called")
    call = checker.routine_calls.routine_call(name, routine, arguments, as_value)
    context.usage.calls.setdefault(routine, name)
    context.usage.sites[call] = name
    context.usage.suspends |= {name: name} if routine.task_type else {}
    return call


def _standard_call(
    checker: Parts, name: Token, routine: Standard, arguments: list[tree.Expression], as_value: bool
) -> typed.Expression:
    counts, check = STANDARD[routine.name]
    misuse = checker.routine_calls.misuse(
        name, routine.is_function, as_value, len(arguments), counts
    )
    return misuse or check(checker, name, arguments)
