"""Chooses the final order of a routine's blocks, and finds branches to stand for its jumps."""

from collections import Counter
from itertools import pairwise

from nes_pascal.backend.contents import LOADS
from nes_pascal.backend.machine import OPCODES, TESTED_FLAG, MachineBlock, MachineRoutine
from nes_pascal.cartridge.code import OPPOSITE

_AFTER = {"clc": ["bcc"], "sec": ["bcs"], "lsr a": ["bpl"]}


def find_sure_branches(routine: MachineRoutine) -> None:
    """One that is known to be taken is a byte shorter than a jump."""
    arriving: dict[MachineBlock, list[set[str]]] = {block: [] for block in routine.blocks}
    entries = Counter(target for block in routine.blocks for target in block.targets)
    for block in routine.blocks:
        edges = arriving[block]
        sure = set.intersection(*edges) if edges and len(edges) == entries[block] else set()
        for mnemonic, operand, _, skip, *_ in block.code:
            if sure and (written := OPCODES[mnemonic].writes):
                sure = {each for each in sure if not TESTED_FLAG[each] & written}
            if mnemonic in LOADS and isinstance(operand, int) and not skip:
                sure.add("bne" if operand else "beq")
            sure.update(() if skip else _AFTER.get(mnemonic, ()))
        block.sure_branch = min(sure, default="")
        ways = ({block.branch}, {OPPOSITE[block.branch]}) if block.branch else (set(),)
        for target, way in zip(block.targets, ways, strict=False):
            arriving[target].append(sure | way)


def follow_jumps(routine: MachineRoutine) -> None:
    """A run of blocks that nothing falls into is moved to where a jump to it was."""
    runs = [[routine.blocks[0]]]
    for before, block in pairwise(routine.blocks):
        if block in before.targets:
            runs[-1].append(block)
        else:
            runs.append([block])
    waiting = {run[0]: run for run in runs}
    position = {block: number for number, block in enumerate(routine.blocks)}
    ordered: list[MachineBlock] = []
    for first in routine.blocks:
        run = waiting.pop(first, None)
        while run:
            ordered += run
            last = run[-1]
            onward = (each for each in last.targets[::-1] if position[each] > position[last])
            # What lies outside a loop stays outside, so that its branches stay short.
            near = [each for each in onward if each in waiting and each.weight >= last.weight]
            run = waiting.pop(near[0]) if near else None
    routine.blocks = ordered
