"""Routines as values: `@Name`, `nil`, `assigned`, and the calls that go through one.

Such a call goes to its type's heading, which gets a `case` of ordinary calls for a body. So no
later stage knows of it, and the call graph stays complete.
"""

from nes_pascal.debuginfo.checks import CheckKind
from nes_pascal.diagnostics import Code, with_article
from nes_pascal.semantics import typed
from nes_pascal.semantics.bodies.overloads import candidates_for
from nes_pascal.semantics.bodies.parts import Parts
from nes_pascal.semantics.bodies.standard import standard
from nes_pascal.semantics.names.context import Context
from nes_pascal.semantics.names.routine_types import MAX_ROUTINES, have_one_signature
from nes_pascal.semantics.names.scope import OpenMethod, Scope
from nes_pascal.syntax import tree
from nes_pascal.syntax.absent import ABSENT
from nes_pascal.syntax.lexer import Token
from nes_pascal.types import BYTE, INVALID, RoutineType, Scalar, Type

_NOT_NIL = Scalar("a routine", 1, MAX_ROUTINES, base=BYTE)


def routine_value(context: Context, node: tree.Expression, wanted: Type | None) -> typed.Expression:
    name, symbol = node.at, context.symbol(node)
    if not symbol and isinstance(node, tree.Name):
        return context.unknown(Code.UNKNOWN_NAME, name, "routine", typed.Routine)
    owner = context.symbol(node.base) if isinstance(node, tree.Field) else None
    is_method = isinstance(symbol, OpenMethod) or context.method(
        getattr(owner, "type", owner), name
    )
    if is_method or (isinstance(symbol, typed.Routine) and symbol.record):
        return _refuse(context, name, "a method", "write a routine that calls it")
    if not isinstance(symbol, typed.Routine):
        message = "`@` takes only the name of a procedure or function of yours"
        return context.error(Code.BAD_ROUTINE_VALUE, name, message, ABSENT["^"])
    candidates, types = candidates_for(context, node)[0], context.routine_types
    fitting = list(candidates)
    if fitting[1:] and isinstance(wanted, RoutineType):
        fitting = [each for each in fitting if have_one_signature(each, types.headings[wanted])]
    if len(fitting) != 1:
        message = f"there are several `{name.text}`, and the type here does not choose one"
        hint = "assign it to a variable of a type that has its parameters"
        return context.error(Code.BAD_ROUTINE_VALUE, name, message, hint)
    (routine,) = fitting
    context.refer(name, routine)
    if routine.task_type:
        return _refuse(context, name, "a task", "let one task `become` another")
    if routine.outer:
        return _refuse(context, name, "a nested routine", "declare it outside")
    candidates[routine].is_used = True
    kind, number = types.value_of(routine)
    if number > MAX_ROUTINES:
        message = f"at most {MAX_ROUTINES} routines with these parameters can be values"
        return context.error(Code.BAD_ROUTINE_VALUE, name, message, "let some share a routine")
    return typed.Constant(name, kind, number)


def named_without_a_sign(
    context: Context, node: tree.Expression, wanted: RoutineType
) -> typed.Expression | None:
    """`nil`, or as in Turbo Pascal a routine's bare name, unless a call of it would do."""
    symbol = context.symbol(node)
    if not symbol and isinstance(node, tree.Name) and node.at.key == "nil":
        return typed.Constant(node.at, wanted, 0)
    if not isinstance(symbol, typed.Routine):
        return None
    gives_a_routine = symbol.result and isinstance(symbol.result.type, RoutineType)
    return None if gives_a_routine else routine_value(context, node, wanted)


def _refuse(context: Context, name: Token, what: str, hint: str) -> typed.Expression:
    message = f"`{name.text}` is {what}, so it cannot be a value"
    return context.error(Code.BAD_ROUTINE_VALUE, name, message, hint)


@standard("assigned", 1)
def _assigned(checker: Parts, name: Token, arguments: list[tree.Expression]) -> typed.Expression:
    value = checker.operands.expression(arguments[0])
    if value.type is INVALID:
        return value
    if not isinstance(value.type, RoutineType):
        message = (
            f"`{name.text}` takes a value of a procedure type, not {with_article(value.type.name)}"
        )
        return checker.context.error(Code.TYPE_MISMATCH, value.at, message, ABSENT["^"])
    return checker.operators.comparison(name, "<>", value, typed.Constant(name, value.type, 0))


def call_through(
    checker: Parts,
    name: Token,
    value: typed.Expression,
    arguments: list[tree.Expression],
    as_value: bool,
) -> typed.Expression:
    kind, types = value.type, checker.context.routine_types
    assert isinstance(kind, RoutineType)
    call = checker.routine_calls.noted_call(name, types.headings[kind], arguments, as_value)
    if types.headings[kind] not in types.named:  # as a constant's is, if it has no type
        calls = types.calls.setdefault(kind, {})
        if isinstance(call, typed.RoutineCall):
            calls[call] = typed.RangeCheck(value, _NOT_NIL, CheckKind.NIL_CALLED)
    return call


def write_dispatchers(checker: Parts) -> list[typed.Routine]:
    """Once all other bodies are checked."""
    types = checker.context.routine_types
    for kind in types.headings:
        for number, routine in types.targets(kind).items():
            kind.members += map(str, range(len(kind.members), number))
            kind.members.append(".".join(routine.key))
    return [_dispatcher(checker, kind) for kind in types.calls]


def _dispatcher(checker: Parts, kind: RoutineType) -> typed.Routine:
    """`nil` does nothing, and gives zero."""
    context, types = checker.context, checker.context.routine_types
    routine, at = types.headings[kind], types.headings[kind].at
    assert isinstance(at, Token)
    context.routine, context.usage, context.scope = routine, routine.usage, Scope(None)
    result = typed.VariablePlace(at, routine.result) if routine.result else None
    arms: list[tuple[list[typed.Span], list[typed.Statement]]] = []
    for number, target in types.targets(kind).items():
        given = [typed.VariablePlace(at, each) for each in routine.parameters]
        routine.usage.reads |= dict.fromkeys(routine.parameters, at)
        call = checker.routine_calls.noted_call(at, target, given, bool(result))
        step = typed.Assignment(at, result, call) if result else typed.Call(at, call)
        arms.append(([(number, number)], [step]))
    otherwise = [typed.Fill(at, result, None, typed.Constant(at, BYTE, 0))] if result else []
    chosen = typed.Variable("routine", kind, at, typed.Home.LOCAL)
    routine.body = [typed.Case(at, typed.VariablePlace(at, chosen), arms, [*otherwise], False)]
    routine.parameters.insert(0, chosen)
    for call, value in types.calls[kind].items():
        call.operands = [value, *call.operands]
    return routine
