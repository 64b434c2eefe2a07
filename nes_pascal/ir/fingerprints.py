"""Digests of lowered routines. Two with the same digest are the same to every later stage.

A digest has all that a stage may read of a routine and of what it mentions, but for the routines
that it calls, which are only named. It has nothing that an edit elsewhere would change.
"""

from enum import Enum

from nes_pascal.builtins import BuiltinDescriptor
from nes_pascal.debuginfo.owners import Spot
from nes_pascal.diagnostics import Position
from nes_pascal.ir.directory import Directory
from nes_pascal.ir.model import Array, Callee, Cell, Element, Region, Routine, Storage, Variable
from nes_pascal.memo import key_of

_SETS_OF_REGIONS = ("reads", "writes")


class _Numbers(dict[object, int]):
    """Numbers things in the order in which they are met. A byte stands for itself."""

    def __missing__(self, thing: object) -> int:
        if isinstance(thing, Element):
            self[thing.array], self[thing.subscript]
        self[thing] = number = thing if isinstance(thing, int) else 256 + len(self)
        return number


class Fingerprints:
    def __init__(self, directory: Directory) -> None:
        self.directory = directory
        self.program = directory.program
        self.spots: set[Spot] = set()  # of the last routine
        self.known: dict[Region | Variable, bytes] = {}

    def of(self, routine: Routine) -> bytes:
        numbers, self.spots = _Numbers(), set()
        number = numbers.__getitem__
        code: list[object] = [[*map(number, routine.parameters)], number(routine.at)]
        for block in routine.blocks:
            code += [
                (
                    op.kind._value_,
                    [*map(number, op.dst)],
                    [*map(number, op.a)],
                    [*map(number, op.b)],
                    number(op.callee),
                    number(op.at),
                    op.exact,
                    op.highest,
                    op.bound,
                )
                for op in (*block.ops, block.exit)
            ]
            code.append([*map(number, (block, *block.targets))])
        met = [each for each in numbers if not isinstance(each, int)]
        own = routine.key, routine.name, type(routine).__name__, routine.in_nmi, routine.result_size
        return key_of(own, code, [self.described(each, numbers) for each in met])

    def described(self, thing: object, numbers: _Numbers) -> object:
        """Its own cells are told apart by their numbers."""
        if isinstance(thing, Position):
            return self.field(thing)
        if isinstance(thing, Region):
            return self.region(thing) if thing.variable else (thing.name, thing.highest)
        if isinstance(thing, Element):
            return numbers[thing.array], thing.offset, numbers[thing.subscript]
        if isinstance(thing, Routine):
            return self.directory.routine(thing)
        return self.fields(thing) if isinstance(thing, Callee) else None

    def fields(self, callee: Callee) -> object:
        return type(callee).__name__, [
            self.directory.members(value) if name in _SETS_OF_REGIONS else self.field(value)
            for name, value in vars(callee).items()
        ]

    def field(self, value: object) -> object:
        if value is None or isinstance(value, int | str):
            return value
        if isinstance(value, Enum | BuiltinDescriptor):
            return value.name
        if isinstance(value, list | tuple):
            return type(value).__name__, [*map(self.field, value)]
        if isinstance(value, Region):
            return self.region(value)
        if isinstance(value, Position):
            self.spots.add(spot := self.program.description.owners.spot(value))
            return spot
        assert isinstance(value, Variable), value
        return self.variable(value)

    def region(self, region: Region) -> bytes:
        if region not in self.known:
            assert region.variable
            self.known[region] = key_of(
                (region.name, region.highest, region.offset, region.volatile),
                region.length if isinstance(region, Array) else None,
                self.variable(region.variable),
                self.directory.members(region.bit),
                bool(region.bit & self.program.declared_globals),
                region in self.program.spaces,
            )
        return self.known[region]

    def variable(self, variable: Variable) -> bytes:
        if variable not in self.known:
            contents = variable.contents
            self.known[variable] = key_of(
                self.variable(variable.target) if variable.target else None,
                None if variable.target else self.directory.variable(variable),
                (variable.name, variable.size, variable is self.program.whole_rom),
                None if variable.storage is Storage.NUMBER else variable.address,
                [self.region(each) if isinstance(each, Cell) else each for each in contents],
            )
        return self.known[variable]
