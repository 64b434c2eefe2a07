"""Joins a routine's sections with the fewest and shortest jumps."""

from itertools import accumulate

from nes_pascal.backend.drafts import Section
from nes_pascal.cartridge.code import OPPOSITE


class Jump:
    def __init__(self, condition: str, target: int, shortcut: str) -> None:
        self.condition = condition  # empty if it is always taken
        self.target = target
        self.short = shortcut  # the branch that does it within 128 bytes, if there is one
        self.size = 2 if shortcut else 3


def _jumps(sections: list[Section], number: int) -> list[Jump]:
    own, following = sections[number], number + 1
    if not own.branch:
        return [Jump("", each, own.sure_branch) for each in own.targets if each != following]
    ways = zip((own.branch, OPPOSITE[own.branch]), own.targets, strict=True)
    jumps = [Jump(branch, target, branch) for branch, target in ways if target != following]
    if len(jumps) == 2:
        jumps.sort(key=lambda jump: -sections[jump.target].weight)
        jumps[1].condition = ""
    return jumps


def lay_out(sections: list[Section], sizes: list[int]) -> list[list[Jump]]:
    """The jumps that end each section, given the size of the rest of it."""
    jumps = [_jumps(sections, number) for number in range(len(sections))]
    growing = True
    while growing:
        growing = False
        totals = [size + sum(j.size for j in ends) for size, ends in zip(sizes, jumps, strict=True)]
        starts = list(accumulate(totals, initial=0))
        for start, size, ends in zip(starts, sizes, jumps, strict=False):
            address = start + size
            for jump in ends:
                address += jump.size
                if jump.short and not -128 <= starts[jump.target] - address <= 127:
                    jump.short, jump.size, growing = "", 5 if jump.condition else 3, True
    return jumps
