"""Chooses the cells that each loop keeps in registers from one pass to the next."""

from collections import defaultdict
from collections.abc import Callable

from nes_pascal.backend.machine import A, Signature, X, Y
from nes_pascal.ir.loops import PASSES, Loop
from nes_pascal.ir.model import Block, Callee, Cell, Element, Op, Operand
from nes_pascal.ir.operations import SHIFTS, Kind
from nes_pascal.ir.renaming import is_local

MAX_BLOCKS_FOR_A = 8
Pins = dict[int, Cell | int]


def subscripts_of(op: Op, signature_of: Callable[[Callee], Signature]) -> list[Cell]:
    """The cells that an operation wants in an index register."""
    found = op.subscripts()
    if op.callee:
        homes = zip(signature_of(op.callee).takes, op.a, strict=True)
        found += [v for home, v in homes if home in (X, Y) and isinstance(v, Cell)]
    return found


def choose_pins(
    loops: dict[Block, Loop],
    weights: dict[Block, float],
    live_in: dict[Block, int],
    signature_of: Callable[[Callee], Signature],
) -> dict[Block, Pins]:
    """By header. Inner loops choose first, and outer ones fall in with them."""
    chosen: dict[Block, Pins] = {}
    left_in_a: dict[Block, Cell | int] = {}  # by the last block of an inner loop
    for header, loop in reversed(loops.items()):
        gains, clobbered, wanted = _gains(loop, weights, signature_of)
        inner = [
            pin for block in loop.blocks[1:] for pin in chosen.get(block, {}).items() if pin[0] != A
        ]
        for block in (each for each in loop.blocks[1:] if each in chosen):
            # An inner loop with pins of its own costs this one a reload each time that it ends.
            for register in chosen[block].keys() - {A}:
                clobbered[register] += 3 * weights[block] / PASSES
        carried = [
            cell
            for cell in sorted(gains, key=lambda each: -gains[each])
            if isinstance(cell, Cell) and cell.bit & live_in[header]
        ]
        passing = max((gain for c, gain in gains.items() if c not in carried), default=0)
        is_contested = any(
            _has_loose_cell(loops[b], chosen[b]) for b in loop.blocks[1:] if b in loops
        )
        pins = chosen[header] = {}
        pins.update((X, cell) for cell in _handed_back(loop) if cell.bit & live_in[header])
        for cell in carried[:2] if not loop.waits else ():
            if pins and gains[cell] <= passing:
                break  # the other register serves better for subscripts that come and go
            free = [register for register in (X, Y) if register not in pins]
            if is_contested:  # `promotion` gives an idle register to whatever gains most from it
                free = [each for each in free if any(each == taken for taken, _ in inner)]
            if not free:
                break
            register = min(
                free,
                key=lambda r: ((r, cell) not in inner, -wanted.get((r, cell), 0), clobbered[r]),
            )
            if (register, cell) in inner or gains[cell] > clobbered[register]:
                pins[register] = cell
        if not loop.waits and (value := _accumulator(loop, pins, left_in_a)) is not None:
            pins[A] = value
            left_in_a |= dict.fromkeys(loop.latches, value)
    return chosen


def _has_loose_cell(loop: Loop, pins: Pins) -> bool:
    """Whether it has a local that is only loaded and stored, and so could stay in X or Y."""
    loaded: set[Operand] = set()
    bound: set[Operand] = {*pins.values()}
    for op in (op for block in loop.blocks for op in (*block.ops, block.exit)):
        loaded.update(op.a)
        bound.update(op.a if op.kind in SHIFTS else op.b, op.subscripts())
    return any(map(is_local, loaded - bound))


def _handed_back(loop: Loop) -> list[Cell]:
    """The index of a task's instance, which is in X after every yield."""
    ops = (
        op for block in loop.blocks for op in block.ops if op.callee and op.callee.forgets_locals
    )
    return [cell for op in ops for cell in op.dst if isinstance(cell, Cell)][:1]


def _accumulator(loop: Loop, pins: Pins, left_in_a: dict[Block, Cell | int]) -> Cell | int | None:
    """What each pass starts by loading into A, if every pass ends with it there."""

    def uses_a(op: Op) -> bool:
        is_step = op.kind in (Kind.ADD, Kind.SUB) and op.b == (1,) and op.a == op.dst
        is_test = not op.dst and not op.callee and len(op.a) == 1
        return bool(op.a) and not (is_step or (is_test and op.a[0] in pins.values()))

    def last_in_a(block: Block, depth: int) -> set[object]:
        if block in left_in_a:
            return {left_in_a[block]}
        for op in filter(uses_a, (block.exit, *reversed(block.ops))):
            stored = op.a[-1:] if op.kind is Kind.COPY or not op.dst else ()
            return {*op.dst[-1:], *stored}
        before = [each for each in loop.blocks if block in each.targets]
        if block is loop.blocks[0] or not depth:
            return set()
        return set.intersection(*(last_in_a(each, depth - 1) for each in before))

    header = loop.blocks[0]
    first = next(filter(uses_a, (*header.ops, header.exit)), None)
    if not first or len(loop.blocks) > MAX_BLOCKS_FOR_A:
        return None
    if (
        first.kind in SHIFTS
        and len(first.a) == 2
        and first.a == first.dst
        and not any(op.callee for block in loop.blocks for op in block.ops)
    ):  # the byte that the bits enter is shifted in a third of the time there
        entered = first.a[first.kind is Kind.SHL]
        return entered if is_local(entered) and entered not in pins.values() else None
    ends = set.intersection(*(last_in_a(latch, 3) for latch in loop.latches))
    for value in (first.a[-1] if first.callee else first.a[0], *first.b[:1]):
        if value in ends and value not in pins.values() and not isinstance(value, Element):
            return value if isinstance(value, int) or not value.volatile else None
    return None


def keeps_a(block: Block) -> bool:
    """Whether it only counts and tests, which index registers and memory can do."""
    steps = (
        op.kind in (Kind.ADD, Kind.SUB) and op.b == (1,) and op.a == op.dst for op in block.ops
    )
    return all(steps) and any(block.exit.a == op.dst for op in block.ops)


def _gains(
    loop: Loop, weights: dict[Block, float], signature_of: Callable[[Callee], Signature]
) -> tuple[dict[Cell | int, float], dict[int, float], dict[object, float]]:
    """What each cell gains from a register, what calls cost each, and what calls want in each."""
    wanted: dict[object, float] = defaultdict(float)
    gains: dict[Cell | int, float] = defaultdict(float)
    clobbered: dict[int, float] = defaultdict(float)
    for block in loop.blocks:
        weight = weights[block]
        for op in (*block.ops, block.exit):
            for cell in dict.fromkeys(subscripts_of(op, signature_of)):
                gains[cell] += 2 * weight
            counts = op.kind in (Kind.ADD, Kind.SUB) and op.b == (1,) and op.a == op.dst
            if counts and isinstance(counter := op.dst[0], Cell):
                gains[counter] += weight * (2 if block in loop.latches else 1)
            if op.callee:
                for register in signature_of(op.callee).clobbers:
                    clobbered[register] += 3 * weight
                for pair in zip(signature_of(op.callee).takes, op.a, strict=True):
                    if pair[0] in (X, Y):
                        wanted[pair] += weight
    return gains, clobbered, wanted
