"""A pad test is a load and a mask."""

from nes_pascal.backend.emitters.site import Site, emitter
from nes_pascal.builtin_traits import BackendEmitter
from nes_pascal.builtins import BuiltinId
from nes_pascal.ir.model import Block, Element
from nes_pascal.ir.operations import Kind

_STATES = {
    BuiltinId.CONTROLLER_DOWN: "nes_held",
    BuiltinId.CONTROLLER_PRESSED: "nes_pressed",
    BuiltinId.CONTROLLER_RELEASED: "nes_released",
}


@emitter(BackendEmitter.CONTROLLER)
def _controller(site: Site) -> None:
    pad, button = site.arguments
    state = site.runtime.array(_STATES[site.id])
    if not isinstance(pad, int):
        buttons = Element(state, 0, site.byte(Kind.AND, pad, 1))
    else:
        buttons = Element(state, pad & 1)
    if pad != 1:
        site.runtime.requested.add("controller_2")
    yes, no = Block(), Block()
    site.branch(Kind.EQUAL, (site.byte(Kind.AND, buttons, button),), (0,), no, yes)
    site.choose(site.results[0], yes, no)
