"""Packs one ROM's assets, for whichever board is being tried.

What the link asks for is kept in the cache, so an edit to the program packs nothing again.
"""

from functools import cached_property, partial

from nes_pascal.assets.models.bundle import Assets
from nes_pascal.assets.models.kinds import fractions_of, kind_numbers
from nes_pascal.assets.models.sound.songs import Song, Sound
from nes_pascal.assets.pack.arrangement import Arrangement, arrange
from nes_pascal.assets.pack.lean_worlds import crowded_worlds, with_lean_worlds
from nes_pascal.assets.pack.rom import pack
from nes_pascal.assets.pack.shelf import Shelf, byte_lines
from nes_pascal.assets.pack.sizes import asset_sizes
from nes_pascal.assets.pack.tile_codec import compress_tiles
from nes_pascal.assets.pack.wording import TEXT, Wording
from nes_pascal.assets.pack.world_facts import facts_of
from nes_pascal.assets.pack.world_objects import OBJECT_TABLE, ObjectPacker, Properties
from nes_pascal.assets.pack.world_plan import WORLD, WorldPlan, plan_worlds
from nes_pascal.assets.pack.worlds import WorldPacker, world_sizes
from nes_pascal.build.keeping import Keeper
from nes_pascal.build.messages import Needs
from nes_pascal.build.save_storage import reserve_saves
from nes_pascal.build.settings import RomSettings
from nes_pascal.cartridge.boards import BOARDS, CHR_BANK_BYTES, Board, allowed_by
from nes_pascal.cartridge.header import header
from nes_pascal.cartridge.model import Cartridge
from nes_pascal.debuginfo.worlds import WorldFacts
from nes_pascal.diagnostics import Code, Diagnostic, Failure, Location
from nes_pascal.diagnostics.overflow import Overflow, User
from nes_pascal.runtime.features import defines_of

SAVES = "saves"  # the feature that every saved game needs


class Packer:
    def __init__(self, needs: Needs, assets: Assets, settings: RomSettings, keeper: Keeper) -> None:
        self.needs = needs
        self.given = assets
        self.settings = settings
        self.keeper = keeper
        self.arrangements: dict[tuple[Board, bool], Arrangement] = {}
        self.at = Location(needs.source)
        self.has_saves = SAVES in needs.features
        self.has_worlds = WORLD in needs.features

    @cached_property
    def crowded(self) -> list[str]:
        """The worlds that go without some of their spare cells."""
        use, features = self.needs.assets, self.needs.features
        if not (self.has_worlds and any(self.given.worlds[name].lean for name in use.worlds)):
            return []
        find = partial(crowded_worlds, self.given, use, features, self.boards(), self.at)
        return self.keeper.kept("crowded worlds", list[str], find)

    @cached_property
    def assets(self) -> Assets:
        return with_lean_worlds(self.given, self.crowded)

    def warnings(self) -> list[Diagnostic]:
        leans = (self.given.worlds[name].lean for name in self.crowded)
        return [warning for lean in leans if lean for warning in lean.warnings]

    @property
    def with_spare_samples(self) -> list[Song | Sound]:
        use, assets = self.needs.assets, self.given
        used: list[Song | Sound] = [assets.music[name] for name in use.music]
        used += [assets.sounds[name] for name in use.sounds]
        return [each for each in used if each.without_samples]

    def without_samples(self) -> "Packer":
        """Without those that can be spared."""
        assets = self.given._replace(
            music={name: each.without_samples or each for name, each in self.given.music.items()},
            sounds={name: each.without_samples or each for name, each in self.given.sounds.items()},
        )
        keeper = Keeper(self.keeper.store, [*self.keeper.inputs, b"without samples"])
        return Packer(self.needs, assets, self.settings, keeper)

    @property
    def shapes_the_runtime(self) -> bool:
        """Whether it is assembled to suit the assets even on a board without banks."""
        if self.has_worlds or TEXT in self.needs.features:
            return True
        if "sound_tick" not in self.needs.features:
            return False
        from nes_pascal.assets.pack.sound.rom import Audio

        needs = self.needs
        return bool(Audio.of(self.assets, needs.assets, needs.features, needs.region).defines)

    def boards(self) -> list[Board]:
        """Those that the settings allow, and that have all the parts which the program needs."""
        mapper = self.settings.mapper
        if boards := [each for each in allowed_by(mapper) if each.saves or not self.has_saves]:
            return boards
        able = ", ".join(f'"{name}"' for name, board in BOARDS.items() if board.saves)
        message = f"the program saves games, and the board `{mapper}` has nowhere to keep them"
        hint = f"leave `mapper` out, or set it to one of {able}"
        raise Failure.of(Code.BOARD_CANNOT_SAVE, self.at, message, hint)

    def world_plan(self, board: Board) -> WorldPlan:
        use, mirroring = self.needs.assets, self.settings.mirroring
        worlds = [self.assets.worlds[name] for name in use.worlds]
        is_odd = use.has_odd_status_rows
        return plan_worlds(worlds, self.needs.features, is_odd, board, mirroring, self.at)

    def mirroring(self, board: Board) -> str:
        return self.world_plan(board).mirroring if self.has_worlds else self.settings.mirroring

    def arranged(self, board: Board, prefers_chr_rom: bool = False) -> Arrangement:
        if (key := (board, prefers_chr_rom)) not in self.arrangements:
            self.mirroring(board)  # which may rule the board out too
            use, features = self.needs.assets, self.needs.features
            self.arrangements[key] = arrange(
                self.assets, use, features, board, self.at, prefers_chr_rom=prefers_chr_rom
            )
        return self.arrangements[key]

    def chr_rom(self, board: Board, prefers_chr_rom: bool = False) -> bytes:
        """It is empty for CHR-RAM. Raises `Overflow` if the board has no room for the tiles."""
        name = f"CHR-ROM {board.name} {prefers_chr_rom}"
        return self.keeper.kept(name, bytes, lambda: self.arranged(board, prefers_chr_rom).chr)

    def arranged_on(self, cartridge: Cartridge) -> Arrangement:
        """As the link had it."""
        return self.arranged(cartridge.board, prefers_chr_rom=bool(cartridge.chr_bytes))

    def simplest(self) -> Board:
        """The first board that holds the tiles, or else the last."""
        *others, last = self.boards()
        for board in others:
            try:
                self.chr_rom(board)
            except Overflow:
                continue
            return board
        return last

    def shelf(
        self,
        board: Board,
        prefers_chr_rom: bool = False,
        switches_banks: bool = False,
        is_cramped: bool = False,
    ) -> Shelf:
        empty = Shelf(board, switches_banks, is_cramped)
        return self.keeper.kept(
            f"shelf {board.name} {prefers_chr_rom} {switches_banks} {is_cramped}",
            Shelf,
            lambda: self._filled(empty, self.arranged(board, prefers_chr_rom)),
        )

    def _compressed(self, tiles: bytes) -> bytes:
        """These are kept by their own bytes, and so outlast edits to other assets."""
        keeper = Keeper(self.keeper.store, [tiles])
        return keeper.kept("compressed tiles", bytes, partial(compress_tiles, tiles))

    def _filled(self, shelf: Shelf, art: Arrangement) -> Shelf:
        board, needs = shelf.board, self.needs
        shelf.defines |= needs.defines | defines_of(needs.features)
        if self.has_saves:
            reserve_saves(shelf, needs.features)
        use, features, mirroring = needs.assets, needs.features, self.mirroring(board)
        pack(self.assets, use, features, art, mirroring, needs.region, shelf, self._compressed)
        if self.has_worlds:
            self.pack_worlds(art, shelf)
        return shelf

    def world_packer(self, art: Arrangement, shelf: Shelf) -> WorldPacker:
        kinds = kind_numbers(each.interface for each in self.assets.worlds.values())
        plan = self.world_plan(shelf.board)
        return WorldPacker(plan, art.worlds, kinds, self.needs.features, shelf, self.at)

    def world_facts(self, cartridge: Cartridge) -> WorldFacts:
        def facts() -> WorldFacts:
            return facts_of(self.world_packer(self.arranged_on(cartridge), Shelf(cartridge.board)))

        name = f"facts of worlds {cartridge.mapper} {bool(cartridge.chr_bytes)}"
        return self.keeper.kept(name, WorldFacts, facts)

    def letters(self) -> dict[str, bytes]:
        """The glyph of each that a box of dialogue may show."""
        use, features = self.needs.assets, self.needs.features
        return Wording(self.assets, use, features).readable(use.text)

    def pack_worlds(self, art: Arrangement, shelf: Shelf) -> None:
        (cells := self.world_packer(art, shelf)).pack()
        if OBJECT_TABLE in self.needs.features:
            fractions = fractions_of(each.interface for each in self.assets.worlds.values())
            read = Properties(self.needs.assets.object_properties, fractions)
            ObjectPacker(cells.plan.worlds, cells.kinds, read, self.at).pack(shelf)
        shelf.defines["LAST_SCREEN"] = len(art.screens)

    def cartridge(self, board: Board, chr_rom: bytes) -> Cartridge:
        """With the least of ROM and RAM."""
        return Cartridge(
            board.name,
            chr_bytes=len(chr_rom),
            has_ram=self.has_saves and board.has_ram,
            has_saves=self.has_saves,
            mirroring=self.mirroring(board),
            region=self.needs.region,
        )

    def for_a_small_board(self) -> tuple[str, dict[str, int]] | None:
        """The source, and the defines for the runtime, unless it takes a board with banks."""
        shelf = self.shelf(board := self.simplest())
        if board.window:
            return None
        chr_rom = self.chr_rom(board)
        return source(self.cartridge(board, chr_rom), shelf.lines, chr_rom), shelf.defines

    def small_source(self) -> str:
        """It is empty if the link must pack: for a big board, or to fit the runtime to assets."""
        packed = None if self.shapes_the_runtime else self.for_a_small_board()
        return packed[0] if packed else ""

    def sizes(self, board: Board) -> list[User]:
        needs, art = self.needs, self.arranged(board)
        sizes = list(asset_sizes(self.assets, needs.assets, needs.features, art, needs.region))
        return sizes + self.world_sizes(board, art)

    def world_sizes(self, board: Board, art: Arrangement) -> list[User]:
        """Of their cells, and of their objects."""
        apart = Shelf(board if board.window else BOARDS["uxrom"])
        if self.has_worlds:
            self.pack_worlds(art, apart)
        return list(world_sizes(apart))


def source(cartridge: Cartridge, lines: list[str], chr_: bytes) -> str:
    """The lines start in the fixed bank."""
    drawn = chr_.rstrip(b"\0")
    opening = ['.segment "HEADER"', *byte_lines(header(cartridge)), '.segment "RODATA"']
    banks, rest = divmod(len(chr_) - len(drawn), CHR_BANK_BYTES)  # one `.res` stops at 64 KiB
    padding = [f".res {size}, 0" for size in (rest, *[CHR_BANK_BYTES] * banks)]
    tiles = ['.segment "CHR"', *byte_lines(drawn), *padding, ""]
    return "\n".join([*opening, *lines, *tiles])
