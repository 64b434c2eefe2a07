"""What the emulators of the browser and of game tests cannot do, in words for the user."""

from nes_pascal.cartridge.boards import BOARDS
from nes_pascal.cartridge.model import Cartridge

_FIFTY_HERTZ = {"pal": "PAL", "dendy": "Dendy"}


def refusal(cartridge: Cartridge, emulator: str) -> str:
    """Empty if it can play this board. The last that it can holds the most."""
    if cartridge.board.is_well_emulated:
        return ""
    *_, other = (name for name, board in BOARDS.items() if board.is_well_emulated)
    return (
        f"This ROM is for the board `{cartridge.mapper}`, which {emulator} cannot emulate.\n"
        f'The same game also builds for `{other}`: set `mapper = "{other}"` in the manifest, '
        "or declare a second ROM with that setting."
    )


def caveat(cartridge: Cartridge, emulator: str) -> str:
    """Empty if it plays at the right speed."""
    if cartridge.region not in _FIFTY_HERTZ:
        return ""
    return (
        f"This ROM is for a {_FIFTY_HERTZ[cartridge.region]} console, but {emulator} plays it at "
        'NTSC speed, which is a fifth too fast. With `region = "any"` it suits both.'
    )
