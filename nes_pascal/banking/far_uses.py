"""Lists the calls and reads that change banks, for the report."""

from nes_pascal.banking.crossings import Crossing, Crossings
from nes_pascal.debuginfo.layout import FarUse


def far_uses(crossings: Crossings) -> list[FarUse]:
    """Costliest first, by the compiler's guess at how often each runs."""
    found = [
        FarUse(routine.name, link.target.kind, link.target.name, crossings.cycles[crossing], weight)
        for routine in crossings.items.routines
        for link, weight in routine.links.items()
        if (crossing := Crossing(crossings.placement.homes[routine], link)) in crossings.cycles
    ]
    return sorted(found, key=lambda use: -use.cycles * use.weight)
