"""Procedure types, and which routines a value of each may stand for."""

from nes_pascal.semantics import typed
from nes_pascal.types import RoutineType, are_alike

MAX_ROUTINES = 255  # of one signature


def have_one_signature(a: typed.Routine, b: typed.Routine) -> bool:
    mine, theirs = ([*each.parameters, *filter(None, [each.result])] for each in (a, b))
    return (len(mine), bool(a.result)) == (len(theirs), bool(b.result)) and all(
        x.mode == y.mode and are_alike(x.declared_type, y.declared_type)
        for x, y in zip(mine, theirs, strict=True)
    )


class RoutineTypes:
    def __init__(self) -> None:
        self.headings: dict[RoutineType, typed.Routine] = {}
        self.sources: dict[RoutineType, dict[RoutineType, None]] = {}  # of its values
        self.numbered: list[list[typed.Routine]] = []  # by signature
        self.named: dict[typed.Routine, tuple[RoutineType, int]] = {}  # `@Name`: type and value
        self.calls: dict[RoutineType, dict[typed.RoutineCall, typed.Expression]] = {}

    def new(self, name: str, heading: typed.Routine) -> RoutineType:
        kind = RoutineType(name)
        self.headings[kind], self.sources[kind] = heading, {}
        return kind

    def value_of(self, routine: typed.Routine) -> tuple[RoutineType, int]:
        if routine not in self.named:
            alike = next((e for e in self.numbered if have_one_signature(e[0], routine)), None)
            if alike is None:
                self.numbered.append(alike := [])
            alike.append(routine)
            self.named[routine] = self.new(routine.heading, routine), len(alike)
        return self.named[routine]

    def admit(self, given: RoutineType, wanted: RoutineType) -> bool:
        """If they suit each other, whatever the one can hold, the other now can too."""
        if suits := have_one_signature(self.headings[given], self.headings[wanted]):
            self.sources[wanted][given] = None
        return suits

    def targets(self, kind: RoutineType) -> dict[int, typed.Routine]:
        """By number. All assignments must have been seen."""
        reached = {kind}
        for each in (pending := [kind]):
            pending += (fresh := self.sources[each].keys() - reached)
            reached |= fresh
        named = (self.headings[each] for each in pending if self.headings[each] in self.named)
        return dict(sorted((self.named[each][1], each) for each in named))
