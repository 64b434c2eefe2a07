"""Metasprites. In a program that creates none, a handle names nothing and calls do nothing."""

from nes_pascal.backend.emitters.site import Site, call_runtime, emitter
from nes_pascal.builtins import BuiltinId
from nes_pascal.builtins.traits import BackendEmitter
from nes_pascal.ir.model import Block
from nes_pascal.ir.operations import Kind

_FLAGS = {  # as in runtime/core/nes.inc
    BuiltinId.METASPRITE_SHOW: 0x01,
    BuiltinId.METASPRITE_HIDE: 0x01,
    BuiltinId.METASPRITE_SET_FLIP_HORIZONTAL: 0x40,
    BuiltinId.METASPRITE_SET_FLIP_VERTICAL: 0x80,
}


@emitter(BackendEmitter.METASPRITE_CALL)
def _call(site: Site) -> None:
    if site.runtime.metasprites:
        call_runtime(site)
    else:
        for result in site.results:
            site.copy(result, 0)


@emitter(BackendEmitter.METASPRITE_FLAG)
def _flag(site: Site) -> None:
    if not site.runtime.metasprites:
        return
    (handle, *given), mask = site.arguments, _FLAGS[site.id]
    on = given[0] if given else int(site.id is BuiltinId.METASPRITE_SHOW)
    ways = {"nes_metasprite_clear_flag": 255 - mask, "nes_metasprite_set_flag": mask}
    blocks, after = [Block(), Block()], Block()
    site.branch(Kind.EQUAL, (on,), (0,), *blocks)
    for block, (routine, bits) in zip(blocks, ways.items(), strict=True):
        site.start(block)
        site.call(site.runtime.routine(routine), (handle, bits))
        site.leave(Kind.JUMP, targets=[after])
    site.start(after)
