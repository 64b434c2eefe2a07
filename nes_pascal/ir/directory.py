"""Names a program's routines, variables and sets of regions, in terms that last between builds."""

from typing import Generic, TypeVar

from nes_pascal.ir.model import Region, Routine, Variable
from nes_pascal.ir.program import ALL_DECLARED, ALL_OTHERS, FIRST_GLOBAL_BIT, Program

_Thing = TypeVar("_Thing")
_EVERY_GLOBAL, _DECLARED_GLOBALS = "*", "+"


class Register(Generic[_Thing]):
    def __init__(self) -> None:
        self.names: dict[_Thing, str] = {}
        self.things: dict[str, _Thing] = {}

    def add(self, thing: _Thing, name: str) -> str:
        while name in self.things:
            name += "'"
        self.names[thing], self.things[name] = name, thing
        return name


class Directory:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.routines = Register[Routine]()
        self.variables = Register[Variable]()
        self.regions = Register[Region]()

    def routine(self, routine: Routine) -> str:
        return self.routines.names.get(routine) or self.routines.add(routine, " ".join(routine.key))

    def variable(self, variable: Variable) -> str:
        if name := self.variables.names.get(variable):
            return name
        return self.variables.add(variable, " ".join((variable.storage.name, *variable.key)))

    def _tracked(self) -> Register[Region]:
        for region in self.program.tracked[len(self.regions.names) :]:
            assert region.variable
            self.regions.add(region, f"{self.variable(region.variable)} {region.name}")
        return self.regions

    def members(self, regions: int) -> list[str]:
        """Of a set that has a bit for each."""
        program, names, found = self.program, self._tracked().names, []
        for mark, whole, name in (
            (ALL_OTHERS, program.every_global, _EVERY_GLOBAL),
            (ALL_DECLARED, program.declared_globals, _DECLARED_GLOBALS),
        ):
            if regions & mark:
                assert regions & whole == whole
                regions &= ~whole
                found.append(name)
        while regions:
            position = regions.bit_length() - 1
            found.append(names[program.tracked[position - FIRST_GLOBAL_BIT]])
            regions ^= 1 << position
        return sorted(found)

    def set_of(self, members: list[str]) -> int:
        if _EVERY_GLOBAL in members:
            return self.program.every_global
        things, declared = self._tracked().things, self.program.declared_globals
        return sum(declared if each == _DECLARED_GLOBALS else things[each].bit for each in members)
