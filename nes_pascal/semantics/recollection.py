"""Leaves a routine unread if an earlier build has checked its text under the same declarations.

The whole program needs little of a *plain* routine: what it uses, its notes, and the assets that it
names. That is remembered. A rule that needs more asks for the body, which is checked then.
Tasks, methods, nested routines, and those with state, computed strings or warnings are not plain.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from msgspec import Struct

from nes_pascal.builtins import IN_DIALOGUE
from nes_pascal.diagnostics import Diagnostic, Position
from nes_pascal.memo import Memo, key_of
from nes_pascal.semantics import typed
from nes_pascal.semantics.bodies.blocks import Blocks
from nes_pascal.semantics.names.modules import Module
from nes_pascal.semantics.program.notes import AssetName, Notes
from nes_pascal.syntax.tree import RoutineDeclaration
from nes_pascal.types import OPEN_STRING, FittedString

Mark = tuple[Any, int, int]  # a key, and its place: how far after the routine's name, and how long
_OF_VARIABLES = ("reads", "writes", "opens")


class Checked(Struct, array_like=True):
    """What checking a plain routine leaves behind."""

    numbers: list[tuple[str, AssetName, int]]
    notes: dict[str, Any]
    variables: list[list[Mark]]  # as `_OF_VARIABLES` lists them
    calls: list[Mark]
    builtins: list[Mark]
    repeats: list[str]
    mentioned: list[str]
    units: list[str]  # in which it has found a name


def lasting_names(modules: list[Module]) -> dict[typed.Routine | typed.Variable, str]:
    """Of what is declared outside routines, where the name tells it from all else."""
    names: dict[typed.Routine | typed.Variable, str] = {}
    for module in modules:
        unit, symbols = module.syntax.name.key, module.scope.symbols.values()
        names |= {each: f"{unit} {each.name}" for each in module.declared.variables}
        names |= {e: e.key[0] for e in symbols if isinstance(e, typed.Variable) and e.key}
        names |= {each: f"{' '.join(each.key)}()" for each in module.declared.routines}
    counts = Counter(names.values())
    return {thing: name for thing, name in names.items() if counts[name] == 1}


class Recollection:
    def __init__(self, blocks: Blocks, modules: list[Module], memo: Memo) -> None:
        self.blocks, self.context, self.memo = blocks, blocks.context, memo
        self.resources = resources = blocks.context.resources
        self.names = lasting_names(modules)
        self.things: dict[str, Any] = {name: thing for thing, name in self.names.items()}
        self.fresh: list[tuple[RoutineDeclaration, bytes, Checked]] = []
        self.on_late_loop: Callable[[typed.Loop], None] = lambda _: None
        numbered = self.context.routine_types.numbered
        interfaces = key_of(
            [_as_declared(each, each.syntax.interface_words) for each in modules],
            resources.assets._replace(optional=frozenset()),  # which no body depends on
            bool(resources.widened),
            [list(each) for each in resources.numberings.values()],
            [[routine.key for routine in each] for each in numbered],
        )
        self.surroundings = {
            each: key_of(interfaces, _as_declared(each, each.syntax.declared_words))
            for each in modules
        }

    def check(self, module: Module, routine: typed.Routine, text: RoutineDeclaration) -> None:
        if not (text.text and routine in self.names and _may_be_plain(routine)):
            self.blocks.routine(routine, text)
            return
        self.blocks.enlist(routine, text)
        key = key_of(self.surroundings[module], self.names[routine], text.text)
        checked = self.memo.recall(key, Checked)
        if checked and self.replay(checked, module, routine, text.name):
            routine.unread = partial(self.read_late, module, routine, text)
        elif checked := self.observe(module, routine, text):
            self.fresh.append((text, key, checked))
        routine.digest = key_of(key, checked.numbers) if checked else b""
        routine.length = len(text.text)

    def remember(self, warnings: list[Diagnostic]) -> None:
        """Once the program has passed. A routine with a warning must give it again."""
        lines = sorted((each.location.path, each.location.line) for each in warnings)
        for text, key, checked in self.fresh:
            first, last = (each.locate()[:2] for each in (text.name, text.end))
            if not any(each <= last for each in lines[bisect_left(lines, first) :][:1]):
                self.memo.remember(key, checked)

    def names_with_data(self, at: Position) -> dict[typed.Routine | typed.Variable, str]:
        arrays = [self.resources.variable_of(each, at) for each in self.resources.assets.data]
        return self.names | {each: f"({each.name})" for each in arrays}

    def read_late(self, module: Module, routine: typed.Routine, text: RoutineDeclaration) -> None:
        context, loops = self.context, len(self.context.all_loops)
        routine.usage = typed.Usage()
        module.enter(context)
        self.blocks.body(routine, text)
        for loop, _ in context.all_loops[loops:]:
            self.on_late_loop(loop)

    def replay(
        self, checked: Checked, module: Module, routine: typed.Routine, start: Position
    ) -> bool:
        """Unless an asset now has another number, or a name has come to mean two things."""
        things, resources = self.things, self.resources
        parameters = {f"#{number}": each for number, each in enumerate(routine.parameters)}

        def placed(marks: list[Mark], meant: Callable[[Any], Any]) -> dict[Any, Position]:
            source, offset = start.source, start.offset
            return {meant(key): Position(source, offset + at, size) for key, at, size in marks}

        if not all(mark[0] in things for mark in checked.calls):
            return False
        if not all(resources.number(kind, name) == n for kind, name, n in checked.numbers):
            return False
        usage = routine.usage
        for field, marks in zip(_OF_VARIABLES, checked.variables, strict=True):
            setattr(usage, field, placed(marks, lambda name: things.get(name) or parameters[name]))
        usage.calls = placed(checked.calls, things.__getitem__)
        usage.builtins = placed(checked.builtins, IN_DIALOGUE.__getitem__)
        routine.repeats = [things[name] for name in checked.repeats]
        for name in checked.mentioned:
            things[name].is_mentioned = True
        for name in checked.units:
            module.units[name].is_used = True
        if checked.notes:
            notes = Notes()
            for field, value in checked.notes.items():
                kind = type(getattr(notes, field))
                setattr(notes, field, placed(value, lambda k: k) if kind is dict else kind(value))
            resources.notes.absorb(notes)
        return True

    def observe(
        self, module: Module, routine: typed.Routine, text: RoutineDeclaration
    ) -> Checked | None:
        """Checks its body, and gives None unless it turns out to be plain."""
        context, resources = self.context, self.resources
        so_far, used = resources.notes, [each for each in module.units.values() if each.is_used]
        resources.notes, resources.named, context.mentioned = (notes := Notes()), {}, {}
        for each in used:
            each.is_used = False
        context.is_plain, before, first_loop = True, self.lengths(), len(context.all_loops)
        self.blocks.body(routine, text)
        units = [name for name, each in module.units.items() if each.is_used]
        for each in used:
            each.is_used = True
        resources.notes = so_far
        so_far.absorb(notes)
        loops = [loop for loop, _ in context.all_loops[first_loop:]]
        if not (context.is_plain and self.lengths() == before and _is_plain(routine, loops)):
            return None
        try:
            return self.record(routine, text, notes, loops, units)
        except LookupError:  # it uses what has no lasting name, or no place in its own text
            return None

    def lengths(self) -> list[int]:
        """Of all that a body may add to, and that would not be added to again."""
        resources = self.resources
        counts = [len(resources.sprites), len(resources.metasprites), len(resources.screen_pairs)]
        return [*counts, len(self.blocks.routines), self.context.reporter.reports]

    def record(
        self,
        routine: typed.Routine,
        text: RoutineDeclaration,
        notes: Notes,
        loops: list[typed.Loop],
        units: list[str],
    ) -> Checked:
        names, usage, start = self.names, routine.usage, text.name
        parameters = {each: f"#{number}" for number, each in enumerate(routine.parameters)}

        def marks(places: Iterable[tuple[Any, Position]]) -> list[Mark]:
            found = []
            for key, at in places:
                if at.source is not start.source or not start.offset <= at.offset < text.end.offset:
                    raise LookupError
                found.append((key, at.offset - start.offset, at.length))
            return found

        def of_variables(places: Mapping[typed.Variable, Position]) -> list[Mark]:
            lasting = {v: at for v, at in places.items() if v.is_global or v in parameters}
            return marks((parameters.get(v) or names[v], at) for v, at in lasting.items())

        sites = Counter(each.routine for each in usage.sites if isinstance(each, typed.RoutineCall))
        sites.update(callee for loop in loops for callee in loop.usage.calls)
        return Checked(
            [(*named, number) for named, number in self.resources.named.items()],
            {
                field: marks(value.items()) if isinstance(value, dict) else value
                for field, value in vars(notes).items()
                if value
            },
            [of_variables(getattr(usage, field)) for field in _OF_VARIABLES],
            marks((names[callee], at) for callee, at in usage.calls.items()),
            marks((IN_DIALOGUE[builtin.name].name, at) for builtin, at in usage.builtins.items()),
            [names[callee] for callee, count in sites.items() if count > 1],
            [names[each] for each in self.context.mentioned if each in names],
            units,
        )


def _as_declared(module: Module, words: list[str]) -> object:
    findings = module.syntax.findings
    return module.syntax.name.text, words, findings.wide_mode


def _may_be_plain(routine: typed.Routine) -> bool:
    signature = (*routine.parameters, *filter(None, [routine.result]))
    is_fitted = any(isinstance(each.type, FittedString) for each in signature)
    return not (routine.task_type or routine.record or is_fitted)


def _is_plain(routine: typed.Routine, loops: list[typed.Loop]) -> bool:
    usage = routine.usage
    return not (
        any((usage.handles, usage.starts, usage.becomes, usage.suspends, routine.previous))
        or any(not isinstance(each, typed.RoutineCall) or each.receiver for each in usage.sites)
        or any(each.home is typed.Home.STATE for each in routine.locals)
        or any(p.declared_type is OPEN_STRING and p in usage.writes for p in routine.parameters)
        or any(
            isinstance(each, typed.For) and each.counter.variable.home is not typed.Home.LOCAL
            for each in loops
        )
    )
