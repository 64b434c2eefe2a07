"""Counts the stack again, since a crossing leaves more on it than a call does."""

from nes_pascal.banking.crossings import Crossing, Crossings
from nes_pascal.banking.items import Item, Link, Routine
from nes_pascal.banking.placement import FIXED
from nes_pascal.cartridge.code import Way

_SWITCHING = 22  # within the last crossing of each thread, and what the NMI saves for its own


def extra_stack(crossings: Crossings) -> int:
    """Beyond the compiler's count."""
    near: dict[Item, int] = {}
    far: dict[Item, int] = {}

    def left_by(routine: Routine, link: Link) -> int:
        crossing = Crossing(crossings.placement.homes[routine], link)
        if crossing.bank == FIXED or crossing not in crossings.labels:
            return 0
        return 3 if crossing in crossings.slow else 2

    items = crossings.items
    for routine in items.routines:
        near[routine] = 2 + max((near.get(each, 0) for each in routine.needs()), default=0)
        depths = [
            far.get(link.target, 0) + left_by(routine, link)
            for link in routine.links
            if link.way is not Way.JUMP
        ]
        far[routine] = 2 + max([0, *depths, *(far.get(each, 0) for each in routine.needs())])
    roots = filter(None, (items.entry, items.callback))
    return sum(far[each] - near[each] for each in roots) + _SWITCHING * crossings.placement.switches
