"""Chooses the cells that each loop keeps in registers from one pass to the next."""

from collections import Counter
from collections.abc import Callable

from nes_pascal.backend.machine import A, Signature, X, Y
from nes_pascal.ir.loops import Loop
from nes_pascal.ir.model import Block, Callee, Cell, Element, Op
from nes_pascal.ir.operations import Kind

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
    weights: dict[Block, int],
    live_in: dict[Block, int],
    signature_of: Callable[[Callee], Signature],
) -> dict[Block, Pins]:
    """By header. Inner loops choose first, and outer ones fall in with them."""
    chosen: dict[Block, Pins] = {}
    spare: dict[Block, set[int]] = {}
    for header, loop in reversed(loops.items()):
        gains, clobbered, wanted = _gains(loop, weights, signature_of)
        inner = [
            pin for block in loop.blocks[1:] for pin in chosen.get(block, {}).items() if pin[0] != A
        ]
        for register, cell in inner:
            clobbered[register] = max(clobbered[register], gains[cell])
        carried = [
            c for c, _ in gains.most_common() if isinstance(c, Cell) and c.bit & live_in[header]
        ]
        passing = max((gain for c, gain in gains.items() if c not in carried), default=0)
        pins = chosen[header] = {}
        pins.update((X, cell) for cell in _handed_back(loop) if cell.bit & live_in[header])
        for cell in carried[:2] if not loop.waits else ():
            if pins and gains[cell] <= passing:
                break  # the other register serves better for subscripts that come and go
            free = [register for register in (X, Y) if register not in pins]
            register = min(
                free, key=lambda r: ((r, cell) not in inner, -wanted[r, cell], clobbered[r])
            )
            if (register, cell) in inner or gains[cell] > clobbered[register]:
                pins[register] = cell
        for block in loop.blocks[1:]:
            # An inner loop that has no use for a register leaves this one's cell in it.
            for register in spare.get(block, set()) & pins.keys():
                if pins[register] not in chosen[block].values():
                    chosen[block][register] = pins[register]
        is_idle = not (passing or inner or wanted or len(carried) > len(pins))
        spare[header] = {r for r in (X, Y) if is_idle and r not in pins and not clobbered[r]}
        if not loop.waits and (value := _accumulator(loop, pins)) is not None:
            pins[A] = value
    return chosen


def _handed_back(loop: Loop) -> list[Cell]:
    """The index of a task's instance, which is in X after every yield."""
    ops = (
        op for block in loop.blocks for op in block.ops if op.callee and op.callee.forgets_locals
    )
    return [cell for op in ops for cell in op.dst if isinstance(cell, Cell)][:1]


def _accumulator(loop: Loop, pins: Pins) -> Cell | int | None:
    """What each pass starts by loading into A, if every pass ends with it there."""

    def uses_a(op: Op) -> bool:
        is_step = op.kind in (Kind.ADD, Kind.SUB) and op.b == (1,) and op.a == op.dst
        is_test = not op.dst and not op.callee and len(op.a) == 1
        return bool(op.a) and not (is_step or (is_test and op.a[0] in pins.values()))

    def last_in_a(block: Block, depth: int) -> set[object]:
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
    ends = set.intersection(*(last_in_a(latch, 3) for latch in loop.latches))
    for value in (first.a[-1] if first.callee else first.a[0], *first.b[:1]):
        if value in ends and value not in pins.values() and not isinstance(value, Element):
            return value if isinstance(value, int) or not value.volatile else None
    return None


def _gains(
    loop: Loop, weights: dict[Block, int], signature_of: Callable[[Callee], Signature]
) -> tuple[Counter[Cell | int], Counter[int], Counter[object]]:
    """What each cell gains from a register, what calls cost each, and what calls want in each."""
    wanted: Counter[object] = Counter()
    gains: Counter[Cell | int] = Counter()
    clobbered: Counter[int] = Counter()
    for block in loop.blocks:
        weight = weights[block]
        for op in (*block.ops, block.exit):
            for cell in dict.fromkeys(subscripts_of(op, signature_of)):
                gains[cell] += 2 * weight
            counts = op.kind in (Kind.ADD, Kind.SUB) and op.b == (1,) and op.a == op.dst
            if counts and isinstance(counter := op.dst[0], Cell):
                gains[counter] += weight * (2 if block in loop.latches else 1)
            if op.callee:
                clobbered.update(dict.fromkeys(signature_of(op.callee).clobbers, 3 * weight))
                homes = zip(signature_of(op.callee).takes, op.a, strict=True)
                wanted.update({pair: weight for pair in homes if pair[0] in (X, Y)})
    return gains, clobbered, wanted
