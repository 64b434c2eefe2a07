"""Keeps a pointer on the page that its index is in, as a loop moves that index."""

from typing import NamedTuple

from nes_pascal.ir.loops import Loop
from nes_pascal.ir.model import Block, Cell, Op, Place, Routine
from nes_pascal.ir.operations import Kind


class Follower(NamedTuple):
    """All through `loop`, `page` moves with `high`, the high byte of an index."""

    loop: Loop
    page: Cell
    high: Cell


def stepped_by(loop: Loop) -> set[Cell]:
    """The high bytes of the words that it moves only by one, which change once in 256 times."""
    stepped: set[Place] = set()
    others: set[Place] = set()
    written_by_calls = 0
    for op in (op for block in loop.blocks for op in block.ops):
        written_by_calls |= op.callee.writes if op.callee else 0
        is_by_one = op.kind in (Kind.ADD, Kind.SUB) and op.a == op.dst and op.b == (1, 0)
        if is_by_one and all(isinstance(each, Cell) and not each.volatile for each in op.dst):
            others.add(op.dst[0])
            stepped.add(op.dst[1])
        else:
            others.update(op.dst)
    cells = (each for each in stepped - others if isinstance(each, Cell))
    return {each for each in cells if not each.bit & written_by_calls}


def follow_steps(routine: Routine, followers: list[Follower]) -> None:
    within: dict[Block, list[Follower]] = {}
    for follower in followers:
        for block in follower.loop.blocks:
            within.setdefault(block, []).append(follower)
    routine.blocks = [
        part for each in routine.blocks for part in _split(each, within.get(each, []))
    ]


def _split(block: Block, followers: list[Follower]) -> list[Block]:
    ops, exit_, targets = block.ops, block.exit, block.targets
    parts, block.ops = [block], []
    for op in ops:
        if not (pages := [each.page for each in followers if each.high in op.dst]):
            parts[-1].ops.append(op)
            continue
        before, turning, after = parts[-1], Block(), Block()
        low, *highs = (Op(op.kind, (each,), (each,), (1,), op.at) for each in (*op.dst, *pages))
        (before if op.kind is Kind.ADD else after).ops.append(low)
        before.exit, before.targets = Op(Kind.EQUAL, (), low.a, (0,), op.at), [turning, after]
        turning.ops = highs
        turning.jump(after)
        parts += [turning, after]
    parts[-1].exit, parts[-1].targets = exit_, targets
    return parts
