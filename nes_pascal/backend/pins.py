"""Chooses the cells that each loop keeps in X and Y from one pass to the next."""

from collections import Counter
from collections.abc import Callable

from nes_pascal.backend.machine import Signature, X, Y
from nes_pascal.ir.loops import Loop
from nes_pascal.ir.model import Block, Callee, Cell, Element, Op
from nes_pascal.ir.operations import Kind

Pins = dict[int, Cell]


def subscripts_of(op: Op, signature_of: Callable[[Callee], Signature]) -> list[Cell]:
    """The cells that an operation wants in an index register."""
    found = [v.subscript for v in op.dst + op.a + op.b if isinstance(v, Element) and v.subscript]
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
    for header, loop in reversed(loops.items()):
        gains, clobbered = _gains(loop, weights, signature_of)
        inner = [pin for block in loop.blocks[1:] for pin in chosen.get(block, {}).items()]
        for register, cell in inner:
            clobbered[register] = max(clobbered[register], gains[cell])
        carried = [c for c, _ in gains.most_common() if c.bit & live_in[header]]
        passing = max((gain for c, gain in gains.items() if c not in carried), default=0)
        pins = chosen[header] = {}
        for cell in carried[:2] if not loop.waits else ():
            if pins and gains[cell] <= passing:
                break  # the other register serves better for subscripts that come and go
            free = [register for register in (X, Y) if register not in pins]
            register = min(free, key=lambda r: ((r, cell) not in inner, clobbered[r]))
            if (register, cell) in inner or gains[cell] > clobbered[register]:
                pins[register] = cell
    return chosen


def _gains(
    loop: Loop, weights: dict[Block, int], signature_of: Callable[[Callee], Signature]
) -> tuple[Counter[Cell], Counter[int]]:
    """What each cell gains from a register, and what calls cost each register."""
    gains: Counter[Cell] = Counter()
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
    return gains, clobbered
