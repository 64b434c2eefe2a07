"""Reads the assets that are already NES data: CHR, nametables and collision maps."""

import re

from nes_pascal.assets.models.screens import COLUMNS, ROWS
from nes_pascal.assets.reading.request import Request, suffix_of
from nes_pascal.assets.reading.text import require_text
from nes_pascal.diagnostics import Code, Failure, File, Location, Position, Source

CHR_BYTES = 8192
IMAGES = ("png", "gif", "bmp", "ase", "aseprite")
TILES, ATTRIBUTES = COLUMNS * ROWS, 64


def _sized(path: str, data: bytes, size: int, what: str, code: Code, hint: str = "") -> bytes:
    if len(data) != size:
        message = f"{what} must be {size} bytes, and this file has {len(data)}"
        raise Failure.of(code, Location(path), message, hint)
    return data


def read_chr(path: str, data: bytes) -> bytes:
    if suffix_of(path) in IMAGES:
        return _any_tiles(File(path, data)).ljust(CHR_BYTES, b"\0")
    hint = "export both pattern tables, pad the file with zeros, or give a PNG of the tiles"
    return _sized(path, data, CHR_BYTES, "CHR", Code.CHR_SIZE, hint)


def read_font(file: File) -> bytes:
    from nes_pascal.assets.models.font import from_sheet

    return from_sheet(_any_tiles(file))


def own_chr(request: Request) -> bytes:
    return _any_tiles(request.options["chr"]) if "chr" in request.options else b""


def _any_tiles(file: File) -> bytes:
    if suffix_of(file.path) in IMAGES:
        from nes_pascal.assets.formats.png import read_tile_sheet

        return read_tile_sheet(file)
    if len(file.data) % 16 or not 0 < len(file.data) <= 2 * CHR_BYTES:
        message = f"CHR is up to 1,024 tiles of 16 bytes, and this file has {len(file.data)} bytes"
        raise Failure.of(Code.CHR_SIZE, Location(file.path), message)
    return file.data


def read_nametable(files: list[tuple[str, bytes]]) -> bytes:
    """From one file, or from one of tiles and one of attributes."""
    code = Code.NAMETABLE_SIZE
    if len(files) == 1:
        hint = f"it is {TILES} tiles and then {ATTRIBUTES} attribute bytes"
        return _sized(*files[0], TILES + ATTRIBUTES, "a nametable", code, hint)
    tiles, attributes = files
    return _sized(*tiles, TILES, "the tiles", code) + _sized(
        *attributes, ATTRIBUTES, "the attributes", code
    )


def read_collision_map(source: Source) -> bytes:
    """Four bytes for each row, with the leftmost tile in the lowest bit."""
    code, packed = Code.COLLISION_MAP_CONTENT, b""
    hint = f"it is {ROWS} rows of {COLUMNS} characters: `1` for solid and `0` for free"
    require_text(source, code)
    for row in re.finditer(r"\S(?:.*\S)?", source.text):
        at = Position(source, row.start(), len(row[0]))
        if stray := re.search("[^01]", row[0]):
            at = Position(source, row.start() + stray.start())
            raise Failure.of(code, at, f"expected `0` or `1`, found `{stray[0]}`", hint)
        if len(row[0]) != COLUMNS:
            raise Failure.of(code, at, f"this row has {len(row[0])} tiles", hint)
        if len(packed) == 4 * ROWS:
            raise Failure.of(code, at, "this is one row too many", hint)
        packed += int(row[0][::-1], 2).to_bytes(4, "little")
    if len(packed) < 4 * ROWS:
        raise Failure.of(code, Location(source.path), f"the map has {len(packed) // 4} rows", hint)
    return packed
