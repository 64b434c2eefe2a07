"""Checks a whole program: declarations first, so that any routine can call any other."""

from nes_pascal.assets.models.interface import AssetInterface
from nes_pascal.builtins import dialogue, palettes, sprites, steps
from nes_pascal.debuginfo.owners import Owners
from nes_pascal.diagnostics import Reporter
from nes_pascal.memo import Memo
from nes_pascal.semantics import typed
from nes_pascal.semantics.bodies.blocks import Blocks
from nes_pascal.semantics.bodies.definite_assignment import check_assignments
from nes_pascal.semantics.bodies.expressions import Expressions
from nes_pascal.semantics.bodies.routine_values import write_dispatchers
from nes_pascal.semantics.names.context import Context
from nes_pascal.semantics.names.modules import (
    Module,
    constants_of,
    declare_modules,
    report_unused_names,
)
from nes_pascal.semantics.program import warnings
from nes_pascal.semantics.program.array_flows import ArrayFlows
from nes_pascal.semantics.program.call_graph import CallGraph
from nes_pascal.semantics.program.call_sites import lay_out_state
from nes_pascal.semantics.program.endings import check_callback_returns, check_recursions_end
from nes_pascal.semantics.program.implicit import pass_implicit_arguments
from nes_pascal.semantics.program.loops import classify, classify_loops
from nes_pascal.semantics.program.placeholders import fill_placeholders
from nes_pascal.semantics.program.resources import FramesOutgrowAByte, Resources
from nes_pascal.semantics.program.state import describe_handles
from nes_pascal.semantics.program.string_copies import copy_changed_parameters
from nes_pascal.semantics.program.string_results import share_results
from nes_pascal.semantics.program.string_sizes import fit_strings
from nes_pascal.semantics.program.task_graph import check_instances, link_tasks, live_routines
from nes_pascal.semantics.recollection import Recollection
from nes_pascal.syntax import tree
from nes_pascal.types import INVALID


def check(
    syntax: list[tree.Module], assets: AssetInterface, reporter: Reporter, memo: Memo | None = None
) -> typed.Program:
    """The program comes first. Raises `Failure` if there are errors, the parser's included."""
    earlier = reporter.diagnostics
    try:
        return _check(syntax, Resources(assets, reporter, has_wide_frames=False), memo)
    except FramesOutgrowAByte:
        reporter.go_back_to(earlier)
    return _check(syntax, Resources(assets, reporter, has_wide_frames=True), memo)


def _check(syntax: list[tree.Module], resources: Resources, memo: Memo | None) -> typed.Program:
    reporter = resources.reporter
    context = Context(reporter, resources, set().union(*(each.skipped_names for each in syntax)))
    blocks = Blocks(Expressions(context).parts)
    modules = declare_modules(blocks.declarations, syntax)
    recollection = Recollection(blocks, modules, memo) if memo else None
    routines = _check_bodies(blocks, modules, recollection)
    pass_implicit_arguments(routines, context.all_loops, reporter)
    copy_changed_parameters(routines, context.fitted)
    resumers = link_tasks(routines, context.instances.values())
    program = _assemble(context, modules, routines, blocks)
    graph = CallGraph(program, routines, resumers, reporter)
    check_assignments(graph.reaches, reporter)
    graph.check()
    reporter.stop_on_errors()
    check_callback_returns(reporter, program)
    check_recursions_end(reporter, program)
    check_instances(program, reporter)
    if context.fitted_strings:
        share_results(routines)
        fit_strings(routines, reporter)
    lay_out_state(program, reporter)
    reporter.stop_on_errors()
    program.constants = constants_of(modules)
    report_unused_names(reporter, modules, routines)
    warnings.report_all(reporter, context.resources, routines, program)
    ArrayFlows(program).warn_of_short_counters(reporter)
    classify_loops(graph, program, context.all_loops)
    if recollection:
        recollection.on_late_loop = lambda loop: classify(graph, loop, False, program.shared)
        recollection.remember(reporter.diagnostics)
        program.names = recollection.names_with_data(program.setup.at)
    return program


def _check_bodies(
    blocks: Blocks, modules: list[Module], recollection: Recollection | None
) -> list[typed.Routine]:
    """Gives all the routines. The last two are the main block, before and after `nes.run`."""
    starters = []
    for module in modules:
        for routine, declaration in module.declared.routines.items():
            module.enter(blocks.context)
            if recollection:
                recollection.check(module, routine, declaration)
            else:
                blocks.routine(routine, declaration)
        if module.is_unit and module.syntax.body:
            module.enter(blocks.context)
            starters.append(blocks.initialization(module.syntax))
    modules[-1].enter(blocks.context)
    setup, main = blocks.main_block(modules[-1].syntax)
    blocks.routines += write_dispatchers(blocks.statements.parts)
    for check_later in blocks.context.once_settled:
        check_later()
    first_calls = [typed.RoutineCall(starter.at, INVALID, starter, []) for starter in starters]
    setup.body[:0] = [typed.Call(call.at, call) for call in first_calls]
    setup.usage.calls |= {starter: starter.at for starter in starters}
    setup.usage.sites |= {call: call.at for call in first_calls}
    return [*blocks.routines, *starters, setup, main]


def _assemble(
    context: Context,
    modules: list[Module],
    routines: list[typed.Routine],
    blocks: Blocks,
) -> typed.Program:
    callbacks = blocks.statements.structure.callbacks
    setup, main = routines[-2:]
    live = live_routines([setup, main, *callbacks.values()], context.instances)
    builtins = {each for routine in live for each in routine.usage.builtins}
    declared = [v for module in modules for v in module.declared.variables if v.is_global]
    in_ram = [each for each in declared if not each.is_internal and each not in context.instances]
    used = _globals(modules, routines, live, fill_placeholders(context.resources, in_ram, setup.at))
    if dialogue.INSERT_NUMBER in builtins:
        context.resources.notes.printed.update(b"0123456789")
    assets = context.resources.settle()
    has_palette = palettes.SET_SPRITE_PALETTE in builtins or assets.has_colored_sprites
    if sprites.SET_SPRITE_ZERO in builtins and not has_palette:
        setup.body.insert(0, typed.step(setup.at, steps.DEFAULT_SPRITE_PALETTE))
    return typed.Program(
        modules[-1].syntax.name.text,
        used,
        setup,
        main,
        callbacks.get("on_update"),
        callbacks.get("on_vblank"),
        assets,
        describe_handles(context.resources),
        _owners(modules, blocks),
        builtins,
        len(context.resources.assets.sprites) > 1,
        instances={v: each for v, each in context.instances.items() if v in used},
    )


def _globals(
    modules: list[Module],
    routines: list[typed.Routine],
    live: list[typed.Routine],
    filled_in: set[typed.Variable],
) -> list[typed.Variable]:
    """Those that get memory, which the set-up is made to initialize. A unit's must be in use."""
    anywhere, in_use = ({v for r in each for v in r.usage.variables()} for each in (routines, live))
    setup, found, first_steps = routines[-2], [], []
    for module in (modules[-1], *modules[:-1]):
        initial = module.declared.initial
        wanted = filled_in | (in_use if module.is_unit else anywhere | initial.keys())
        own = [v for v in module.declared.variables if v.is_global and v in wanted]
        first_steps += [initial[variable] for variable in own if variable in initial]
        found += own
    setup.body[:0] = first_steps
    setup.usage.writes |= {step.target.variable: step.at for step in first_steps}
    return found


def _owners(modules: list[Module], blocks: Blocks) -> Owners:
    starts = blocks.starts + [
        (m.syntax.body[0].at, m.syntax.name.text) for m in modules if m.syntax.body
    ]
    return Owners(modules[-1].syntax.name.text, starts)
