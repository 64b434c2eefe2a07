"""Compresses tiles for runtime/boards/unpack_tiles.s.

A row of a tile is mostly the row above it, or that with an edge moved by a pixel or two. A stream
is a count of tiles, where 0 is 256, and then each plane of each tile:

    1 bit     mixed: the rows that follow are exclusive-ored with the plane before
    1 bit     flat: all the rows are alike, and one more bit says whether they are $00 or $FF
    1 byte    otherwise a bit for each row, top first, which is set if it differs from the last

The row above a plane is the last of the plane before, or 0 if it is mixed or the first. A row that
differs is one of these:

    0, 1 byte      the row
    10, 1 bit      $00 or $FF
    11, 1 nibble   the row above, exclusive-ored with that one of `CHANGES`

Bits come eight to a byte and nibbles two, highest first. Such a byte stands where its first part is
needed, so the decoder reads everything through one pointer.
"""

from functools import lru_cache

from nes_pascal.assets.models.tiles import TABLE_TILES, TILE_BYTES

CHANGES = bytes.fromhex("01 02 04 08 10 20 40 80 03 06 0C 18 30 60 C0 FF")
_ROWS = 8
_FULL = (1 << 8 * _ROWS) - 1
_FLAT_ROWS = (0x00, 0xFF)
# In bits. A row costs the lesser of the two.
_CHANGE_COSTS = bytes(0 if n == 0 else 6 if n in CHANGES else 9 for n in range(256))
_ROW_COSTS = bytes(3 if n in _FLAT_ROWS else 9 for n in range(256))
_DIGITS = b"0" + b"1" * 255


class _Stream:
    def __init__(self, count: int) -> None:
        self.data = bytearray([count % TABLE_TILES])
        self.open = 0  # the byte that bits go into
        self.room = 0  # in it
        self.half_full = 0  # the byte that waits for a second nibble, if any

    def bits(self, value: int, count: int) -> None:
        self.room -= count
        if self.room < 0:
            self.data[self.open] |= value >> -self.room
            self.open, self.room = len(self.data), self.room + 8
            self.data.append(0)
        self.data[self.open] |= value << self.room & 0xFF

    def nibble(self, value: int) -> None:
        if self.half_full:
            self.data[self.half_full] |= value
            self.half_full = 0
        else:
            self.half_full = len(self.data)
            self.data.append(value << 4)

    def rows(self, rows: bytes, changes: bytes) -> None:
        self.data.append(int(changes.translate(_DIGITS), 2))
        for row, change in zip(rows, changes, strict=True):
            if not change:
                continue
            if row in _FLAT_ROWS:
                self.bits(0b100 | row & 1, 3)
            elif change in CHANGES:
                self.bits(0b11, 2)
                self.nibble(CHANGES.index(change))
            else:
                self.bits(0, 1)
                self.data.append(row)


def _priced(plane: int, above: int) -> tuple[int, bytes, bytes]:
    """Its cost, its rows, and how each differs from the last."""
    rows, changes = plane.to_bytes(_ROWS), (plane ^ (above << 64 | plane) >> 8).to_bytes(_ROWS)
    return (
        sum(map(min, rows.translate(_ROW_COSTS), changes.translate(_CHANGE_COSTS))),
        rows,
        changes,
    )


@lru_cache(maxsize=1024)  # a link may try several boards
def compress_tiles(chr_: bytes) -> bytes:
    """Of 1 to 256 tiles. Even noise grows by less than a third."""
    assert 0 < len(chr_) <= TABLE_TILES * TILE_BYTES and len(chr_) % TILE_BYTES == 0
    stream, before = _Stream(len(chr_) // TILE_BYTES), 0
    for start in range(0, len(chr_), _ROWS):
        plane = int.from_bytes(chr_[start : start + _ROWS])
        if plane in (0, _FULL):
            stream.bits(0b010 | plane & 1, 3)
        elif (mixed := plane ^ before) in (0, _FULL):
            stream.bits(0b110 | mixed & 1, 3)
        else:
            ways = _priced(plane, before & 0xFF), _priced(mixed, 0)
            is_mixed = ways[1][0] < ways[0][0]  # never the first, where the two are alike
            stream.bits(is_mixed << 1, 2)
            stream.rows(*ways[is_mixed][1:])
        before = plane
    return bytes(stream.data)
