"""Finds what a task needs on the far side of a yield, and packs that into few bytes."""

from nes_pascal.ir.liveness import Liveness
from nes_pascal.ir.model import Cell
from nes_pascal.ir.program import Program
from nes_pascal.ir.tasks import Task, TaskStep


def find_kept_cells(task: Task, program: Program) -> tuple[dict[Cell, int], list[Cell]]:
    """Each one's byte, and the parameters that are ever read. Two share a byte if they can."""
    liveness = Liveness(task, program.every_global)
    at_start = needed = liveness.through(task.blocks[0])[0]
    inputs = [cell for cell in task.parameters if cell.bit & at_start]
    clashes = dict.fromkeys(inputs, at_start)
    for block in task.blocks:
        before, *afterwards = liveness.through(block)
        for op, live in zip(block.ops, afterwards, strict=False):
            if isinstance(op.callee, TaskStep) and op.callee.waits:
                needed |= live
            together = before if len(op.dst) > 1 else 0  # its bytes are written one by one
            cells = [place for place in op.dst if isinstance(place, Cell) and not place.variable]
            for cell in cells:
                clashes[cell] = clashes.get(cell, 0) | live | together | sum({c.bit for c in cells})
            before = live
    kept: dict[Cell, int] = {}
    members: list[int] = []
    hostile: list[int] = []
    for cell in (cell for cell in clashes if cell.bit & needed):
        fits = (
            not (m & clashes[cell] or h & cell.bit) for m, h in zip(members, hostile, strict=True)
        )
        number = kept[cell] = next((n for n, is_free in enumerate(fits) if is_free), len(members))
        if number == len(members):
            members.append(0)
            hostile.append(0)
        members[number] |= cell.bit
        hostile[number] |= clashes[cell]
    return kept, inputs
