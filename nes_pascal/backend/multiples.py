"""Looks up a small number times a constant, such as where each row of an array starts."""

from typing import NamedTuple

from nes_pascal.backend.emitters.products import cycles_to_multiply
from nes_pascal.ir.directory import Directory
from nes_pascal.ir.loops import PASSES, block_weights, find_loops
from nes_pascal.ir.model import Array, Bytes, Cell, Element, Op, Routine, Storage
from nes_pascal.ir.operations import Kind, constant_value
from nes_pascal.ir.renaming import definitions, is_local

MOST_ENTRIES = 64
CYCLES_PER_BYTE, LEAST_SAVED = 7, 4


class Table(NamedTuple):
    factor: int
    entries: int
    byte: int
    base: str = ""  # a variable, to whose address they are added
    start: int = 0

    def array(self, directory: Directory) -> Array:
        base = directory.variables.things[self.base] if self.base else None
        array = directory.program.multiples(self.factor, self.entries, self.byte, base, self.start)
        assert array.variable
        directory.variable(array.variable)  # so that a draft can name it
        return array


def look_up_products(routine: Routine, directory: Directory, weight: int) -> list[Table]:
    """Only in hot code, since a table takes room. Gives those that it has used."""
    if not any(op.kind is Kind.MUL for op in routine.ops()):
        return []
    used: list[Table] = []
    rows: dict[Bytes, tuple[Cell, list[Table]]] = {}  # with the index that each was found by
    counts = definitions(routine)
    for block, runs in block_weights(routine, find_loops(routine), weight).items():
        ops, block.ops = block.ops, []
        for op in ops:
            if runs >= PASSES and (tables := _tables_for(op)):
                block.ops.append(Op(Kind.COPY, (index := Cell(),), op.a[:1], (), op.at))
                if all(is_local(place) and counts[place] == 1 for place in op.dst):
                    rows[op.dst] = index, tables
            elif op.kind is Kind.ADD and op.a in rows and (address := _in_ram(op.b, directory)):
                index, plain = rows[op.a]
                tables = [each._replace(base=address[0], start=address[1]) for each in plain]
            else:
                block.ops.append(op)
                continue
            for table, place in zip(tables, op.dst, strict=True):
                entry = Element(table.array(directory), 0, index)
                block.ops.append(Op(Kind.COPY, (place,), (entry,), (), op.at))
            used += tables
    return used


def _tables_for(op: Op) -> list[Table]:
    factor, size = constant_value(op.b), len(op.dst)
    if op.kind is not Kind.MUL or not factor or size > 2 or op.a[1:] not in ((), (0,)):
        return []
    if size > 1 and not all(isinstance(place, Cell) for place in op.dst):
        return []
    count = 1 + min(op.bound, op.highest if size == 1 else 255)
    pays = cycles_to_multiply(factor, size) >= CYCLES_PER_BYTE * size + LEAST_SAVED
    return [Table(factor, count, n) for n in range(size)] if count <= MOST_ENTRIES and pays else []


def _in_ram(value: Bytes, directory: Directory) -> tuple[str, int] | None:
    """The global that it is an address in, and how far in. In ROM, that depends on the bank."""
    address = value[0].variable if isinstance(value[0], Cell) else None
    if not (address and address.target and address.target.storage is Storage.GLOBAL):
        return None
    is_whole = value == directory.program.address_in(address.target, address.address)
    return (directory.variable(address.target), address.address) if is_whole else None
