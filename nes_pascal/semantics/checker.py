"""Checks a whole program: declarations first, so that any routine can call any other."""

from nes_pascal.assets.interface import AssetInterface
from nes_pascal.builtins import BY_ID, SemanticHook
from nes_pascal.diagnostics import Code, Position, Reporter
from nes_pascal.semantics import typed
from nes_pascal.semantics.call_graph import CallGraph
from nes_pascal.semantics.definite_assignment import check_assignment
from nes_pascal.semantics.scope import Scope
from nes_pascal.semantics.statements import StatementChecker
from nes_pascal.syntax import tree


def check(program: tree.Program, assets: AssetInterface, reporter: Reporter) -> typed.Program:
    """Raises `Failure` if there are errors, the parser's included."""
    checker = StatementChecker(reporter, assets, program.skipped_names)
    routines = []
    for routine, declaration in checker.declare_all(program.declarations):
        _check_routine(checker, routine, declaration)
        routines.append(routine)
    setup, main = _check_main_block(checker, program)
    routines += [setup, main]
    usage = typed.Usage()
    for routine in routines:
        usage.absorb(routine.usage)
    variables = (s for s in checker.scope.symbols.values() if isinstance(s, typed.Variable))
    result = typed.Program(
        program.name.text,
        [variable for variable in variables if variable in usage.reads or variable in usage.writes],
        setup,
        main,
        checker.structure.callbacks.get("on_update"),
        checker.structure.callbacks.get("on_vblank"),
        checker.resources.settle(),
    )
    graph = CallGraph(routines, reporter)
    graph.check(result)
    reporter.stop_on_errors()
    for loop, owner in checker.all_loops:
        graph.classify(loop, owner is None, result.shared)
    _warn_of_unused(checker, usage, program.name)
    return result


def _check_routine(
    checker: StatementChecker, routine: typed.Routine, declaration: tree.RoutineDeclaration
) -> None:
    outer = checker.scope
    checker.scope, checker.routine, checker.usage = Scope(outer), routine, routine.usage
    if routine.result:
        checker.declare(declaration.name, routine)
    names = (name for group in declaration.parameters for name in group.names)
    for name, parameter in zip(names, routine.parameters, strict=True):
        checker.declare(name, parameter)
    routine.body = checker.statements(declaration.body)
    check_assignment(routine, checker.reporter)
    checker.scope, checker.routine = outer, None


def _check_main_block(
    checker: StatementChecker, program: tree.Program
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


def _warn_of_unused(checker: StatementChecker, usage: typed.Usage, name: Position) -> None:
    report, resources = checker.reporter.report, checker.resources
    for variable, at in usage.reads.items():
        if variable.is_global and variable not in usage.writes:
            message = f"nothing assigns `{variable.name}`, so it is always zero"
            report(Code.NEVER_ASSIGNED, at, message)
    assets = resources.assets
    unused = [
        f"sprite asset `{asset.name}`"
        for asset in assets.sprites
        if asset.name not in resources.used_sprite_assets
    ]
    if assets.has_nametable and not checker.structure.loads_background:
        unused.append("the nametable")
    hooks = {BY_ID[builtin].hook for builtin in usage.builtins}
    if assets.has_collision_map and SemanticHook.COLLISION_MAP not in hooks:
        unused.append("the collision map")
    for what in unused:
        report(Code.UNUSED_ASSET, name, f"{what} is configured, but the program never uses it")
