"""The standard routines that span frames: those of tasks, and `delay`."""

from nes_pascal.diagnostics import Code
from nes_pascal.semantics import typed
from nes_pascal.semantics.bodies import widths
from nes_pascal.semantics.bodies.folding import number
from nes_pascal.semantics.bodies.parts import Parts
from nes_pascal.semantics.bodies.standard import STANDARD, Arguments, standard
from nes_pascal.syntax import tree
from nes_pascal.syntax.lexer import Token
from nes_pascal.types import (
    BOOLEAN,
    BYTE,
    INVALID,
    SMALLINT,
    WORD,
    ArrayType,
    Scalar,
    TaskType,
    base_of,
    holds_tasks,
    innermost,
    is_integer,
)

__all__ = ["STANDARD", "outside_a_task"]

MAX_DELAY = 256
MAX_ARGUMENTS = 256


def outside_a_task(checker: Parts, at: Token, what: str) -> typed.Expression:
    hint = "from here, run an instance of a task with `start` and `resume`"
    hint += "; or declare this routine with `task`" * bool(checker.context.routine)
    return checker.context.error(Code.OUTSIDE_A_TASK, at, f"{what} outside a task", hint)


def _in_a_task(checker: Parts) -> bool:
    return bool(checker.context.routine and checker.context.routine.task_type)


def _leave(checker: Parts, statement: typed.Statement) -> typed.Expression:
    for loop in checker.context.loops:
        loop.has_exit = True
    return typed.Expansion(statement.at, [statement])


@standard("yield", 0, 1)
def _yield(checker: Parts, name: Token, arguments: Arguments) -> typed.Expression:
    if not _in_a_task(checker):
        return outside_a_task(checker, name, "`yield` stands")
    count = checker.operands.expression(arguments[0]) if arguments else number(name, 1)
    if is_integer(count.type) and isinstance(count, typed.Constant):
        count = number(count.at, max(count.value, 0))
    elif is_integer(count.type) and count.scalar.signed:
        count = widths.settle_for(
            checker.operators.arithmetic(name, "max", count, number(name, 0)), SMALLINT
        )
    if base_of(count.type) is not BYTE or isinstance(count, widths.Formula):
        count = checker.convert.require(count, WORD)
    checker.context.usage.suspends[name] = name
    return typed.Expansion(name, [typed.Yield(name, count)])


def _entered(
    checker: Parts, name: Token, task: typed.Routine, arguments: Arguments
) -> typed.RoutineCall | None:
    """A call that outlasts the routine which makes it."""
    if len(arguments) not in task.argument_counts:
        message = f"task `{task.name}` is given {len(arguments)} argument(s)"
        checker.context.error(
            Code.PROCEDURE_ARGUMENT_COUNT, name, message, f"it is `{task.heading}`"
        )
        return None
    call = checker.routine_calls.routine_call(name, task, arguments, False)
    assert isinstance(call, typed.RoutineCall)
    lasting = {typed.Home.GLOBAL, typed.Home.ROM, typed.Home.PORT}
    lasting |= {typed.Home.REFERENCE} if name.key != "start" else set()
    for parameter, argument in zip(task.parameters, call.operands, strict=True):
        is_reference = parameter.home is typed.Home.REFERENCE and isinstance(argument, typed.Place)
        variable = getattr(argument, "variable", parameter)
        if is_reference and variable.home not in lasting:
            message = f"`{variable.name}` would be gone while the task refers to it"
            checker.context.error(Code.MISUSE_OF_A_TASK, argument.at, message, "pass a global")
    return call


@standard("become", 1)
def _become(checker: Parts, name: Token, arguments: Arguments) -> typed.Expression:
    if not _in_a_task(checker):
        return outside_a_task(checker, name, "`become` stands")
    (node,) = arguments
    callee, given = (node.callee, node.arguments) if isinstance(node, tree.Call) else (node, [])
    task = checker.context.symbol(callee)
    if not task and isinstance(callee, tree.Name):
        return checker.context.unknown(Code.UNKNOWN_PROCEDURE, callee.at, "task", typed.Routine)
    if not (isinstance(task, typed.Routine) and task.task_type):
        message = f"`{callee.at.text}` is not a task"
        return checker.context.error(
            Code.MISUSE_OF_A_TASK, callee.at, message, "write `become Chase(N)`"
        )
    if task.outer:
        message = f"`{callee.at.text}` is nested, and cannot outlast `{task.outer.name}`"
        hint = "call it, or declare it outside"
        return checker.context.error(Code.BAD_NESTED_ROUTINE, callee.at, message, hint)
    if not (call := _entered(checker, name, task, given)):
        return typed.Expression(name, INVALID)
    checker.context.usage.becomes[call] = callee.at
    return _leave(checker, typed.Become(name, call))


def _element(checker: Parts, node: tree.Expression) -> typed.Expression:
    if isinstance(node, tree.Slice):
        message, hint = "this names a slice, and not one instance", "go through them with `for`"
        return checker.context.error(Code.MISUSE_OF_A_TASK, node.at, message, hint)
    if isinstance(node, tree.Index):
        base = _element(checker, node.base)
        if isinstance(base, typed.Place) and isinstance(array := base.type, ArrayType):
            return typed.ElementPlace(
                base, array, checker.references.index(node.index, array.index)
            )
        return base if base.type is INVALID else checker.references.element(node)
    if isinstance(variable := checker.context.symbol(node), typed.Variable) and holds_tasks(
        variable.type
    ):
        checker.context.mention(variable)
        return typed.VariablePlace(node.at, variable)
    if isinstance(variable, typed.Routine) and variable.task_type:
        message = f"`{variable.name}` is a task, and not an instance of it"
        hint = f"declare one below the task, as in `var Brain: {variable.name};`"
        return checker.context.error(Code.MISUSE_OF_A_TASK, node.at, message, hint)
    return checker.operands.expression(node)


def _instance(checker: Parts, node: tree.Expression) -> typed.Place | None:
    place = _element(checker, node)
    if isinstance(place, typed.Place) and isinstance(place.type, TaskType):
        if (variable := place.variable) not in checker.context.instances:
            task = checker.context.tasks[innermost(variable.type)]
            checker.context.instances[variable] = typed.Instances(variable, task)
        return place
    if place.type is not INVALID:
        message = f"expected an instance of a task, found {place.type.name}"
        hint = "pick an element with `[index]`" * holds_tasks(place.type)
        checker.context.error(Code.MISUSE_OF_A_TASK, node.at, message, hint)
    return None


@standard("start", *range(1, MAX_ARGUMENTS))
def _start(checker: Parts, name: Token, arguments: Arguments) -> typed.Expression:
    if not (place := _instance(checker, arguments[0])):
        return typed.Expression(name, INVALID)
    instances = checker.context.instances[place.variable]
    checker.context.usage.writes.setdefault(place.variable, place.at)
    if not (call := _entered(checker, name, instances.task, arguments[1:])):
        return typed.Expression(name, INVALID)
    checker.context.usage.starts[start := typed.Control(name, "start", place, call)] = name
    return typed.Expansion(name, [start])


@standard("resume", 1)
def _resume(checker: Parts, name: Token, arguments: Arguments) -> typed.Expression:
    if not (place := _instance(checker, arguments[0])):
        return typed.Expression(name, INVALID)
    checker.context.usage.reads.setdefault(place.variable, place.at)
    checker.context.usage.calls.setdefault(checker.context.instances[place.variable].resumer, name)
    return typed.Expansion(name, [typed.Control(name, "resume", place)])


@standard("stop", 0, 1)
def _stop(checker: Parts, name: Token, arguments: Arguments) -> typed.Expression:
    if not arguments and not _in_a_task(checker):
        return outside_a_task(checker, name, "`stop` has no instance to stop")
    if not arguments:
        return _leave(checker, typed.Control(name, "stop", None))
    if not (place := _instance(checker, arguments[0])):
        return typed.Expression(name, INVALID)
    checker.context.usage.writes.setdefault(place.variable, place.at)
    return typed.Expansion(name, [typed.Control(name, "stop", place)])


@standard("finished", 1)
def _finished(checker: Parts, name: Token, arguments: Arguments) -> typed.Expression:
    if not (place := _instance(checker, arguments[0])):
        return typed.Expression(name, INVALID)
    checker.context.usage.reads.setdefault(place.variable, place.at)
    return typed.Comparison(name, BOOLEAN, "=", place, typed.Constant(name, place.type, 0))


@standard("delay", 2)
def _delay(checker: Parts, name: Token, arguments: Arguments) -> typed.Expression:
    value = checker.operands.expression(arguments[0])
    count = checker.operands.known_ordinal(arguments[1], None, Code.NOT_A_CONSTANT)
    if not isinstance(value.type, Scalar):
        return checker.convert.misused(value.at, value.type)
    if not count or value.type is INVALID:
        return typed.Expression(name, INVALID)
    if not (is_integer(count.type) and 0 <= count.value <= MAX_DELAY):
        return checker.context.error(
            Code.MISUSE_OF_STATE, count.at, f"a delay is 0 to {MAX_DELAY} calls"
        )
    if isinstance(value, typed.Constant) and not checker.operators.fit_a_type([value]):
        return typed.Expression(name, INVALID)
    value = widths.settle_for(value) if is_integer(value.type) else value
    if not count.value:
        return value
    checker.context.usage.sites[delay := typed.Delay(name, value, count.value)] = name
    return delay
