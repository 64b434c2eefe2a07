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
    """The very same list, if they all reach."""
    labels = {step.label: number for number, step in enumerate(steps) if step.label}
    short = [n for n, step in enumerate(steps) if step.branch and step.size == BRANCH_BYTES]
    while short:
        ends = list(accumulate([step.size for step in steps]))
        far = {n for n in short if not -128 <= ends[labels[steps[n].branch]] - ends[n] <= 127}
        if not far:
            break
        steps = list(steps)
        for number in far:
            text = f"{hop_for(steps[number]).text}\n        jmp {steps[number].branch}"
            steps[number] = Step(text, BRANCH_BYTES + JUMP_BYTES)
        short = [number for number in short if number not in far]
    return steps
