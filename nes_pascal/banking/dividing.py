"""Divides a routine that is too long for a bank into parts, which jump to each other."""

from collections.abc import Callable
from itertools import accumulate, pairwise

from msgspec.structs import replace

from nes_pascal.banking.reach import BRANCH_BYTES, JUMP_BYTES, hop_for
from nes_pascal.cartridge.code import RoutineCode, Step, Use, Way

_LOOP = 8  # how much worse it is to cut a jump that goes back


def divided(code: RoutineCode, cost: Callable[[Step], int], limit: int) -> list[RoutineCode]:
    """The first part keeps the routine's label."""
    steps = [_with_global_label(step, code.label) for step in code.steps]
    bounds = list(pairwise(_cuts(steps, list(accumulate(map(cost, steps), initial=0)), limit)))
    names = [code.label, *(f"part_{number}{code.label}" for number in range(1, len(bounds)))]
    parts = [steps[start:end] for start, end in bounds]
    owners = {step.label: name for name, own in zip(names, parts, strict=True) for step in own}
    found = []
    for name, following, own in zip(names, [*names[1:], ""], parts, strict=True):
        joined = [each for step in own for each in _reaching(step, name, owners)]
        joined += [_jump(following, following)] if following else []
        labels = [label for label in code.resume_labels if owners[label] == name]
        found.append(replace(code, label=name, steps=joined, resume_labels=labels))
    return found


def _with_global_label(step: Step, routine: str) -> Step:
    if not (label := step.label or step.branch).startswith("@"):
        return step
    new = f"at_{label[1:]}{routine}"
    text = step.text.replace(label, new)
    return replace(step, text=text, label=step.label and new, branch=step.branch and new)


def _cuts(steps: list[Step], costs: list[int], limit: int) -> list[int]:
    """Each is where the fewest jumps pass, in the second half of what would fit."""
    places = {step.label: number for number, step in enumerate(steps)}
    changes = [0] * (len(steps) + 1)
    for number, step in enumerate(steps):
        if step.branch:
            first, last = sorted((number, places[step.branch]))
            weight = _LOOP if last == number else 1
            changes[first + 1] += weight
            changes[last + 1] -= weight
    passing, cuts = list(accumulate(changes)), [0]
    possible = [number for number, step in enumerate(steps) if step.label or step.opens_line]
    while (end := costs[cuts[-1]] + limit) < costs[-1]:
        later = [each for each in possible if costs[each] > costs[cuts[-1]]]
        fitting = [each for each in later if costs[each] <= end] or later[:1]
        if not fitting:
            break
        late = [each for each in fitting if costs[each] > end - limit // 2] or fitting[-1:]
        cuts.append(min(reversed(late), key=passing.__getitem__))
    return [*cuts, len(steps)]


def _jump(label: str, part: str) -> Step:
    return Step(f"        jmp {label}", JUMP_BYTES, Use(Way.JUMP, part, 1))


def _reaching(step: Step, part: str, owners: dict[str, str]) -> list[Step]:
    if not step.branch or owners[step.branch] == part:
        return [step]
    jump = _jump(step.branch, owners[step.branch])
    return [hop_for(step), jump] if step.size == BRANCH_BYTES else [jump]
