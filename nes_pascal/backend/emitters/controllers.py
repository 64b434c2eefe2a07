"""A pad test is a load and a mask.

A pad sends its buttons one by one, and is read only as far as the last that the program tests.
"""

from nes_pascal.backend.emitters.site import Site, emitter
from nes_pascal.builtins import Phase, chance, controllers
from nes_pascal.ir.model import Block, Element
from nes_pascal.ir.operations import Kind

ALL_BUTTONS = 8
_TESTS = {
    controllers.CONTROLLER_DOWN: "held",
    controllers.CONTROLLER_PRESSED: "pressed",
    controllers.CONTROLLER_RELEASED: "released",
}
_WHOLE_BYTES = {
    controllers.BUTTONS_DOWN: "held",
    controllers.BUTTONS_PRESSED: "pressed",
    controllers.BUTTONS_RELEASED: "released",
}


def buttons_read(calls: list[tuple[str, list[int | None]]], slot: int) -> int:
    """An even number, since the runtime takes two at a time. An unknown argument is None."""
    last, tests = 1, [each.name for each in (*_TESTS, *_WHOLE_BYTES)]
    for name, arguments in calls:
        if name in (chance.RANDOM_BYTE.name, chance.RANDOM_RANGE.name):
            return ALL_BUTTONS  # they all stir the first seed
        if name in tests:
            pad, mask = (*arguments, 0xFF)[:2]
            if pad is None or mask is None:
                return ALL_BUTTONS
            if pad & 1 == slot:
                last = max(last, mask.bit_length())
    return last + last % 2


def _state(site: Site, name: str) -> Element:
    """The byte of the call's pad. The buttons that are read fill the top of it."""
    pad, runtime = site.arguments[0], site.runtime
    for number, count in enumerate(site.setting.buttons_read, 1):
        site.demands.constants[f"nes_pad_{number}_buttons"] = count
    if pad != 1:
        site.demands.constants["nes_ignores_pad_2"] = 0
        site.request(["controller_2" if name == "held" else f"controller_2_{name}"])
    if site.phase is Phase.VBLANK:
        site.request(["controller_in_nmi"])
    state = runtime.array(f"nes_{name}")
    if isinstance(pad, int):
        return Element(state, pad & 1)
    return Element(state, 0, site.byte(Kind.AND, pad, 1))


@emitter(*_WHOLE_BYTES)
def _whole_byte(site: Site) -> None:
    site.copy(site.results[0], _state(site, _WHOLE_BYTES[site.builtin]))


@emitter(*_TESTS)
def _test(site: Site) -> None:
    (pad, mask), buttons = site.arguments, _state(site, _TESTS[site.builtin])
    if isinstance(pad, int) and isinstance(mask, int):
        mask <<= ALL_BUTTONS - site.setting.buttons_read[1 - (pad & 1)]
    yes, no = Block(), Block()
    site.branch(Kind.EQUAL, (site.byte(Kind.AND, buttons, mask),), (0,), no, yes)
    site.choose(site.results[0], yes, no)
