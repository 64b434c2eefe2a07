"""Joins a routine's blocks with the fewest and shortest jumps."""

from itertools import accumulate

from nes_pascal.backend.machine import NZ, OPCODES, MachineBlock
from nes_pascal.cartridge.code import OPPOSITE


class Jump:
    def __init__(self, condition: str, target: MachineBlock, shortcut: str) -> None:
        self.condition = condition  # empty if it is always taken
        self.target = target
        self.short = shortcut  # the branch that does it within 128 bytes, if there is one
        self.size = 2 if shortcut else 3


def _branch_always_taken(block: MachineBlock) -> str:
    for instruction in reversed(block.code):
        if OPCODES[instruction.mnemonic].writes & NZ:
            if instruction.mnemonic.startswith("ld") and isinstance(instruction.operand, int):
                return "bne" if instruction.operand else "beq"
            break
    return ""


def _jumps(block: MachineBlock, following: MachineBlock | None) -> list[Jump]:
    if not block.branch:
        return [
            Jump("", t, _branch_always_taken(block)) for t in block.targets if t is not following
        ]
    ways = zip((block.branch, OPPOSITE[block.branch]), block.targets, strict=True)
    jumps = [Jump(branch, target, branch) for branch, target in ways if target is not following]
    if len(jumps) == 2:
        jumps.sort(key=lambda jump: -jump.target.weight)
        jumps[1].condition = ""
    return jumps


def lay_out(blocks: list[MachineBlock], sizes: list[int]) -> list[list[Jump]]:
    """The jumps that end each block, given the size of the rest of it."""
    jumps = [_jumps(block, after) for block, after in zip(blocks, [*blocks[1:], None], strict=True)]
    growing = True
    while growing:
        growing = False
        totals = [size + sum(j.size for j in ends) for size, ends in zip(sizes, jumps, strict=True)]
        starts = dict(zip(blocks, accumulate(totals, initial=0), strict=False))
        for block, size, ends in zip(blocks, sizes, jumps, strict=True):
            address = starts[block] + size
            for jump in ends:
                address += jump.size
                if jump.short and not -128 <= starts[jump.target] - address <= 127:
                    jump.short, jump.size, growing = "", 5 if jump.condition else 3, True
    return jumps
