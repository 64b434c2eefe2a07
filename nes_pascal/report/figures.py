"""Gathers the report's figures, as the plain data that `--format json` prints."""

import json
from collections.abc import Iterable
from typing import Any

from nes_pascal.assets.models import tiles
from nes_pascal.backend.budgets import STACK_BYTES, VBLANK_CYCLES, vblank_cycles, vblank_shares
from nes_pascal.backend.runtime import Runtime
from nes_pascal.build.debugging import HEADER_BYTES
from nes_pascal.build.link import PRG_BYTES, PRG_START, RAM_BYTES, ZERO_PAGE_BYTES, Layout, Module
from nes_pascal.build.one_file import Translation
from nes_pascal.build.settings import RomSettings
from nes_pascal.cartridge.boards import CARTRIDGES
from nes_pascal.report.asset_sizes import asset_sizes
from nes_pascal.report.reasons import reasons
from nes_pascal.runtime.features import Feature
from nes_pascal.semantics.program.resources import OAM_ENTRIES

Json = dict[str, Any]
BANK_TILES = 2 * tiles.TABLE_TILES


def _sizes(modules: Iterable[Module]) -> dict[str, int]:
    sizes = {"rom": 0, "ram": 0, "zero_page": 0}
    for module in modules:
        for segment, (start, size) in module.segments.items():
            if segment not in ("HEADER", "CHR"):
                area = "ram" if start >= ZERO_PAGE_BYTES else "zero_page"
                sizes["rom" if start >= PRG_START else area] += size
    return sizes


def _largest_first(rows: Iterable[Json], key: str = "bytes") -> list[Json]:
    return sorted(rows, key=lambda row: -row[key])


def _placed(rows: Iterable[tuple[int, int, str]]) -> list[Json]:
    return _largest_first({"name": name, "address": at, "bytes": size} for at, size, name in rows)


def _budgets(image: bytes, layout: Layout, mapper: str, stack: int, vblank: int) -> Json:
    drawn = sum(tile != tiles.BLANK for tile in tiles.split(image[HEADER_BYTES + PRG_BYTES :]))
    entries = {*layout.state["sprites"].values(), *layout.state["metasprite_entries"]}
    rows = {
        "rom": (layout.usage.rom, PRG_BYTES, "bytes"),
        "ram": (layout.usage.ram, RAM_BYTES, "bytes"),
        "zero_page": (layout.usage.zero_page, ZERO_PAGE_BYTES, "bytes"),
        "stack": (stack, STACK_BYTES, "bytes"),
        "oam": (len(entries), OAM_ENTRIES, "sprites"),
        "chr": (drawn, max(CARTRIDGES[mapper].chr_banks) * BANK_TILES, "tiles"),
        "vblank": (vblank, VBLANK_CYCLES, "cycles"),
    }
    return {
        key: dict(zip(("used", "limit", "unit"), row, strict=True)) for key, row in rows.items()
    }


def _cost(feature: Feature, module: Module, runtime: Runtime) -> Json:
    sizes = _sizes([module])
    sizes["ram"] += sum(array.size for array in runtime.arrays([feature]))
    return {"name": feature.name, **sizes}


def gather(
    name: str, settings: RomSettings, translation: Translation, image: bytes, layout: Layout
) -> Json:
    info, needs = json.loads(translation.outputs.info), translation.outputs.needs
    runtime = Runtime(0, len(layout.state["metasprites"]), settings.background_queue)
    features = [runtime.features[each] for each in layout.features]
    program, packed, *assembly = layout.modules[: -len(features)]
    why = reasons(features, info["askers"])
    shares = vblank_shares(features, settings.background_queue)
    costs = [
        _cost(feature, module, runtime) | {"vblank": shares[feature.name]} | why[feature.name]
        for feature, module in zip(features, layout.modules[-len(features) :], strict=True)
    ]
    own = _sizes([program])
    own["ram"] -= sum(array.size for array in runtime.arrays(features))  # it only reserves them
    parts = {
        "program": own,
        "assets": _sizes([packed]),
        "runtime": {area: sum(cost[area] for cost in costs) for area in own},
        "assembly": _sizes(assembly),
    }
    vblank = vblank_cycles(features, settings.background_queue)
    aliases = {label for feature in features for label in feature.labels}
    return {
        "name": name,
        "mapper": settings.mapper,
        "optimize": settings.optimize,
        "budgets": _budgets(image, layout, settings.mapper, info["stack"], vblank),
        "parts": [{"name": part, **sizes} for part, sizes in parts.items()],
        "features": _largest_first(costs, "rom"),
        "routines": _placed(layout.routines),
        "constants": _largest_first({"name": n, "bytes": size} for n, _, size in info["tables"]),
        "variables": _placed(row for row in layout.variables if row[2] not in aliases),
        "state": [{"name": n, "bytes": size, "address": at} for at, size, n in layout.parts],
        "assets": _largest_first(asset_sizes(needs, translation.converted, settings)),
    }
