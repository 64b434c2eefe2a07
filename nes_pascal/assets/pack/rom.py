"""Writes the assets that one program uses as ca65 source."""

from collections.abc import Collection
from functools import lru_cache
from itertools import groupby

from nes_pascal.assets.models.bundle import Assets
from nes_pascal.assets.models.interface import AssetUse, data_symbol
from nes_pascal.assets.models.screens import KEEP
from nes_pascal.assets.models.tall_sprites import TALL
from nes_pascal.assets.pack.arrangement import Arrangement
from nes_pascal.assets.pack.labels import blob, exported, store_listed
from nes_pascal.assets.pack.lettering import NOTHING
from nes_pascal.assets.pack.screen_places import PlacedScreen
from nes_pascal.assets.pack.sheets import pack_sheets
from nes_pascal.assets.pack.shelf import Shelf, bank_symbol
from nes_pascal.assets.pack.sprites import pack_sprites
from nes_pascal.assets.pack.texts import pack_texts
from nes_pascal.assets.pack.tile_codec import compress_tiles
from nes_pascal.assets.pack.tile_scripts import pack_scripts
from nes_pascal.assets.pack.tile_sets import Compress, pack_tiles
from nes_pascal.assets.pack.wording import TEXT, Wording
from nes_pascal.assets.pack.world_plan import band_lines

MAX_PACKET = 127
NOTHING_SOLID = bytes(120)
NMI_ON, SPRITE_TABLE, BACKGROUND_TABLE, TALL_SPRITES = 0x80, 0x08, 0x10, 0x20
SHOW_BACKGROUND, SHOW_SPRITES = 0x0A, 0x14


@lru_cache(maxsize=512)  # a link may try several boards
def compress(data: bytes) -> bytes:
    """Into the packets of runtime/video/nametable.s. Only a run that saves room is packed."""
    packets: list[bytearray] = []
    for value, run in groupby(data):
        remaining = len(list(run))
        while remaining > 2:
            count = min(remaining, MAX_PACKET)
            packets.append(bytearray((128 + count, value)))
            remaining -= count
        for _ in range(remaining):
            if not packets or packets[-1][0] >= MAX_PACKET:
                packets.append(bytearray(1))
            packets[-1][0] += 1
            packets[-1].append(value)
    return b"".join(packets) + b"\0"


def screen_record(placed: PlacedScreen, has_nametable: bool = True) -> bytes:
    """See runtime/video/screens.s."""
    palette = placed.screen.palette
    colors = [palette[4 * number + slot] for slot in (1, 2, 3) for number in range(4)]
    return bytes([*colors, palette[0]]) + compress(placed.nametable if has_nametable else b"")


def _pack_screens(art: Arrangement, control: int, shelf: Shelf) -> None:
    """The tables start with screen 0, which stands for none."""
    tables = [0, *(each.table for each in (*art.screens, *art.worlds))]
    if art.ram:
        shelf.lines += exported("nes_screen_set", bytes(tables)) if art.ram.sets else []
    else:
        controls = bytes(control | BACKGROUND_TABLE * (table % 2) for table in tables)
        shelf.lines += exported("nes_screen_bank", bytes(table // 2 for table in tables))
        shelf.lines += exported("nes_screen_control", controls)
    records = [(each.screen.name, screen_record(each)) for each in art.screens]
    records += [(each.screen.name, screen_record(each, False)) for each in art.worlds]
    store_listed(shelf, "screens", "nes_screen", [("none", b""), *records])


def _pack_backgrounds(
    assets: Assets, features: Collection[str], art: Arrangement, control: int, shelf: Shelf
) -> None:
    solid = assets.collision_map or NOTHING_SOLID
    if "load_background" in features:
        names = blob("nes_nametable", "nametable", "nametable", compress(assets.nametable))
        if shelf.store("nametable", [names]):
            shelf.lines += [f".exportzp nes_nametable_prg = <{bank_symbol(names.label)}"]
    if "collision_map" in features:
        shelf.store_in_view(blob("nes_collision_map", "collision_map", "collision_map", solid))
    if "screens" in features:
        _pack_screens(art, control, shelf)
    if "screen_collision" in features:
        maps = [(each.screen.name, each.screen.solid or solid) for each in art.screens]
        maps += [(each.screen.name, solid) for each in art.worlds]
        store_listed(shelf, "solids", "nes_solid", [("none", solid), *maps], is_hot=True)


def _for_drawing(art: Arrangement, features: Collection[str], mirroring: str) -> list[str]:
    lines = []
    if "glyphs" in features:
        first, numbers = art.lettering.table()
        lines += [f".exportzp nes_first_glyph = {first}, nes_glyph_count = {len(numbers) - 1}"]
        lines += [f".exportzp nes_has_check_text = {int(art.lettering.has_check_text)}"]
        lines += exported("nes_glyphs", numbers)
    if "drawing_shadow" in features:
        lines += [f".exportzp nes_mirrored = {8 if mirroring == 'vertical' else 4}"]
    return lines


def pack(
    assets: Assets,
    use: AssetUse,
    features: Collection[str],
    art: Arrangement,
    mirroring: str,
    region: str,
    shelf: Shelf,
    compressed_tiles: Compress = compress_tiles,
) -> None:
    control = NMI_ON | SPRITE_TABLE * art.sprite_table | TALL_SPRITES * (use.sprite_height == TALL)
    shelf.lines += [
        f".exportzp nes_control = {control}, nes_sprite_height = {use.sprite_height}",
        f".exportzp nes_mask = {SHOW_BACKGROUND | SHOW_SPRITES * ('sprites' in features)}",
        *_for_drawing(art, features, mirroring),
    ]
    if art.status:
        shelf.lines += art.status.lines()
        shelf.lines += band_lines([assets.worlds[name] for name in use.worlds])
    _pack_backgrounds(assets, features, art, control, shelf)
    if art.ram:
        owners = {each.table: each.screen.name for each in reversed([*art.screens, *art.worlds])}
        pack_tiles(art.ram, owners, features, shelf, compressed_tiles)
    if "sheets" in features:
        pack_sheets([*art.screens, *art.worlds], use, art.lettering.numbers.get(NOTHING, 0), shelf)
    if TEXT in features:
        pack_texts(Wording(assets, use, features), use, features, shelf)
    if art.ram and art.ram.scripts:
        pack_scripts(art.ram.scripts, use.tiles_per_vblank, shelf)
    if "sprite_palettes" in features:
        rows = [[*art.palettes.colors.get(number, ()), KEEP, KEEP, KEEP] for number in range(4)]
        shelf.lines += exported(
            "nes_sprite_colors", bytes(row[slot] for slot in range(3) for row in rows)
        )
    pack_sprites(assets.sprites | art.sprites, use, features, shelf)
    for name in use.data:
        for number, stripe in enumerate(assets.data[name].stripes):
            shelf.store_array(data_symbol(name, number), name, stripe)
    if "sound_tick" in features:
        from nes_pascal.assets.pack.sound.rom import Audio

        Audio.of(assets, use, features, region).pack(shelf)
