"""Gathers the report's figures, as the plain data that `--format json` prints."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import asdict

from nes_pascal.assets.models import tiles
from nes_pascal.backend.budgets import vblank_cycles, vblank_shares
from nes_pascal.backend.options import Options
from nes_pascal.backend.runtime import Runtime
from nes_pascal.build import steps
from nes_pascal.build.inquiry import from_here
from nes_pascal.build.messages import Product, decode
from nes_pascal.cartridge.boards import BOARDS
from nes_pascal.cartridge.header import HEADER_BYTES
from nes_pascal.cartridge.memory_map import (
    OAM_ENTRIES,
    PRG_BYTES,
    RAM_BYTES,
    STACK_BYTES,
    ZERO_PAGE_BYTES,
)
from nes_pascal.cartridge.timing import VBLANK_CYCLES
from nes_pascal.debuginfo.layout import Layout, Module, Placed, Usage
from nes_pascal.debuginfo.program import Asker, ProgramInfo
from nes_pascal.diagnostics.overflow import Shortage
from nes_pascal.report.reasons import reasons
from nes_pascal.runtime.features import Feature

Json = dict[str, Any]
BANK_TILES = 2 * tiles.TABLE_TILES
LISTS = ("parts", "features", "routines", "constants", "variables", "state", "assets")


def _sizes(modules: Iterable[Module]) -> dict[str, int]:
    usages = [asdict(module.usage) for module in modules]
    return {area: sum(usage[area] for usage in usages) for area in Usage.__struct_fields__}


def _largest_first(rows: Iterable[Json], key: str = "bytes") -> list[Json]:
    return sorted(rows, key=lambda row: -row[key])


def _placed(rows: Iterable[Placed]) -> list[Json]:
    return _largest_first({"name": r.name, "address": r.start, "bytes": r.size} for r in rows)


def _budgets(image: bytes, layout: Layout, mapper: str, stack: int, vblank: int) -> Json:
    drawn = sum(tile != tiles.BLANK for tile in tiles.split(image[HEADER_BYTES + PRG_BYTES :]))
    entries = {*layout.state["sprites"].values(), *layout.state["metasprite_entries"]}
    rows = {
        "rom": (layout.usage.rom, PRG_BYTES, "bytes"),
        "ram": (layout.usage.ram, RAM_BYTES, "bytes"),
        "zero_page": (layout.usage.zero_page, ZERO_PAGE_BYTES, "bytes"),
        "stack": (stack, STACK_BYTES, "bytes"),
        "oam": (len(entries), OAM_ENTRIES, "sprites"),
        "chr": (drawn, max(BOARDS[mapper].chr_banks) * BANK_TILES, "tiles"),
        "vblank": (vblank, VBLANK_CYCLES, "cycles"),
    }
    return {
        key: dict(zip(("used", "limit", "unit"), row, strict=True)) for key, row in rows.items()
    }


def _cost(feature: Feature, module: Module, runtime: Runtime) -> Json:
    sizes = _sizes([module])
    sizes["ram"] += sum(array.size for array in runtime.arrays([feature]))
    return {"name": feature.name, **sizes}


def gather(product: Product) -> Json:
    """Of a ROM that was linked, or that ran out of something on the way."""
    settings = product.settings
    heading = {"name": product.name, "mapper": settings.mapper, "optimize": settings.optimize}
    return heading | (_overflowing(product.shortage) if product.shortage else _fitting(product))


def _overflowing(shortage: Shortage) -> Json:
    """Nothing has an address, so only what ran out is known."""
    key = shortage.resource.lower().replace(" ", "_")
    users = (user._asdict() for user in shortage.users if user.size)
    return {
        "budgets": {key: {"used": shortage.used, "limit": shortage.limit, "unit": shortage.unit}},
        "overflow": {"budget": key, "users": _largest_first(users, "size")},
        **{name: [] for name in LISTS},
    }


def _fitting(product: Product) -> Json:
    assert product.linked and product.info and product.needs and product.converted is not None
    settings, image, layout = product.settings, product.linked.image, product.linked.layout
    info = decode(product.info, ProgramInfo)
    askers = {
        feature: [Asker(from_here(product.top, each.path), each.line) for each in own]
        for feature, own in info.askers.items()
    }
    runtime = Runtime(
        0, len(layout.state["metasprites"]), Options(background_queue=settings.background_queue)
    )
    features = [runtime.features[each] for each in layout.features]
    modules = layout.modules
    why = reasons(features, askers)
    shares = vblank_shares(features, settings.background_queue)
    costs = [
        _cost(feature, module, runtime) | {"vblank": shares[feature.name]} | why[feature.name]
        for feature, module in zip(features, modules.runtime, strict=True)
    ]
    own = _sizes([modules.program])
    own["ram"] -= sum(array.size for array in runtime.arrays(features))  # it only reserves them
    parts = {
        "program": own,
        "assets": _sizes([modules.assets]),
        "runtime": {area: sum(cost[area] for cost in costs) for area in own},
        "assembly": _sizes(modules.assembly),
    }
    vblank = vblank_cycles(features, settings.background_queue) + (info.callback_cycles or 0)
    aliases = {label for feature in features for label in feature.labels}
    return {
        "budgets": _budgets(image, layout, layout.cartridge.mapper, info.stack, vblank),
        "overflow": None,
        "parts": [{"name": part, **sizes} for part, sizes in parts.items()],
        "features": _largest_first(costs, "rom"),
        "routines": _placed(layout.routines),
        "constants": _largest_first({"name": t.name, "bytes": t.size} for t in info.tables),
        "variables": _placed(row for row in layout.variables if row.name not in aliases),
        "state": [{"name": p.name, "bytes": p.size, "address": p.start} for p in layout.parts],
        "assets": _largest_first(
            {"name": name or getattr(settings, kind), "kind": kind, "bytes": size}
            for kind, name, size in steps.asset_sizes(product.needs, product.converted, settings)
            if name or getattr(settings, kind)
        ),
    }
