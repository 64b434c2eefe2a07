"""What the packer must know of a program, in case its figures load only when they are shown."""

from msgspec.structs import replace

from nes_pascal.assets.models.interface import AssetUse
from nes_pascal.backend import budgets
from nes_pascal.backend.demands import Demands
from nes_pascal.backend.runtime import Runtime
from nes_pascal.ir.operations import to_bytes
from nes_pascal.runtime.features import Feature

# As runtime/boards/figure_upload.s takes them.
CYCLES_AROUND_TILES, CYCLES_PER_TILE = 78, 151
MOST_TILES = 8  # each takes 18 bytes of RAM


def with_loading_facts(
    assets: AssetUse,
    runtime: Runtime,
    demands: Demands,
    features: list[Feature],
    callback_cycles: int | None,
) -> AssetUse:
    """The lines of the metasprites become symbols, so that moving one does not pack again."""
    is_drawn = any(feature.name in ("metasprite_draw", "figure_draw") for feature in features)
    is_checked = is_drawn and runtime.options.checks
    for number, each in enumerate(assets.holders if is_checked else ()):
        for half, value in zip(("low", "high"), to_bytes(each.line, 2), strict=True):
            demands.constants[f"nes_metasprite_{number}_line_{half}"] = value
    holders = [replace(e, file=e.file if is_checked else "", line=0) for e in assets.holders]
    instances, drawing = holders[: len(assets.instances)], assets.drawing and holders[-1]
    tiles = _tiles(features, runtime.queue_size, callback_cycles) if is_drawn else None
    return replace(assets, instances=instances, drawing=drawing, figure_tiles_per_vblank=tiles)


def _tiles(features: list[Feature], queue_size: int, callback_cycles: int | None) -> int:
    """They take the turn of what else sends tiles. A callback without a bound keeps half."""
    spare = budgets.spare_cycles(features, queue_size)
    shares = budgets.vblank_shares(features, queue_size)
    borrowed = sum(shares[feature.name] for feature in features if feature.vblank_per_tile)
    borrowed += budgets.lent_by_scrolling(features)
    if callback_cycles is None:
        callback_cycles = spare if borrowed else spare // 2
    cycles = borrowed + max(spare - callback_cycles, 0) - CYCLES_AROUND_TILES
    return min(max(cycles // CYCLES_PER_TILE, 0), MOST_TILES)
