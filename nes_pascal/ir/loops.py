"""Finds loops, which the order of blocks makes simple: each is a span of the list."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from nes_pascal.ir.model import Block, Calls, Cell, Element, Operand, Routine

PASSES = 8  # the guess at how often a loop goes round
MAX_WEIGHT = PASSES**6


class Loop(NamedTuple):
    blocks: list[Block]  # the header first; inner loops included
    latches: list[Block]  # those that go back to the header

    @property
    def waits(self) -> bool:
        return any(op.callee and op.callee.waits for block in self.blocks for op in block.ops)

    @property
    def forgets_locals(self) -> bool:
        return any(op.callee and op.callee.forgets_locals for b in self.blocks for op in b.ops)


class Invariants:
    """What a loop leaves as it is."""

    def __init__(self, loop: Loop) -> None:
        self.written: Counter[object] = Counter()
        self.written_by_calls = 0
        for block in loop.blocks:
            for op in block.ops:
                for place in op.dst:
                    self.written[place if isinstance(place, Cell) else place.array] += 1
                self.written_by_calls |= op.callee.writes if op.callee else 0

    def holds(self, operand: Operand | None) -> bool:
        if operand is None or isinstance(operand, int):
            return True
        region = operand.array if isinstance(operand, Element) else operand
        if region.volatile or self.written[region] or region.bit & self.written_by_calls:
            return False
        return not isinstance(operand, Element) or self.holds(operand.subscript)


def preheader(routine: Routine, header: Block, loops: dict[Block, Loop]) -> Block:
    """The one block through which a loop is entered. It is made if need be."""
    blocks = routine.blocks
    position = blocks.index(header)
    entering = [block for block in blocks[:position] if header in block.targets]
    if entering == [before := blocks[position - 1]] and len(before.targets) == 1:
        return before
    fresh = Block()
    fresh.jump(header)
    for block in entering:
        block.targets = [fresh if target is header else target for target in block.targets]
    for spans in (blocks, *(loop.blocks for loop in loops.values() if header in loop.blocks[1:])):
        spans.insert(spans.index(header), fresh)
    return fresh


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


def in_common(mine: Sequence[object], theirs: Sequence[object]) -> tuple[int | None, ...]:
    pairs = zip(mine, theirs, strict=True)
    return tuple([a if isinstance(a, int) and a == b else None for a, b in pairs])


def calls_in(routine: Routine) -> dict[Routine, Calls]:
    calls: dict[Routine, Calls] = {}
    for block, weight in block_weights(routine, find_loops(routine)).items():
        for op in block.ops:
            if isinstance(op.callee, Routine):
                sites, most, constants = calls.get(op.callee) or (0, 0, op.a)
                calls[op.callee] = Calls(sites + 1, max(most, weight), in_common(constants, op.a))
    return calls


def predecessors(routine: Routine) -> dict[Block, list[Block]]:
    found: dict[Block, list[Block]] = {block: [] for block in routine.blocks}
    for block in routine.blocks:
        for target in block.targets:
            found[target].append(block)
    return found


def frequencies(routine: Routine, loops: dict[Block, Loop]) -> dict[Block, float]:
    """As weights, but a branch shares its runs between its ways, unless one leaves a loop."""
    position = {block: index for index, block in enumerate(routine.blocks)}
    ends = {block: position[loop.blocks[-1]] for loop in loops.values() for block in loop.blocks}
    found, limits = dict.fromkeys(routine.blocks, 0.0), block_weights(routine, loops)
    found[routine.blocks[0]] = 1.0
    for block in routine.blocks:
        runs = found[block] * (PASSES if block in loops else 1)
        runs = found[block] = min(max(runs, 1 / PASSES), limits[block])
        end = ends.get(block, len(position))
        leaves = [position[target] > end for target in block.targets]
        for target, is_out in zip(block.targets, leaves, strict=True):
            share = (1 if is_out else PASSES - 1) / PASSES if sum(leaves) == 1 else 1 / 2
            if position[target] > position[block]:
                found[target] += runs * (share if len(leaves) == 2 else 1)
    return found
