"""Enters types, constants, variables and routine headings into the scope."""

from copy import copy

from nes_pascal.diagnostics import Code
from nes_pascal.semantics import typed
from nes_pascal.semantics.names.context import Context
from nes_pascal.semantics.names.operands import Operands
from nes_pascal.semantics.names.tables import Tables
from nes_pascal.semantics.names.types import Types
from nes_pascal.semantics.typed import Home
from nes_pascal.syntax import tree
from nes_pascal.types import (
    BYTE,
    CHAR,
    INVALID,
    OPEN_STRING,
    STRING,
    WORD,
    Scalar,
    String,
    TaskType,
    Type,
    are_alike,
    base_of,
    innermost,
)

MAX_EXTERNAL_BYTES = 12  # three registers and the runtime's scratch area


class Declarations:
    def __init__(self, context: Context, operands: Operands) -> None:
        self.context = context
        self.operands = operands
        self.types, self.tables = Types(context, operands), Tables(context, operands)

    def declare_all(self, declarations: list[tree.Declaration], into: typed.Declared) -> None:
        for declaration in declarations:
            match declaration:
                case tree.TypeDeclaration(name=name):
                    self.types.declaring = name
                    self.context.declare(name, self.types.type(declaration.type, name.text))
                    self.types.declaring = None
                case tree.ConstantDeclaration():
                    self.context.declare(declaration.name, self.constant(declaration))
                case tree.Variables():
                    self.declare_variables(declaration, into)
                case tree.RoutineDeclaration():
                    into.routines[self.declare_routine(declaration)] = declaration

    def constant(self, node: tree.ConstantDeclaration) -> typed.Known | typed.Variable:
        kind = self.types.value_type(node.type) if node.type else None
        if not kind:
            value = self.operands.expression(node.value)
        elif kind is STRING:
            value = self.operands.value(node.value, OPEN_STRING)
        else:
            kind = self.tables.shrunk(kind, [node.value])
            value = self.tables.initial_value(node.name.text, node.value, kind)
        if isinstance(value, typed.VariablePlace) and value.variable.home is Home.ROM:
            return value.variable
        if isinstance(value, typed.Constant):
            value = copy(value)
            value.wraps, value.is_cast = kind is BYTE, False
        if isinstance(value, typed.Known):
            return value
        if value.type is not INVALID:
            self.context.not_constant(value.at)
        return typed.Constant(node.name, INVALID, 0)

    def declare_variables(self, node: tree.Variables, into: typed.Declared) -> None:
        is_plain_global = not (self.context.routine or node.address or node.initial)
        kind = self.types.type(node.type) if is_plain_global else self.types.value_type(node.type)
        for name in node.names:
            variable = typed.Variable(name.text, kind, name, Home.LOCAL)
            if node.mode == "state":
                self.keep_at_the_call_site(variable, node)
            elif node.address:
                self.place_at(variable, node.address)
            elif not self.context.routine:
                variable.home, variable.unit = Home.GLOBAL, self.context.unit_name
            if node.initial:
                value = self.tables.initial_value(f"{name.text} initial", node.initial, kind)
                place = typed.VariablePlace(name, variable)
                into.initial[variable] = typed.Assignment(name, place, value)
            into.variables.append(variable)
            self.context.declare(name, variable)

    def keep_at_the_call_site(self, variable: typed.Variable, node: tree.Variables) -> None:
        variable.home = Home.STATE
        if not self.context.routine:
            message, hint = "`state` belongs in a routine", "a global is declared with `var`"
            self.context.error(Code.MISUSE_OF_STATE, variable.at, message, hint)
        elif node.initial or node.address:
            message = "a `state` variable starts at zero, in its call site's memory"
            self.context.error(Code.MISUSE_OF_STATE, variable.at, message, "give only its type")

    def place_at(self, variable: typed.Variable, node: tree.Expression) -> None:
        address, kind = self.operands.known_ordinal(node, None, Code.BAD_ABSOLUTE), variable.type
        variable.home = Home.PORT
        self.context.resources.text.computes_some |= base_of(innermost(kind)) is CHAR
        if not (address and isinstance(start := self.operands.value(node, WORD), typed.Constant)):
            return
        variable.address = start.value
        if start.value + kind.size > 0x10000:
            self.context.error(Code.BAD_ABSOLUTE, node.at, "this variable would end beyond $FFFF")
        elif not _lies_in_order(kind):
            message = "an `absolute` array must have elements of one byte"
            self.context.error(
                Code.BAD_ABSOLUTE, variable.at, message, "other arrays are split by byte"
            )

    def declare_routine(self, node: tree.RoutineDeclaration) -> typed.Routine:
        routine = self.heading(node)
        earlier = self.context.scope.symbols.get(node.name.key)
        if not (isinstance(earlier, typed.Routine) and earlier.awaits_body) or node.is_forward:
            self.context.declare(node.name, routine)
            return routine
        earlier.awaits_body = False
        is_abbreviated = node.parameters is None and not node.result
        is_alike = (node.is_function, node.is_task) == (
            bool(earlier.result),
            bool(earlier.task_type),
        )
        if not (is_alike and (is_abbreviated or _same_heading(earlier, routine))):
            message = f"this heading differs from the one on line {earlier.at.locate().line}"
            self.context.error(
                Code.HEADINGS_DIFFER, node.name, message, f"that is `{earlier.heading}`"
            )
            return routine
        earlier.is_external = routine.is_external
        self.check_external(earlier)
        return earlier

    def heading(self, node: tree.RoutineDeclaration) -> typed.Routine:
        routine = typed.Routine(node.name.text, node.name)
        routine.key = self.context.key_of(routine.name)
        routine.awaits_body, routine.is_external = node.is_forward, bool(node.external)
        if node.is_task:
            routine.task_type = TaskType(routine.name)
            self.context.tasks[routine.task_type] = routine
        for group in node.parameters or ():
            kind = self.types.value_type(group.type)
            if node.is_task and not (kind.is_flat or group.mode):
                message = "a task takes an array or a string only by reference"
                self.context.error(
                    Code.MISUSE_OF_A_TASK, group.names[0], message, "add `const` or `var`"
                )
            kind = OPEN_STRING if kind is STRING and group.mode != "var" else kind
            is_value = isinstance(kind, Scalar) if group.mode == "const" else kind.is_flat
            home = Home.LOCAL if is_value and group.mode != "var" else Home.REFERENCE
            for name in group.names:
                parameter = typed.Variable(name.text, kind, name, home, mode=group.mode)
                parameter.read_only = group.mode == "const" or (not is_value and not group.mode)
                if isinstance(kind, String) and not group.mode:
                    parameter.type = OPEN_STRING
                routine.parameters.append(parameter)
        awaited = self.context.scope.symbols.get(node.name.key)
        if node.is_function and not node.result and not isinstance(awaited, typed.Routine):
            self.context.error(
                Code.SYNTAX_ERROR, node.name, "a function states the type of its result"
            )
        if node.is_function:
            kind = self.types.value_type(node.result) if node.result else INVALID
            if not kind.is_flat:
                message, hint = "a function cannot return an array", "fill a `var` parameter"
                kind = self.context.error(Code.MISUSE_OF_AN_ARRAY, node.name, message, hint).type
            routine.result = typed.Variable(routine.name, kind, node.name, Home.LOCAL)
        self.check_external(routine)
        return routine

    def check_external(self, routine: typed.Routine) -> None:
        if not routine.is_external:
            return
        self.context.resources.text.computes_some = True  # assembly can write any variable
        if routine.task_type:
            problem = "it cannot be a task"
        elif not routine.name.isascii():
            problem = "its name is an assembly symbol, so it has no accents"
        elif any(parameter.home is Home.REFERENCE for parameter in routine.parameters):
            problem = "it takes only values; assembly can import a global as `_Name`"
        elif sum(parameter.type.size for parameter in routine.parameters) > MAX_EXTERNAL_BYTES:
            problem = f"its arguments take at most {MAX_EXTERNAL_BYTES} bytes"
        elif routine.result and routine.result.type.size > 2:
            problem = "its result takes at most 2 bytes"
        else:
            return
        self.context.error(
            Code.BAD_EXTERNAL, routine.at, f"`{routine.name}` is external: {problem}"
        )


def _lies_in_order(kind: Type) -> bool:
    if element := getattr(kind, "element", None):
        return bool(element.stripe_count == 1)
    return all(_lies_in_order(field.type) for field in getattr(kind, "fields", {}).values())


def _same_heading(a: typed.Routine, b: typed.Routine) -> bool:
    mine, theirs = ([*each.parameters, *filter(None, [each.result])] for each in (a, b))
    return len(mine) == len(theirs) and all(
        (x.name.lower(), x.mode) == (y.name.lower(), y.mode)
        and are_alike(x.declared_type, y.declared_type)
        for x, y in zip(mine, theirs, strict=True)
    )
