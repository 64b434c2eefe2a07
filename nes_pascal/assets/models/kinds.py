"""Numbers the classes of tiles and objects. A class has one number in all of a ROM's worlds."""

from collections.abc import Iterable
from itertools import count

from nes_pascal.assets.models.interface import WorldInterface

MAX_KINDS = 255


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
