"""The cartridge of one ROM.

A place in the ROM is its offset in the PRG-ROM plus $8000, whatever bank it is in. On a board
without banks that is its address. Places below $8000 are addresses of RAM.
"""

from msgspec import Struct

from nes_pascal.cartridge.boards import BOARDS, Board
from nes_pascal.cartridge.memory_map import PRG_BYTES, PRG_END, PRG_START


class Cartridge(Struct, frozen=True):
    mapper: str
    prg_bytes: int = PRG_BYTES
    chr_bytes: int = 0  # of ROM; with none, it has 8 KiB of RAM for tiles
    has_ram: bool = False  # at $6000
    has_saves: bool = False
    mirroring: str = "horizontal"
    region: str = "ntsc"
    reason: str = ""  # the need for which `auto` took this board and not a simpler one
    is_cramped: bool = False  # speed was given up for room in the fixed bank

    @property
    def board(self) -> Board:
        return BOARDS[self.mapper]

    @property
    def banks(self) -> int:
        """Without the fixed one."""
        return self.board.banks_in(self.prg_bytes)

    def bank_of(self, place: int) -> int | None:
        """None for the fixed bank, and for RAM."""
        offset, window = place - PRG_START, self.board.window
        return offset // window if 0 <= offset < self.banks * window else None

    def address_of(self, place: int) -> int:
        if (bank := self.bank_of(place)) is not None:
            return place - bank * self.board.window
        return place if place < PRG_START else place - PRG_START + PRG_END - self.prg_bytes

    def place_of(self, address: int, bank: int) -> int:
        """While that bank is in the window."""
        if address >= PRG_START + self.board.window:
            return address + PRG_START - PRG_END + self.prg_bytes
        return address if address < PRG_START else address + bank * self.board.window

    def spelt(self, place: int) -> str:
        bank, address = self.bank_of(place), f"${self.address_of(place):04X}"
        return address if bank is None else f"{bank}:{address}"
