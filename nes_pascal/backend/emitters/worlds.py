"""The values of worlds that are plain variables of the runtime."""

from nes_pascal.backend.emitters.site import Site, call_runtime, emitter
from nes_pascal.builtins import worlds

_WORDS = {
    worlds.CAMERA_X: ("nes_camera", 0),
    worlds.CAMERA_Y: ("nes_camera", 2),
    worlds.WORLD_WIDTH: ("nes_world_header", 0),
    worlds.WORLD_HEIGHT: ("nes_world_header", 2),
}


@emitter(*_WORDS)
def _word(site: Site) -> None:
    name, start = _WORDS[site.builtin]
    for offset, result in enumerate(site.results, start):
        site.copy(result, site.runtime.cell(name, offset))


@emitter(worlds.SET_DEAD_ZONE)
def _dead_zone(site: Site) -> None:
    left, top, right, bottom = site.arguments
    site.set("nes_dead_zone", (left, right, top, bottom))


@emitter(worlds.SET_WORLD_CELL, worlds.CLEAR_WORLD_CELL, worlds.CELL_CHANGES_LEFT)
def _change(site: Site) -> None:
    site.runtime.defines["CHANGED_CELLS"] = site.runtime.options.changed_cells
    call_runtime(site)
