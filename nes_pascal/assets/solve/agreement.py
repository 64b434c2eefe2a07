"""Finds palettes that suit a screen's own areas, the cells drawn on it and the colours of its text.

Colours are NES colours here. Text is drawn in a palette's last slot, so a colour of text, which is
called an ink, needs that slot of some palette.
"""

from collections.abc import Collection, Sequence
from itertools import permutations
from typing import NamedTuple

from nes_pascal.assets.models import colors
from nes_pascal.assets.solve.palettes import COLORS, EMPTY, PALETTES, Colors, Cover, covers

Slots = tuple[int | None, ...]  # a palette's three; None where one is free
FREE: Slots = (None,) * COLORS
_FILLER = 256  # from here on, numbers stand for slots that cannot be had


class Room(NamedTuple):
    palettes: Sequence[Slots]
    areas: Collection[Colors] | None  # None if only palettes that are wholly free may change

    def is_fixed(self, number: int) -> bool:
        return self.areas is None and self.palettes[number] != FREE

    def as_it_is(self) -> Cover:
        def filled(number: int) -> Colors:
            own = {each for each in self.palettes[number] if each is not None}
            spare = (COLORS - len(own)) * self.is_fixed(number)
            return frozenset((*own, *(_FILLER + COLORS * number + n for n in range(spare))))

        return tuple(map(filled, range(PALETTES)))


class _Plan(NamedTuple):
    cover: Cover
    inks: dict[int, int]  # by palette


def agree(room: Room, cells: Collection[Colors], inks: Sequence[int]) -> list[Slots] | None:
    """None if the cells do not fit. It places as many inks as it can, and changes little."""
    needs = [*(room.areas or ()), *cells]
    plan = _with_most_inks(room, room.as_it_is(), needs, inks)
    if room.areas is not None and not (plan and len(plan.inks) == min(len(inks), PALETTES)):
        afresh = _with_most_inks(room, EMPTY, needs, inks)
        if afresh and (not plan or len(afresh.inks) > len(plan.inks)):
            plan = afresh
    return [_slots(room, plan, number) for number in range(PALETTES)] if plan else None


def _with_most_inks(
    room: Room, start: Cover, needs: list[Colors], inks: Sequence[int]
) -> _Plan | None:
    plan = _with_inks(room, start, needs, [])
    for ink in inks:
        if plan and len(plan.inks) < PALETTES:
            plan = _with_inks(room, start, needs, [*plan.inks.values(), ink]) or plan
    return plan


def _with_inks(room: Room, start: Cover, needs: list[Colors], inks: list[int]) -> _Plan | None:
    """The last palettes are taken first, since text without a colour tends to be in the first."""

    def upheaval(way: dict[int, int]) -> int:
        moved = (n for n, ink in way.items() if room.palettes[n][-1] != ink)
        return sum(1 + (way[n] not in start[n]) + (room.palettes[n][-1] is not None) for n in moved)

    numbers = permutations(reversed(range(PALETTES)), len(inks))
    tried: set[Cover] = set()
    for way in sorted((dict(zip(each, inks, strict=True)) for each in numbers), key=upheaval):
        if any(room.is_fixed(n) and room.palettes[n][-1] != ink for n, ink in way.items()):
            continue
        grown = tuple(own | {way[n]} if n in way else own for n, own in enumerate(start))
        key = tuple(sorted(grown, key=sorted))
        if key not in tried and max(map(len, grown)) <= COLORS:
            tried.add(key)
            if cover := next(covers(needs, grown[::-1]), None):
                return _Plan(cover[::-1], way)
    return None


def _slots(room: Room, plan: _Plan, number: int) -> Slots:
    """A colour stays where it was if it can. New ones run from dark to light."""
    old, own, ink = room.palettes[number], plan.cover[number], plan.inks.get(number)
    if room.is_fixed(number):
        return old
    slots: list[int | None] = [None, None, ink]
    for place, color in enumerate(old):
        if color in own and color not in slots and slots[place] is None:
            slots[place] = color
    new = sorted(own.difference(slots), key=colors.brightness_of, reverse=True)
    return tuple(new.pop() if each is None and new else each for each in slots)
