"""The tiles of a status bar: a blank, and the two dots that touch where the bar ends."""

from typing import NamedTuple

from nes_pascal.assets.models.tiles import BLANK
from nes_pascal.assets.pack.pattern_tables import PatternTable
from nes_pascal.cartridge.boards import Board

_DOT = bytes(6) + b"\x80" + bytes(9)  # on the last line but one
_SPRITE_DOT = b"\x80" + bytes(15)


class StatusTiles(NamedTuple):
    blank: int
    dot: int = 0
    sprite: int = 0

    def lines(self) -> list[str]:
        return [f".exportzp nes_status_{name} = {tile}" for name, tile in self._asdict().items()]


def add_status_tiles(
    background: list[bytes], sprites: PatternTable, board: Board, is_tall: bool
) -> StatusTiles:
    def number(tile: bytes) -> int:
        background.extend([] if tile in background else [tile])
        return background.index(tile)

    if board.counts_lines:
        return StatusTiles(number(BLANK))
    sprite = sprites.add_pair(_SPRITE_DOT, BLANK) if is_tall else sprites.add(_SPRITE_DOT)
    return StatusTiles(number(BLANK), number(_DOT), sprite)
