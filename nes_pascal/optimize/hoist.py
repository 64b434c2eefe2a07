"""Moves out of each loop what it would compute the same on every pass."""

from collections import Counter

from nes_pascal.ir.loops import Invariants, find_loops, preheader
from nes_pascal.ir.model import Cell, Op, Place, Routine
from nes_pascal.ir.operations import Kind
from nes_pascal.ir.program import Program
from nes_pascal.ir.renaming import definitions, is_local
from nes_pascal.ir.speculation import may_be_unset, may_stray, sure_blocks


def hoist_invariants(routine: Routine, _: Program) -> None:
    if not (loops := find_loops(routine)):
        return
    counts = definitions(routine)
    for header, loop in reversed(loops.items()):
        if loop.waits:
            continue
        invariants, sure, moved = Invariants(loop), sure_blocks(loop), []
        for block in loop.blocks:
            kept = []
            for op in block.ops:
                is_invariant = _is_movable(op, counts) and all(map(invariants.holds, op.a + op.b))
                if is_invariant and (block in sure or _is_harmless(op)):
                    invariants.written.subtract(op.dst)
                    op.exact, op.highest = False, 255  # both may rest on a test inside the loop
                    op.bound = op.bound if block in sure or op.in_bounds else 255
                    moved.append(op)
                else:
                    kept.append(op)
            block.ops = kept
        if moved:
            preheader(routine, header, loops).ops += moved


def _is_movable(op: Op, counts: Counter[Place]) -> bool:
    """A local that is written once has no other value that the move could spoil."""
    if op.callee or op.kind is Kind.COPY:
        return False
    return all(is_local(place) and counts[place] == 1 for place in op.dst)


def _is_harmless(op: Op) -> bool:
    is_limited = any(isinstance(place, Cell) and place.highest < 255 for place in op.dst)
    if is_limited or any(map(may_be_unset, op.a + op.b)):
        return False
    return op.in_bounds or not any(map(may_stray, op.a + op.b))
