"""UNROM-512 with its SST39SF040, a ROM that the program can erase and write."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from nes_pascal.cartridge.header import read_header
from nes_pascal.cartridge.mappers import Latch, Mapper, mapper_of
from nes_pascal.cartridge.memory_map import PRG_START
from nes_pascal.cartridge.save_room import SECTOR_BYTES

LATCH_START = 0xC000
PROGRAM_CYCLES, ERASE_CYCLES = 36, 44_745  # the data sheet's longest: 20 and 25,000 microseconds

_UNLOCK = [(0x5555, 0xAA), (0x2AAA, 0x55)]
_PROGRAM = [*_UNLOCK, (0x5555, 0xA0)]
_ERASE = [*_UNLOCK, (0x5555, 0x80), *_UNLOCK]
_SECTOR, _TOGGLE, _INVERTED = 0x30, 0x40, 0x80


class Work(NamedTuple):
    """What the chip is busy with."""

    start: int
    outcome: bytes
    ends_at: int  # a cycle


class Flash(Latch):
    """`clock` gives the CPU's cycle."""

    def __init__(
        self, image: bytes, clock: Callable[[], int], chance: Random | None = None
    ) -> None:
        super().__init__(image, chance)
        self.clock = clock
        self.polls = 0
        self.command: list[tuple[int, int]] = []  # so far
        self.work: Work | None = None

    def busy_with(self) -> Work | None:
        if self.work and self.clock() >= self.work.ends_at:
            start, outcome, _ = self.work
            self.prg[start : start + len(outcome)], self.work = outcome, None
        return self.work

    def read(self, address: int) -> int:
        """A busy chip gives its status at every address, the fixed bank's too."""
        if address < PRG_START or not (self.work and (work := self.busy_with())):
            return super().read(address)
        self.polls += 1
        return ~work.outcome[0] & _INVERTED | self.polls % 2 * _TOGGLE

    def write_register(self, address: int, value: int) -> None:
        if address >= LATCH_START:
            self.select(value)
        elif not self.busy_with():
            self.take(self.place(address) - PRG_START, value)

    def take(self, offset: int, value: int) -> None:
        """A write that continues no command ends it."""
        before, self.command = self.command, []
        if before == _PROGRAM:
            outcome = bytes([self.prg[offset] & value])
            self.work = Work(offset, outcome, self.clock() + PROGRAM_CYCLES)
        elif before == _ERASE and value == _SECTOR:
            start = offset - offset % SECTOR_BYTES
            self.work = Work(start, b"\xff" * SECTOR_BYTES, self.clock() + ERASE_CYCLES)
        elif (now := [*before, (offset & 0x7FFF, value)]) in (_PROGRAM, _ERASE[: len(now)]):
            self.command = now

    def after_power_cut(self, chance: Random, progress: float = 0.5) -> bytearray:
        """What the chip would hold. Each bit that is changing has got there with that chance."""
        work, held = self.busy_with(), self.prg.copy()
        for offset, wanted in enumerate(work.outcome, work.start) if work else ():
            if changing := held[offset] ^ wanted:
                held[offset] ^= changing & sum((chance.random() < progress) << n for n in range(8))
        return held


def circuit_of(image: bytes, clock: Callable[[], int], chance: Random | None = None) -> Mapper:
    """Like `mapper_of`, but with the flash chip if the game saves there."""
    cartridge = read_header(image)
    is_written = cartridge.has_saves and cartridge.board.saves == "flash"
    return Flash(image, clock, chance) if is_written else mapper_of(image, chance)
