"""Finds what a call names: a routine, a builtin, a standard routine or a type to cast to."""

from nes_pascal.diagnostics import Code
from nes_pascal.semantics import typed
from nes_pascal.semantics.bodies.builtin_calls import BuiltinCall, resolve_builtin
from nes_pascal.semantics.bodies.parts import Parts
from nes_pascal.semantics.bodies.routine_calls import CALLABLE
from nes_pascal.semantics.bodies.task_calls import STANDARD, outside_a_task
from nes_pascal.semantics.names.scope import Standard
from nes_pascal.syntax import tree
from nes_pascal.types import Type, holds_tasks


def check_call(
    checker: Parts, callee: tree.Expression, arguments: list[tree.Expression], *, as_value: bool
) -> typed.Expression:
    name = callee.at
    if checker.context.namespace(callee) == "nes":
        return resolve_builtin(checker, BuiltinCall(name, arguments), as_value)
    match checker.context.symbol(callee, CALLABLE if arguments else (*CALLABLE, typed.Variable)):
        case typed.Routine() as routine:
            if routine.task_type and not (
                checker.context.routine and checker.context.routine.task_type
            ):
                return outside_a_task(checker, name, f"task `{routine.name}` is called")
            call = checker.routine_calls.routine_call(name, routine, arguments, as_value)
            checker.context.usage.calls.setdefault(routine, name)
            checker.context.usage.sites[call] = name
            checker.context.usage.suspends |= {name: name} if routine.task_type else {}
            return call
        case Standard(name=key, is_function=is_function):
            counts, check = STANDARD[key]
            misuse = checker.routine_calls.misuse(
                name, is_function, as_value, len(arguments), counts
            )
            return misuse or check(checker, name, arguments)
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
