"""Puts other cells in the place of a routine's own."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import TypeGuard

from nes_pascal.ir.model import Bytes, Cell, Element, Op, Operand, Place, Routine


def is_local(operand: Operand | None) -> TypeGuard[Cell]:
    return isinstance(operand, Cell) and not operand.variable


def cells_read(op: Op) -> Iterator[Cell]:
    yield from (each for each in op.a + op.b if isinstance(each, Cell))
    yield from op.subscripts()


def definitions(routine: Routine) -> Counter[Place]:
    """How often each place is written. A parameter's arrival counts."""
    counts = Counter(place for op in routine.ops() for place in op.dst)
    counts.update(routine.parameters)
    return counts


def _place(place: Place, cells: Mapping[Cell, Cell]) -> Place:
    if isinstance(place, Cell):
        return cells.get(place, place)
    subscript = place.subscript and cells.get(place.subscript)
    return place._replace(subscript=subscript) if subscript else place


def _value(value: Bytes, cells: Mapping[Cell, Cell]) -> Bytes:
    return tuple([each if isinstance(each, int) else _place(each, cells) for each in value])


def rename(op: Op, read: Mapping[Cell, Cell], written: Mapping[Cell, Cell]) -> None:
    op.a, op.b = _value(op.a, read), _value(op.b, read)
    op.dst = tuple([_place(p, read if isinstance(p, Element) else written) for p in op.dst])
