"""Says where the things that drafts mention have come to lie, and what their labels are."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from nes_pascal.backend.drafts import Draft
from nes_pascal.backend.frames import Frames
from nes_pascal.backend.memory import Memory
from nes_pascal.backend.names import Names
from nes_pascal.backend.runtime import Runtime
from nes_pascal.ir.directory import Directory
from nes_pascal.ir.keys import Key
from nes_pascal.ir.model import Routine, Storage, Variable

_OWN = (Storage.GLOBAL, Storage.ROM, Storage.NUMBER)


class Variables:
    """Finds those that drafts name."""

    def __init__(
        self, directory: Directory, runtime: Runtime, frames: Frames, pointers: Iterable[Variable]
    ) -> None:
        self.runtime = runtime
        self.frames = frames
        self.named = {each.name: each for each in (*frames.variables(), *pointers)}
        self.named |= directory.variables.things

    def outermost(self, name: str) -> tuple[Variable, int]:
        """It, or the area that it lies in, and how far in."""
        variable = self.named.get(name) or self.runtime.variable(name)
        return self.frames.places.get(variable, (variable, 0))

    def savings(self, drafts: Iterable[Draft]) -> Counter[Variable]:
        by_name: dict[str, int] = {}
        for draft in drafts:
            for name, amount in draft.savings.items():
                by_name[name] = by_name.get(name, 0) + amount
        savings: Counter[Variable] = Counter()
        for name, amount in by_name.items():
            savings[self.outermost(name)[0]] += amount
        return savings


class Placed(NamedTuple):
    label: str
    start: int
    size: int
    is_in_zero_page: bool


class Symbols:
    def __init__(
        self, variables: Variables, directory: Directory, memory: Memory, names: Names
    ) -> None:
        self.variables = variables
        self.directory = directory
        self.memory = memory
        self.names = names
        self.mentioned: dict[Variable, None] = {}
        self.placed: dict[str, Placed] = {}

    def label(self, variable: Variable) -> str:
        self.mentioned[variable] = None
        is_own = variable.storage in _OWN
        return self.names.label(variable, variable.key) if is_own else variable.name

    def entry_label(self, routine: Routine) -> str:
        return self.names.label(routine, routine.key)

    def variable(self, name: str) -> Placed:
        if not (placed := self.placed.get(name)):
            variable, start = self.variables.outermost(name)
            is_near = self.memory.in_zero_page(variable)
            placed = self.placed[name] = Placed(self.label(variable), start, variable.size, is_near)
        return placed

    def routine(self, name: str) -> str:
        return self.entry_label(self.directory.routines.things[name])

    def alias(self, key: Key) -> str:
        return self.names.label(key, key)

    def of(self, draft: Draft) -> object:
        """All that its text depends on."""
        return (
            [*map(self.variable, draft.variables)],
            [*map(self.routine, draft.routines)],
            [*map(self.alias, draft.aliases)],
        )
