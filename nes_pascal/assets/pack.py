"""Writes the assets that one program uses as ca65 source, with the cartridge's header."""

from collections.abc import Collection, Iterable
from itertools import groupby
from typing import NamedTuple

from nes_pascal.assets.interface import AssetUse
from nes_pascal.assets.pack_sprites import pack_sprites
from nes_pascal.assets.sprites import SpriteAsset

MAX_PACKET = 127
# Tiles 1 and 2 for `nes.set_sprite_zero` without CHR: a figure standing, and one cheering.
_PLACEHOLDERS = (
    "..3333.. .311113. .313313. ..3113.. .222222. 2.2222.2 ..2..2.. .22..22.",
    "2.3333.2 23111132 .313313. ..3113.. ..2222.. ..2222.. .2....2. 22....22",
)


class Assets(NamedTuple):
    chr: bytes | None
    nametable: bytes | None
    collision_map: bytes | None
    sprites: list[SpriteAsset]


def encode_tile(rows: Iterable[str]) -> bytes:
    """Eight rows of eight pixels, each `.` or 1 to 3."""
    pixels = [[int(pixel) for pixel in row.replace(".", "0")] for row in rows]
    return bytes(
        sum((pixel >> plane & 1) << 7 - x for x, pixel in enumerate(row))
        for plane in (0, 1)
        for row in pixels
    )


def compress(data: bytes) -> bytes:
    """Into the packets that runtime/load_background.s reads."""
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


def _bytes(data: bytes) -> list[str]:
    return [f".byte {','.join(map(str, data[i : i + 32]))}" for i in range(0, len(data), 32)]


def pack(assets: Assets, use: AssetUse, features: Collection[str], mirroring: str) -> str:
    lines = ['.segment "HEADER"', *_bytes(b"NES\x1a\2\1" + bytes([mirroring == "vertical"]))]
    lines.append('.segment "RODATA"')
    if assets.nametable and "load_background" in features:
        lines += [".export nes_nametable", "nes_nametable:", *_bytes(compress(assets.nametable))]
    if assets.collision_map and "collision_map" in features:
        lines += [".export nes_collision_map", "nes_collision_map:", *_bytes(assets.collision_map)]
    if "metasprites" in features:
        lines += pack_sprites(assets.sprites, use, features)
    tiles = assets.chr or b""
    if not tiles and use.placeholder_tiles:
        tiles = bytes(16) + b"".join(encode_tile(figure.split()) for figure in _PLACEHOLDERS)
    return "\n".join([*lines, '.segment "CHR"', *_bytes(tiles.rstrip(b"\0")), ""])
