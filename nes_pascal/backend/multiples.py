"""Looks up a small number times a constant, such as where each row of an array starts."""

from nes_pascal.backend.emitters.products import cycles_to_multiply
from nes_pascal.ir.loops import PASSES, block_weights, find_loops
from nes_pascal.ir.model import Cell, Element, Op, Routine
from nes_pascal.ir.operations import Kind, constant_value
from nes_pascal.ir.program import Program

MOST_ENTRIES = 64
CYCLES_PER_BYTE, LEAST_SAVED = 7, 4
Table = tuple[int, int, int]  # as `Program.multiples` takes it


def look_up_products(routine: Routine, program: Program, weight: int) -> list[Table]:
    """Only in hot code, since a table takes room. Gives those that it has used."""
    if not any(op.kind is Kind.MUL for op in routine.ops()):
        return []
    used: list[Table] = []
    for block, runs in block_weights(routine, find_loops(routine), weight).items():
        ops, block.ops = block.ops, []
        for op in ops:
            if runs < PASSES or not (tables := _tables_for(op)):
                block.ops.append(op)
                continue
            block.ops.append(Op(Kind.COPY, (index := Cell(),), op.a[:1], (), op.at))
            results = [Cell() for _ in tables]
            for table, cell in zip(tables, results, strict=True):
                entry = Element(program.multiples(*table), 0, index)
                block.ops.append(Op(Kind.COPY, (cell,), (entry,), (), op.at))
            block.ops += [
                Op(Kind.COPY, (p,), (c,), (), op.at) for p, c in zip(op.dst, results, strict=True)
            ]
            used += tables
    return used


def _tables_for(op: Op) -> list[Table]:
    factor, size = constant_value(op.b), len(op.dst)
    if op.kind is not Kind.MUL or not factor or size > 2 or op.a[1:] not in ((), (0,)):
        return []
    if any(isinstance(place, Element) for place in op.dst[1:]) or op.subscripts()[1:]:
        return []
    count = 1 + min(op.bound, op.highest if size == 1 else 255)
    pays = cycles_to_multiply(factor, size) >= CYCLES_PER_BYTE * size + LEAST_SAVED
    return [(factor, count, byte) for byte in range(size)] if count <= MOST_ENTRIES and pays else []
