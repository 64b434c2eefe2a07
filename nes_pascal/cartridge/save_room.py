"""The room that saved games take: in battery RAM and in flash, as their runtime files use it."""

from math import ceil

from nes_pascal.cartridge.memory_map import CARTRIDGE_RAM_BYTES

SLOTS, LARGEST = "SAVE_SLOTS", "SAVE_BYTES"  # the compiler's defines

SECTOR_BYTES = 0x1000
MOST_IN_FLASH = SECTOR_BYTES - 1  # of one save
_SECTORS_PER_BANK = 3
_BLOCK_BYTES, _DATA_PER_BLOCK, _OWN_BLOCKS = 32, 31, 2


def most_in_battery(slots: int) -> int:
    """Of one save. There is a spare copy besides those of the slots."""
    blocks = CARTRIDGE_RAM_BYTES // _BLOCK_BYTES - _OWN_BLOCKS
    return blocks // (slots + 1) * _DATA_PER_BLOCK


def battery_defines(slots: int, largest: int) -> dict[str, int]:
    blocks = max(ceil(largest / _DATA_PER_BLOCK), 1)
    return {
        "SAVE_BLOCKS": blocks,
        "SAVES_SIZE": (_OWN_BLOCKS + (slots + 1) * blocks) * _BLOCK_BYTES,
    }


def flash_banks(slots: int) -> int:
    return ceil(2 * slots / _SECTORS_PER_BANK)
