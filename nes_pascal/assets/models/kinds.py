"""Numbers the classes of tiles and objects. A class has one number in all of a ROM's worlds."""

from collections.abc import Iterable
from itertools import count

from nes_pascal.assets.models.interface import WorldInterface

MAX_KINDS = 255
MAX_READ_PROPERTIES = 32  # so that a group of objects fits a bank
PROPERTY_BYTES = 3  # of RAM, for each that is read


def kind_numbers(worlds: Iterable[WorldInterface]) -> dict[str, int]:
    """Each gets the number that it wants, unless another has it."""
    wishes = sorted({pair for world in worlds for pair in world.kinds.items()})
    owners: dict[int, str] = {}
    for name, wanted in wishes:
        if 0 < wanted <= MAX_KINDS and name not in owners.values():
            owners.setdefault(wanted, name)
    numbers = {name: number for number, name in owners.items()}
    free = (number for number in count(1) if number not in owners)
    rest = dict.fromkeys(name for name, _ in wishes if name not in numbers)
    return numbers | dict(zip(rest, free, strict=False))


def fractions_of(worlds: Iterable[WorldInterface]) -> frozenset[str]:
    """A property that is a fraction in one world is one in all."""
    return frozenset(name for world in worlds for name in world.fractions)
