"""Every scalar of a program's variables, so that two copies of its memory can be compared."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from nes_pascal.cartridge.memory_map import CARTRIDGE_RAM_START, PRG_START, RAM_END
from nes_pascal.testing.variables import INDEX, Part, Variables
from nes_pascal.types.saved import HANDLES

_BOXES, _ANSWER = "Dialogue.", "Dialogue.Choice"


class Scalar(NamedTuple):
    part: Part
    addresses: Sequence[int]
    variants: tuple[tuple[Part, str], ...]  # the records that it is in, each with its field

    @property
    def is_incidental(self) -> bool:
        """A harmless edit may renumber a handle, or reword what the `Dialogue` unit is typing."""
        is_of_the_boxes = self.part.name.startswith(_BOXES) and self.part.name != _ANSWER
        return is_of_the_boxes or self.part.leaves[0].facts["type"] in HANDLES

    def is_in_use(self, memory: bytes) -> bool:
        return all(record.is_in_use(field, memory) for record, field in self.variants)


def _within(part: Part, variants: tuple[tuple[Part, str], ...] = ()) -> Iterator[Scalar]:
    if part.step == INDEX:
        for place in range(part.bounds["high"] - part.bounds["low"] + 1):
            yield from _within(part.element(place), variants)
    elif part.step:
        for name in part.fields():
            is_variant = "conditions" in (field := part.field(name)).leaves[0].facts
            yield from _within(field, (*variants, (part, name)) if is_variant else variants)
    else:
        yield Scalar(part, part.addresses(), variants)


def scalars_of(variables: Variables) -> list[Scalar]:
    """Without the ports, which a read can change."""
    found = (scalar for part in variables.parts.values() for scalar in _within(part))
    return [
        each
        for each in found
        if all(at < RAM_END or CARTRIDGE_RAM_START <= at < PRG_START for at in each.addresses)
    ]


def differing(scalars: Iterable[Scalar], memory: bytes, other: bytes) -> list[Scalar]:
    """Those that are in use in `memory`, and have another value in `other`."""
    return [
        each
        for each in scalars
        if any(memory[at] != other[at] for at in each.addresses)
        and each.is_in_use(memory)
        and each.part.read(memory) != each.part.read(other)
    ]
