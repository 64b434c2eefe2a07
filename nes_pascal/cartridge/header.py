"""The iNES header, which tells an emulator what the cartridge is."""

from nes_pascal.cartridge.boards import CHR_BANK_BYTES, PRG_BANK_BYTES, Board
from nes_pascal.cartridge.memory_map import PRG_BYTES

HEADER_BYTES = 16


def header(board: Board, chr_bytes: int, mirroring: str) -> bytes:
    sizes = PRG_BYTES // PRG_BANK_BYTES, chr_bytes // CHR_BANK_BYTES
    flags = (board.number & 15) << 4 | (mirroring == "vertical"), board.number & 0xF0
    return (b"NES\x1a" + bytes([*sizes, *flags])).ljust(HEADER_BYTES, b"\0")
