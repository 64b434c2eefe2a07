"""Decides where the art that one program uses goes: its tiles, its banks and its palettes."""

from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from nes_pascal.assets.models import tiles
from nes_pascal.assets.models.interface import AssetUse
from nes_pascal.assets.models.screens import COLUMNS, ROWS, Screen
from nes_pascal.assets.models.sound.songs import Song, Sound
from nes_pascal.assets.models.sprites import Component, SpriteAsset
from nes_pascal.assets.pack.lettering import Lettering, add_glyphs, wanted_glyphs
from nes_pascal.assets.pack.pattern_tables import (
    Banks,
    PatternTable,
    numbered_tiles,
    too_many_sprite_tiles,
)
from nes_pascal.assets.pack.screen_places import PlacedScreen, place_screens
from nes_pascal.assets.pack.sprite_colors import SpritePalettes, Used, share_palettes
from nes_pascal.diagnostics import Failure, Location
from nes_pascal.diagnostics.overflow import User

CHR_BYTES = 2 * tiles.TABLE_TILES * tiles.TILE_BYTES
_PRINTING = {"print", "print_number", "fill_tiles"}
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


class Assets(NamedTuple):
    chr: bytes
    nametable: bytes
    collision_map: bytes
    sprites: dict[str, SpriteAsset]
    screens: dict[str, Screen]
    data: dict[str, bytes]
    music: dict[str, Song]
    sounds: dict[str, Sound]
    font: bytes


class Arrangement(NamedTuple):
    chr: bytes
    sprite_table: int
    sprites: dict[str, SpriteAsset]  # with their final tile numbers and attributes
    palettes: SpritePalettes
    screens: list[PlacedScreen]
    lettering: Lettering


def _shown_parts(assets: Assets, use: AssetUse, is_animated: bool) -> dict[str, list[Component]]:
    parts: dict[str, list[Component]] = {}
    for named in use.frames:
        frames = assets.sprites[named.asset].animations[named.animation].frames
        shown = frames if named.frame is None and is_animated else [frames[named.frame or 0]]
        parts.setdefault(named.asset, []).extend(
            part for frame in shown for part in frame.components
        )
    return parts


def _arrange_sprites(
    assets: Assets,
    use: AssetUse,
    shown: dict[str, list[Component]],
    table: PatternTable,
    at: Location,
) -> tuple[dict[str, SpriteAsset], SpritePalettes]:
    used: Used = {
        n: (assets.sprites[n], [part.tile for part in parts]) for n, parts in shown.items()
    }
    plain = [
        part for n, parts in shown.items() if not assets.sprites[n].is_colored for part in parts
    ]
    palettes = share_palettes(used, {*use.sprite_palettes, *(p.attributes & 3 for p in plain)}, at)
    numbered = tiles.split(assets.chr)

    def arranged(asset: SpriteAsset) -> SpriteAsset:
        placed = {}
        for number in dict.fromkeys(used[asset.name][1]):
            pixels = tiles.decode(numbered[number]) if asset.is_raw else asset.tiles[number]
            pixels, palette = palettes.pattern(asset, pixels) if asset.is_colored else (pixels, 0)
            placed[number] = *table.add_sprite(pixels), palette

        def moved(part: Component) -> Component:
            tile, flips, palette = placed.get(part.tile, (0, 0, 0))
            kept = part.attributes & (0xFC if asset.is_colored else 0xFF)
            return part._replace(tile=tile, attributes=kept ^ flips | palette)

        return asset.with_components(lambda parts: list(map(moved, parts)))

    sprites = {name: arranged(asset) for name, (asset, _) in used.items()}
    if table.surplus(()) > 0:
        users = [User("sprites", name, len(set(numbers))) for name, (_, numbers) in used.items()]
        users += [
            User("numbered tiles", "chr", len(numbered_tiles(assets.chr)))
        ] * use.numbers_sprite_tiles
        raise too_many_sprite_tiles(at, len(table.tiles), users)
    return sprites, palettes


def arrange(
    assets: Assets, use: AssetUse, features: Collection[str], mapper: str, at: Location
) -> Arrangement:
    if not assets.chr and use.placeholder_tiles:
        figures = (bytes(map(int, figure.replace(" ", ""))) for figure in _PLACEHOLDERS)
        assets = assets._replace(chr=tiles.BLANK + b"".join(map(tiles.encode, figures)))
    text = (
        use.text if _PRINTING.intersection(features) else replace(use.text, printed=[], possible=[])
    )
    if "check_text" in features:
        with suppress(Failure):  # the game's own tiles come first
            glyphs = wanted_glyphs(text, assets.font, True, at)
            return _arrange(assets, use, features, mapper, glyphs, True, at)
    glyphs = wanted_glyphs(text, assets.font, False, at) if text.printed or text.possible else {}
    return _arrange(assets, use, features, mapper, glyphs, False, at)


def _arrange(
    assets: Assets,
    use: AssetUse,
    features: Collection[str],
    mapper: str,
    glyphs: dict[int, bytes],
    has_check_text: bool,
    at: Location,
) -> Arrangement:
    shown = _shown_parts(assets, use, "metasprite_animation" in features) if use.instances else {}
    screens = [assets.screens[name] for name in use.screens] if "screens" in features else []
    sprites, palettes, numbered = assets.sprites, SpritePalettes({}), numbered_tiles(assets.chr)
    raw = [assets.nametable, *(each.nametable for each in screens if not each.tiles)]
    taken = {number for nametable in raw for number in nametable[: COLUMNS * ROWS]}
    if not screens and all(sprites[name].is_raw for name in shown):
        taken.update(part.tile for parts in shown.values() for part in parts)
        first = numbered or [tiles.BLANK]
        lettering = Lettering(add_glyphs(first, glyphs, taken, True, at), has_check_text)
        chr_ = b"".join(first) + assets.chr[len(first) * tiles.TILE_BYTES :]
        return Arrangement(chr_.ljust(CHR_BYTES, b"\0"), 0, sprites, palettes, [], lettering)
    is_numbered = _NUMBERING.intersection(features) or any(not each.tiles for each in screens)
    background = (
        [*(numbered or [tiles.BLANK])] if (is_numbered and assets.chr) or not screens else []
    )
    lettering = Lettering(add_glyphs(background, glyphs, taken, False, at), has_check_text)
    table = PatternTable(numbered if use.numbers_sprite_tiles else ())
    sprites, palettes = _arrange_sprites(assets, use, shown, table, at)
    chr_tiles = len(numbered) * bool(is_numbered or not screens)
    others = [
        User("numbered tiles", "chr", chr_tiles),
        User("letters", "font", len(background) - chr_tiles if glyphs else 0),
        *(
            User("sprites", name, len({part.tile for part in parts}))
            for name, parts in shown.items()
        ),
    ]
    banks = Banks(mapper, background, table.tiles, others, at)
    placed = place_screens(screens, use.screen_pairs, banks)
    return Arrangement(banks.chr(), 1, sprites, palettes, placed, lettering)
