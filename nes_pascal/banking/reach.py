"""Lengthens the branches that a routine has outgrown."""

from itertools import accumulate

from nes_pascal.cartridge.code import OPPOSITE, Step

_HOP_BYTES = 5  # a branch over a jump


def with_branches_in_reach(steps: list[Step]) -> list[Step]:
    steps, is_growing = list(steps), True
    while is_growing:
        ends = list(accumulate(step.size for step in steps))
        labels = {step.label: end for step, end in zip(steps, ends, strict=True)}
        is_growing = False
        for number, step in enumerate(steps):
            if step.branch and not -128 <= labels[step.branch] - ends[number] <= 127:
                hop = f"        {OPPOSITE[step.text.split()[0]]} *+{_HOP_BYTES}"
                steps[number] = Step(f"{hop}\n        jmp {step.branch}", _HOP_BYTES)
                is_growing = True
    return steps
