"""Replaces builtin calls, and what else the 6502 has no instruction for, with plain IR.

That is then optimized along with the code around it.
"""

from itertools import pairwise

from nes_pascal.backend.emitters import (
    checks,
    controllers,
    drawing,
    figures,
    frame,
    metasprites,
    picture,
    rectangles,
    regions,
    saves,
    signs,
    sprites,
    worlds,
)
from nes_pascal.backend.emitters.external import expand_external
from nes_pascal.backend.emitters.products import Plan, Products
from nes_pascal.backend.emitters.site import EMITTERS, Site, call_runtime
from nes_pascal.ir.model import Builtin, External, Op, Routine
from nes_pascal.ir.operations import PRODUCTS

__all__ = [
    "checks",
    "controllers",
    "drawing",
    "expand",
    "figures",
    "frame",
    "metasprites",
    "needs_expanding",
    "picture",
    "rectangles",
    "regions",
    "saves",
    "signs",
    "sprites",
    "worlds",
]


def needs_expanding(op: Op) -> bool:
    return op.kind in PRODUCTS or isinstance(op.callee, Builtin | External)


def expand(routine: Routine, site: Site, plan: Plan, may_join: bool) -> None:
    site.blocks = []
    for block in routine.blocks:
        ops, exit_, targets = block.ops, block.exit, block.targets
        block.ops, products = [], Products(site, plan)
        site.start(block)
        for op, following in pairwise([*ops, exit_]):
            site.at, site.following = op.at, following if may_join else None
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
