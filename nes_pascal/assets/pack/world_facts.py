"""Describes a packed world for the tools, in terms that last from one build to the next."""

from hashlib import blake2b

from nes_pascal.assets.models import tiles
from nes_pascal.assets.models.worlds import World
from nes_pascal.assets.pack.world_objects import grouped
from nes_pascal.debuginfo.worlds import CellFacts, Level


def _pictures(world: World) -> list[bytes]:
    """Each cell's pixels, as colours. The backdrop is left out, since any cell may show it."""
    patterns = list(map(tiles.decode, tiles.split(world.tiles)))
    rows = ([255, *world.palette[start + 1 : start + 4]] for start in range(0, 16, 4))
    palettes = [bytes(row).ljust(256) for row in rows]
    return [
        b"".join(patterns[tile] for tile in cell.tiles).translate(palettes[cell.palette])
        for cell in world.cells
    ]


def describe_world(world: World, numbers: bytes, is_doubled: bool) -> Level:
    """`numbers` are those of its cells in the ROM."""
    pictures = _pictures(world)
    cells: list[CellFacts] = [
        {
            "number": number,
            "solid": cell.solid,
            "kinds": list(cell.kinds),
            "look": blake2b(picture + pictures[cell.beneath], digest_size=6).hexdigest(),
        }
        for cell, number, picture in zip(world.cells, numbers, pictures, strict=True)
    ]
    return {
        "width": world.width,
        "height": world.height,
        "allowsOddBar": is_doubled,
        "cells": cells,
        "objects": [(each.kind, each.x, each.y) for group in grouped(world) for each in group],
    }
