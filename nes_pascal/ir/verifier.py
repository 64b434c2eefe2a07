"""Checks the rules that passes rely on. Tests run it after every pass."""

from nes_pascal.ir.loops import find_loops
from nes_pascal.ir.model import Cell, Element, Op, Routine
from nes_pascal.ir.operations import BRANCHES, EXITS, SHIFTS, Kind
from nes_pascal.ir.text import show

_BYTE_WIDE = {Kind.COPY, Kind.AND, Kind.OR, Kind.XOR, Kind.EQUAL}


class MalformedIR(Exception):
    pass


def verify(routine: Routine) -> None:
    if problem := _check_graph(routine) or next(filter(None, map(_check, routine.ops())), ""):
        raise MalformedIR(f"{problem} in {routine.name}:\n{show(routine)}")


def _check_graph(routine: Routine) -> str:
    blocks = set(routine.blocks)
    for block in routine.blocks:
        kind = block.exit.kind
        if kind not in EXITS or any(op.kind in EXITS for op in block.ops):
            return "a block does not have exactly one exit"
        if len(block.targets) != (
            2 if kind in (*BRANCHES, Kind.NO_CARRY) else int(kind is Kind.JUMP)
        ):
            return "an exit has the wrong number of targets"
        if not blocks.issuperset(block.targets):
            return "a target is not in the routine"
    for header, loop in find_loops(routine).items():
        if header is routine.blocks[0]:
            return "the entry block heads a loop"
        inside = set(loop.blocks[1:])
        if any(inside.intersection(block.targets) for block in blocks.difference(loop.blocks)):
            return "a loop is entered in the middle"
    return ""


def _check(op: Op) -> str:
    for operand in (*op.dst, *op.a, *op.b):
        if isinstance(operand, int) and not 0 <= operand <= 255:
            return "a constant is not a byte"
        if isinstance(operand, Element) and operand.subscript and operand.subscript.volatile:
            return "a subscript is volatile"
    if op.kind is Kind.CALL:
        return "" if all(isinstance(place, Cell) for place in op.dst) else "a result is no cell"
    if op.kind in _BYTE_WIDE and len(op.a) != 1:
        return "a byte-wide operation is wide"
    if op.kind in SHIFTS and not (isinstance(count := op.b[0], int) and 0 < count < 8):
        return "a shift's count is not from 1 to 7"
    widths = {len(part) for part in (op.dst, op.a, () if op.kind in SHIFTS else op.b) if part}
    return "widths differ" if len(widths) > 1 else ""
