"""The header, which tells an emulator what the cartridge is."""

from nes_pascal.cartridge.boards import BOARDS, CHR_BANK_BYTES, PRG_BANK_BYTES, REGIONS
from nes_pascal.cartridge.model import Cartridge

HEADER_BYTES = 16

_NES_2, _EIGHT_KIB = 0x08, 7  # RAM is 64 bytes shifted left so often


def header(cartridge: Cartridge) -> bytes:
    """In the older iNES format where that says it all, and else in NES 2.0."""
    board, fields = cartridge.board, bytearray(b"NES\x1a".ljust(HEADER_BYTES, b"\0"))
    fields[4:6] = cartridge.prg_bytes // PRG_BANK_BYTES, cartridge.chr_bytes // CHR_BANK_BYTES
    is_vertical = cartridge.mirroring == "vertical"
    fields[6:8] = (
        (board.number & 15) << 4 | cartridge.has_saves << 1 | is_vertical,
        board.number & 0xF0,
    )
    if board.window or cartridge.region != "ntsc":
        fields[7] |= _NES_2
        fields[10] = _EIGHT_KIB << (4 if cartridge.has_saves else 0) if cartridge.has_ram else 0
        fields[11] = 0 if cartridge.chr_bytes else _EIGHT_KIB
        fields[12] = REGIONS.index(cartridge.region)
    return bytes(fields)


def read_header(image: bytes) -> Cartridge:
    """Of a ROM that was built here."""
    number = image[6] >> 4 | image[7] & 0xF0
    return Cartridge(
        next(name for name, board in BOARDS.items() if board.number == number),
        prg_bytes=image[4] * PRG_BANK_BYTES,
        chr_bytes=image[5] * CHR_BANK_BYTES,
        has_ram=bool(image[10]),
        has_saves=bool(image[6] & 2),
        mirroring="vertical" if image[6] & 1 else "horizontal",
        region=REGIONS[image[12]],
    )
