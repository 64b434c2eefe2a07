"""How fast each kind of console runs."""

from typing import NamedTuple

NTSC, PAL, DENDY, ANY = "ntsc", "pal", "dendy", "any"


class Timing(NamedTuple):
    cpu_hertz: int
    frame_rate: int  # to the nearest frame in a second
    frame_cycles: int  # to the cycle above
    vblank_cycles: int  # from the NMI

    def cycles_to(self, line: int) -> int:
        """From the NMI to the end of what that line of the picture shows."""
        lines = 262 if self.frame_rate == 60 else 312
        return self.vblank_cycles + round((line + 1.75) * self.frame_cycles / lines)


CONSOLES = {
    NTSC: Timing(1_789_773, 60, 29781, 2273),
    PAL: Timing(1_662_607, 50, 33248, 7459),
    DENDY: Timing(1_773_448, 50, 35464, 2273),
}
# The shortest of each, so what fits them fits every console.
FRAME_CYCLES = CONSOLES[NTSC].frame_cycles
VBLANK_CYCLES = CONSOLES[NTSC].vblank_cycles


def consoles_of(region: str) -> list[str]:
    """Those that a ROM with this setting is made for."""
    return list(CONSOLES) if region == ANY else [region]


def timing_of(region: str) -> Timing:
    """A ROM for any console has to keep up with NTSC."""
    return CONSOLES[consoles_of(region)[0]]
