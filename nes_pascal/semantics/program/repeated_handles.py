"""Warns where one `create` seems meant to give several sprites, since it only ever gives one."""

from collections import Counter

from nes_pascal.diagnostics import Code, Reporter
from nes_pascal.semantics import typed
from nes_pascal.semantics.program.call_graph import reachable


def warn_of_repeated_handles(
    reporter: Reporter, program: typed.Program, loops: list[typed.Loop]
) -> None:
    live = reachable(program.entries)
    repeated = set(reachable(_run_again(program, live, loops)))
    each_frame = set(reachable(filter(None, [program.on_update])))
    in_loops = {handle for loop in loops for handle in loop.usage.handles}
    counted = {h for loop in loops for h in loop.usage.handles if _fills_an_array(loop, h)}
    for routine in live:
        targets = Counter(_target_of(handle) for handle in routine.usage.handles)
        for handle, at in routine.usage.handles.items():
            if targets[_target_of(handle)] > 1:
                continue  # the routine chooses among several
            runs_again = handle in in_loops or routine in repeated
            target = handle.target
            is_handed_back = target and (
                target.variable is routine.result or target.variable.mode == "var"
            )
            if (
                handle in counted
                or (is_handed_back and routine in repeated)
                or (target and _moves(target) and (runs_again or routine in each_frame))
            ):
                kind = handle.type.name
                message = f"this runs more than once, but gives the same {kind} every time"
                hint = f"for an array of different ones, call `nes.{kind}_create_all` once"
                reporter.report(Code.ONE_HANDLE_FOR_MANY, at, message, hint)


def _run_again(
    program: typed.Program, live: list[typed.Routine], loops: list[typed.Loop]
) -> list[typed.Routine]:
    sites = (site for routine in live for site in routine.usage.sites)
    calls = Counter(site.routine for site in sites if isinstance(site, typed.RoutineCall))
    calls.update(e for r in live if r.unread for e in (*r.usage.calls, *r.repeats))
    return [
        *(routine for routine, count in calls.items() if count > 1),
        *(callee for loop in loops for callee in loop.usage.calls),
        *(each.task for each in program.instances.values() if each.variable.type.size > 1),
    ]


def _moves(place: typed.Expression) -> bool:
    """Whether a variable chooses which element it is."""
    if isinstance(place, typed.ElementPlace):
        return not isinstance(place.index, typed.Constant) or _moves(place.array)
    return isinstance(place, typed.FieldPlace | typed.Opened) and _moves(place.record)


def _target_of(handle: typed.Handle) -> object:
    return (handle.target.variable, handle.target.first_stripe) if handle.target else handle


def _fills_an_array(loop: typed.Loop, handle: typed.Handle) -> bool:
    stripes = (stripe for variable in loop.usage.writes for stripe in variable.type.stripes())
    is_for = isinstance(loop, typed.For)
    return is_for and any(each.indexed and each.scalar is handle.type for each in stripes)
