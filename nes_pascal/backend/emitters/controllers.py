"""A pad test is a load and a mask.

A pad sends its buttons one by one, and is read only as far as the last that the program tests.
"""

from nes_pascal.backend.emitters.site import Site, emitter
from nes_pascal.builtins import chance, controllers
from nes_pascal.ir.model import Block, Element
from nes_pascal.ir.operations import Kind

ALL_BUTTONS = 8
_STATES = {
    controllers.CONTROLLER_DOWN: "held",
    controllers.CONTROLLER_PRESSED: "pressed",
    controllers.CONTROLLER_RELEASED: "released",
}


def _buttons_read(site: Site, slot: int) -> int:
    """An even number, since the runtime takes two at a time."""
    if site.program_calls(chance.RANDOM_BYTE, chance.RANDOM_RANGE):
        return ALL_BUTTONS  # they all stir the first seed
    last = 1
    for pad, button in site.arguments_of(*_STATES):
        if not (isinstance(pad, int) and isinstance(button, int)):
            return ALL_BUTTONS
        if pad & 1 == slot:
            last = max(last, button.bit_length())
    return last + last % 2


@emitter(
    controllers.CONTROLLER_DOWN, controllers.CONTROLLER_PRESSED, controllers.CONTROLLER_RELEASED
)
def _controller(site: Site) -> None:
    (pad, button), runtime, name = site.arguments, site.runtime, _STATES[site.builtin]
    state = runtime.array(f"nes_{name}")
    for number in (1, 2):
        if (symbol := f"nes_pad_{number}_buttons") not in runtime.constants:
            runtime.constants[symbol] = _buttons_read(site, number & 1)
    if not isinstance(pad, int):
        buttons = Element(state, 0, site.byte(Kind.AND, pad, 1))
    else:
        buttons = Element(state, pad & 1)
        if isinstance(button, int):
            button <<= ALL_BUTTONS - runtime.constants[f"nes_pad_{2 - (pad & 1)}_buttons"]
    if pad != 1:
        runtime.request(["controller_2" if name == "held" else f"controller_2_{name}"], site.at)
    yes, no = Block(), Block()
    site.branch(Kind.EQUAL, (site.byte(Kind.AND, buttons, button),), (0,), no, yes)
    site.choose(site.results[0], yes, no)
