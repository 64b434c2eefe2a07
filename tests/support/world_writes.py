"""Times the writes to the PPU that have to fall within the vblank."""

from unittest.mock import patch

from nes_pascal.profile import sampler
from nes_pascal.profile.console import Console

LATENCY = 7  # the instruction that an NMI waits for


class Timed(Console):
    latest = 0

    def __setitem__(self, address, value):
        is_split = address in (0x2005, 0x2006) and self.since_vblank > self.timing.cycles_to(4)
        if address in (0x2000, 0x2005, 0x2006, 0x2007, 0x4014) and self.mask and not is_split:
            self.latest = max(self.latest, self.since_vblank + 4)
        if address == 0xC001:  # MMC3 counts from late in the line after the vblank
            self.latest = max(self.latest, self.since_vblank - 70)
        super().__setitem__(address, value)


def latest_write(rom, frames):
    """In cycles from the start of a vblank."""
    with patch.object(sampler, "Console", Timed):
        run = sampler.Run(rom.image, rom.layout, "")
    while not run.console.is_nmi_on:
        run.frame()
    run.frame()
    run.console.latest = 0
    for _ in range(frames):
        run.frame()
    return run.console.latest + LATENCY
