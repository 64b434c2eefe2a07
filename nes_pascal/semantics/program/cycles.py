"""Finds the routines that may call each other in a circle."""

from nes_pascal.diagnostics import Code, Reporter
from nes_pascal.semantics.typed import Recursion, Routine

MAX_CALL_DEPTH = 1000
DEFAULT_DEPTH = 64


def groups_of(routines: list[Routine], reporter: Reporter) -> list[list[Routine]]:
    """The strongly connected components, each after those that it calls."""
    groups: list[list[Routine]] = []
    waiting: list[Routine] = []
    lowest: dict[Routine, int] = {}  # the earliest place in `waiting` that each can reach

    def visit(routine: Routine, depth: int) -> None:
        if depth > MAX_CALL_DEPTH:
            message = f"calls are nested more than {MAX_CALL_DEPTH} deep"
            reporter.report(Code.CALLS_TOO_DEEP, routine.at, message)
            reporter.stop_on_errors()
        own = lowest[routine] = len(waiting)
        waiting.append(routine)
        for callee in routine.usage.calls:
            if callee not in lowest:
                visit(callee, depth + 1)
            lowest[routine] = min(lowest[routine], lowest[callee])
        if lowest[routine] == own:
            groups.append(waiting[own:])
            lowest.update(dict.fromkeys(groups[-1], len(routines)))
            del waiting[own:]

    for routine in routines:
        if routine not in lowest:
            visit(routine, 0)
    return groups


def cycle_through(first: Routine) -> list[Routine]:
    """The shortest, with `first` at both ends."""
    reached = {first: [first]}
    for routine in (pending := [first]):
        if first in routine.usage.calls:
            break
        fresh = [callee for callee in routine.usage.calls if callee not in reached]
        reached |= {callee: [*reached[routine], callee] for callee in fresh}
        pending += fresh
    return [*reached[routine], first]


def chain(cycle: list[Routine]) -> str:
    return " -> ".join(each.name for each in cycle)


def note_recursion(group: list[Routine], resumers: set[Routine], reporter: Reporter) -> None:
    if resumer := next((each for each in group if each in resumers), None):
        cycle = cycle_through(resumer)
        message = f"a task in `{resumer.name}` could resume `{resumer.name}`: {chain(cycle)}"
        hint = "resume it from outside, or from a task in another variable"
        reporter.report(Code.INSTANCE_RESUMES_ITSELF, cycle[-2].usage.calls[resumer], message, hint)
    elif task := next((each for each in group if each.task_type), None):
        cycle = cycle_through(task)
        message = f"task `{task.name}` calls itself, directly or after a `become`: {chain(cycle)}"
        hint = "use a loop, or `become` in place of the call"
        reporter.report(Code.TASK_CALLS_ITSELF, cycle[-2].usage.calls[task], message, hint)
    else:
        recursion = Recursion(group, max(each.depth for each in group) or DEFAULT_DEPTH)
        for routine in group:
            routine.recursion = recursion
