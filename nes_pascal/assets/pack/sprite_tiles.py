"""Gives the tiles of the figures that a program shows their numbers and their palettes."""

from functools import cache

from msgspec.structs import replace

from nes_pascal.assets.models import tiles
from nes_pascal.assets.models.bundle import Assets
from nes_pascal.assets.models.interface import AssetUse
from nes_pascal.assets.models.sprites import CLEAR, Component, Frame, LoadedTiles, SpriteAsset
from nes_pascal.assets.models.tall_sprites import SHARED_ATTRIBUTES, paired
from nes_pascal.assets.pack.figure_loading import PAGE_TILES, PAGES, pages_for
from nes_pascal.assets.pack.pattern_tables import PatternTable, too_many_sprite_tiles
from nes_pascal.assets.pack.sprite_colors import SpritePalettes, Used, share_palettes
from nes_pascal.diagnostics import Code, Failure, Location
from nes_pascal.diagnostics.overflow import Overflow, Shortage, User, overflow


def shown_parts(assets: Assets, use: AssetUse, is_animated: bool) -> dict[str, list[Component]]:
    parts: dict[str, list[Component]] = {}
    for named in use.frames:
        frames = assets.sprites[named.asset].animations[named.animation].frames
        shown = frames if named.frame is None and is_animated else [frames[named.frame or 0]]
        parts.setdefault(named.asset, []).extend(
            part for frame in shown for part in frame.components
        )
    return parts


def users_of_tiles(shown: dict[str, list[Component]], use: AssetUse) -> list[User]:
    counts = {name: len({part.tile for part in parts}) for name, parts in shown.items()}
    return [User("sprites", name, n * use.sprite_height // 8) for name, n in counts.items()]


def with_tall_sprites(assets: Assets, use: AssetUse) -> Assets:
    named = {each.asset for each in use.frames}
    tall = {name: _made_tall(assets.sprites[name], tiles.split(assets.chr)) for name in named}
    return assets._replace(sprites=assets.sprites | tall)


def _made_tall(asset: SpriteAsset, numbered: list[bytes]) -> SpriteAsset:
    """Its tiles are then 8x16, and its own."""
    blank, found = bytes([CLEAR * asset.is_colored]) * tiles.TILE_PIXELS, dict[bytes, int]()

    def pixels_of(part: Component) -> bytes:
        own = tiles.decode(numbered[part.tile]) if asset.is_raw else asset.tiles[part.tile]
        return tiles.flipped(own, part.attributes)

    @cache
    def joined(*parts: Component) -> list[Component]:
        result = []
        for pair in paired(parts, asset.colors_of):
            pixels = b"".join(blank if n is None else pixels_of(parts[n]) for n in pair[1:])
            x, _, _, attributes = parts[pair.first]
            tile = found.setdefault(pixels, len(found))
            result.append(Component(x, pair.y, tile, attributes & SHARED_ATTRIBUTES))
        return result

    tall = asset.with_frames(lambda f: Frame(f.duration, joined(*f.components), f.bounds))
    return replace(tall, tiles=list(found), is_raw=False)


def arrange_sprites(
    assets: Assets,
    use: AssetUse,
    shown: dict[str, list[Component]],
    table: PatternTable,
    at: Location,
    has_chr_ram: bool,
) -> tuple[dict[str, SpriteAsset], SpritePalettes]:
    """Adds their tiles to the table. If that cannot hold them all, each loads when it is shown."""
    used: Used = {
        n: (assets.sprites[n], [part.tile for part in parts]) for n, parts in shown.items()
    }
    plain = [
        part for n, parts in shown.items() if not assets.sprites[n].is_colored for part in parts
    ]
    palettes = share_palettes(used, {*use.sprite_palettes, *(p.attributes & 3 for p in plain)}, at)
    numbered, staying = tiles.split(assets.chr), list(table.tiles)

    def arranged(name: str, into: PatternTable) -> SpriteAsset:
        return _numbered_in(into, *used[name], palettes, numbered)

    together = PatternTable(staying)
    sprites = {name: arranged(name, together) for name in used}
    if together.surplus(()) <= 0:
        table.take_from(together)
        return sprites, palettes
    numbering = [User("numbered tiles", "chr", len(staying))] if staying else []
    if not has_chr_ram:
        users = users_of_tiles(shown, use)
        raise too_many_sprite_tiles(at, len(together.tiles), users + numbering, in_rom=True)
    free_pages = PAGES - pages_for(len(staying))
    for name in used:
        figure = arranged(name, own := PatternTable(()))
        if pages_for(len(own.tiles)) > free_pages:
            raise _too_large_alone(at, User("sprites", name, len(own.tiles)), numbering, free_pages)
        loaded = LoadedTiles(b"".join(own.tiles) or tiles.BLANK, free_pages)
        sprites[name] = replace(figure, loaded=loaded)
    if use.figure_tiles_per_vblank == 0:
        message = "the figures must load as they are shown, and the vblank has no time for a tile"
        hint = "lower `background_queue`, or shorten the vblank callback"
        raise Failure.of(Code.VBLANK_OVERRUN, at, message, hint)
    return sprites, palettes


def _numbered_in(
    table: PatternTable,
    asset: SpriteAsset,
    numbers: list[int],
    palettes: SpritePalettes,
    numbered: list[bytes],
) -> SpriteAsset:
    placed = {}
    for number in dict.fromkeys(numbers):
        pixels = tiles.decode(numbered[number]) if asset.is_raw else asset.tiles[number]
        pixels, palette = palettes.pattern(asset, pixels) if asset.is_colored else (pixels, 0)
        placed[number] = *table.add_sprite(pixels), palette

    def moved(part: Component) -> Component:
        tile, flips, palette = placed.get(part.tile, (0, 0, 0))
        kept = part.attributes & (0xFC if asset.is_colored else 0xFF)
        return part._replace(tile=tile, attributes=kept ^ flips | palette)

    return asset.with_components(lambda parts: list(map(moved, parts)))


def _too_large_alone(at: Location, figure: User, others: list[User], free_pages: int) -> Overflow:
    room = PAGE_TILES * free_pages
    message = f"the figure `{figure.name}` has {figure.size} tiles, and there is room for {room}"
    ways_out = {
        "sprites": "a figure loads whole; split it into several assets, and show one at a time",
        "numbered tiles": "hardware sprites keep all of `chr`; shorten it, or use only metasprites",
    }
    needed = tiles.TABLE_TILES - room + figure.size
    shortage = Shortage("CHR", "tiles", needed, tiles.TABLE_TILES, [figure, *others])
    return overflow(Code.TOO_MANY_TILES, at, message, shortage, ways_out)
