"""The boards that a ROM can be made for."""

from typing import NamedTuple


class Cartridge(NamedTuple):
    number: int  # the iNES mapper
    chr_banks: tuple[int, ...]  # how many of 8 KiB it can have
    prg_banks: int = 2  # of 16 KiB

    def header(self, chr_banks: int, mirroring: str) -> bytes:
        flags = (self.number & 15) << 4 | (mirroring == "vertical"), self.number & 0xF0
        return b"NES\x1a" + bytes([self.prg_banks, chr_banks, *flags])


CARTRIDGES = {"nrom": Cartridge(0, (1,)), "cnrom": Cartridge(3, (1, 2, 4))}
