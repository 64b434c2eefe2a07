"""Checks calls: of routines, of builtins, of standard routines, and casts."""

from nes_pascal.diagnostics import Code
from nes_pascal.semantics import typed
from nes_pascal.semantics.bodies.builtin_calls import BuiltinCall, resolve_builtin
from nes_pascal.semantics.bodies.references import ReferenceChecker
from nes_pascal.semantics.bodies.task_calls import STANDARD, outside_a_task
from nes_pascal.semantics.names.scope import Standard
from nes_pascal.syntax import tree
from nes_pascal.syntax.lexer import Token
from nes_pascal.types import INVALID, OPEN_STRING, String, Type, are_alike, holds_tasks

_CALLABLE = (typed.Routine, Standard, Type)


class CallChecker(ReferenceChecker):
    def call(
        self, callee: tree.Expression, arguments: list[tree.Expression], *, as_value: bool
    ) -> typed.Expression:
        name = callee.at
        if self.namespace(callee) == "nes":
            return resolve_builtin(self, BuiltinCall(name, arguments), as_value)
        match self.symbol(callee, _CALLABLE if arguments else (*_CALLABLE, typed.Variable)):
            case typed.Routine() as routine:
                if routine.task_type and not (self.routine and self.routine.task_type):
                    return outside_a_task(self, name, f"task `{routine.name}` is called")
                call = self.routine_call(name, routine, arguments, as_value)
                self.usage.calls.setdefault(routine, name)
                self.usage.sites[call] = name
                self.usage.suspends |= {name: name} if routine.task_type else {}
                return call
            case Standard(name=key, is_function=is_function):
                counts, check = STANDARD[key]
                misuse = self.misuse(name, is_function, as_value, len(arguments), counts)
                return misuse or check(self, name, arguments)
            case Type() as kind:
                misuse = self.misuse(name, True, as_value, len(arguments), (1,))
                return misuse or self.cast(self.expression(arguments[0]), kind)
        for argument in arguments:
            self.expression(argument)
        what = "function" if as_value else "procedure"
        code = Code.UNKNOWN_FUNCTION if as_value else Code.UNKNOWN_PROCEDURE
        is_qualified = self.namespace(callee) in self.units
        if (isinstance(callee, tree.Name) or is_qualified) and not self.symbol(callee):
            return self.unknown(code, name, what, typed.Routine, Standard)
        hint = "builtins start with `nes.`" if isinstance(callee, tree.Field) else ""
        if isinstance(held := self.symbol(callee), typed.Variable) and holds_tasks(held.type):
            hint = f"to run it, write `resume({name.text})`"
        return self.error(code, name, f"`{name.text}` is not a {what}", hint)

    def misuse(
        self, name: Token, is_function: bool, as_value: bool, given: int, counts: tuple[int, ...]
    ) -> typed.Expression | None:
        if as_value and not is_function:
            message = f"`{name.text}` is a procedure, so it has no value"
            return self.error(Code.PROCEDURE_AS_A_VALUE, name, message)
        if is_function and not as_value:
            message = f"the result of function `{name.text}` must be used"
            return self.error(Code.FUNCTION_AS_A_STATEMENT, name, message, "assign it")
        if given in counts:
            return None
        code = Code.FUNCTION_ARGUMENT_COUNT if as_value else Code.PROCEDURE_ARGUMENT_COUNT
        routine = self.scope.find(name.key, _CALLABLE)
        hint = (
            f"it takes {counts[0]} or more"
            if counts[2:]
            else f"it takes {' or '.join(map(str, counts))}"
        )
        hint = f"it is `{routine.heading}`" if isinstance(routine, typed.Routine) else hint
        return self.error(code, name, f"`{name.text}` is given {given} argument(s)", hint)

    def routine_call(
        self, name: Token, routine: typed.Routine, arguments: list[tree.Expression], as_value: bool
    ) -> typed.Expression:
        values = list(map(self.argument, arguments, routine.parameters))
        for value, parameter in zip(
            values, routine.parameters if routine.task_type else (), strict=False
        ):
            is_lasting = isinstance(value, typed.Place | typed.Text) or value.type is INVALID
            if parameter.home is typed.Home.REFERENCE and not is_lasting:
                message = f"the task refers to `{parameter.name}`, so this must be a variable"
                self.error(Code.MISUSE_OF_A_TASK, value.at, message, "to pass a copy, drop `const`")
        counts = (len(routine.parameters),)
        misuse = self.misuse(name, bool(routine.result), as_value, len(arguments), counts)
        result = routine.result.type if routine.result else INVALID
        return misuse or typed.RoutineCall(name, result, routine, values)

    def argument(self, node: tree.Expression, parameter: typed.Variable) -> typed.Expression:
        wanted = parameter.type
        if parameter.mode != "var":
            value = self.value(node, wanted)
        elif isinstance(value := self.target(node, Code.NOT_A_VARIABLE), typed.Place):
            self.usage.reads.setdefault(value.variable, value.at)
        if parameter.home is not typed.Home.REFERENCE or not isinstance(value, typed.Place):
            return value
        if wanted in (INVALID, OPEN_STRING) or are_alike(value.type, wanted):
            return value
        if isinstance(wanted, String) and parameter.read_only and value.variable.contents:
            text = value.variable.contents[0]
            if isinstance(value, typed.VariablePlace) and len(text) <= wanted.count:
                return typed.table(value.at, "text", wanted, [text.ljust(wanted.count, b"\0")])
        message = f"`{parameter.name}` is passed by reference, so this must be a {wanted.name}"
        return self.error(Code.TYPE_MISMATCH, value.at, f"{message}, not a {value.type.name}")
