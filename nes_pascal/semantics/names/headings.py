"""Enters the headings of routines into the scope, and pairs each with its body."""

from nes_pascal.diagnostics import Code
from nes_pascal.semantics import typed
from nes_pascal.semantics.names.context import Context
from nes_pascal.semantics.names.operands import Operands
from nes_pascal.semantics.names.types import Types
from nes_pascal.semantics.typed import Home
from nes_pascal.syntax import tree
from nes_pascal.syntax.lexer import Token
from nes_pascal.types import (
    INVALID,
    OPEN_STRING,
    Record,
    Scalar,
    SetType,
    String,
    TaskType,
    are_alike,
    is_integer,
    is_returned_in_memory,
)
from nes_pascal.types.open_arrays import OpenArray

MAX_EXTERNAL_BYTES = 12  # three registers and the runtime's scratch area
MAX_DEPTH = 4096


class Headings:
    def __init__(self, context: Context, operands: Operands, types: Types) -> None:
        self.context = context
        self.operands = operands
        self.types = types
        types.heading = self.heading

    def declare_routine(self, node: tree.RoutineDeclaration) -> typed.Routine:
        if node.is_constructor or node.is_static:
            message, hint = "only a record has such a routine", "write `Record.Name`, or a function"
            self.context.error(Code.BAD_METHOD, node.name, message, hint)
        return self.enter(self.heading(node), node)

    def declare_method(self, record: Record, node: tree.RoutineDeclaration) -> typed.Routine:
        routine = self.heading(node, record)
        if node.is_task or node.external or node.record:
            message = "a method is a Pascal procedure, function or constructor with a plain name"
            self.context.error(Code.BAD_METHOD, node.name, message)
        if node.name.key in record.fields:
            self.context.error(
                Code.DUPLICATE_FIELD, node.name, f"`{node.name.text}` is a field too"
            )
        outer, self.context.scope = self.context.scope, self.context.members[record].methods
        self.enter(routine, node)
        self.context.scope = outer
        return routine

    def complete_method(self, owner: Token, node: tree.RoutineDeclaration) -> typed.Routine | None:
        record = self.types.named_type(tree.Name(owner))
        first, name = self.context.method(record, node.name), f"{owner.text}.{node.name.text}"
        if record is INVALID:
            return None
        if not (first and first.record):
            message, hint = (
                f"{record.name} has no method `{node.name.text}`",
                "list it in the record",
            )
        elif (
            self.context.routine
            or node.is_forward
            or node.external
            or self.context.members[record].unit != self.context.unit_name
        ):
            message = f"`{name}` cannot be declared here"
            hint = "write its body in the record's own program or unit, outside any routine"
        elif earlier := _announced(
            node, routine := self.heading(node, first.record), first.namesakes
        ):
            return self.complete(earlier, routine, node)
        else:
            message = f"no `{name}` with these parameters is waiting for a body"
            hint = "list each heading in the record, and write it out once"
        self.context.error(Code.BAD_METHOD, node.name, message, hint)
        return None

    def enter(self, routine: typed.Routine, node: tree.RoutineDeclaration) -> typed.Routine:
        first = self.context.scope.symbols.get(node.name.key)
        is_beside = isinstance(first, typed.Routine) and first.outer is routine.outer
        namesakes = first.namesakes if is_beside and isinstance(first, typed.Routine) else []
        if earlier := _announced(node, routine, namesakes):
            return self.complete(earlier, routine, node)
        if node.is_function and not node.result:
            message = "a function states the type of its result"
            self.context.error(Code.SYNTAX_ERROR, node.name, message)
        if namesakes:
            self.overload(namesakes, routine)
        else:
            self.context.declare(node.name, routine)
        return routine

    def complete(
        self, earlier: typed.Routine, routine: typed.Routine, node: tree.RoutineDeclaration
    ) -> typed.Routine:
        earlier.awaits_body = False
        self.context.refer(node.name, earlier)
        for again, first in zip(routine.parameters, earlier.parameters, strict=False):
            self.context.refer(again.at, first)
        is_abbreviated = node.parameters is None and not node.result
        is_alike = _sort_of(earlier) == _sort_of(routine)
        if not (is_alike and (is_abbreviated or _same_heading(earlier, routine))):
            message = f"this heading differs from the one on line {earlier.at.locate().line}"
            self.context.error(
                Code.HEADINGS_DIFFER, node.name, message, f"that is `{earlier.heading}`"
            )
            return routine
        earlier.is_external, earlier.depth = routine.is_external, routine.depth or earlier.depth
        earlier.is_inline |= routine.is_inline
        self.check_external(earlier)
        return earlier

    def overload(self, namesakes: list[typed.Routine], routine: typed.Routine) -> None:
        if any(each.task_type for each in (routine, *namesakes)):
            hint = "a task's name is a type too, so it cannot be overloaded"
        elif any(same_parameter_types(each, routine) for each in namesakes):
            hint = "routines of one name must differ in the types of their parameters"
        else:
            namesakes.append(routine)
            routine.namesakes = namesakes
            routine.key += (f"({', '.join(p.declared_type.name for p in routine.parameters)})",)
            self.check_external(routine)
            return
        self.context.error(
            Code.DUPLICATE_NAME, routine.at, f"`{routine.name}` is already declared", hint
        )

    def set_default(self, parameters: list[typed.Variable], group: tree.Variables) -> None:
        """Of the last of them."""
        last = parameters[-1]
        if not group.initial:
            if not any(each.default for each in parameters):
                return
            message = f"`{last.name}` has no default, and follows a parameter that has"
            hint = "put those with defaults last"
        elif group.mode == "var":
            message, hint = (
                "a `var` parameter cannot have a default",
                "write an overload without it",
            )
        elif isinstance(last.type, OpenArray):
            message, hint = "an open array cannot have a default", "write an overload without it"
        elif len(group.names) > 1:
            message, hint = "a default belongs to one parameter", "declare each by itself"
        else:
            value = self.operands.value(group.initial, last.type)
            is_table = isinstance(value, typed.VariablePlace) and value.variable.home is Home.ROM
            is_known = is_table or isinstance(value, typed.Known) or value.type is INVALID
            last.default = value if is_known else self.context.not_constant(value.at)
            return
        last.default = self.context.error(Code.BAD_DEFAULT, last.at, message, hint)

    def heading(self, node: tree.RoutineDeclaration, record: Record | None = None) -> typed.Routine:
        outer = self.context.routine
        title = f"{record.name}.{node.name.text}" if record else node.name.text
        routine = typed.Routine(f"{outer.name}.{title}" if outer else title, node.name)
        routine.key, routine.outer = self.context.key_of(title), outer
        routine.record, routine.is_constructor = record, bool(record) and node.is_constructor
        self.context.refer(node.name, routine)
        if record and not (node.is_constructor or node.is_static):
            routine.receiver = typed.Variable("Self", record, node.name, Home.REFERENCE, "const")
            routine.own.add(routine.receiver)
        if outer and node.is_task and not outer.task_type:
            message = f"`{outer.name}` is not a task, so it could never call this one"
            self.context.error(Code.BAD_NESTED_ROUTINE, node.name, message, "declare it outside")
        routine.awaits_body, routine.is_external = node.is_forward, bool(node.external)
        routine.is_inline = node.is_inline
        routine.is_overload, routine.depth = node.is_overload, self.depth(node.depth)
        routine.private_to = None if node.is_exported else self.context.unit_name
        if node.is_task:
            routine.task_type = TaskType(routine.name)
            self.context.tasks[routine.task_type] = routine
        for group in node.parameters or ():
            kind = self.types.parameter_type(group)
            if node.is_task and not (kind.is_flat or group.mode):
                message = "a task takes an array, a string or a large set only by reference"
                self.context.error(
                    Code.MISUSE_OF_A_TASK, group.names[0], message, "add `const` or `var`"
                )
            is_value = kind.is_flat and (
                group.mode != "const" or isinstance(kind, Scalar | SetType)
            )
            home = Home.LOCAL if is_value and group.mode != "var" else Home.REFERENCE
            for name in group.names:
                parameter = typed.Variable(name.text, kind, name, home, mode=group.mode)
                is_copied_first = not (is_value or group.mode or kind is OPEN_STRING)
                parameter.read_only = group.mode == "const" or is_copied_first
                if group.mode == "var":
                    parameter.type = self.context.fitted(kind)
                if isinstance(kind, OpenArray) and not group.mode:  # callers copy it if need be
                    parameter.read_only = kind.element is OPEN_STRING
                if isinstance(kind, String) and not group.mode:
                    parameter.type = OPEN_STRING
                routine.parameters.append(parameter)
                self.context.refer(name, parameter)
            self.set_default(routine.parameters, group)
        if node.is_function or routine.is_constructor:
            kind = self.types.value_type(node.result) if node.result else INVALID
            kind = record if record and routine.is_constructor else kind
            routine.result = typed.Variable(node.name.text, kind, node.name, Home.LOCAL)
            routine.result.type = self.context.fitted(kind)
            routine.own.add(routine.result)
        self.check_external(routine)
        return routine

    def depth(self, node: tree.Expression | None) -> int:
        if not (node and (given := self.operands.known_ordinal(node, None, Code.NOT_A_CONSTANT))):
            return 0
        if is_integer(given.type) and 1 <= given.value <= MAX_DEPTH:
            return given.value
        self.context.error(Code.BAD_DEPTH, given.at, f"a depth is a number from 1 to {MAX_DEPTH}")
        return 0

    def check_external(self, routine: typed.Routine) -> None:
        if not routine.is_external:
            return
        self.context.resources.notes.computes_text = True  # assembly can write any variable
        if routine.task_type:
            problem = "it cannot be a task"
        elif routine.outer:
            problem = "it cannot be declared inside another routine"
        elif sum(each.is_external for each in routine.namesakes) > 1:
            problem = "its name is an assembly symbol, so only one of that name can be"
        elif not routine.name.isascii():
            problem = "its name is an assembly symbol, so it has no accents"
        elif any(parameter.home is Home.REFERENCE for parameter in routine.parameters):
            problem = "it takes only values; assembly can import a global as `_Name`"
        elif sum(parameter.type.size for parameter in routine.parameters) > MAX_EXTERNAL_BYTES:
            problem = f"its arguments take at most {MAX_EXTERNAL_BYTES} bytes"
        elif routine.result and is_returned_in_memory(routine.result.type):
            problem = "its result cannot be a string or an array"
        elif routine.result and routine.result.type.size > 2:
            problem = "its result takes at most 2 bytes"
        else:
            return
        self.context.error(
            Code.BAD_EXTERNAL, routine.at, f"`{routine.name}` is external: {problem}"
        )


def same_parameter_types(a: typed.Routine, b: typed.Routine) -> bool:
    return len(a.parameters) == len(b.parameters) and all(
        are_alike(x.declared_type, y.declared_type)
        for x, y in zip(a.parameters, b.parameters, strict=True)
    )


def _announced(
    node: tree.RoutineDeclaration, routine: typed.Routine, namesakes: list[typed.Routine]
) -> typed.Routine | None:
    """The earlier heading that this one gives a body to, or at least is meant to."""
    awaited = [each for each in namesakes if each.awaits_body and not node.is_forward]
    if not awaited:
        return None
    if same := [each for each in awaited if same_parameter_types(each, routine)]:
        return same[0]
    is_abbreviated = node.parameters is None and not node.result
    is_new = (
        node.is_overload or len(namesakes) > 1 or (namesakes[0].is_overload and not is_abbreviated)
    )
    return None if is_new else awaited[0]


def _sort_of(routine: typed.Routine) -> list[bool]:
    return list(
        map(bool, (routine.result, routine.task_type, routine.receiver, routine.is_constructor))
    )


def _held(default: typed.Expression | None) -> object:
    if isinstance(default, typed.Place):
        return default.variable.asset, default.variable.contents
    return getattr(default, "value", None)


def _same_heading(a: typed.Routine, b: typed.Routine) -> bool:
    mine, theirs = ([*each.parameters, *filter(None, [each.result])] for each in (a, b))
    return len(mine) == len(theirs) and all(
        (x.name.lower(), x.mode) == (y.name.lower(), y.mode)
        and are_alike(x.declared_type, y.declared_type)
        and (not y.default or _held(x.default) == _held(y.default))
        for x, y in zip(mine, theirs, strict=True)
    )
