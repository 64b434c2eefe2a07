"""Gives the tiles of the figures that a program shows their numbers and their palettes."""

from nes_pascal.assets.models import tiles
from nes_pascal.assets.models.bundle import Assets
from nes_pascal.assets.models.interface import AssetUse
from nes_pascal.assets.models.sprites import Component, SpriteAsset
from nes_pascal.assets.pack.pattern_tables import (
    PatternTable,
    numbered_tiles,
    too_many_sprite_tiles,
)
from nes_pascal.assets.pack.sprite_colors import SpritePalettes, Used, share_palettes
from nes_pascal.diagnostics import Location
from nes_pascal.diagnostics.overflow import User


def shown_parts(assets: Assets, use: AssetUse, is_animated: bool) -> dict[str, list[Component]]:
    parts: dict[str, list[Component]] = {}
    for named in use.frames:
        frames = assets.sprites[named.asset].animations[named.animation].frames
        shown = frames if named.frame is None and is_animated else [frames[named.frame or 0]]
        parts.setdefault(named.asset, []).extend(
            part for frame in shown for part in frame.components
        )
    return parts


def arrange_sprites(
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
