"""Shelves the tiles of figures that load when they are shown. See runtime/boards/figure_room.s.

They are not compressed: they load while the game runs, and unpacking a vblank's worth of them
would take a quarter of the frame.
"""

from collections.abc import Collection

from nes_pascal.assets.models.interface import AssetUse
from nes_pascal.assets.models.sprites import LoadedTiles
from nes_pascal.assets.models.tiles import TABLE_TILES, TILE_BYTES
from nes_pascal.assets.pack.labels import blob, exported, far_pointers
from nes_pascal.assets.pack.shelf import Shelf, byte_lines
from nes_pascal.debuginfo.checks import CheckKind

PAGE_TILES = 4  # room is handed out in such pages
PAGES = TABLE_TILES // PAGE_TILES
MAX_FILE_NAME = 31  # as in runtime/core/checks.s
_FLAGS = {
    "drawing": "HAS_DRAWING",
    "drawn_sprites": "DRAWS_FIGURES",
    "metasprite_draw": "SHOWS_METASPRITES",
    "screens": "HAS_SCREENS",
    "scroll": "HAS_SCROLL",
    "sprite_rotation": "ROTATES_SPRITES",
    "tile_animation": "ANIMATES_TILES",
}


def pages_for(tiles: int) -> int:
    return -(-tiles // PAGE_TILES)


def pack_loaded_tiles(
    figures: dict[str, LoadedTiles], use: AssetUse, features: Collection[str], shelf: Shelf
) -> None:
    """The figures count from 1."""
    blobs = [
        blob(f"nes_figure_tiles_{number}", "sprites", name, own.chr)
        for number, (name, own) in enumerate(figures.items(), 1)
    ]
    is_far = shelf.store("figure_tiles", blobs)
    counts = [len(own.chr) // TILE_BYTES for own in figures.values()]
    owners = (list(figures).index(use.frames[each.frame - 1].asset) + 1 for each in use.instances)
    shelf.lines += [
        *far_pointers("nes_figure_tiles", [each.label for each in blobs], is_far),
        *exported("nes_figure_last_tile", bytes(count - 1 for count in counts)),
        *exported("nes_figure_pages", bytes(map(pages_for, counts))),
        *exported("nes_metasprite_figure", bytes(owners)),
    ]
    shelf.board_files += ["figure_loading", "figure_room", "figure_upload"]
    shelf.defines |= {
        "LOADED_FIGURES": len(figures),
        "FIGURE_PAGES": next(iter(figures.values())).free_pages,
        "TILES_PER_VBLANK": use.figure_tiles_per_vblank or 0,
        **{flag: 1 for feature, flag in _FLAGS.items() if feature in features},
    }
    if any(each.file for each in use.holders):
        shelf.defines |= {"CHECKS_FIGURES": 1, "DRAWING_CHECK": len(use.instances)}
        shelf.lines += _check_records(use)
        shelf.board_files += [] if "checks" in features else ["only_check"]


def _check_records(use: AssetUse) -> list[str]:
    """For each holder, the low byte of its line and then what `nes_check_failed` reads."""
    lines, labels = [], []
    for number, each in enumerate(use.holders):
        halves = f"nes_metasprite_{number}_line_low,nes_metasprite_{number}_line_high"
        name = each.file.encode(errors="replace")[:MAX_FILE_NAME]
        labels.append(f"nes_metasprite_{number}_check")
        lines += [f".importzp {halves}", f"{labels[-1]}: .byte {halves}"]
        lines += byte_lines(bytes([CheckKind.NO_ROOM_FOR_A_FIGURE, *name, 0]))
    return lines + far_pointers("nes_metasprite_check", labels, is_far=False)
