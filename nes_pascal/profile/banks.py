"""Charges the cycles that go on changing banks to the code for which they were changed."""

from collections import Counter
from collections.abc import Callable

from nes_pascal.banking.source import CROSSINGS
from nes_pascal.cartridge.memory_map import PRG_START
from nes_pascal.debuginfo.layout import Layout, Module

_FAR_CALLS = "far"  # the board's file for the slow ones
_JSR, _RTS, _CALL_BYTES = 0x20, 0x60, 3


def changes_banks(module: Module, layout: Layout) -> bool:
    return module.name in (layout.cartridge.mapper, _FAR_CALLS)


def crossing_places(layout: Layout) -> set[int]:
    spans = [
        (each.start, each.user.size) for each in layout.residents if each.user.kind == CROSSINGS
    ]
    spans += [
        (segment.start, segment.size)
        for module in layout.modules.board
        if changes_banks(module, layout)
        for segment in module.segments
        if segment.start >= PRG_START
    ]
    return {place for start, size in spans for place in range(start, start + size)}


class Crossing:
    """The one that a thread is in, if any. The main thread and the NMI each have their own.

    The way there is charged to the instruction before it. The way back comes after the callee's
    `rts`, so that is charged to the call which it returns to.
    """

    def __init__(self, byte_at: Callable[[int], int]) -> None:
        self.byte_at = byte_at
        self.cause = PRG_START  # the place of the last instruction outside a crossing
        self.cycles = 0

    def leave(self, place: int, charges: Counter[int]) -> None:
        call = place - _CALL_BYTES
        if self.byte_at(self.cause) == _RTS and self.byte_at(call) == _JSR:
            self.cause = call
        self.settle(charges)

    def settle(self, charges: Counter[int]) -> None:
        if self.cycles:
            charges[self.cause] += self.cycles
            self.cycles = 0
