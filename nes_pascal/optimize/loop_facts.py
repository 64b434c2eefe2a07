"""What stays true at the top of a loop, however often it has gone round."""

from nes_pascal.ir.loops import Invariants, Loop
from nes_pascal.ir.model import Cell, Element, Op
from nes_pascal.ir.operations import Kind
from nes_pascal.optimize.facts import Facts, Range, Value


def enter_loop(facts: Facts, loop: Loop) -> None:
    invariants = Invariants(loop)
    writes, written_by_calls = invariants.written, invariants.written_by_calls
    step = _final_step(loop)
    counter = step.dst[0] if step and isinstance(step.dst[0], Cell) else None
    start = facts.range(facts.value(counter or 0))
    facts.forget_globals(written_by_calls)
    facts.cells = {cell: value for cell, value in facts.cells.items() if cell not in writes}
    facts.elements = {slot: v for slot, v in facts.elements.items() if slot[0] not in writes}
    if step and counter and writes[counter] == 1 and not counter.bit & written_by_calls:
        (limit,) = loop.latches[0].exit.b
        low, high = facts.range(facts.value(limit))
        if low == high and (span := _counter_range(loop, step, start, low)):
            facts.assign(counter, Value(*span))


def _final_step(loop: Loop) -> Op | None:
    """The step by one that ends each pass, just before the counter is compared with its limit."""
    latch = loop.latches[0]
    if len(loop.latches) > 1 or not latch.ops or len(latch.exit.b) != 1:
        return None
    if any(target in loop.blocks[1:] for target in latch.targets):
        return None  # it ends an inner loop too, so one pass may take many steps
    step = latch.ops[-1]
    is_step = step.kind in (Kind.ADD, Kind.SUB) and step.b == (1,) and step.a == step.dst
    tested = latch.exit.a == step.dst and not isinstance(latch.exit.b[0], Element)
    plain = is_step and isinstance(step.dst[0], Cell) and not step.dst[0].volatile
    return step if plain and tested else None


def _counter_range(loop: Loop, step: Op, start: Range, limit: int) -> Range | None:
    latch, header = loop.latches[0], loop.blocks[0]
    test = latch.exit
    repeats_if_true = latch.targets[0] is header
    if test.kind is Kind.LESS and repeats_if_true and step.kind is Kind.SUB:
        return (0, start[1]) if start[1] < limit else None
    if test.kind is not Kind.EQUAL or repeats_if_true:
        return None
    if step.kind is Kind.ADD:
        last = (limit - 1) & 255
        return (start[0], last) if start[1] <= last else None
    last = (limit + 1) & 255
    if last == 0 and start[1] < 128:
        test.kind, test.b = Kind.LESS, (128,)  # the sign flag makes this test free
        latch.targets.reverse()
    return (last, start[1]) if start[0] >= last else None
