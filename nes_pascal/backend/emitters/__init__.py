"""Replaces each builtin call with IR, which is then optimized along with the code around it."""

from nes_pascal.backend.emitters import controllers, frame, metasprites, picture, sprites
from nes_pascal.backend.emitters.site import EMITTERS, Site
from nes_pascal.backend.runtime import Runtime
from nes_pascal.builtins import BY_ID, Phase
from nes_pascal.ir.model import Builtin, Program, Routine

__all__ = ["controllers", "expand_builtins", "frame", "metasprites", "picture", "sprites"]


def expand_builtins(program: Program, runtime: Runtime) -> list[Routine]:
    """Gives the routines that have changed, callees first."""
    calls = {
        routine: [callee for callee in routine.callees() if isinstance(callee, Builtin)]
        for routine in program.routines()
    }
    used = {(call.id, call.phase) for each in calls.values() for call in each}
    for id_, phase in used:
        runtime.requested.update(BY_ID[id_].features)
        runtime.requested.update(BY_ID[id_].queued_features if phase is not Phase.SETUP else ())
    changed = [routine for routine in calls if calls[routine]]
    for routine in changed:
        _expand(routine, Site(runtime, used))
    return changed


def _expand(routine: Routine, site: Site) -> None:
    site.blocks = []
    for block in routine.blocks:
        ops, exit_, targets = block.ops, block.exit, block.targets
        block.ops = []
        site.start(block)
        for op in ops:
            if isinstance(op.callee, Builtin):
                site.at, site.id, site.phase = op.at, op.callee.id, op.callee.phase
                site.arguments, site.results = op.a, op.dst
                emitter = BY_ID[site.id].emitter
                assert emitter
                EMITTERS[emitter](site)
            else:
                site.block.ops.append(op)
        site.block.exit, site.block.targets = exit_, targets
    routine.blocks = site.blocks
