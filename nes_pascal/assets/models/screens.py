"""A screen, whatever format it came in."""

from msgspec import Struct

from nes_pascal.assets.models.tiles import BLANK

WIDTH, HEIGHT = 256, 240
COLUMNS, ROWS = 32, 30
KEEP = 255  # in a palette: a colour that the screen leaves as it is


class TileAnimation(Struct, frozen=True):
    """It loops. Wherever the tile is on the screen, it changes at once."""

    tile: int
    patterns: tuple[bytes, ...]
    ticks: tuple[int, ...]  # how long each shows


class Screen(Struct, frozen=True):
    name: str
    tiles: bytes  # empty if its tile numbers are those of the ROM's own CHR
    nametable: bytes
    palette: list[int]  # sixteen
    solid: bytes = b""
    animations: tuple[TileAnimation, ...] = ()  # `tiles` has their first frames
    sources: dict[str, int] = {}  # the NES colour of each `#rrggbb` in its picture
    has_fixed_palettes: bool = True  # or else the build may rearrange them to suit a sheet
    has_given_palettes: bool = True  # or else a slot that holds the backdrop again is unused


def blank(name: str) -> Screen:
    return Screen(name, BLANK, bytes(COLUMNS * ROWS + 64), [KEEP] * 16)


def attribute_bytes(palettes: list[int]) -> bytes:
    """From the palette of each 16x16 area, row by row."""
    result = bytearray(64)
    for number, palette in enumerate(palettes):
        y, x = divmod(number, COLUMNS // 2)
        result[y // 2 * 8 + x // 2] |= palette << (y % 2 * 4 + x % 2 * 2)
    return bytes(result)


def palette_at(nametable: bytes, column: int, row: int) -> int:
    byte = nametable[COLUMNS * ROWS + row // 4 * 8 + column // 4]
    return byte >> ((row & 2) * 2 + (column & 2)) & 3
