"""How lowering names a part of a variable, and what a copy of a routine is made for."""

from __future__ import annotations

from typing import NamedTuple

from nes_pascal.ir import model as ir
from nes_pascal.ir.keys import Key, digest
from nes_pascal.ir.model import Cell
from nes_pascal.semantics import typed
from nes_pascal.types import (
    RecordField,
)


class Term(NamedTuple):
    """An index from `low` to `high`, times a factor."""

    value: tuple[int | Cell, ...]
    low: int
    high: int
    signed: bool = False
    factor: int = 1


class Extent(NamedTuple):
    """Of an open array, whose selection is its first element."""

    length: tuple[int | Cell, ...]  # two bytes
    most: int
    stride: int = 0  # the size of its elements, if they are strings of any size

    @property
    def length_size(self) -> int:
        return 1 + (self.most > 255)


class Pointed(ir.Array):
    """A stripe that a routine knows only by its address in all of the RAM, or of the ROM."""

    __slots__ = ("address", "space")

    def __init__(self, space: ir.Array, address: tuple[Cell, ...]) -> None:
        super().__init__(space.name, 255, space.variable)
        self.space, self.address, self.length = space, address, space.length


class Selection(NamedTuple):
    """Some stripes of a variable, and which value in them: number `offset` plus the terms."""

    root: typed.Variable | None
    regions: list[ir.Region]
    offset: int = 0
    terms: tuple[Term, ...] = ()
    extent: Extent | None = None

    @property
    def extended(self) -> Extent:
        assert self.extent
        return self.extent

    def in_their_spaces(self) -> list[Selection]:
        """One for each of the stripes that are known by their addresses."""
        return [
            Selection(self.root, [r.space], self.offset, (Term(r.address, 0, 0xFFFF), *self.terms))
            for r in self.regions
            if isinstance(r, Pointed)
        ]

    def overlaps(self, other: Selection) -> bool:
        """Or may do."""
        are_pointed = all(isinstance(each.regions[0], Pointed) for each in (self, other))
        return (
            self.root is other.root
            if are_pointed
            else not {*self.regions}.isdisjoint(other.regions)
        )

    def divided(self, parts: int) -> Selection:
        """The first part of the selected value, now that each value counts as so many."""
        terms = tuple(term._replace(factor=term.factor * parts) for term in self.terms)
        return self._replace(offset=self.offset * parts, terms=terms)

    def moved(self, offset: int, *terms: Term) -> Selection:
        return self._replace(offset=self.offset + offset, terms=self.terms + terms)

    def fits_a_subscript(self) -> bool:
        return (
            all(t.low >= 0 for t in self.terms) and sum(t.high * t.factor for t in self.terms) < 256
        )

    def is_long(self) -> bool:
        """Beyond what an index register reaches. The regions are of one length."""
        if isinstance(region := self.regions[0], Pointed):
            return True
        return isinstance(region, ir.Array) and region.length > 256 and not self.fits_a_subscript()

    def is_port(self) -> bool:
        return bool(self.root and self.root.home is typed.Home.PORT)


def part_of(whole: Selection, field: RecordField) -> Selection:
    first = field.first_stripe
    return whole._replace(regions=whole.regions[first : first + field.type.stripe_count])


class Shape(NamedTuple):
    """What a copy of a routine knows of an open array beforehand."""

    most: int
    is_full: bool = False  # so that its length need not be passed
    stride: int = 0

    @property
    def length_size(self) -> int:
        return 0 if self.is_full else 1 + (self.most > 255)


class Binding(NamedTuple):
    """What a parameter stands for in one copy of a routine: one of so many values."""

    root: typed.Variable | None
    regions: tuple[ir.Region, ...]
    values: int
    shape: Shape | None = None
    by_address: bool = False  # its regions are then all of the RAM, or of the ROM

    @property
    def index_size(self) -> int:
        return (self.values > 1) + (self.values > 256)


Bindings = tuple[Binding | None, ...]  # None for a parameter whose value is passed

# The state of each stateful task that one call may come to run.
Context = tuple[tuple[typed.Routine, tuple[ir.Region, ...]], ...]

Views = dict[typed.Routine, list[ir.Region]]


def copy_key(bindings: Bindings, context: Context = ()) -> Key:
    """What tells one copy of a routine from the others, whatever else the program has."""
    stripes = [each.regions[0] if each else None for each in bindings]
    stripes += [regions[0] for _, regions in context]
    names = [each and each.variable and (each.variable.key, each.name) for each in stripes]
    counts = [
        each and ((each.values, *each.shape) if each.shape else each.values) for each in bindings
    ]
    return (digest(names, counts),) if any(names) else ()
