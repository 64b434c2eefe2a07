"""How tasks reach each other, and the rules for their instances."""

from collections.abc import Iterable

from nes_pascal.diagnostics import Code, Position, Reporter
from nes_pascal.semantics import typed
from nes_pascal.semantics.program.call_graph import reachable
from nes_pascal.semantics.typed import Home, Routine, Variable
from nes_pascal.types import ArrayType


def successors(task: Routine) -> list[Routine]:
    """The task and all that it can become: whatever a call of it may be running."""
    found = {task: None}
    for each in (pending := [task]):
        fresh = [call.routine for call in each.usage.becomes if call.routine not in found]
        found |= dict.fromkeys(fresh)
        pending += fresh
    return list(found)


def link_tasks(routines: list[Routine], instances: Iterable[typed.Instances]) -> list[Routine]:
    """Completes the call graph, and gives the routines that stand for `resume` in it."""
    resumers = []
    for each in instances:
        each.resumer.usage.calls[each.task] = each.variable.at
        resumers.append(each.resumer)
    for routine in routines + resumers:
        for callee, at in list(routine.usage.calls.items()):
            for task in successors(callee):
                routine.usage.calls.setdefault(task, at)
    return resumers


def live_routines(
    entries: list[Routine], instances: dict[Variable, typed.Instances]
) -> list[Routine]:
    """Those that can run, counting the tasks that they start. Only their `start`s are noted."""
    live = reachable(entries)
    seen = set(live)
    for routine in live:
        for start in routine.usage.starts:
            assert start.instance and start.call
            started = instances[start.instance.variable]
            started.starts.append(start)
            _note_references(start.call, started.resumer.usage)
            if started.resumer not in seen:
                live += (
                    fresh := [each for each in reachable([started.resumer]) if each not in seen]
                )
                seen.update(fresh)
    return live


def _note_references(call: typed.RoutineCall, resuming: typed.Usage) -> None:
    """What `start` passes by reference is used whenever the instance is resumed."""
    for parameter, argument in zip(call.routine.parameters, call.operands, strict=True):
        if parameter.home is typed.Home.REFERENCE and isinstance(argument, typed.Place):
            resuming.reads.setdefault(argument.variable, argument.at)
    for place in call.outputs():
        resuming.writes.setdefault(place.variable, place.at)


def check_instances(program: typed.Program, reporter: Reporter) -> None:
    in_nmi = set(reachable(filter(None, [program.on_vblank])))
    outside = {*program.running, *reachable([program.setup])}
    for variable, instances in program.instances.items():
        instances.own_indexes = _own_indexes(instances)
        instances.in_nmi = instances.resumer in in_nmi
        is_resumed_by_both = instances.in_nmi and instances.resumer in outside
        there = _first_use(variable, in_nmi)
        if there and (is_resumed_by_both or _first_use(variable, program.running)):
            message = f"the vblank callback and the main thread both use the task `{variable.name}`"
            hint = "keep it to one of them; it may be started before `nes.run`"
            reporter.report(Code.REACHED_FROM_BOTH_THREADS, there, message, hint)


def _first_use(variable: Variable, routines: set[Routine]) -> Position | None:
    uses = (r.usage.writes.get(variable) or r.usage.reads.get(variable) for r in routines)
    return min(filter(None, uses), key=lambda at: (at.source.path, at.offset), default=None)


def _plain(node: typed.Expression) -> Variable | int | None:
    """What it is, if it is a constant or a variable that nothing changes behind our back."""
    while isinstance(node, typed.RangeCheck) or (
        isinstance(node, typed.Conversion) and node.type.size == node.operands[0].type.size
    ):
        (node,) = node.operands
    if isinstance(node, typed.VariablePlace) and node.variable.home is not Home.PORT:
        return node.variable
    return node.value if isinstance(node, typed.Constant) else None


def _own_indexes(instances: typed.Instances) -> set[Variable]:
    """`start(Brains[I], I)` is the usual way, and then the parameter need not be kept."""
    kind = instances.variable.type
    if not isinstance(kind, ArrayType) or isinstance(kind.element, ArrayType):
        return set()
    tasks = [each for each in reachable([instances.resumer]) if each.task_type]
    is_byte = kind.index.lowest >= 0 and kind.index.highest <= 255
    found = {
        parameter
        for task in tasks
        for parameter in task.parameters
        if is_byte and parameter.home is Home.LOCAL and parameter.type.size == 1
        if parameter not in task.usage.writes
    }
    for start in instances.starts:
        assert start.call and isinstance(start.instance, typed.ElementPlace)
        index = None if any(a.calls for a in start.call.operands) else _plain(start.instance.index)
        pairs = zip(instances.task.parameters, start.call.operands, strict=True)
        found -= {p for p, argument in pairs if index is None or _plain(argument) != index}
    passed = [
        (parameter, _plain(argument))
        for task in tasks
        for call in (*task.usage.sites, *task.usage.becomes)
        if isinstance(call, typed.RoutineCall)
        for parameter, argument in zip(call.routine.parameters, call.operands, strict=True)
    ]
    while others := {p for p, argument in passed if p in found and argument not in found}:
        found -= others
    return found
