"""Removes empty and unreachable blocks, and joins blocks that simply follow each other."""

from collections import Counter

from nes_pascal.ir.model import Block, Routine
from nes_pascal.ir.operations import Kind
from nes_pascal.ir.program import Program


def simplify_flow(routine: Routine, _: Program) -> None:
    _skip_empty_blocks(routine.blocks)
    entries = Counter(routine.blocks[:1])
    reachable = []
    for block in routine.blocks:
        if block in entries:
            reachable.append(block)
            for target in block.targets:
                entries[target] += 1
    routine.blocks = reachable[:1]
    for block in reachable[1:]:
        before = routine.blocks[-1]
        if before.targets == [block] and entries[block] == 1:
            before.ops += block.ops
            before.exit, before.targets = block.exit, block.targets
        else:
            routine.blocks.append(block)


def _skip_empty_blocks(blocks: list[Block]) -> None:
    leads_to: dict[Block, Block] = {}
    targeted: set[Block] = set()  # from further down, so a loop's header is kept
    for block in reversed(blocks):
        targets = block.targets = [leads_to.get(target, target) for target in block.targets]
        if len(targets) == 2 and targets[0] is targets[1]:
            block.jump(targets[0])
        targeted.update(targets)
        if not block.ops and block.exit.kind is Kind.JUMP and block not in targeted:
            leads_to[block] = block.targets[0]
