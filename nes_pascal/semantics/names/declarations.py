"""Enters types, constants, variables and routine headings into the scope."""

from copy import copy

from nes_pascal.diagnostics import Code
from nes_pascal.semantics import typed
from nes_pascal.semantics.names.context import Context
from nes_pascal.semantics.names.headings import Headings
from nes_pascal.semantics.names.operands import Operands
from nes_pascal.semantics.names.tables import Tables
from nes_pascal.semantics.names.types import Types
from nes_pascal.semantics.typed import Home
from nes_pascal.syntax import tree
from nes_pascal.syntax.lexer import Token
from nes_pascal.types import (
    BYTE,
    CHAR,
    INVALID,
    OPEN_STRING,
    STRING,
    WORD,
    ArrayType,
    Record,
    Type,
    base_of,
    innermost,
    is_integer,
)


class Declarations:
    def __init__(self, context: Context, operands: Operands) -> None:
        self.context = context
        self.operands = operands
        self.types, self.tables = Types(context, operands), Tables(context, operands)
        self.headings = Headings(context, operands, self.types)

    def declare_all(self, declarations: list[tree.Declaration], into: typed.Declared) -> None:
        for declaration in declarations:
            match declaration:
                case tree.TypeDeclaration(name=name):
                    self.types.declaring = name
                    self.context.declare(name, kind := self.types.type(declaration.type, name.text))
                    self.types.declaring = None
                    if isinstance(kind, Record) and isinstance(declaration.type, tree.RecordType):
                        for method in declaration.type.methods:
                            into.routines[self.headings.declare_method(kind, method)] = method
                case tree.RoutineDeclaration(record=Token() as record):
                    if routine := self.headings.complete_method(record, declaration):
                        into.routines[routine] = declaration
                case tree.ConstantDeclaration():
                    self.context.declare(declaration.name, self.constant(declaration))
                case tree.Variables():
                    self.declare_variables(declaration, into)
                case tree.RoutineDeclaration():
                    into.routines[self.headings.declare_routine(declaration)] = declaration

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
            has_a_wide_type = is_integer(value.type) and value.type.size > WORD.size
            value.is_cast = has_a_wide_type and bool(kind or value.is_cast)
            value.wraps = kind is BYTE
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
        self.context.resources.notes.computes_text |= base_of(innermost(kind)) is CHAR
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


def _lies_in_order(kind: Type) -> bool:
    if isinstance(kind, ArrayType):
        return kind.stripe_count == 1
    return all(_lies_in_order(field.type) for field in getattr(kind, "fields", {}).values())
