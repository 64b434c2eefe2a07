"""The pads."""

from types import MappingProxyType

from nes_pascal.builtins.descriptor import BuiltinDescriptor, Effect, takes
from nes_pascal.diagnostics import Code
from nes_pascal.types import BOOLEAN, BYTE, Scalar, Type

TITLE = "Controllers"
BUTTONS = MappingProxyType(
    {
        f"button_{name}": 1 << bit
        for bit, name in enumerate(("a", "b", "select", "start", "up", "down", "left", "right"))
    }
)


def _controller(name: str, summary: str, result: Scalar, **more: Type) -> BuiltinDescriptor:
    return BuiltinDescriptor(
        name,
        takes(pad=BYTE, **more),
        summary,
        result=result,
        effect=Effect.NONE,
        vblank_safe=True,
        count_code=Code.CONTROLLER_ARGUMENT_COUNT,
        type_code=Code.CONTROLLER_ARGUMENT_TYPE,
    )


def _test(name: str, summary: str) -> BuiltinDescriptor:
    return _controller(name, summary, BOOLEAN, buttons=BYTE)


CONTROLLER_DOWN = _test("controller_down", "Tells whether any of those buttons is being held.")
CONTROLLER_PRESSED = _test(
    "controller_pressed", "Tells whether any of those buttons has just been pressed."
)
CONTROLLER_RELEASED = _test(
    "controller_released", "Tells whether any of those buttons has just been let go."
)
BUTTONS_DOWN = _controller(
    "buttons_down", "Gives all the buttons that are being held, as one bit each.", BYTE
)
BUTTONS_PRESSED = _controller(
    "buttons_pressed", "Gives all the buttons that have just been pressed, as one bit each.", BYTE
)
BUTTONS_RELEASED = _controller(
    "buttons_released", "Gives all the buttons that have just been let go, as one bit each.", BYTE
)
