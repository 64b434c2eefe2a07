"""The values of worlds that are plain variables of the runtime."""

from nes_pascal.backend.emitters.site import Site, call_runtime, emitter
from nes_pascal.builtins import objects, worlds
from nes_pascal.ir.model import Cell
from nes_pascal.types import FIXED

_VARIABLES = {
    worlds.CAMERA_X: ("nes_camera", 0),
    worlds.CAMERA_Y: ("nes_camera", 2),
    worlds.WORLD_WIDTH: ("nes_world_header", 0),
    worlds.WORLD_HEIGHT: ("nes_world_header", 2),
    objects.OBJECT_X: ("nes_object", 0),
    objects.OBJECT_Y: ("nes_object", 2),
    objects.OBJECT_NUMBER: ("nes_object", 4),
    objects.OBJECT_WIDTH: ("nes_object", 6),
    objects.OBJECT_HEIGHT: ("nes_object", 8),
    objects.OBJECT_KIND: ("nes_object", 10),
}


@emitter(*_VARIABLES)
def _variable(site: Site) -> None:
    name, start = _VARIABLES[site.builtin]
    for offset, result in enumerate(site.results, start):
        site.copy(result, site.runtime.cell(name, offset))


@emitter(worlds.SET_DEAD_ZONE)
def _dead_zone(site: Site) -> None:
    left, top, right, bottom = site.arguments
    site.set("nes_dead_zone", (left, right, top, bottom))


@emitter(worlds.SET_WORLD_CELL, worlds.CLEAR_WORLD_CELL, worlds.CELL_CHANGES_LEFT)
def _change(site: Site) -> None:
    site.demands.defines["CHANGED_CELLS"] = site.runtime.options.changed_cells
    call_runtime(site)


@emitter(objects.OBJECT_PROPERTY)
def _property(site: Site) -> None:
    """A whole number has no use for the last byte."""
    site.results += tuple(Cell() for _ in range(FIXED.size - len(site.results)))
    call_runtime(site)
