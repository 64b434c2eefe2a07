"""Checks the arguments of a call against the heading of its routine."""

from nes_pascal.diagnostics import Code
from nes_pascal.semantics import typed
from nes_pascal.semantics.bodies.references import References
from nes_pascal.semantics.names.context import Context
from nes_pascal.semantics.names.operands import Operands
from nes_pascal.semantics.names.scope import Standard
from nes_pascal.syntax import tree
from nes_pascal.syntax.lexer import Token
from nes_pascal.types import INVALID, OPEN_STRING, String, Type, are_alike

CALLABLE = (typed.Routine, Standard, Type)


class RoutineCalls:
    def __init__(self, context: Context, operands: Operands, references: References) -> None:
        self.context = context
        self.operands = operands
        self.references = references

    def misuse(
        self, name: Token, is_function: bool, as_value: bool, given: int, counts: tuple[int, ...]
    ) -> typed.Expression | None:
        if as_value and not is_function:
            message = f"`{name.text}` is a procedure, so it has no value"
            return self.context.error(Code.PROCEDURE_AS_A_VALUE, name, message)
        if is_function and not as_value:
            message = f"the result of function `{name.text}` must be used"
            return self.context.error(Code.FUNCTION_AS_A_STATEMENT, name, message, "assign it")
        if given in counts:
            return None
        code = Code.FUNCTION_ARGUMENT_COUNT if as_value else Code.PROCEDURE_ARGUMENT_COUNT
        routine = self.context.scope.find(name.key, CALLABLE)
        hint = (
            f"it takes {counts[0]} or more"
            if counts[2:]
            else f"it takes {' or '.join(map(str, counts))}"
        )
        hint = f"it is `{routine.heading}`" if isinstance(routine, typed.Routine) else hint
        return self.context.error(code, name, f"`{name.text}` is given {given} argument(s)", hint)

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
                self.context.error(
                    Code.MISUSE_OF_A_TASK, value.at, message, "to pass a copy, drop `const`"
                )
        counts = (len(routine.parameters),)
        misuse = self.misuse(name, bool(routine.result), as_value, len(arguments), counts)
        result = routine.result.type if routine.result else INVALID
        return misuse or typed.RoutineCall(name, result, routine, values)

    def argument(self, node: tree.Expression, parameter: typed.Variable) -> typed.Expression:
        wanted = parameter.type
        if parameter.mode != "var":
            value = self.operands.value(node, wanted)
        elif isinstance(value := self.references.target(node, Code.NOT_A_VARIABLE), typed.Place):
            self.context.usage.reads.setdefault(value.variable, value.at)
        if parameter.home is not typed.Home.REFERENCE or not isinstance(value, typed.Place):
            return value
        if wanted in (INVALID, OPEN_STRING) or are_alike(value.type, wanted):
            return value
        if isinstance(wanted, String) and parameter.read_only and value.variable.contents:
            text = value.variable.contents[0]
            if isinstance(value, typed.VariablePlace) and len(text) <= wanted.count:
                return typed.table(value.at, "text", wanted, [text.ljust(wanted.count, b"\0")])
        message = f"`{parameter.name}` is passed by reference, so this must be a {wanted.name}"
        return self.context.error(
            Code.TYPE_MISMATCH, value.at, f"{message}, not a {value.type.name}"
        )
