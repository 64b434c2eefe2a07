"""Joins a routine's sections with the fewest and shortest jumps."""

from itertools import accumulate

from nes_pascal.backend.drafts import Section
from nes_pascal.backend.modes import Line, hop
from nes_pascal.cartridge.code import OPPOSITE

REACH = range(-128, 128)


class Jump:
    def __init__(self, condition: str, target: int, shortcut: str) -> None:
        self.condition = condition  # empty if it is always taken
        self.target = target
        self.short = shortcut  # the branch that does it within 128 bytes, if there is one
        self.size = 2 if shortcut else 3
        self.by_way_of: int | None = None  # a section whose last instruction does the same
        self.is_hopped_to = False  # by a branch just before it, which can reach its target itself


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


def lay_out(sections: list[Section], bodies: list[list[Line]]) -> list[list[Jump]]:
    """The jumps that end each section, given the rest of it."""
    jumps = [_jumps(sections, number) for number in range(len(sections))]
    sizes = [sum([line.mode.size for line in body]) for body in bodies]
    returns = [n for n, body in enumerate(bodies) if not sections[n].targets and _ends_in_rts(body)]
    growing = True
    while growing:
        growing = False
        totals = [size + sum(j.size for j in ends) for size, ends in zip(sizes, jumps, strict=True)]
        starts = list(accumulate(totals, initial=0))
        lasts = {n: starts[n + 1] - 1 for n in returns}  # where those instructions are
        onward: dict[int, list[int]] = {n: returns for n in returns if sizes[n] == 1}
        for number, ends in enumerate(jumps):
            if ends and not (ends[-1].short or ends[-1].condition):
                lasts[number] = starts[number + 1] - ends[-1].size
                onward[ends[-1].target] = [*onward.get(ends[-1].target, ()), number]
        for number, ends in enumerate(jumps):
            address = starts[number] + sizes[number]
            for jump in ends:
                address += jump.size
                if not jump.short or starts[jump.target] - address in REACH:
                    jump.by_way_of = None
                    continue
                # It is a cycle slower if taken, which a loop's branch mostly is.
                others = (
                    onward.get(jump.target, ()) if jump.condition and jump.target > number else ()
                )
                jump.by_way_of = next((n for n in others if lasts[n] - address in REACH), None)
                if jump.by_way_of is None:
                    jump.short, jump.size, growing = "", 5 if jump.condition else 3, True
    for number, (body, ends) in enumerate(zip(bodies, jumps, strict=True)):
        if ends and not sections[number].branch and _ends_in_a_carry(body):
            after_the_hop = starts[number] + sizes[number] - body[-1].size
            ends[0].is_hopped_to = starts[ends[0].target] - after_the_hop in REACH
    return jumps


def _ends_in_a_carry(body: list[Line]) -> bool:
    """Into the high byte of a sum, which is mostly hopped over."""
    last = body[-1] if len(body) > 1 else None
    is_a_step = last and last.mnemonic in ("inc", "dec") and not last.is_written_out
    return bool(last and is_a_step and body[-2] == hop(body[-2].mnemonic, last))


def _ends_in_rts(body: list[Line]) -> bool:
    return bool(body) and body[-1].mnemonic == "rts" and not body[-1].is_written_out
