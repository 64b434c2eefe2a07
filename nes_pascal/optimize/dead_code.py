"""Removes operations whose results are never needed, and copies that only pass a result on."""

from nes_pascal.ir.builder import temporaries
from nes_pascal.ir.liveness import Liveness
from nes_pascal.ir.model import Block, Cell, Element, Op, Place, Routine, may_change
from nes_pascal.ir.operations import Kind
from nes_pascal.ir.program import Program

FIRST_JOINED_SHIFT = 5
_UPWARD = (Kind.ADD, Kind.SUB, Kind.SHL, Kind.MUL)  # a low byte does not depend on the higher ones


def remove_dead_code(routine: Routine, program: Program) -> None:
    liveness = Liveness(routine, program.every_global)
    for block in routine.blocks:
        _sweep(block, liveness)


def _sweep(block: Block, liveness: Liveness) -> None:
    kept: list[Op] = []
    afterwards = liveness.through(block)[1:]
    for op, (needed_if, _, _), live in zip(block.ops, liveness.accesses[block], afterwards):  # noqa: B905
        if not needed_if & live:
            continue
        while len(op.dst) > 1 and op.kind in _UPWARD and _is_dead(op.dst[-1], live):
            op.dst, op.a = op.dst[:-1], op.a[:-1]
            op.b = op.b[: len(op.a)]
            op.exact = False
        if op.kind in (Kind.SHR, Kind.SAR) and len(op.dst) == 2 and _is_dead(op.dst[1], live):
            op = _middle_byte(op, kept)
        if not (op.kind is Kind.COPY and kept and _redirect(kept[-1], op, live)):
            kept.append(op)
    block.ops = kept


def _middle_byte(op: Op, before: list[Op]) -> Op:
    """The low byte of a word that is shifted right is quicker to join from two."""
    (count,), (low, high), (below, above) = op.b, op.a, temporaries(2)
    if not isinstance(count, int) or count < FIRST_JOINED_SHIFT:
        return op
    before.append(Op(Kind.SHR, (below,), (low,), (count,), op.at))
    before.append(Op(Kind.SHL, (above,), (high,), (8 - count,), op.at))
    return Op(Kind.OR, op.dst[:1], (above,), (below,), op.at)


def _is_dead(place: Place, live: int) -> bool:
    return isinstance(place, Cell) and not place.volatile and not place.bit & live


def _redirect(producer: Op, copy: Op, live: int) -> bool:
    """Makes `t = ...; x = t` into `x = ...`, if that is the end of `t`."""
    (source,), (target,) = copy.a, copy.dst
    if not isinstance(source, Cell) or source not in producer.dst or not _is_dead(source, live):
        return False
    if target.volatile or (producer.callee and isinstance(target, Element)):
        return False
    if any(may_change(place, target) or may_change(target, place) for place in producer.dst):
        return False
    producer.dst = tuple(target if place is source else place for place in producer.dst)
    return True
