"""The cartridge that a ROM has got, and how full it and the console are."""

from typing import Any

from nes_pascal.assets.models import tiles
from nes_pascal.assets.pack.arrangement import Arrangement
from nes_pascal.cartridge.boards import CHR_BANK_BYTES
from nes_pascal.cartridge.header import HEADER_BYTES
from nes_pascal.cartridge.memory_map import (
    CARTRIDGE_RAM_BYTES,
    OAM_ENTRIES,
    RAM_BYTES,
    STACK_BYTES,
    ZERO_PAGE_BYTES,
)
from nes_pascal.cartridge.model import Cartridge
from nes_pascal.cartridge.timing import VBLANK_CYCLES
from nes_pascal.debuginfo.layout import Linked

Json = dict[str, Any]
BANK_TILES = 2 * tiles.TABLE_TILES


def described(cartridge: Cartridge) -> Json:
    board = cartridge.board
    return {
        "board": cartridge.mapper,
        "reason": cartridge.reason,
        "is_cramped": cartridge.is_cramped,
        "region": cartridge.region,
        "rom_bytes": cartridge.prg_bytes,
        "most_rom_bytes": board.prg_bytes,
        "chr_rom_bytes": cartridge.chr_bytes,
        "chr_ram_bytes": 0 if cartridge.chr_bytes else CHR_BANK_BYTES,
        "ram_bytes": CARTRIDGE_RAM_BYTES if cartridge.has_ram else 0,
        "saves": board.saves if cartridge.has_saves else "",
    }


def _drawn(chr_: bytes) -> int:
    return sum(tile != tiles.BLANK for tile in tiles.split(chr_))


def _tiles(linked: Linked, art: Arrangement) -> tuple[int, int]:
    """How many there are, and how many there is room for."""
    cartridge = linked.layout.cartridge
    board = cartridge.board
    if art.ram:  # it holds one set at a time
        most = max(map(_drawn, art.ram.sets), default=0)
        # Figures that load stay until others need the room, so in time they fill their table.
        are_loaded = any(each.loaded for each in art.sprites.values())
        figures = tiles.TABLE_TILES if are_loaded else _drawn(art.ram.second)
        return _drawn(art.ram.first) + most + figures, BANK_TILES
    banks = cartridge.chr_bytes // CHR_BANK_BYTES if board.window else max(board.chr_banks)
    return _drawn(linked.image[HEADER_BYTES + cartridge.prg_bytes :]), banks * BANK_TILES


def budgets(linked: Linked, art: Arrangement, banks: list[Json], vblank: int) -> Json:
    layout = linked.layout
    cartridge, usage = layout.cartridge, layout.usage
    entries = {*layout.state["sprites"].values(), *layout.state["metasprite_entries"]}
    rows = {
        "rom": (usage.rom, cartridge.prg_bytes, "bytes"),
        "fixed_bank": (banks[-1]["used"], banks[-1]["limit"], "bytes") if banks else None,
        "ram": (usage.ram, RAM_BYTES, "bytes"),
        "cartridge_ram": (
            (usage.cartridge_ram, CARTRIDGE_RAM_BYTES, "bytes") if cartridge.has_ram else None
        ),
        "zero_page": (usage.zero_page, ZERO_PAGE_BYTES, "bytes"),
        "stack": (layout.stack, STACK_BYTES, "bytes"),
        "oam": (len(entries), OAM_ENTRIES, "sprites"),
        "chr": (*_tiles(linked, art), "tiles"),
        "vblank": (vblank, VBLANK_CYCLES, "cycles"),
    }
    keys = ("used", "limit", "unit")
    return {name: dict(zip(keys, row, strict=True)) for name, row in rows.items() if row}
