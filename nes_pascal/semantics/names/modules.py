"""Declares what a program and its units contain, each in a scope that sees the units it uses."""

from nes_pascal.debuginfo.program import NamedConstant
from nes_pascal.diagnostics import Code, Reporter
from nes_pascal.runtime.files import is_standard
from nes_pascal.semantics import typed
from nes_pascal.semantics.names.context import Context
from nes_pascal.semantics.names.declarations import Declarations
from nes_pascal.semantics.names.scope import Scope
from nes_pascal.semantics.program.constants import describe_constant
from nes_pascal.syntax import tree
from nes_pascal.syntax.desktop_units import EMPTY_UNITS
from nes_pascal.syntax.early_constants import HINT
from nes_pascal.syntax.lexer import Token
from nes_pascal.types import BOOLEAN, INVALID


class Module:
    def __init__(self, syntax: tree.Module, outermost: Scope, is_unit: bool) -> None:
        self.syntax = syntax
        self.is_unit = is_unit
        self.scope = Scope(outermost)
        self.exported = Scope(None)
        self.declared = typed.Declared([], {}, {})
        self.units = {syntax.name.key: self.scope}
        self.uses: dict[Token, Module] = {}

    def enter(self, context: Context) -> None:
        context.scope, context.units, context.routine = self.scope, self.units, None
        context.unit_name = self.syntax.name.text if self.is_unit else ""
        context.module_scope, context.readings = self.scope, self.syntax.findings.readings
        context.wide_mode = self.syntax.findings.wide_mode

    def use(self, context: Context, name: Token, unit: "Module") -> None:
        if name.key in self.units:
            context.error(Code.DUPLICATE_NAME, name, f"`{name.text}` is already a name here")
            return
        self.scope.outer = self.units[name.key] = unit.exported.view(self.scope.outer)
        self.uses[name] = unit


def declare_modules(declarations: Declarations, syntax: list[tree.Module]) -> list[Module]:
    """Gives them in the order in which they start up, so the program comes last."""
    context = declarations.context
    program, *rest = (Module(each, context.scope, each is not syntax[0]) for each in syntax)
    units = {unit.syntax.name.key: unit for unit in rest}
    order = _in_order(context, [program, *rest], units)
    for module in order:
        module.enter(context)
        for name in module.syntax.interface_uses:
            module.use(context, name, units[name.key])
        declarations.declare_all(module.syntax.interface, module.declared)
        module.exported.symbols.update(module.scope.symbols)
        module.exported.spellings.update(module.scope.spellings)
    for module in order:
        module.enter(context)
        for name in module.syntax.uses:
            module.use(context, name, units[name.key])
        declarations.declare_all(module.syntax.declarations, module.declared)
        _confirm_conditions(context, module)
        if is_standard(module.syntax.name.source.path):
            for variable in module.declared.variables:
                variable.is_internal = variable.name.lower() not in module.exported.symbols
    return _start_up_order(program, {})


def _confirm_conditions(context: Context, module: Module) -> None:
    """An `{$if}` has gone by the look of a declaration, and must not have been misled."""
    for (name, value, at, _), *_ in module.syntax.findings.readings.values():
        symbol = module.scope.symbols.get(name.lower())
        if not isinstance(symbol, typed.Constant):
            message, hint = f"`{name}` is not a constant that a condition can read", HINT
        elif symbol.type is INVALID or (
            symbol.value == value and (symbol.type is BOOLEAN) == isinstance(value, bool)
        ):
            continue
        else:
            message = f"a condition would give `{name}` another value than the program does"
            hint = "declare it as a plain number, `true` or `false`"
        if name.lower() not in context.skipped_names:
            context.error(Code.BAD_CONDITION, at, message, hint)


def _in_order(context: Context, modules: list[Module], units: dict[str, Module]) -> list[Module]:
    """Each after the units that its interface uses."""
    order: dict[Module, None] = {}

    def visit(module: Module, path: list[Module]) -> None:
        for name in module.syntax.interface_uses if module not in order else ():
            if (used := units[name.key]) in path:
                cycle = " -> ".join(m.syntax.name.text for m in (*path[path.index(used) :], used))
                hint = "move one `uses` below `implementation`"
                context.error(
                    Code.CIRCULAR_UNITS, name, f"interfaces use each other: {cycle}", hint
                )
                context.reporter.stop_on_errors()
            visit(used, [*path, used])
        order[module] = None

    for module in modules:
        visit(module, [module])
    return list(order)


def _start_up_order(module: Module, seen: dict[Module, None]) -> list[Module]:
    seen[module] = None
    order = []
    for used in module.uses.values():
        order += _start_up_order(used, seen) if used not in seen else []
    return [*order, module]


def constants_of(modules: list[Module]) -> list[NamedConstant]:
    """Those outside routines. A unit's have its name in front."""
    described = []
    for module in modules:
        prefix = f"{module.syntax.name.text}." if module.is_unit else ""
        for node in module.syntax.interface + module.syntax.declarations:
            if isinstance(node, tree.ConstantDeclaration):
                symbol = module.scope.symbols[node.name.key]
                described.append(describe_constant(prefix + node.name.text, symbol))
    return list(filter(None, described))


def report_unused_names(
    reporter: Reporter, modules: list[Module], routines: list[typed.Routine]
) -> None:
    variables = [variable for routine in routines for variable in routine.locals]
    for module in modules:
        offered = module.exported.symbols
        variables += [v for v in module.declared.variables if v.name.lower() not in offered]
        for name, unit in module.uses.items():
            is_a_habit = name.key in EMPTY_UNITS and not unit.exported.symbols
            is_a_habit |= name.key == "math"  # Free Pascal needs it for `min`, `max` and `sign`
            if module.units[name.key].is_used or is_a_habit:
                continue
            if not any(each.syntax.body for each in _start_up_order(unit, {module: None})):
                message = f"nothing here uses unit `{name.text}`"
                reporter.report(Code.UNUSED_UNIT, name, message, "remove it from `uses`")
    for variable in variables:
        if not variable.is_mentioned:
            reporter.report(Code.UNUSED_VARIABLE, variable.at, f"`{variable.name}` is never used")
