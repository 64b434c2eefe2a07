"""What a loop may do, now that it is known what all its calls do."""

from collections.abc import Iterable

from nes_pascal.builtins.frame import FRAME_COUNT
from nes_pascal.diagnostics import Code
from nes_pascal.semantics import typed
from nes_pascal.semantics.program import warnings
from nes_pascal.semantics.program.call_graph import CallGraph, reachable
from nes_pascal.semantics.program.repeated_handles import warn_of_repeated_handles
from nes_pascal.semantics.typed import Home, Routine, Variable


def classify_loops(
    graph: CallGraph, program: typed.Program, loops: list[tuple[typed.Loop, Routine | None]]
) -> None:
    """Each comes with its routine, or with None in the main block."""
    live = {None, *reachable(program.entries)}
    for routine in reachable(program.entries) if _has_assembly_in_the_nmi(program) else ():
        routine.read()  # which adds its loops
    running = [loop for loop, owner in loops if owner in live]
    warn_of_repeated_handles(graph.reporter, program, running)
    program.shared |= _polled_from_assembly(graph, program, running)
    for loop, owner in loops:
        classify(graph, loop, owner is None, program.shared)
        if owner and owner.task_type and isinstance(loop, typed.ConditionLoop):
            warnings.never_yields(graph.reporter, loop, graph.reach(loop.usage), program.shared)


def _has_assembly_in_the_nmi(program: typed.Program) -> bool:
    return bool(program.on_vblank and program.reaches[program.on_vblank].is_opaque)


def _polled_from_assembly(
    graph: CallGraph, program: typed.Program, loops: Iterable[typed.Loop]
) -> set[Variable]:
    """Assembly in the NMI may write any global, which matters to a loop that waits for one."""
    if not _has_assembly_in_the_nmi(program):
        return set()
    reaches = [graph.reach(each.usage) for each in loops if isinstance(each, typed.ConditionLoop)]
    polled = (v for each in reaches if not each.waits for v in each.reads - each.writes)
    return {v for v in polled if v in program.globals and v not in program.instances}


def classify(
    graph: CallGraph, loop: typed.Loop, in_main_block: bool, shared: set[Variable]
) -> None:
    reach = graph.reach(loop.usage)
    if isinstance(loop, typed.ConditionLoop):
        is_left = loop.has_break or loop.has_exit
        endless = isinstance(loop.condition, typed.Constant) and not is_left
        paced = graph.always_waits(loop.body) and not loop.has_continue
        paced |= bool(loop.usage.suspends)
        polls = bool(reach.reads & shared) or (
            reach.counts_frames and FRAME_COUNT in graph.program.builtins
        )
        loop.is_paced = paced
        loop.spins = not paced and (in_main_block or endless or polls)
    elif isinstance(loop, typed.For):
        _check_limit(graph, loop)
        if loop.string:
            loop.changed = frozenset({*reach.writes, *loop.usage.writes})
        if (counter := loop.counter.variable).home is Home.LOCAL:
            return
        aliased = any(variable.home is Home.REFERENCE for variable in loop.usage.writes)
        touched = aliased or reach.is_opaque or counter in reach.writes or counter in shared
        loop.counter_is_stable = counter.is_global and not (touched or loop.usage.suspends)
        for callee, at in loop.usage.calls.items():
            if counter in graph.reaches[callee].writes:
                message = f"`{callee.name}` may assign `{counter.name}`, the loop's counter"
                hint = "give each loop a variable of its own"
                graph.reporter.report(Code.LOOP_VARIABLE_MAY_BE_ASSIGNED, at, message, hint)


def _check_limit(graph: CallGraph, loop: typed.For) -> None:
    """As in 0.5, and unlike in other Pascals, the counter is set before the limit is read."""
    counter, usage = loop.counter.variable, loop.last_usage
    reach = graph.reach(usage)
    if counter in {*usage.variables(), *reach.reads, *reach.writes}:
        message = f"this limit uses `{counter.name}`, which the loop has already set"
        hint = "put the limit in a variable first, or count with another one"
        graph.reporter.report(Code.LIMIT_USES_THE_COUNTER, loop.last.at, message, hint)
