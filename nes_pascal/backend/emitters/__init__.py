"""Replaces builtin calls, and what else the 6502 has no instruction for, with plain IR.

That is then optimized along with the code around it.
"""

from nes_pascal.backend.emitters import (
    checks,
    controllers,
    drawing,
    figures,
    frame,
    metasprites,
    picture,
    regions,
    saves,
    signs,
    sprites,
    worlds,
)
from nes_pascal.backend.emitters.external import expand_external
from nes_pascal.backend.emitters.products import Plan, Products, plan_products
from nes_pascal.backend.emitters.site import EMITTERS, Site, call_runtime
from nes_pascal.backend.runtime import SCRATCH, WIDE_SCRATCH, Runtime
from nes_pascal.builtins import BuiltinDescriptor, Phase
from nes_pascal.builtins.metasprites import METASPRITE_SHOW
from nes_pascal.ir.model import Builtin, Bytes, Cell, External, Op, Routine
from nes_pascal.ir.operations import PRODUCTS, Kind
from nes_pascal.ir.program import Program

__all__ = [
    "checks",
    "controllers",
    "drawing",
    "expand",
    "figures",
    "frame",
    "metasprites",
    "picture",
    "regions",
    "saves",
    "signs",
    "sprites",
    "worlds",
]


def expand(program: Program, runtime: Runtime, for_speed: bool) -> list[Routine]:
    """Gives the routines that have changed, callees first."""
    routines = program.routines()
    used: dict[tuple[BuiltinDescriptor, Phase], list[Bytes]] = {}
    for op in (op for routine in routines for op in routine.ops()):
        if isinstance(op.callee, Builtin):
            used.setdefault((op.callee.builtin, op.callee.phase), []).append(op.a)
            runtime.request(op.callee.builtin.features, op.at)
            if op.callee.builtin is METASPRITE_SHOW and op.at:  # the waits draw because of it
                runtime.askers.setdefault("metasprite_draw", set()).add(op.at)
            if op.callee.phase is not Phase.SETUP:
                runtime.request(op.callee.builtin.queued_features, op.at)
    changed = [routine for routine in routines if any(map(_needs_expanding, routine.ops()))]
    plan = plan_products(changed, lambda: Site(program, runtime, used, for_speed))
    used_by_nmi: set[str] = set()
    for routine in changed:
        site = Site(program, runtime, used, for_speed)
        _expand(routine, site, plan)
        if routine.in_nmi:
            used_by_nmi.update([SCRATCH] if site.uses_scratch else [])
            used_by_nmi.update([WIDE_SCRATCH] if site.uses_wide_scratch else [])
    for area in sorted(used_by_nmi):
        offsets = range(runtime.variable(area).size)
        if program.on_vblank:
            _preserve(program.on_vblank, [runtime.cell(area, offset) for offset in offsets])
    return changed


def _needs_expanding(op: Op) -> bool:
    return op.kind in PRODUCTS or isinstance(op.callee, Builtin | External)


def _expand(routine: Routine, site: Site, plan: Plan) -> None:
    site.blocks = []
    for block in routine.blocks:
        ops, exit_, targets = block.ops, block.exit, block.targets
        block.ops, products = [], Products(site, plan)
        site.start(block)
        for op in ops:
            site.at = op.at
            if isinstance(op.callee, Builtin):
                site.builtin, site.phase = op.callee.builtin, op.callee.phase
                site.arguments, site.results, site.reads = op.a, op.dst, op.callee.reads
                site.view = op.callee.view
                EMITTERS.get(site.builtin, call_runtime)(site)
            elif isinstance(op.callee, External):
                expand_external(site, op, op.callee)
            elif op.kind in PRODUCTS:
                products.expand(op)
            else:
                site.block.ops.append(op)
            if products.divided:
                products.note(op)
        site.block.exit, site.block.targets = exit_, targets
    routine.blocks = site.blocks


def _preserve(callback: Routine, cells: list[Cell]) -> None:
    """The main thread may have been in the middle of using them."""
    saved = [(cell, Cell()) for cell in cells]
    callback.blocks[0].ops[:0] = [Op(Kind.COPY, (copy,), (cell,)) for cell, copy in saved]
    for block in callback.blocks:
        if block.exit.kind is Kind.RETURN:
            block.ops += [Op(Kind.COPY, (cell,), (copy,)) for cell, copy in saved]
