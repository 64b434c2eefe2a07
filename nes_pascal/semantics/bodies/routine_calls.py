"""Checks the arguments of a call against the heading of its routine."""

from collections.abc import Sequence
from copy import copy

from nes_pascal.diagnostics import Code, with_article
from nes_pascal.semantics import typed
from nes_pascal.semantics.bodies.overloads import Overloads
from nes_pascal.semantics.bodies.references import References
from nes_pascal.semantics.names.context import Context
from nes_pascal.semantics.names.operands import Operands
from nes_pascal.semantics.names.scope import OpenMethod, Standard
from nes_pascal.semantics.typed.strings import Computed
from nes_pascal.syntax import tree
from nes_pascal.syntax.lexer import Token
from nes_pascal.types import INVALID, OPEN_STRING, FittedString, SetType, String, Type, are_alike
from nes_pascal.types.open_arrays import OpenArray

CALLABLE = (typed.Routine, OpenMethod, Standard, Type)
Argument = tree.Expression | typed.Expression  # as written, or checked but not yet converted


class RoutineCalls:
    def __init__(self, context: Context, operands: Operands, references: References) -> None:
        self.context = context
        self.operands = operands
        self.references = references
        self.open_arrays = references.open_arrays

    def misuse(
        self,
        name: Token,
        is_function: bool,
        as_value: bool,
        given: int,
        counts: tuple[int, ...],
        routine: typed.Routine | None = None,
    ) -> typed.Expression | None:
        if as_value and not is_function:
            message = f"`{name.text}` is a procedure, so it has no value"
            return self.context.error(Code.PROCEDURE_AS_A_VALUE, name, message)
        if is_function and not (as_value or routine):
            message = f"the result of function `{name.text}` must be used"
            return self.context.error(Code.FUNCTION_AS_A_STATEMENT, name, message, "assign it")
        if given in counts:
            return None
        code = Code.FUNCTION_ARGUMENT_COUNT if as_value else Code.PROCEDURE_ARGUMENT_COUNT
        hint = (
            f"it takes {counts[0]} or more"
            if counts[2:]
            else f"it takes {' or '.join(map(str, counts))}"
        )
        hint = f"it is `{routine.heading}`" if routine else hint
        return self.context.error(code, name, f"`{name.text}` is given {given} argument(s)", hint)

    def choose(
        self, name: Token, candidates: list[typed.Routine], arguments: list[tree.Expression]
    ) -> tuple[typed.Routine | None, list[Argument]]:
        """Also gives the arguments, since each may be checked only once."""
        if len(candidates) == 1:
            return candidates[0], [*arguments]
        fitting = [each for each in candidates if len(arguments) in each.argument_counts]
        given = []
        for position, node in enumerate(arguments):
            wanted = {each.parameters[position].type for each in fitting}
            given.append(self.found(node, wanted))
        return Overloads(self.context).choose(name, candidates, given), [*given]

    def found(self, node: tree.Expression, wanted: set[Type]) -> typed.Expression:
        """For one of those types. Brackets make a list only where no set would do."""
        elements = {each.element for each in wanted if isinstance(each, OpenArray)}
        takes_a_set = any(isinstance(each, SetType) for each in wanted)
        if isinstance(node, tree.Set) and elements and not takes_a_set:
            return self.open_arrays.listed(node, elements.pop() if len(elements) == 1 else None)
        return self.operands.expression(node, wanted.pop() if len(wanted) == 1 else None)

    def noted_call(
        self, name: Token, routine: typed.Routine, arguments: Sequence[Argument], as_value: bool
    ) -> typed.Expression:
        """One that happens here and now, and so counts in the call graph."""
        call, usage = self.routine_call(name, routine, arguments, as_value), self.context.usage
        usage.calls.setdefault(routine, name)
        usage.sites[call] = name
        usage.suspends |= {name: name} if routine.task_type else {}
        return call

    def routine_call(
        self, name: Token, routine: typed.Routine, arguments: Sequence[Argument], as_value: bool
    ) -> typed.Expression:
        defaults = [copy(p.default) for p in routine.parameters[len(arguments) :] if p.default]
        if self.context.routine and self.context.routine.task_type:
            self.context.routine.wording += [getattr(each, "value", None) for each in defaults]
        for default in defaults:
            default.at = name
        values = list(map(self.argument, [*arguments, *defaults], routine.parameters))
        pairs = zip(values, routine.parameters if routine.task_type else (), strict=False)
        for position, (value, parameter) in enumerate(pairs):
            is_lasting = isinstance(value, typed.Place | typed.Text) or value.type is INVALID
            is_lasting &= not (isinstance(value, typed.Place) and value.variable.is_temporary)
            if parameter.home is typed.Home.REFERENCE and not is_lasting:
                message = f"the task refers to `{parameter.name}`, so this must be a variable"
                hint = "to pass a copy, drop `const`" if value.type.is_flat else "assign it to one"
                values[position] = self.context.error(
                    Code.MISUSE_OF_A_TASK, value.at, message, hint
                )
        counts = routine.argument_counts
        misuse = self.misuse(name, bool(routine.result), as_value, len(arguments), counts, routine)
        result = routine.result.type if routine.result else INVALID
        return misuse or typed.RoutineCall(name, result, routine, values)

    def argument(self, node: Argument, parameter: typed.Variable) -> typed.Expression:
        wanted = parameter.type
        is_open = isinstance(wanted, OpenArray)
        if is_open and parameter.mode != "var":
            found = node if isinstance(node, typed.Expression) else self.found(node, {wanted})
            return self.open_arrays.argument(found, parameter)
        if isinstance(node, typed.Expression):
            if parameter.mode == "var" and isinstance(node, typed.Place):
                value: typed.Expression = self.references.written(node, node.variable.name)
            else:
                value = self.references.convert.require(node, wanted)
        elif parameter.mode != "var":
            value = self.operands.value(node, wanted)
        elif isinstance(value := self.references.target(node, Code.NOT_A_VARIABLE), typed.Place):
            self.context.usage.reads.setdefault(value.variable, value.at)
        if is_open:
            return self.open_arrays.argument(value, parameter)
        if parameter.home is typed.Home.REFERENCE and isinstance(value, typed.Set):
            return self.references.convert.sets.in_rom(value)
        if parameter.home is not typed.Home.REFERENCE or not isinstance(value, typed.Place):
            return value
        if isinstance(value, Computed) and isinstance(wanted, String) and wanted is not OPEN_STRING:
            return Computed(value, wanted)
        if wanted in (INVALID, OPEN_STRING) or are_alike(value.type, wanted):
            return value
        if isinstance(wanted, String) and parameter.read_only and value.variable.contents:
            text = value.variable.contents[0]
            if isinstance(value, typed.VariablePlace) and len(text) <= wanted.count:
                return typed.table(value.at, "text", wanted, [text.ljust(wanted.count, b"\0")])
        if isinstance(wanted, String) and isinstance(value.type, String):
            if isinstance(wanted, FittedString):
                return value
            if parameter.read_only:
                return Computed(value, wanted)
        right, given = (with_article(each.name) for each in (wanted, value.type))
        message = f"`{parameter.name}` is passed by reference, so this must be {right}, not {given}"
        return self.context.error(Code.TYPE_MISMATCH, value.at, message)
