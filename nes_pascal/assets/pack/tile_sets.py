"""Fits a ROM's tiles to CHR-RAM, and shelves them compressed.

The first pattern table starts with the tiles that every screen has, which load at reset. The rest
of it holds one set at a time. Screens share a set while it has room, so that the tiles which they
have in common are stored once, and going from one to another loads none.
"""

from collections.abc import Callable, Collection
from typing import NamedTuple

from nes_pascal.assets.models.tiles import BLANK, TILE_BYTES
from nes_pascal.assets.pack.labels import blob, far_pointers
from nes_pascal.assets.pack.pattern_tables import PatternTable, too_many_for_a_table
from nes_pascal.assets.pack.shelf import Shelf, bank_symbol
from nes_pascal.assets.pack.tile_codec import compress_tiles
from nes_pascal.assets.pack.tile_scripts import Script
from nes_pascal.diagnostics import Location
from nes_pascal.diagnostics.overflow import User

Compress = Callable[[bytes], bytes]  # `compress_tiles`, or what keeps its results


class RamTiles(NamedTuple):
    first: bytes  # what each pattern table starts with
    second: bytes
    sets: list[bytes]  # each follows `first`; their numbers start at 1
    scripts: dict[str, Script]  # of every screen, if any has animated tiles


class TileSets:
    def __init__(self, background: list[bytes], users: list[User], at: Location) -> None:
        """`users` are those of the tiles that are there before any screen's."""
        self.fixed = PatternTable(background)
        self.users = users
        self.at = at
        self.tables: list[PatternTable] = []

    def place(self, name: str, own: list[bytes]) -> tuple[int, list[int]]:
        """The set that a screen goes in, or 0 if it needs none, and its tiles' numbers."""
        if self.fixed.surplus(own) > 0:
            raise too_many_for_a_table(name, own, self.fixed, self.users, self.at)
        if not (wanted := set(own) - self.fixed.numbers.keys()):
            return 0, self.fixed.add_screen(own)
        growths = [len(wanted.difference(table.numbers)) for table in self.tables]
        able = [n for n, table in enumerate(self.tables) if growths[n] <= table.room]
        number = min(able, key=growths.__getitem__, default=len(self.tables))
        if not able:
            self.tables.append(PatternTable(self.fixed.tiles))
        return number + 1, self.tables[number].add_screen(own)

    def tiles(self, sprites: list[bytes], scripts: dict[str, Script]) -> RamTiles:
        sets = [table.chr(len(self.fixed.tiles)) for table in self.tables]
        return RamTiles(self.fixed.chr(), b"".join(sprites), sets, scripts)


def stream_at_reset(chr_: bytes, compress: Compress = compress_tiles) -> bytes:
    """Reset clears the RAM, so blank tiles at the end need no loading."""
    while chr_.endswith(BLANK):
        chr_ = chr_[:-TILE_BYTES]
    return compress(chr_) if chr_ else b""


def pack_tiles(
    tiles: RamTiles,
    owners: dict[int, str],
    features: Collection[str],
    shelf: Shelf,
    compress: Compress,
) -> None:
    """`owners` names a screen of each set. See reset_tiles.s and screen_tiles.s."""
    blobs = []
    for table, kind, chr_ in (("first", "chr", tiles.first), ("second", "sprites", tiles.second)):
        if stream := stream_at_reset(chr_, compress):
            blobs.append(blob(f"nes_{table}_tiles", kind, "tiles that stay loaded", stream))
            shelf.defines[f"HAS_{table.upper()}_TILES"] = 1
    sets = [
        blob(f"nes_tile_set_{number}", "screens", owners[number], compress(chr_))
        for number, chr_ in enumerate(tiles.sets, 1)
    ]
    is_far = shelf.store("tiles", blobs + sets)
    shelf.board_files += ["reset_tiles", "unpack_tiles"] if blobs or sets else ["reset_tiles"]
    if "scratch" in features:
        shelf.defines["HAS_SCRATCH"] = 1
    if is_far:
        shelf.lines += [
            f".exportzp {each.label}_prg = <{bank_symbol(each.label)}" for each in blobs
        ]
    if sets:
        shelf.board_files.append("screen_tiles")
        shelf.defines["TILE_SET_ADDRESS"] = len(tiles.first)
        shelf.lines += far_pointers("nes_tile_set", [each.label for each in sets], is_far)
