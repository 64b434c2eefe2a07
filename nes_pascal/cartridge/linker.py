"""The configuration of ld65: the memory map, and then the runtime's segments."""

from nes_pascal.cartridge import memory_map as cpu
from nes_pascal.cartridge.boards import BOARDS, CHR_BANK_BYTES
from nes_pascal.cartridge.header import HEADER_BYTES
from nes_pascal.runtime.files import SEGMENTS

_MOST_CHR = CHR_BANK_BYTES * max(max(board.chr_banks) for board in BOARDS.values())
_FILLED = "file = %O, fill = yes"
_AREAS = (
    ("ZP", 0, cpu.ZERO_PAGE_BYTES, "define = yes"),
    ("RAM", cpu.RAM_START, cpu.RAM_BYTES, "define = yes"),
    ("HEADER", 0, HEADER_BYTES, _FILLED),
    (
        "PRG",
        cpu.PRG_START,
        cpu.PRG_BYTES - cpu.VECTOR_BYTES,
        f"{_FILLED}, fillval = $FF, define = yes",
    ),
    ("TOP", cpu.PRG_END - cpu.VECTOR_BYTES, cpu.VECTOR_BYTES, _FILLED),
    ("CHR", 0, _MOST_CHR, "file = %O"),
)


def configuration() -> bytes:
    rows = (
        f"    {name}: start = ${start:04X}, size = ${size:04X}, {rest};\n"
        for name, start, size, rest in _AREAS
    )
    return f"MEMORY {{\n{''.join(rows)}}}\n\n".encode() + SEGMENTS.read_bytes()
