"""Drops a program's opening assignments of zero: reset has already cleared the memory."""

from nes_pascal.ir.model import Element, Op, Place, Region, Storage
from nes_pascal.ir.operations import Kind
from nes_pascal.ir.program import Program


def drop_zeroing(program: Program) -> None:
    block = program.entry.blocks[0]
    written: set[Place | Region] = set()
    written_by_calls = 0
    after_a_call = False  # summaries say nothing of what is volatile
    kept: list[Op] = []
    for op in block.ops:
        if op.kind is Kind.COPY and op.a == (0,):
            place = op.dst[0]
            region = place.array if isinstance(place, Element) else place
            is_global = region.variable and region.variable.storage is Storage.GLOBAL
            unknown = isinstance(place, Element) and place.subscript
            touched = region.bit & written_by_calls or (region.volatile and after_a_call)
            if is_global and not (unknown or touched or place in written or region in written):
                continue
        kept.append(op)
        written.update(p.array if isinstance(p, Element) and p.subscript else p for p in op.dst)
        if op.callee:
            written_by_calls |= op.callee.writes
            after_a_call = True
    block.ops = kept
