"""Writes out each pass of a short, hot loop, so that its counter becomes part of the addresses."""

from nes_pascal.ir.liveness import Liveness
from nes_pascal.ir.loops import PASSES, Loop, block_weights, find_loops
from nes_pascal.ir.model import Block, Cell, Routine, copy_of
from nes_pascal.ir.operations import BRANCHES, Kind, evaluate
from nes_pascal.ir.program import Program
from nes_pascal.ir.renaming import is_local, rename
from nes_pascal.optimize.loop_shapes import exits_of, ops_of, start_of, steps_of

MOST_PASSES = 8
# The bytes that all its passes may compute, for a loop that is entered at least so often.
MOST_WORK = {PASSES * PASSES: 40, PASSES: 12}


def unroll_loops(routine: Routine, program: Program, weight: int) -> bool:
    """Says whether it has changed anything."""
    loops, found = find_loops(routine), {}
    weights = block_weights(routine, loops, weight)
    for header, loop in loops.items():
        is_innermost = not any(block in loops for block in loop.blocks[1:])
        if is_innermost and (passes := _passes(routine, loop)):
            entries = weights[header] // PASSES
            most = next((work for least, work in MOST_WORK.items() if entries >= least), 0)
            if passes * _work(loop) <= most:
                found[header] = passes
    if not found:
        return False
    liveness = Liveness(routine, program.every_global)
    live = {block: liveness.through(block)[0] for block in routine.blocks}
    for header, passes in found.items():
        loop, lasting = loops[header], live[header]
        for block in exits_of(loop):
            lasting |= live[block]
        start = routine.blocks.index(header)
        routine.blocks[start : start + len(loop.blocks)] = _written_out(loop, passes, lasting)
    return True


def _passes(routine: Routine, loop: Loop) -> int:
    """At most, if that is known and few. It may leave early by another way."""
    header, (latch, *others) = loop.blocks[0], loop.latches
    test = latch.exit
    if others or test.kind not in BRANCHES or len(test.a) > 1 or not isinstance(test.b[0], int):
        return 0
    step = steps_of(loop).get(counter := test.a[0])
    if not (step and step.block is latch and is_local(counter)):
        return 0
    start = start_of(routine, header, counter)
    if not (start and isinstance(value := start.a[0], int)) or any(o.callee for o in ops_of(loop)):
        return 0
    for passes in range(1, MOST_PASSES + 1):
        (value,) = evaluate(step.op.kind, (value,), (1,))
        if latch.targets[not evaluate(test.kind, (value,), (test.b[0],))[0]] is not header:
            return passes
    return 0


def _work(loop: Loop) -> int:
    """Without the counting, and the sums that it makes subscripts of."""
    counter, ops = loop.latches[0].exit.a[0], ops_of(loop)
    subscripts = {cell for op in ops for cell in op.subscripts()}
    return sum(
        len(op.a)
        for op in ops
        if not (counter in op.a + op.b and op.kind is Kind.ADD and op.dst[0] in subscripts)
        if op is not loop.latches[0].exit and counter not in op.dst
    )


def _written_out(loop: Loop, passes: int, lasting: int) -> list[Block]:
    """The first pass keeps the loop's own blocks. Each has new cells for what it alone needs."""
    header, latch = loop.blocks[0], loop.latches[0]
    (after,) = (each for each in latch.targets if each is not header)
    written = (place for op in ops_of(loop) for place in op.dst if is_local(place))
    private = [cell for cell in dict.fromkeys(written) if not cell.bit & lasting]
    copies = [loop.blocks, *(copy_of(loop.blocks) for _ in range(passes - 1))]
    for blocks in copies[1:]:
        cells = {cell: Cell(cell.name, cell.highest) for cell in private}
        for op in ops_of(Loop(blocks, [])):
            rename(op, cells, cells)
    for blocks, following in zip(copies, [*(each[0] for each in copies[1:]), after], strict=True):
        blocks[-1].jump(following)
    return [block for blocks in copies for block in blocks]
