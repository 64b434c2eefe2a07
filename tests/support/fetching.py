"""A console in which a sample at the highest rate is always being fetched, as on NTSC.

A fetch that falls on a read of a pad or of the PPU's data repeats that read. Here it need only fall
within the instruction, which is four times as likely.
"""

from support.probe import Console

FETCH_CYCLES = 8 * 54
_SPOILT = (0x2007, 0x4016, 0x4017)


class Fetching(Console):
    spoilt = 0

    def __getitem__(self, address):
        if address in _SPOILT and self.cpu.processorCycles % FETCH_CYCLES < 4:
            self.spoilt += 1
            super().__getitem__(address)
        return super().__getitem__(address)
