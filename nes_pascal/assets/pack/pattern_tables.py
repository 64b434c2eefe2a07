"""Fits a ROM's tiles into pattern tables. A bank is two of them.

The ROM's own CHR keeps its numbers wherever the program may use them. Sprites with tiles of their
own go in the second table of every bank, and each screen in the first table that has room for it.
"""

from collections.abc import Iterable

from nes_pascal.assets.models import tiles
from nes_pascal.assets.models.tiles import BLANK, FLIP_X, FLIP_Y, TABLE_TILES, TILE_PIXELS
from nes_pascal.diagnostics import Code, Location
from nes_pascal.diagnostics.overflow import Overflow, Shortage, User, overflow


class PatternTable:
    def __init__(self, fixed: Iterable[bytes]) -> None:
        self.tiles = list(fixed)
        self.numbers = {tile: n for n, tile in reversed(list(enumerate(self.tiles)))}
        evens = range(0, len(self.tiles) - 1, 2)
        self.pairs = {(self.tiles[n], self.tiles[n + 1]): n + 1 for n in evens}

    @property
    def room(self) -> int:
        return TABLE_TILES - len(self.tiles)

    def surplus(self, more: Iterable[bytes]) -> int:
        return len(set(more) - self.numbers.keys()) - self.room

    def chr(self, first: int = 0) -> bytes:
        """An animated tile is listed with more after its first frame, so no still one equals it."""
        return b"".join(tile[: tiles.TILE_BYTES] for tile in self.tiles[first:])

    def add(self, tile: bytes) -> int:
        if tile not in self.numbers:
            self.numbers[tile] = len(self.tiles)
            self.tiles.append(tile)
        return self.numbers[tile]

    def add_screen(self, own: list[bytes]) -> list[int]:
        if BLANK in own:
            self.add(BLANK)  # so tile 0 tends to be blank
        return list(map(self.add, own))

    def add_sprite(self, pixels: bytes) -> tuple[int, int]:
        """Its number, and the flips that make that tile look like it."""
        if len(pixels) > TILE_PIXELS:
            return self._add_tall_sprite(pixels)
        for flips in (0, FLIP_X, FLIP_Y, FLIP_X | FLIP_Y):
            if (tile := tiles.encode(tiles.flipped(pixels, flips))) in self.numbers:
                return self.numbers[tile], flips
        return self.add(tiles.encode(pixels)), 0

    def _add_tall_sprite(self, pixels: bytes) -> tuple[int, int]:
        for flips in (0, FLIP_X, FLIP_Y, FLIP_X | FLIP_Y):
            if (pair := _halves(tiles.flipped(pixels, flips))) in self.pairs:
                return self.pairs[pair], flips
        return self.add_pair(*_halves(pixels)), 0

    def add_pair(self, top: bytes, bottom: bytes) -> int:
        """The top has an even place. A tall sprite goes by the odd one, for the second table."""
        if (top, bottom) not in self.pairs:
            self.tiles += top, bottom
            self.pairs[top, bottom] = len(self.tiles) - 1
        return self.pairs[top, bottom]

    def take_from(self, longer: "PatternTable") -> None:
        """Of a table that began as this one."""
        for tile in longer.tiles[len(self.tiles) :]:
            self.numbers.setdefault(tile, len(self.tiles))
            self.tiles.append(tile)


def _halves(pixels: bytes) -> tuple[bytes, bytes]:
    return tiles.encode(pixels[:TILE_PIXELS]), tiles.encode(pixels[TILE_PIXELS:])


def numbered_tiles(chr_: bytes) -> list[bytes]:
    """Those of the first table, up to the last that is drawn."""
    found = tiles.split(chr_)[:TABLE_TILES]
    while found and found[-1] == BLANK:
        found.pop()
    return found


def too_many_sprite_tiles(
    at: Location, used: int, users: list[User], in_rom: bool = False
) -> Overflow:
    """A user's tiles are counted before equal and mirrored ones merge."""
    message = f"the sprites need {used} tiles, which is {used - TABLE_TILES} too many"
    fewer = "use fewer frames, or let them share more of their tiles"
    loading = ', or set `mapper = "auto"` for a board that loads figures as they are shown'
    ways_out = {
        "sprites": fewer + loading if in_rom else fewer,
        "numbered tiles": "hardware sprites keep all of `chr`; shorten it, or use only metasprites",
    }
    shortage = Shortage("CHR", "tiles", used, TABLE_TILES, users)
    return overflow(Code.TOO_MANY_TILES, at, message, shortage, ways_out)


def too_many_for_a_table(
    name: str, own: list[bytes], fixed: PatternTable, others: list[User], at: Location
) -> Overflow:
    """No board would help."""
    surplus, count = fixed.surplus(own), len(set(own))
    message = f"screen `{name}` has {count} tiles, which is {surplus} too many for the room left"
    hint = "screens that show together have 256 tiles between them; let them share more"
    if count <= TABLE_TILES:
        hint = f"the first {len(fixed.tiles)} of 256 are the ROM's `chr` and letters; use fewer"
    users = [User("screens", name.replace("`", ""), count)]
    users += [user for user in others if user.kind not in ("sprites", "screens")]
    shortage = Shortage("CHR", "tiles", TABLE_TILES + surplus, TABLE_TILES, users)
    return overflow(Code.TOO_MANY_TILES, at, message, shortage, {"screens": hint})


class Banks:
    def __init__(
        self,
        sizes: tuple[int, ...],
        background: list[bytes],
        sprites: list[bytes],
        users: list[User],
        at: Location,
        shares_tables: bool = True,
    ) -> None:
        """`sizes` are the numbers of banks allowed. `users` have tiles before any screen has.

        With `shares_tables`, a screen may go in the sprites' table.
        """
        self.step = 1 if shares_tables else 2
        self.users = list(users)
        self.sizes = sizes
        self.fixed = background
        self.at = at
        self.tables = [
            PatternTable(sprites if n % 2 and sprites else background)
            for n in range(2 * max(self.sizes))
        ]
        self.used = 1  # tables

    def place(self, name: str, own: list[bytes]) -> tuple[int, list[int]]:
        """The table that a screen goes in, and the numbers that its tiles have there."""
        self.users.append(User("screens", name.replace("`", ""), len(own)))
        numbers = range(0, len(self.tables), self.step)
        able = [n for n in numbers if self.tables[n].tiles[: len(self.fixed)] == self.fixed]
        for number in able:
            if (table := self.tables[number]).surplus(own) <= 0:
                self.used = max(self.used, number + 1)
                return number, table.add_screen(own)
        if (fixed := PatternTable(self.fixed)).surplus(own) > 0:
            raise too_many_for_a_table(name, own, fixed, self.users, self.at)
        surplus = min(self.tables[number].surplus(own) for number in able)
        message = (
            f"screen `{name}` has {len(own)} tiles, which is {surplus} too many for the room left"
        )
        hint = 'set `mapper = "auto"`, which takes a board with room for any number of screens'
        limit = len(self.tables) * TABLE_TILES
        shortage = Shortage("CHR", "tiles", limit + surplus, limit, self.users)
        raise overflow(Code.TOO_MANY_TILES, self.at, message, shortage, {"screens": hint})

    def chr(self) -> bytes:
        count = next(size for size in self.sizes if 2 * size >= self.used)
        padded = (table.tiles + [BLANK] * (TABLE_TILES - len(table.tiles)) for table in self.tables)
        return b"".join(tile for table in list(padded)[: 2 * count] for tile in table)
