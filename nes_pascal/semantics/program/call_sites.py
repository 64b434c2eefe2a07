"""Lays out what call sites remember.

A stateful routine's state is a record: its own variables, then a field for each stateful call in
it. So the whole call tree is one record, and each instance of a task has another.
"""

from collections import Counter
from collections.abc import Iterable, Iterator

from nes_pascal.cartridge.memory_map import CARTRIDGE_RAM_BYTES
from nes_pascal.debuginfo.program import Part
from nes_pascal.diagnostics import Code, Position, Reporter
from nes_pascal.semantics import typed
from nes_pascal.semantics.program.call_graph import reachable
from nes_pascal.semantics.program.cycles import chain, cycle_through
from nes_pascal.semantics.program.task_graph import successors
from nes_pascal.types import BYTE, ArrayType, Record, Scalar, Type

ROOM = CARTRIDGE_RAM_BYTES
LONGEST_NAME = 48


class SiteState(Record):
    """One that the memory map lists."""


def lay_out_state(program: typed.Program, reporter: Reporter) -> None:
    """Adds the variables that hold it to the program's globals."""
    for routine in program.reaches:  # callees first
        _lay_out(routine)
        if routine.state and routine.recursion:
            _refuse_recursion(routine, reporter)
    stateful = [root for root in program.entries if root.state]
    names = ["start-up" if root is program.setup else root.name for root in stateful]
    if kind := _record(zip(names, (root.state for root in stateful), strict=True)):
        program.roots = dict(zip(stateful, kind.fields.values(), strict=True))
        program.call_state = _add(program, "nes", kind, kind, stateful[-1].at, reporter)
    for variable, instances in program.instances.items():
        if kind := state_of_a_call(instances.task):
            whole = shaped_like(variable.type, kind)
            instances.state = _add(program, variable.full_name, whole, kind, variable.at, reporter)
    _check_threads(program, reporter)


def _refuse_recursion(routine: typed.Routine, reporter: Reporter) -> None:
    message = f"`{routine.name}` keeps state, and is recursive: {chain(cycle_through(routine))}"
    hint = "each call site has state of its own, and these have no end; use globals"
    reporter.report(Code.RECURSION_WITH_STATE, next(iter(routine.state_fields)).at, message, hint)
    routine.state = None


def state_of_a_call(task: typed.Routine) -> Record | None:
    """One block for each task that it can become, however often it does."""
    return _record((each.name, each.state) for each in successors(task))


def _record(fields: Iterable[tuple[str, Type | None]]) -> Record | None:
    seen: Counter[str] = Counter()
    listed = []
    for name, kind in fields:
        if kind:
            seen[name.lower()] += 1
            listed.append((name + f"#{seen[name.lower()]}" * (seen[name.lower()] > 1), kind))
    return SiteState("state", listed) if listed else None


def _lay_out(routine: typed.Routine) -> None:
    if any(each.state for each in routine.usage.calls):
        routine.read()
    own = [v for v in (*routine.locals, routine.previous) if v and v.home is typed.Home.STATE]
    sites = {site: kind for site in routine.usage.sites if (kind := _state_of(site))}
    named = [(v.name, v.type) for v in own] + [(_as_written(s.at), k) for s, k in sites.items()]
    if state := _record(named):
        routine.state = state
        routine.state_fields = dict(zip([*own, *sites], state.fields.values(), strict=True))


def _state_of(site: typed.Expression) -> Record | None:
    if isinstance(site, typed.Delay):
        index = Scalar("position", 0, site.count - 1, ordered=True, base=BYTE)
        return _record([("position", index), ("ring", ArrayType("ring", index, site.type))])
    assert isinstance(site, typed.RoutineCall)
    return state_of_a_call(site.routine) if site.routine.task_type else site.routine.state


def _as_written(at: Position) -> str:
    """A site is named by its text, which stays the same when others are added."""
    name = at.source.text[at.offset : at.offset + at.length]
    rest = at.source.text[at.offset + at.length :][: 4 * LONGEST_NAME].lstrip()
    length = depth = 0
    while length < len(rest) and (depth or not length) and rest[0] == "(":
        depth += (rest[length] == "(") - (rest[length] == ")")
        length += 1
    text = " ".join((name + rest[:length]).split())
    return "".join(filter(str.isprintable, text))[:LONGEST_NAME]


def shaped_like(model: Type, element: Type) -> Type:
    if isinstance(model, ArrayType):
        return ArrayType(model.name, model.index, shaped_like(model.element, element))
    return element


def _add(
    program: typed.Program, owner: str, whole: Type, each: Record, at: Position, reporter: Reporter
) -> typed.Variable | None:
    if whole.size > ROOM:
        message = f"the state of the calls under this takes {whole.size} bytes, of {ROOM}"
        hint = "each call site has its own copy of everything beneath it; most is in:"
        hint += "".join(f"\n{size:6} {name}" for name, size in list(_heaviest(each))[:8])
        reporter.report(Code.STATE_OUTGROWS_RAM, at, message, hint)
        return None
    variable = typed.Variable("state", whole, at, typed.Home.GLOBAL)
    variable.unit = owner
    variable.parts = list(_sites(each, "", 0, whole.size // each.size))
    program.globals.append(variable)
    return variable


def _heaviest(kind: Type) -> Iterator[tuple[str, int]]:
    while isinstance(kind, SiteState):
        name, kind, _ = max(kind.fields.values(), key=lambda field: field.type.size)
        yield name, kind.size


def _sites(kind: Record, path: str, offset: int, count: int) -> Iterator[Part]:
    for name, inner, _ in kind.fields.values():
        if isinstance(inner, SiteState):
            yield Part(path + name, offset, inner.size * count)
            yield from _sites(inner, f"{path}{name} > ", offset, count)
        offset += inner.size * count


def _check_threads(program: typed.Program, reporter: Reporter) -> None:
    for routine in reachable(filter(None, [program.on_vblank])):
        sites = [each for each in routine.state_fields if isinstance(each, typed.Expression)]
        if sites and routine in program.running and not routine.task_type:
            message = "the vblank callback and the main thread both reach this stateful call"
            hint = f"call `{routine.name}` from only one of them"
            reporter.report(Code.REACHED_FROM_BOTH_THREADS, sites[0].at, message, hint)
