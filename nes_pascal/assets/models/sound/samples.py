"""What the fifth channel plays: bits, each of which moves its level up or down by 2."""

from collections.abc import Iterable
from typing import NamedTuple

from nes_pascal.cartridge.timing import CONSOLES, NTSC, PAL

MOST_BYTES = 4081
LENGTH_STEP, ADDRESS_STEP = 16, 64
MOST_SAMPLE_BYTES = 0x4000 - ADDRESS_STEP  # in a ROM; the vectors have the rest
HIGHEST_LEVEL = 127
FASTEST = 15
STEADY_BYTE = b"\xaa"
_NTSC_CYCLES = (428, 380, 340, 320, 286, 254, 226, 214, 190, 160, 142, 128, 106, 84, 72, 54)
_PAL_CYCLES = (398, 354, 316, 298, 276, 236, 210, 198, 176, 148, 132, 118, 98, 78, 66, 50)


class Hit(NamedTuple):
    """Without a sample, it stops the last one or only sets the level."""

    sample: bytes = b""
    rate: int = FASTEST
    loops: bool = False
    level: int | None = None
    skipped: int = 0  # in steps of ADDRESS_STEP
    stops: bool = True

    @property
    def played(self) -> int:
        """In bytes."""
        return len(self.sample) - ADDRESS_STEP * self.skipped


def cycles_a_bit(rate: int, console: str = NTSC) -> int:
    return (_PAL_CYCLES if console == PAL else _NTSC_CYCLES)[rate]


def frames_of(hit: Hit, console: str = NTSC) -> int:
    """With the byte that may be left of the sample before it."""
    cycles = 8 * (hit.played + 1) * cycles_a_bit(hit.rate, console)
    return -(-cycles // CONSOLES[console].frame_cycles)


def playable(data: bytes) -> bytes:
    """The channel plays one byte more than a multiple of 16."""
    return (data + STEADY_BYTE * ((1 - len(data)) % LENGTH_STEP))[:MOST_BYTES] if data else b""


def room_for(hits: Iterable[Hit]) -> int:
    """The bytes of ROM that their samples take."""
    return sum(len(each) + -len(each) % ADDRESS_STEP for each in {hit.sample for hit in hits})
