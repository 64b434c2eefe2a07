"""Tells the link what the board's storage for saved games needs."""

from collections.abc import Collection

from nes_pascal.assets.pack.shelf import Shelf
from nes_pascal.cartridge import save_room


def reserve_saves(shelf: Shelf, features: Collection[str]) -> None:
    """The shelf already has the compiler's defines."""
    slots = shelf.defines[save_room.SLOTS]
    if shelf.board.saves == "flash":
        shelf.reserved_banks = save_room.flash_banks(slots)
        shelf.defines |= {"SCROLL_PAGES": 1} if "scroll_wide" in features else {}
    else:
        shelf.defines |= save_room.battery_defines(slots, shelf.defines[save_room.LARGEST])
