"""Decides where the art that one program uses goes: its tiles, its banks and its palettes."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from nes_pascal.assets.models import tiles
from nes_pascal.assets.models.bundle import Assets
from nes_pascal.assets.models.interface import BLANK_SCREEN, AssetUse
from nes_pascal.assets.models.screens import COLUMNS, ROWS, Screen, blank
from nes_pascal.assets.models.sprites import SpriteAsset
from nes_pascal.assets.models.tall_sprites import TALL
from nes_pascal.assets.models.worlds import World
from nes_pascal.assets.pack.furnishing import Furnisher, with_inks
from nes_pascal.assets.pack.lettering import NOTHING, Lettering, add_glyphs, wanted_glyphs
from nes_pascal.assets.pack.pattern_tables import (
    Banks,
    PatternTable,
    numbered_tiles,
)
from nes_pascal.assets.pack.screen_places import PlacedScreen, place_screens
from nes_pascal.assets.pack.sprite_colors import SpritePalettes
from nes_pascal.assets.pack.sprite_tiles import (
    arrange_sprites,
    shown_parts,
    users_of_tiles,
    with_tall_sprites,
)
from nes_pascal.assets.pack.status_tiles import StatusTiles, add_status_tiles
from nes_pascal.assets.pack.tile_scripts import Script, script_of
from nes_pascal.assets.pack.tile_sets import RamTiles, TileSets
from nes_pascal.assets.pack.wording import BOXES, TEXT, Wording
from nes_pascal.assets.pack.world_plan import STATUS, WORLD
from nes_pascal.cartridge.boards import Board
from nes_pascal.diagnostics import Code, Diagnostic, Failure, Location
from nes_pascal.diagnostics.overflow import Overflow, Shortage, User

TABLE_BYTES = tiles.TABLE_TILES * tiles.TILE_BYTES
CHR_BYTES = 2 * TABLE_BYTES
USUAL_CHR_BANKS = 4  # more art than this is smaller compressed, on a board that has the choice
_PRINTING = {"print", "print_number", "print_long", "fill_tiles", BOXES}
_NUMBERING = {
    "set_tile",
    "draw_single",
    "draw_tiles",
    "fill_tiles",
    "tile_shadow",
    "load_background",
}
# Tiles 1 and 2 for `nes.set_sprite_zero` without CHR: a figure standing, and one cheering.
_PLACEHOLDERS = (
    "00333300 03111130 03133130 00311300 02222220 20222202 00200200 02200220",
    "20333302 23111132 03133130 00311300 00222200 00222200 02000020 22000022",
)


class Arrangement(NamedTuple):
    chr: bytes  # the CHR-ROM; without any, the cartridge has CHR-RAM
    sprite_table: int
    sprites: dict[str, SpriteAsset]  # with their final tile numbers and attributes
    palettes: SpritePalettes
    screens: list[PlacedScreen]
    lettering: Lettering
    ram: RamTiles | None = None  # what is loaded into CHR-RAM
    worlds: Sequence[PlacedScreen] = ()  # see `as_screen`
    status: StatusTiles | None = None
    has_tall_sprites: bool = False


def arrange(
    assets: Assets,
    use: AssetUse,
    features: Collection[str],
    board: Board,
    at: Location,
    *,
    prefers_chr_rom: bool = False,
) -> Arrangement:
    """Raises `Overflow` if the board has no room for the tiles.

    A board that can have either gets CHR-ROM if the art is small, since screens then change
    sooner. With `prefers_chr_rom` it gets as much as it can hold, which spares the PRG-ROM.
    """
    if BLANK_SCREEN in use.screens:
        assets = assets._replace(screens=assets.screens | {BLANK_SCREEN: blank(BLANK_SCREEN)})
    if animated := [each.name for each in _screens(assets, use, features) if each.animations]:
        if not board.has_chr_ram:
            raise _cannot_animate(animated[0], board, at)
        return _with_text(assets, use, features, board, (), at)
    if not board.has_chr_ram:
        return _with_text(assets, use, features, board, board.chr_banks, at)
    if sizes := tuple(n for n in board.chr_banks if prefers_chr_rom or n <= USUAL_CHR_BANKS):
        with suppress(Overflow):
            return _with_text(assets, use, features, board, sizes, at)
    return _with_text(assets, use, features, board, (), at)


def as_screen(world: World) -> Screen:
    """It loads the world's tiles and colours. Its nametable tells where each tile has gone."""
    numbers = bytes(range(len(world.tiles) // tiles.TILE_BYTES))
    name = f"worlds.{world.name}"
    return Screen(
        name,
        world.tiles,
        numbers,
        world.palette,
        animations=world.animations,
        sources=world.sources,
        has_given_palettes=world.has_given_palettes,
    )


def _screens(assets: Assets, use: AssetUse, features: Collection[str]) -> list[Screen]:
    """Those of the worlds come last."""
    own = [assets.screens[name] for name in use.screens if "screens" in features]
    return own + [as_screen(assets.worlds[name]) for name in use.worlds if WORLD in features]


def _cannot_animate(name: str, board: Board, at: Location) -> Overflow:
    what = f"`{name}`" if "." in name else f"screen `{name}`"
    message = f"{what} is animated, and the board `{board.name}` cannot change its tiles"
    hint = 'set `mapper = "auto"`, which takes a board with CHR-RAM, or set `animated = false`'
    failure = Overflow([Diagnostic(Code.BAD_ASSET_OPTION, at, message, hint)])
    failure.shortage = Shortage("CHR-RAM", "bytes", CHR_BYTES, 0, [])
    return failure


def _scripts(screens: list[PlacedScreen], use: AssetUse, at: Location) -> dict[str, Script]:
    """A screen also plays the tiles of those that can show beside it."""
    own = {each.screen.name: each.animations for each in screens}
    played = dict(own)
    for first, second in use.screen_pairs if screens else ():
        played[first] += own[second]
    scripts = {name: script_of(name, a, use.tiles_per_vblank, at) for name, a in played.items()}
    return scripts if any(scripts.values()) else {}


def _with_text(
    assets: Assets,
    use: AssetUse,
    features: Collection[str],
    board: Board,
    sizes: tuple[int, ...],
    at: Location,
) -> Arrangement:
    """`sizes` are the numbers of banks that the CHR-ROM may have. Without any, it is RAM."""
    if not assets.chr and use.placeholder_tiles:
        figures = (bytes(map(int, figure.replace(" ", ""))) for figure in _PLACEHOLDERS)
        assets = assets._replace(chr=tiles.BLANK + b"".join(map(tiles.encode, figures)))
    text = (
        use.text if _PRINTING.intersection(features) else replace(use.text, printed=[], possible=[])
    )
    of_texts = Wording(assets, use, features).glyphs() if TEXT in features else {}
    text = replace(text, printed=[code for code in text.printed if code not in of_texts])
    if "check_text" in features:
        with suppress(Failure):  # the game's own tiles come first
            glyphs = wanted_glyphs(text, assets.font, True, at) | of_texts
            return _arrange(assets, use, features, board, sizes, glyphs, True, at)
    has_glyphs = text.printed or text.possible or of_texts
    glyphs = wanted_glyphs(text, assets.font, False, at) | of_texts if has_glyphs else {}
    return _arrange(assets, use, features, board, sizes, glyphs, False, at)


def _arrange(
    assets: Assets,
    use: AssetUse,
    features: Collection[str],
    board: Board,
    sizes: tuple[int, ...],
    glyphs: dict[int, bytes],
    has_check_text: bool,
    at: Location,
) -> Arrangement:
    if is_tall := use.sprite_height == TALL:
        assets = with_tall_sprites(assets, use)
    has_figures = use.instances or "figure_draw" in features
    shown = shown_parts(assets, use, "metasprite_animation" in features) if has_figures else {}
    screens = _screens(assets, use, features)
    sprites, palettes, numbered = assets.sprites, SpritePalettes({}), numbered_tiles(assets.chr)
    raw = [assets.nametable, *(each.nametable for each in screens if not each.tiles)]
    taken = {number for nametable in raw for number in nametable[: COLUMNS * ROWS]}
    if not (screens or is_tall or WORLD in features) and all(
        sprites[name].is_raw for name in shown
    ):
        taken.update(part.tile for parts in shown.values() for part in parts)
        first = numbered or [tiles.BLANK]
        lettering = Lettering(add_glyphs(first, glyphs, taken, True, at), has_check_text)
        chr_ = b"".join(first) + assets.chr[len(first) * tiles.TILE_BYTES :]
        if not sizes:
            loaded = RamTiles(chr_[:TABLE_BYTES], chr_[TABLE_BYTES:], [], {})
            return Arrangement(b"", 0, sprites, palettes, [], lettering, loaded)
        return Arrangement(chr_.ljust(CHR_BYTES, b"\0"), 0, sprites, palettes, [], lettering)
    is_numbered = _NUMBERING.intersection(features) or any(not each.tiles for each in screens)
    background = (
        [*(numbered or [tiles.BLANK])] if (is_numbered and assets.chr) or not screens else []
    )
    lettering = Lettering(add_glyphs(background, glyphs, taken, False, at), has_check_text)
    staying = numbered if use.numbers_sprite_tiles else []
    table = PatternTable(staying + [tiles.BLANK] * (is_tall and len(staying) % 2))
    status = add_status_tiles(background, table, board, is_tall) if STATUS in features else None
    sprites, palettes = arrange_sprites(assets, use, shown, table, at, has_chr_ram=not sizes)
    chr_tiles = len(numbered) * bool(is_numbered or not screens)
    others = [
        User("numbered tiles", "chr", chr_tiles),
        User("letters", "font", len(background) - chr_tiles if glyphs else 0),
        *users_of_tiles(shown, use),
    ]
    space = glyphs.get(NOTHING, tiles.BLANK)
    furnisher = None
    if "sheets" in features:
        furnisher = Furnisher(assets, use.cells, space, at, has_boxes="boxes" in features)
    if not sizes:
        sets = TileSets(background, others, at)
        placed = place_screens(screens, use.screen_pairs, sets, furnisher)
        ram: RamTiles | None = sets.tiles(table.tiles, _scripts(placed, use, at))
        chr_ = b""
    else:
        is_counted = bool(status) and board.counts_lines  # by the PPU's going between the tables
        banks = Banks(sizes, background, table.tiles, others, at, shares_tables=not is_counted)
        placed, ram = place_screens(screens, use.screen_pairs, banks, furnisher), None
        chr_ = banks.chr()
    if glyphs and _PRINTING.intersection(features):
        placed = [each._replace(screen=with_inks(each.screen)) for each in placed]
    own, worlds = placed[: len(use.screens)], placed[len(use.screens) :]
    return Arrangement(chr_, 1, sprites, palettes, own, lettering, ram, worlds, status, is_tall)
