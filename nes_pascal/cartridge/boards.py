"""The boards that a ROM can be made for.

A big board shows one bank of its ROM at a time in a window at $8000. From there up to $FFFF it
always shows the ROM's end, which is the fixed bank. Each has a file in `runtime/boards/`.
"""

from typing import NamedTuple

from nes_pascal.cartridge.memory_map import PRG_BYTES, VECTOR_BYTES

PRG_BANK_BYTES, CHR_BANK_BYTES = 0x4000, 0x2000  # as a header counts them
KIB = 0x400
AUTO = "auto"
REGIONS = ("ntsc", "pal", "any", "dendy")  # as NES 2.0 numbers them


class Board(NamedTuple):
    name: str
    number: int  # the iNES mapper
    chr_banks: tuple[int, ...]  # how many of ROM it can have
    prg_bytes: int = PRG_BYTES  # at most
    window: int = 0  # its size, on a big board
    has_chr_ram: bool = False  # or can have, in place of ROM
    has_ram: bool = False  # or can have, at $6000
    saves: str = ""  # "battery" or "flash"
    top: int = VECTOR_BYTES  # what its runtime file puts at the end of the fixed bank
    tail: int = 0  # and at the end of each other bank
    sets_mirroring: bool = False
    counts_lines: bool = False  # with an IRQ
    is_latch: bool = True  # one store maps a bank
    map_cycles: int = 13  # of `nes_to_<bank>` at worst, without its call
    slow_banks: tuple[int, ...] = ()  # those that take longest to map, and so are filled last
    is_well_emulated: bool = True  # by the player and the game tests; `auto` takes no other

    @property
    def fixed_bytes(self) -> int:
        return PRG_BYTES - self.window

    @property
    def fixed_room(self) -> int:
        return self.fixed_bytes - self.top

    @property
    def bank_room(self) -> int:
        return self.window - self.tail

    def banks_in(self, prg_bytes: int) -> int:
        """Without the fixed one."""
        return (prg_bytes - self.fixed_bytes) // self.window if self.window else 0


def _doubling(most: int) -> tuple[int, ...]:
    return tuple(1 << power for power in range(most.bit_length()))


_UXROM = Board("uxrom", 2, (), 256 * KIB, 16 * KIB, has_chr_ram=True, top=16, tail=1)
_WITH_RAM = _UXROM._replace(has_ram=True, saves="battery", sets_mirroring=True)
_SIMPLEST_FIRST = (
    Board("nrom", 0, (1,)),
    Board("cnrom", 3, _doubling(4)),
    _UXROM,
    _WITH_RAM._replace(
        name="mmc1",
        number=1,
        chr_banks=_doubling(16),
        tail=16,
        is_latch=False,
        map_cycles=41,
        slow_banks=(10,),
    ),
    _WITH_RAM._replace(
        name="mmc3",
        number=4,
        chr_banks=_doubling(32),
        prg_bytes=512 * KIB,
        window=8 * KIB,
        top=32,
        counts_lines=True,
    ),
    _UXROM._replace(
        name="unrom512", number=30, prg_bytes=512 * KIB, saves="flash", is_well_emulated=False
    ),
)
BOARDS = {board.name: board for board in _SIMPLEST_FIRST}


def allowed_by(mapper: str) -> list[Board]:
    """Simplest first."""
    if mapper == AUTO:
        return [board for board in _SIMPLEST_FIRST if board.is_well_emulated]
    return [BOARDS[mapper]]
