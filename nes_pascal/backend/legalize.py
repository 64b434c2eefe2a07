"""Rewrites, through temporaries, the few operations that selection cannot take as they are."""

from collections.abc import Callable

from nes_pascal.backend.arithmetic import is_indexed
from nes_pascal.backend.machine import REGISTERS, Home, Signature
from nes_pascal.ir.builder import Builder, temporaries
from nes_pascal.ir.model import Callee, Op, Routine, may_change
from nes_pascal.ir.operations import SHIFTS, Kind


def legalize(
    routine: Routine, signature_of: Callable[[Callee], Signature], result_homes: list[Home]
) -> None:
    out = Builder()
    for block in routine.blocks:
        out.block.ops = []
        for op in block.ops:
            out.at = op.at
            if op.callee:
                _pass(op, signature_of(op.callee).takes, out)
                out.block.ops.append(op)
            elif len(op.dst) > 1:
                _wide(op, out)
            else:
                out.block.ops.append(op)
        if block.exit.kind is Kind.RETURN:
            out.at = block.exit.at
            _pass(block.exit, result_homes, out)
        block.ops = out.block.ops


def _pass(op: Op, wanted: list[Home], out: Builder) -> None:
    homes = zip(wanted, op.a, strict=True)
    indexed = [i for i, (home, v) in enumerate(homes) if isinstance(home, int) and is_indexed(v)]
    if len(indexed) == len(REGISTERS):  # the last would find no index register free
        op.a = tuple(out.snapshot(v) if i == indexed[0] else v for i, v in enumerate(op.a))


def _wide(op: Op, out: Builder) -> None:
    is_spoilt = op.kind is Kind.SAR and any(may_change(op.dst[0], v) for v in (op.a[1], op.dst[1]))
    if op.kind in SHIFTS and len(op.dst) > 2:  # its bytes are written in any order, and often
        is_spoilt = any(
            may_change(place, operand)
            for written, place in enumerate(op.dst)
            for other in range(len(op.dst))
            for operand in (op.a[other], op.dst[other])
            if other != written
        )
    if is_spoilt or op.overwrites_its_input() or (op.kind in SHIFTS and op.dst[0].volatile):
        places, op.dst = op.dst, temporaries(len(op.dst))
        out.block.ops.append(op)
        # An element goes first, in case its subscript is the other byte.
        for place, cell in sorted(
            zip(places, op.dst, strict=True), key=lambda p: not is_indexed(p[0])
        ):
            out.copy(place, cell)
    else:
        out.block.ops.append(op)
