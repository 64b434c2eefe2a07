"""Writes out each pass of a short, hot loop, so that its counter becomes part of the addresses."""

from nes_pascal.ir.liveness import Liveness
from nes_pascal.ir.loops import PASSES, Loop, find_loops, frequencies
from nes_pascal.ir.model import Block, Cell, Element, LongAccess, Op, Operand, Routine, copy_of
from nes_pascal.ir.operations import BRANCHES, PRODUCTS, Kind, constant_value, evaluate
from nes_pascal.ir.program import Program
from nes_pascal.ir.renaming import is_local, rename
from nes_pascal.optimize.loop_shapes import exits_of, ops_of, start_of, steps_of

MOST_PASSES = 8
# The instructions that all its passes may take: so many for each time that it is likely to start.
WORK_PER_START, MOST_WORK = 1.5, 64
LONG_ACCESS, PRODUCT = 2, 6  # instructions, for each byte
_LINEAR = (Kind.COPY, Kind.ADD, Kind.SUB, Kind.MUL, Kind.SHL, Kind.SAR)  # the last extends a sign


def unroll_loops(routine: Routine, program: Program, weight: int) -> bool:
    """Says whether it has changed anything."""
    loops, found = find_loops(routine), {}
    often = frequencies(routine, loops) if loops else {}
    for header, loop in loops.items():
        is_innermost = not any(block in loops for block in loop.blocks[1:])
        if is_innermost and (passes := _passes(routine, loop)):
            starts = weight * often[header] / PASSES
            if passes * _work(loop) <= min(starts * WORK_PER_START, MOST_WORK):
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
    if not (start and isinstance(value := start.a[0], int)):
        return 0
    if any(op.callee and not isinstance(op.callee, LongAccess) for op in ops_of(loop)):
        return 0
    for passes in range(1, MOST_PASSES + 1):
        (value,) = evaluate(step.op.kind, (value,), (1,))
        if latch.targets[not evaluate(test.kind, (value,), (test.b[0],))[0]] is not header:
            return passes
    return 0


def _work(loop: Loop) -> int:
    """About how many instructions a pass will take, once it need not count."""
    test, ops = loop.latches[0].exit, ops_of(loop)
    folded = _index_formulas(ops, test.a[0])
    return sum(
        _instructions(op) for op in ops if not (op is test or op in folded or op.dst == test.a)
    )


def _instructions(op: Op) -> int:
    if op.callee:
        return LONG_ACCESS
    elements = sum(isinstance(each, Element) for each in op.dst + op.a + op.b)
    return elements + len(op.a) * (PRODUCT if op.kind in PRODUCTS else 1)


def _index_formulas(ops: list[Op], counter: Operand) -> set[Op]:
    """The operations that lead from the counter to an index."""
    moving, formulas = {counter}, []
    for op in ops:
        if _is_linear(op) and moving.intersection(op.a + op.b) and all(map(is_local, op.dst)):
            moving.update(op.dst)
            formulas.append(op)
    indexes: set[Operand] = {cell for op in ops for cell in op.subscripts()}
    indexes.update(each for op in ops if op.callee for each in op.a[:3])
    found = set()
    for op in reversed(formulas):
        if indexes.intersection(op.dst):
            indexes.update(op.a + op.b)
            found.add(op)
    return found


def _is_linear(op: Op) -> bool:
    """A product of two variables is still to be worked out in each pass."""
    has_a_constant = any(constant_value(each) is not None for each in (op.a, op.b))
    return op.kind in _LINEAR and (op.kind is not Kind.MUL or has_a_constant)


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
