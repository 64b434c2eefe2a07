"""Checks the body of a routine, of a unit or of the program."""

from nes_pascal.diagnostics import Code, Position
from nes_pascal.semantics import typed
from nes_pascal.semantics.bodies.parts import Parts
from nes_pascal.semantics.bodies.statements import Statements
from nes_pascal.semantics.names.declarations import Declarations
from nes_pascal.semantics.names.scope import Scope
from nes_pascal.syntax import tree
from nes_pascal.syntax.lexer import Token
from nes_pascal.types import OPEN_STRING
from nes_pascal.types.open_arrays import OpenArray


class Blocks:
    def __init__(self, parts: Parts) -> None:
        self.context = parts.context
        self.declarations = Declarations(parts.context, parts.operands)
        self.statements = Statements(parts)
        self.routines: list[typed.Routine] = []  # nested ones too
        self.starts: list[tuple[Position, str]] = []  # where the text of each begins or goes on

    def routine(self, routine: typed.Routine, declaration: tree.RoutineDeclaration) -> None:
        self.enlist(routine, declaration)
        self.body(routine, declaration)

    def enlist(self, routine: typed.Routine, declaration: tree.RoutineDeclaration) -> None:
        self.routines.append(routine)
        routine.start = declaration.name
        self.starts.append((declaration.name, routine.name))

    def body(self, routine: typed.Routine, declaration: tree.RoutineDeclaration) -> None:
        if declaration.unparsed:
            declaration.unparsed()
        if routine.awaits_body and declaration.name.key not in self.context.skipped_names:
            hint = "write it out further down, or mark it `external`"
            self.context.error(
                Code.ROUTINE_HAS_NO_BODY, routine.at, f"`{routine.name}` has no body", hint
            )
        if routine.awaits_body or routine.is_external:
            return
        self.context.routine, self.context.usage = routine, routine.usage
        if routine.record:
            this = routine.result if routine.is_constructor else routine.receiver
            self.context.open(
                routine.record, typed.VariablePlace(routine.at, this) if this else None
            )
            if this:
                self.context.scope.add("Self", this)
        self.context.scope = Scope(self.context.scope)
        if routine.result and not routine.is_constructor:
            self.context.declare(declaration.name, routine)
        routine.wording += declaration.words
        own = typed.Declared([], {}, {})
        for parameter in routine.parameters:
            assert isinstance(parameter.at, Token)
            self.context.declare(parameter.at, _as_the_body_sees(parameter, own))
        scope, above = self.context.scope, {}
        for node in declaration.locals:
            self.declarations.declare_all([node], own)
            above[node] = len(scope.symbols)
        self.context.cover(declaration.name, declaration.end)
        routine.locals = own.variables
        routine.body = [*own.initial.values(), *self.statements.all(declaration.body)]
        for inner, node in own.routines.items():
            self.context.scope = scope.as_of(above[node], self.context.module_scope)
            self.routine(inner, node)
        self.starts += [(declaration.begin, routine.name)] * bool(own.routines)

    def initialization(self, unit: tree.Module) -> typed.Routine:
        routine = self.context.routine = typed.Routine(unit.name.text, unit.name)
        routine.key = (routine.name, "(initialization)")
        self.context.usage = routine.usage
        routine.body = self.statements.all(unit.body)
        return routine

    def main_block(self, program: tree.Module) -> tuple[typed.Routine, typed.Routine]:
        structure = self.statements.structure
        setup, main = (typed.Routine(program.name.text, program.name) for _ in range(2))
        for node in program.body:
            part = main if structure.run else setup
            self.context.usage = part.usage
            part.body += self.statements.all([node])
        if structure.run:
            return setup, main
        if "run" not in structure.mentioned | program.skipped_names:
            hint = "add `nes.run;` where the set-up ends"
            self.context.error(
                Code.RUN_IS_MISSING, program.end, "the program never starts the NES", hint
            )
        return main, setup  # which statements come too early is anyone's guess


def _as_the_body_sees(parameter: typed.Variable, own: typed.Declared) -> typed.Variable:
    """An array that is passed by value arrives by reference, and is then copied."""
    if isinstance(parameter.type, OpenArray):
        return parameter
    if parameter.mode or not parameter.read_only or parameter.declared_type is OPEN_STRING:
        return parameter
    at = parameter.at
    copy = typed.Variable(parameter.name, parameter.declared_type, at, typed.Home.LOCAL)
    places = (typed.VariablePlace(at, variable) for variable in (copy, parameter))
    own.initial[copy] = typed.Assignment(at, *places)
    return copy
