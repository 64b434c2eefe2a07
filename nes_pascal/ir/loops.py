"""Finds loops, which the order of blocks makes simple: each is a span of the list."""

from typing import NamedTuple

from nes_pascal.ir.model import Block, Routine

PASSES = 8  # the guess at how often a loop goes round
MAX_WEIGHT = PASSES**6


class Loop(NamedTuple):
    blocks: list[Block]  # the header first; inner loops included
    latches: list[Block]  # those that go back to the header

    @property
    def waits(self) -> bool:
        return any(op.callee and op.callee.waits for block in self.blocks for op in block.ops)


def find_loops(routine: Routine) -> dict[Block, Loop]:
    """By header, each before the loops inside it."""
    blocks = routine.blocks
    position = {block: index for index, block in enumerate(blocks)}
    latches: dict[int, list[Block]] = {}
    for index, block in enumerate(blocks):
        for target in block.targets:
            if position[target] <= index:
                latches.setdefault(position[target], []).append(block)
    ends: dict[int, int] = {}
    outermost: list[int] = []
    for start in sorted(latches, reverse=True):
        end = position[latches[start][-1]]
        while outermost and outermost[-1] <= end:
            end = max(end, ends[outermost.pop()])
        ends[start] = end
        outermost.append(start)
    return {blocks[s]: Loop(blocks[s : ends[s] + 1], latches[s]) for s in sorted(ends)}


def block_weights(routine: Routine, loops: dict[Block, Loop], weight: int = 1) -> dict[Block, int]:
    """How often each block may run. Going round once a frame hardly counts as looping."""
    weights = dict.fromkeys(routine.blocks, weight)
    for loop in loops.values():
        factor = 2 if loop.waits else PASSES
        for block in loop.blocks:
            weights[block] = min(weights[block] * factor, MAX_WEIGHT)
    return weights
