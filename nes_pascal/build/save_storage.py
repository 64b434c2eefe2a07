"""Tells the link what the board's storage for saved games needs."""

from collections.abc import Collection

from nes_pascal.assets.pack.shelf import Shelf
from nes_pascal.cartridge import save_room

_SHARING_PPU_CONTROL = {"screens": "SCREENS", "scroll_wide": "SCROLL_PAGES"}  # see flash.s


def reserve_saves(shelf: Shelf, features: Collection[str]) -> None:
    """The shelf already has the compiler's defines."""
    slots = shelf.defines[save_room.SLOTS]
    if shelf.board.saves == "flash":
        shelf.reserved_banks = save_room.flash_banks(slots)
        shelf.defines |= {name: 1 for key, name in _SHARING_PPU_CONTROL.items() if key in features}
    else:
        shelf.defines |= save_room.battery_defines(slots, shelf.defines[save_room.LARGEST])
