"""Describes a packed world for the tools, in terms that last from one build to the next."""

from hashlib import blake2b

from msgspec import msgpack

from nes_pascal.assets.models import tiles
from nes_pascal.assets.models.worlds import World
from nes_pascal.assets.pack.world_objects import grouped
from nes_pascal.assets.pack.worlds import WorldPacker
from nes_pascal.debuginfo.worlds import CellFacts, Level, WorldFacts


def _pictures(world: World) -> list[bytes]:
    """Each cell's pixels, as colours. The backdrop is left out, since any cell may show it."""
    patterns = list(map(tiles.decode, tiles.split(world.tiles)))
    rows = ([255, *world.palette[start + 1 : start + 4]] for start in range(0, 16, 4))
    palettes = [bytes(row).ljust(256) for row in rows]
    return [
        b"".join(patterns[tile] for tile in cell.tiles).translate(palettes[cell.palette])
        for cell in world.cells
    ]


def _origins(world: World) -> dict[int, str]:
    layout, origins = world.layout, dict[int, str]()
    pages = dict.fromkeys(place for row in layout.rows for place in row)
    for order, (atlas, page) in enumerate(pages):
        cells = layout.atlases[atlas].page(page)
        origins |= {each: f"{order}:{cells.index(each)}" for each in set(cells) - origins.keys()}
    for cell, origin in sorted(origins.items(), key=lambda pair: pair[1]):
        while (cell := world.cells[cell].beneath) not in origins:
            origins[cell] = origin = f"beneath {origin}"
    return origins


def _level(world: World, numbers: bytes, is_doubled: bool) -> Level:
    """`numbers` are those of its cells in the ROM."""
    pictures, origins = _pictures(world), _origins(world)
    cells: list[CellFacts] = [
        {
            "number": numbers[own],
            "solid": cell.solid,
            "kinds": list(cell.kinds),
            "look": blake2b(pictures[own] + pictures[cell.beneath], digest_size=6).hexdigest(),
            "origin": origins.get(own, ""),
        }
        for own, cell in enumerate(world.cells)
    ]
    return {
        "width": world.width,
        "height": world.height,
        "allowsOddBar": is_doubled,
        "cells": cells,
        "objects": [(each.kind, each.x, each.y) for group in grouped(world) for each in group],
    }


def facts_of(packer: WorldPacker) -> WorldFacts:
    worlds, doubled = packer.plan.worlds, packer.plan.doubled
    levels = [_level(w, packer.cell_numbers(n), w.name in doubled) for n, w in enumerate(worlds)]
    return WorldFacts(packer.kinds, levels, [msgpack.encode(each.layout) for each in worlds])
