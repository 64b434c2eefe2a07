"""Metasprites. In a program that creates none, a handle names nothing and calls do nothing."""

from nes_pascal.backend.emitters.site import Site, call_runtime, emitter
from nes_pascal.builtins import collision, metasprites, steps
from nes_pascal.ir.model import Block, Cell
from nes_pascal.ir.operations import Kind

_FLAGS = {  # as in runtime/core/nes.inc
    metasprites.METASPRITE_SHOW: 0x01,
    metasprites.METASPRITE_HIDE: 0x01,
    metasprites.METASPRITE_SET_FLIP_HORIZONTAL: 0x40,
    metasprites.METASPRITE_SET_FLIP_VERTICAL: 0x80,
}
_WITH_WIDE_TWINS = (
    metasprites.METASPRITE_SET_FRAME,
    metasprites.METASPRITE_SET_ANIMATION,
    metasprites.METASPRITE_RESTART_ANIMATION,
    metasprites.METASPRITE_CURRENT_ANIMATION,
    steps.IS_FOREIGN,
)


@emitter(
    *_WITH_WIDE_TWINS,
    metasprites.METASPRITE_SET_POSITION,
    metasprites.METASPRITE_SET_PALETTE,
    metasprites.METASPRITE_ANIMATION_FINISHED,
    metasprites.METASPRITE_PAUSE_ANIMATION,
    metasprites.METASPRITE_RESUME_ANIMATION,
    collision.METASPRITE_BOUNDS,
)
def _call(site: Site) -> None:
    if site.runtime.metasprites:
        is_wide = site.builtin in _WITH_WIDE_TWINS and site.setting.has_wide_frames
        call_runtime(site, f"{site.builtin.name}_wide" if is_wide else "")
    else:
        for result in site.results:
            site.copy(result, 0)


@emitter(metasprites.METASPRITE_CURRENT_FRAME)
def _current_frame(site: Site) -> None:
    results, site.results = site.results, (Cell(), Cell())
    _call(site)
    site.move(results, site.results[: len(results)])


@emitter(
    metasprites.METASPRITE_SET_FLIP_HORIZONTAL,
    metasprites.METASPRITE_SET_FLIP_VERTICAL,
    metasprites.METASPRITE_HIDE,
    metasprites.METASPRITE_SHOW,
)
def _flag(site: Site) -> None:
    if not site.runtime.metasprites:
        return
    (handle, *given), mask = site.arguments, _FLAGS[site.builtin]
    on = given[0] if given else int(site.builtin is metasprites.METASPRITE_SHOW)
    if site.builtin is metasprites.METASPRITE_SET_FLIP_VERTICAL:
        site.request(["metasprite_upside_down"])
    ways = {"nes_metasprite_clear_flag": 255 - mask, "nes_metasprite_set_flag": mask}
    blocks, after = [Block(), Block()], Block()
    site.branch(Kind.EQUAL, (on,), (0,), *blocks)
    for block, (routine, bits) in zip(blocks, ways.items(), strict=True):
        site.start(block)
        site.call(site.runtime.routine(routine), (handle, bits))
        site.leave(Kind.JUMP, targets=[after])
    site.start(after)
