"""Writes the assets that one program uses as ca65 source."""

from collections.abc import Collection
from itertools import groupby

from nes_pascal.assets.models.bundle import Assets
from nes_pascal.assets.models.interface import AssetUse, data_symbol
from nes_pascal.assets.models.screens import KEEP
from nes_pascal.assets.pack.arrangement import Arrangement
from nes_pascal.assets.pack.screen_places import PlacedScreen
from nes_pascal.assets.pack.shelf import Shelf, byte_lines
from nes_pascal.assets.pack.sprites import pack_sprites

MAX_PACKET = 127
NOTHING_SOLID = bytes(120)
NMI_ON, SPRITE_TABLE, BACKGROUND_TABLE = 0x80, 0x08, 0x10
SHOW_BACKGROUND, SHOW_SPRITES = 0x0A, 0x14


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


def _exported(label: str, data: bytes) -> list[str]:
    return [f".export {label}", f"{label}:", *byte_lines(data)]


def _pointers(label: str, items: list[bytes]) -> list[str]:
    names = {data: f"{label}_{n}" for n, data in enumerate(items)}
    lines = [line for data, name in names.items() for line in (f"{name}:", *byte_lines(data))]
    listed = ",".join(names[data] for data in items)
    lines += [f"{label}_low: .lobytes {listed}", f"{label}_high: .hibytes {listed}"]
    return [f".export {label}_low, {label}_high", *lines]


def _screens(screens: list[PlacedScreen], control: int) -> list[str]:
    """The tables start with screen 0, which stands for none. See runtime/video/screens.s."""
    tables = [0, *(each.table for each in screens)]
    records = [b""]
    for each in screens:
        palette = each.screen.palette
        colors = [palette[4 * number + slot] for slot in (1, 2, 3) for number in range(4)]
        records.append(bytes([*colors, palette[0]]) + compress(each.nametable))
    return [
        *_exported("nes_screen_bank", bytes(table // 2 for table in tables)),
        *_exported(
            "nes_screen_control", bytes(control | BACKGROUND_TABLE * (t % 2) for t in tables)
        ),
        *_pointers("nes_screen", records),
    ]


def _for_drawing(art: Arrangement, features: Collection[str], mirroring: str) -> list[str]:
    lines = []
    if "glyphs" in features:
        first, numbers = art.lettering.table()
        lines += [f".exportzp nes_first_glyph = {first}, nes_glyph_count = {len(numbers) - 1}"]
        lines += [f".exportzp nes_has_check_text = {int(art.lettering.has_check_text)}"]
        lines += _exported("nes_glyphs", numbers)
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
) -> None:
    control = NMI_ON | SPRITE_TABLE * art.sprite_table
    shelf.lines += [
        f".exportzp nes_control = {control}",
        f".exportzp nes_mask = {SHOW_BACKGROUND | SHOW_SPRITES * ('sprites' in features)}",
        *_for_drawing(art, features, mirroring),
    ]
    solid = assets.collision_map or NOTHING_SOLID
    if "load_background" in features:
        shelf.lines += _exported("nes_nametable", compress(assets.nametable))
    if "collision_map" in features:
        shelf.lines += _exported("nes_collision_map", solid)
    if "screens" in features:
        shelf.lines += _screens(art.screens, control)
    if "screen_collision" in features:
        maps = [each.screen.solid or solid for each in art.screens]
        shelf.lines += _pointers("nes_solid", [solid, *maps])
    if "sprite_palettes" in features:
        rows = [[*art.palettes.colors.get(number, ()), KEEP, KEEP, KEEP] for number in range(4)]
        shelf.lines += _exported(
            "nes_sprite_colors", bytes(row[slot] for slot in range(3) for row in rows)
        )
    if "metasprites" in features:
        pack_sprites(art.sprites, use, features, shelf)
    for name in use.data:
        for number, stripe in enumerate(assets.data[name].stripes):
            shelf.store_array(data_symbol(name, number), name, stripe)
    if "sound_tick" in features:
        from nes_pascal.assets.pack.sound.rom import pack_audio

        songs, sounds = [assets.music[n] for n in use.music], [assets.sounds[n] for n in use.sounds]
        pack_audio(songs, sounds, features, region, shelf)
