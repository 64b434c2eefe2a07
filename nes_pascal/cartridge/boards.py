"""The boards that a ROM can be made for."""

from typing import NamedTuple

PRG_BANK_BYTES, CHR_BANK_BYTES = 0x4000, 0x2000


class Board(NamedTuple):
    number: int  # the iNES mapper
    chr_banks: tuple[int, ...]  # how many it can have


BOARDS = {"nrom": Board(0, (1,)), "cnrom": Board(3, (1, 2, 4))}
