"""Tiles. As pixels a tile is 64 bytes, row by row; in CHR it is two planes of eight."""

TILE_BYTES = 16
TILE_PIXELS = 64
TABLE_TILES = 256
BLANK = bytes(TILE_BYTES)
FLIP_X, FLIP_Y = 0x40, 0x80
_PLANES = [bytes(b"01"[value >> plane & 1] for value in range(256)) for plane in (0, 1)]


def encode(pixels: bytes) -> bytes:
    return b"".join(int(pixels.translate(plane), 2).to_bytes(8) for plane in _PLANES)


def decode(tile: bytes) -> bytes:
    low, high = int.from_bytes(tile[:8]), int.from_bytes(tile[8:])
    return bytes((low >> bit & 1) | (high >> bit & 1) << 1 for bit in range(63, -1, -1))


def split(chr_: bytes) -> list[bytes]:
    return [chr_[start : start + TILE_BYTES] for start in range(0, len(chr_), TILE_BYTES)]


def flipped(pixels: bytes, flips: int) -> bytes:
    rows = [pixels[y : y + 8][:: -1 if flips & FLIP_X else 1] for y in range(0, len(pixels), 8)]
    return b"".join(rows[:: -1 if flips & FLIP_Y else 1])


def recolored(pixels: bytes, values: dict[int, int]) -> bytes:
    return pixels.translate(bytes.maketrans(bytes(values), bytes(values.values())))
