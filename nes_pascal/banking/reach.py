"""Lengthens the branches that a routine has outgrown."""

from itertools import accumulate

from nes_pascal.cartridge.code import OPPOSITE, Step

JUMP_BYTES, BRANCH_BYTES = 3, 2


def hop_for(branch: Step) -> Step:
    """Followed by a jump, it does what the branch does."""
    return Step(
        f"        {OPPOSITE[branch.text.split()[0]]} *+{BRANCH_BYTES + JUMP_BYTES}", BRANCH_BYTES
    )


def with_branches_in_reach(steps: list[Step]) -> list[Step]:
    steps, is_growing = list(steps), True
    while is_growing:
        ends = list(accumulate(step.size for step in steps))
        labels = {step.label: end for step, end in zip(steps, ends, strict=True)}
        is_growing = False
        for number, step in enumerate(steps):
            is_short = step.branch and step.size == BRANCH_BYTES
            if is_short and not -128 <= labels[step.branch] - ends[number] <= 127:
                text = f"{hop_for(step).text}\n        jmp {step.branch}"
                steps[number], is_growing = Step(text, BRANCH_BYTES + JUMP_BYTES), True
    return steps
