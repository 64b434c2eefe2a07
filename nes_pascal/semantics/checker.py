"""Checks a whole program: declarations first, so that any routine can call any other."""

from nes_pascal.assets.models.interface import AssetInterface
from nes_pascal.debuginfo.owners import Owners
from nes_pascal.diagnostics import Code, Reporter
from nes_pascal.semantics import typed
from nes_pascal.semantics.bodies.definite_assignment import check_assignment
from nes_pascal.semantics.bodies.statements import StatementChecker
from nes_pascal.semantics.names.modules import Module, declare_modules
from nes_pascal.semantics.names.scope import Scope
from nes_pascal.semantics.program import warnings
from nes_pascal.semantics.program.call_graph import CallGraph, reachable
from nes_pascal.semantics.program.call_sites import lay_out_state
from nes_pascal.semantics.program.state import describe_handles
from nes_pascal.semantics.program.task_graph import check_instances, link_tasks
from nes_pascal.syntax import tree
from nes_pascal.syntax.lexer import Token
from nes_pascal.types import INVALID, OPEN_STRING


def check(syntax: list[tree.Module], assets: AssetInterface, reporter: Reporter) -> typed.Program:
    """The program comes first. Raises `Failure` if there are errors, the parser's included."""
    checker = StatementChecker(reporter, assets, set().union(*(m.skipped_names for m in syntax)))
    modules = declare_modules(checker, syntax)
    routines: list[typed.Routine] = []
    starters = []
    for module in modules:
        for routine, declaration in module.declared.routines.items():
            module.enter(checker)
            _check_routine(checker, routine, declaration)
        routines += module.declared.routines
        if module.is_unit and module.syntax.body:
            module.enter(checker)
            starters.append(_check_initialization(checker, module.syntax))
    modules[-1].enter(checker)
    setup, main = _check_main_block(checker, syntax[0])
    first_calls = [typed.RoutineCall(starter.at, INVALID, starter, []) for starter in starters]
    setup.body[:0] = [typed.Call(call.at, call) for call in first_calls]
    setup.usage.calls |= {starter: starter.at for starter in starters}
    setup.usage.sites |= {call: call.at for call in first_calls}
    routines += [*starters, setup, main]
    callbacks = checker.structure.callbacks
    resumers = link_tasks(routines, checker.instances.values())
    live = reachable([setup, main, *callbacks.values(), *resumers])
    used = _globals(modules, routines, live, setup)
    result = typed.Program(
        syntax[0].name.text,
        used,
        setup,
        main,
        callbacks.get("on_update"),
        callbacks.get("on_vblank"),
        checker.resources.settle(),
        describe_handles(checker.resources),
        _owners(modules),
        instances={v: each for v, each in checker.instances.items() if v in used},
    )
    graph = CallGraph(routines, resumers, reporter)
    graph.check(result)
    reporter.stop_on_errors()
    check_instances(result, reporter)
    lay_out_state(result, reporter)
    reporter.stop_on_errors()
    warnings.report_all(checker, modules, routines, result)
    result.shared |= graph.polled_from_assembly(result, (loop for loop, _ in checker.all_loops))
    for loop, owner in checker.all_loops:
        graph.classify(loop, owner is None, result.shared)
        if owner and owner.task_type and isinstance(loop, typed.ConditionLoop):
            warnings.never_yields(reporter, loop, graph.reach(loop.usage), result.shared)
    return result


def _check_routine(
    checker: StatementChecker, routine: typed.Routine, declaration: tree.RoutineDeclaration
) -> None:
    if routine.awaits_body and declaration.name.key not in checker.skipped_names:
        hint = "write it out further down, or mark it `external`"
        checker.error(Code.ROUTINE_HAS_NO_BODY, routine.at, f"`{routine.name}` has no body", hint)
    if routine.awaits_body or routine.is_external:
        return
    checker.scope, checker.routine, checker.usage = Scope(checker.scope), routine, routine.usage
    if routine.result:
        checker.declare(declaration.name, routine)
    routine.wording += declaration.words
    own = typed.Declared([], {}, {})
    for parameter in routine.parameters:
        assert isinstance(parameter.at, Token)
        checker.declare(parameter.at, _as_the_body_sees(parameter, own))
    checker.declare_all(declaration.locals, own)
    routine.locals = own.variables
    routine.body = [*own.initial.values(), *checker.statements(declaration.body)]
    check_assignment(routine, checker.reporter)


def _as_the_body_sees(parameter: typed.Variable, own: typed.Declared) -> typed.Variable:
    """An array that is passed by value arrives by reference, and is then copied."""
    if parameter.mode or not parameter.read_only or parameter.declared_type is OPEN_STRING:
        return parameter
    at = parameter.at
    copy = typed.Variable(parameter.name, parameter.declared_type, at, typed.Home.LOCAL)
    places = (typed.VariablePlace(at, variable) for variable in (copy, parameter))
    own.initial[copy] = typed.Assignment(at, *places)
    return copy


def _check_initialization(checker: StatementChecker, unit: tree.Module) -> typed.Routine:
    routine = checker.routine = typed.Routine(unit.name.text, unit.name)
    checker.usage = routine.usage
    routine.body = checker.statements(unit.body)
    return routine


def _check_main_block(
    checker: StatementChecker, program: tree.Module
) -> tuple[typed.Routine, typed.Routine]:
    structure = checker.structure
    setup, main = (typed.Routine(program.name.text, program.name) for _ in range(2))
    for node in program.body:
        part = main if structure.run else setup
        checker.usage = part.usage
        part.body += checker.statements([node])
    if structure.run:
        return setup, main
    if "run" not in structure.mentioned | program.skipped_names:
        hint = "add `nes.run;` where the set-up ends"
        checker.error(Code.RUN_IS_MISSING, program.end, "the program never starts the NES", hint)
    return main, setup  # which statements come too early is anyone's guess


def _globals(
    modules: list[Module],
    routines: list[typed.Routine],
    live: list[typed.Routine],
    setup: typed.Routine,
) -> list[typed.Variable]:
    """Those that get memory, which the set-up is made to initialize. A unit's must be in use."""
    anywhere, in_use = ({v for r in each for v in r.usage.variables()} for each in (routines, live))
    found, first_steps = [], []
    for module in (modules[-1], *modules[:-1]):
        initial = module.declared.initial
        wanted = in_use if module.is_unit else anywhere | initial.keys()
        own = [v for v in module.declared.variables if v.is_global and v in wanted]
        first_steps += [initial[variable] for variable in own if variable in initial]
        found += own
    setup.body[:0] = first_steps
    setup.usage.writes |= {step.target.variable: step.at for step in first_steps}
    return found


def _owners(modules: list[Module]) -> Owners:
    starts = [(node.name, r.name) for m in modules for r, node in m.declared.routines.items()]
    starts += [(m.syntax.body[0].at, m.syntax.name.text) for m in modules if m.syntax.body]
    return Owners(modules[-1].syntax.name.text, starts)
