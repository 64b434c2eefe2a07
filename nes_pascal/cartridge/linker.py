"""The configuration of ld65: the memory map, and then the segments."""

from typing import NamedTuple

from nes_pascal.cartridge import memory_map as cpu
from nes_pascal.cartridge.boards import BOARDS, CHR_BANK_BYTES
from nes_pascal.cartridge.header import HEADER_BYTES
from nes_pascal.cartridge.model import Cartridge
from nes_pascal.runtime.files import SEGMENTS

_MOST_CHR = CHR_BANK_BYTES * max(count for board in BOARDS.values() for count in board.chr_banks)
_FILLED = "file = %O, fill = yes"
_ERASED = f"{_FILLED}, fillval = $FF, define = yes"
_SAMPLE_BYTES = "nes_sample_bytes"  # the packer says how many; segments.cfg, that there are none
SMALL = Cartridge("nrom")  # all the boards without banks are linked alike


class _Area(NamedTuple):
    name: str
    start: int
    size: int
    rest: str
    earlier: str = ""  # these two adjust the start and the size at link time
    more: str = ""


def bank_segment(bank: int | None) -> str:
    return "CODE" if bank is None else f"BANK_{bank}"


def _banks(cartridge: Cartridge) -> list[_Area]:
    """Each holds the one segment of its name."""
    room, tail = cartridge.board.bank_room, cartridge.board.tail
    return [
        area
        for bank in range(cartridge.banks)
        for area in (
            _Area(bank_segment(bank), cpu.PRG_START, room, _ERASED),
            _Area(f"TAIL_{bank}", cpu.PRG_START + room, tail, _ERASED),
        )
    ]


def configuration(cartridge: Cartridge = SMALL) -> bytes:
    board, banks = cartridge.board, _banks(cartridge)
    areas = (
        _Area("ZP", 0, cpu.ZERO_PAGE_BYTES, "define = yes"),
        _Area("RAM", cpu.RAM_START, cpu.RAM_BYTES, "define = yes"),
        _Area("CARTRIDGE_RAM", cpu.CARTRIDGE_RAM_START, cpu.CARTRIDGE_RAM_BYTES, "define = yes"),
        _Area("HEADER", 0, HEADER_BYTES, _FILLED),
        *banks,
        _Area(
            "PRG",
            cpu.PRG_START + board.window,
            board.fixed_room,
            _ERASED,
            more=f" - {_SAMPLE_BYTES}",
        ),
        _Area(
            "SAMPLES",
            cpu.PRG_END - board.top,
            0,
            _FILLED,
            f" - {_SAMPLE_BYTES}",
            f" + {_SAMPLE_BYTES}",
        ),
        _Area("TOP", cpu.PRG_END - board.top, board.top, _FILLED),
        _Area("CHR", 0, _MOST_CHR, "file = %O"),
    )
    memory = (
        f"{name}: start = ${start:04X}{earlier}, size = ${size:04X}{more}, {rest};"
        for name, start, size, rest, earlier, more in areas
    )
    bulk = "CARTRIDGE_RAM" if cartridge.has_ram else "RAM"
    segments = [
        f"BULK_BSS: load = {bulk}, type = bss, optional = yes;",
        *(f"{each.name}: load = {each.name}, type = ro, optional = yes;" for each in banks),
    ]
    return (
        _block("MEMORY", list(memory))
        + SEGMENTS.read_bytes()
        + b"\n"
        + _block("SEGMENTS", segments)
    )


def _block(title: str, rows: list[str]) -> bytes:
    return "\n    ".join([f"{title} {{", *rows]).encode() + b"\n}\n\n"
