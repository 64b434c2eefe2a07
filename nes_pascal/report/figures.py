"""Gathers the report's figures, as the plain data that `--format json` prints."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from nes_pascal.assets.models.screens import HEIGHT, WIDTH
from nes_pascal.assets.pack.arrangement import Arrangement
from nes_pascal.assets.pack.sizes import asset_sizes
from nes_pascal.backend.budgets import vblank_cycles, vblank_shares
from nes_pascal.backend.demands import Demands, runtime_arrays
from nes_pascal.backend.options import Options
from nes_pascal.backend.runtime import Runtime
from nes_pascal.banking.source import CROSSINGS
from nes_pascal.build import steps
from nes_pascal.build.inquiry import from_here
from nes_pascal.build.messages import Product, decode
from nes_pascal.build.packing import Packer
from nes_pascal.cartridge.memory_map import CARTRIDGE_RAM_START
from nes_pascal.debuginfo.layout import RAM_SEGMENTS, Layout, Module, Placed
from nes_pascal.debuginfo.program import Asker, ProgramInfo
from nes_pascal.diagnostics.overflow import Shortage, User
from nes_pascal.report.banks import banks, far_uses, resident_bytes
from nes_pascal.report.budgets import budgets, described
from nes_pascal.report.reasons import reasons
from nes_pascal.runtime.features import Feature

Json = dict[str, Any]
Sizes = Counter[str]  # by area
LISTS = (
    "parts",
    "features",
    "routines",
    "constants",
    "variables",
    "state",
    "assets",
    "worlds",
    "banks",
    "far_uses",
)


def _ram_at(address: int) -> str:
    return "cartridge_ram" if address >= CARTRIDGE_RAM_START else "ram"


def _sizes(modules: Iterable[Module]) -> Sizes:
    sizes = Sizes()
    for module in modules:
        sizes.update(rom=module.usage.rom, zero_page=module.usage.zero_page)
        for segment in module.segments:
            if segment.name in RAM_SEGMENTS:
                sizes[_ram_at(segment.start)] += segment.size
    return sizes


def _row(name: str, sizes: Sizes, layout: Layout) -> Json:
    areas = ["rom", "ram", "zero_page", *(["cartridge_ram"] if layout.cartridge.has_ram else [])]
    return {"name": name, **{area: sizes[area] for area in areas}}


def _largest_first(rows: Iterable[Json], key: str = "bytes") -> list[Json]:
    return sorted(rows, key=lambda row: -row[key])


def _reserved(features: list[Feature], runtime: Runtime, layout: Layout) -> Sizes:
    """The arrays that the program reserves for them."""
    sizes = Sizes()
    demands = Demands(sign_areas=layout.state["symbols"].get("nes_sign_areas", 0))
    for array in runtime_arrays(runtime, demands, features):
        sizes[_ram_at(layout.state["symbols"].get(array.name, 0))] += array.size
    return sizes


def _parts(layout: Layout, reserved: Sizes) -> list[Json]:
    """On a big board the program's object also holds the `data`, and the far calls."""
    modules = layout.modules
    data, crossings = (
        Sizes(rom=resident_bytes(layout, kind).total()) for kind in ("data", CROSSINGS)
    )
    crossings["rom"] += modules.program.size_of("MAIN") if modules.board else 0
    parts = {
        "program": _sizes([modules.program]) - reserved - data - crossings,
        "assets": _sizes([modules.assets]) + data,
        "runtime": _sizes(modules.runtime) + reserved,
        **({"board and far calls": _sizes(modules.board) + crossings} if modules.board else {}),
        "assembly": _sizes(modules.assembly),
    }
    return [_row(name, sizes, layout) for name, sizes in parts.items()]


def _joined(pieces: list[Placed]) -> list[Placed]:
    """A recursive routine has its entrances beside it, under its own name."""
    wholes: list[Placed] = []
    for each in sorted(pieces):
        last = wholes[-1] if wholes else None
        if last and (last.name, last.start + last.size) == (each.name, each.start):
            wholes[-1] = Placed(last.start, last.size + each.size, last.name)
        else:
            wholes.append(each)
    return wholes


def _routines(layout: Layout) -> list[Json]:
    """Lines that several routines share may have a copy in each of their banks."""
    cartridge = layout.cartridge
    own = (each for each in layout.residents if each.user.kind == "routines")
    found = [Placed(each.start, each.user.size, each.user.name) for each in own] or layout.routines
    return _largest_first(
        {
            "name": each.name,
            "address": cartridge.address_of(each.start),
            "bytes": each.size,
            "bank": cartridge.bank_of(each.start),
        }
        for each in _joined(found)
    )


def _constants(layout: Layout, info: ProgramInfo) -> list[Json]:
    sizes = [(each.name, each.size) for each in info.tables]
    if layout.residents:
        sizes = list(resident_bytes(layout, "constants").items())
    return _largest_first({"name": name, "bytes": size} for name, size in sizes)


def _assets(layout: Layout, packer: Packer, art: Arrangement, in_worlds: list[User]) -> list[Json]:
    """A `data` that is split over banks repeats a little at each cut."""
    placed, needs, rows = resident_bytes(layout, "data"), packer.needs, []
    sizes = asset_sizes(packer.assets, needs.assets, needs.features, art, needs.region)
    for kind, name, size in (*sizes, *in_worlds):
        if shown := name or getattr(packer.settings, kind):
            own = placed.get(name, size) if kind == "data" else size
            rows.append({"name": shown, "kind": kind, "bytes": own})
    return _largest_first(rows)


def _worlds(layout: Layout, users: list[User]) -> list[Json]:
    """A world is never less than one screen across, or down."""
    sizes, rows = {(kind, name): size for kind, name, size in users}, []
    for name, level in zip(layout.state["worlds"][1:], layout.state["levels"], strict=False):
        screens = max(level["width"] / WIDTH, 1) * max(level["height"] / HEIGHT, 1)
        size = sizes["worlds", name]
        rows.append(
            {
                "name": name,
                "screens": round(screens),
                "bytes": size,
                "bytes_per_screen": round(size / screens),
                "objects": len(level["objects"]),
                "object_bytes": sizes.get(("objects", name), 0),
            }
        )
    return _largest_first(rows)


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
        "cartridge": None,
        "budgets": {key: {"used": shortage.used, "limit": shortage.limit, "unit": shortage.unit}},
        "overflow": {"budget": key, "users": _largest_first(users, "size")},
        **{name: [] for name in LISTS},
    }


def _fitting(product: Product) -> Json:
    assert product.linked and product.info and product.needs and product.converted is not None
    settings, layout = product.settings, product.linked.layout
    info = decode(product.info, ProgramInfo)
    askers = {
        feature: [Asker(from_here(product.top, each.path), each.line) for each in own]
        for feature, own in info.askers.items()
    }
    runtime = Runtime(
        0, len(layout.state["metasprites"]), Options(background_queue=settings.background_queue)
    )
    features = [runtime.features[each] for each in layout.features]
    why = reasons(features, askers)
    shares = vblank_shares(features, settings.background_queue)
    costs = [
        _row(feature.name, _sizes([module]) + _reserved([feature], runtime, layout), layout)
        | {"vblank": shares[feature.name]}
        | why[feature.name]
        for feature, module in zip(features, layout.modules.runtime, strict=True)
    ]
    vblank = vblank_cycles(features, settings.background_queue) + (info.callback_cycles or 0)
    aliases = {label for feature in features for label in feature.labels}
    packer = steps.packer(product.needs, product.converted, settings)
    packer = packer.without_samples() if product.linked.lacks_samples else packer
    cartridge = layout.cartridge
    art = packer.arranged_on(cartridge)
    in_worlds = packer.world_sizes(cartridge.board, art)
    board, has_chr_rom = cartridge.board, bool(cartridge.chr_bytes)
    for_saves = packer.shelf(board, has_chr_rom).reserved_banks if cartridge.has_saves else 0
    in_banks = banks(layout, for_saves)
    return {
        "cartridge": described(cartridge),
        "budgets": budgets(product.linked, art, in_banks, vblank),
        "overflow": None,
        "parts": _parts(layout, _reserved(features, runtime, layout)),
        "features": _largest_first(costs, "rom"),
        "routines": _routines(layout),
        "constants": _constants(layout, info),
        "variables": _largest_first(
            {"name": each.name, "address": each.start, "bytes": each.size}
            for each in layout.variables
            if each.name not in aliases
        ),
        "state": [{"name": p.name, "bytes": p.size, "address": p.start} for p in layout.parts],
        "assets": _assets(layout, packer, art, in_worlds),
        "worlds": _worlds(layout, in_worlds),
        "banks": in_banks,
        "far_uses": far_uses(layout),
    }
