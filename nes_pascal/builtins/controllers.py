"""The pads."""

from types import MappingProxyType

from nes_pascal.builtins.descriptor import BuiltinDescriptor, Effect, takes
from nes_pascal.diagnostics import Code
from nes_pascal.types import BOOLEAN, BYTE

TITLE = "Controllers"
BUTTONS = MappingProxyType(
    {
        f"button_{name}": 1 << bit
        for bit, name in enumerate(("a", "b", "select", "start", "up", "down", "left", "right"))
    }
)


def _controller(name: str, summary: str) -> BuiltinDescriptor:
    return BuiltinDescriptor(
        name,
        takes(pad=BYTE, button=BYTE),
        summary,
        result=BOOLEAN,
        effect=Effect.NONE,
        vblank_safe=True,
        count_code=Code.CONTROLLER_ARGUMENT_COUNT,
        type_code=Code.CONTROLLER_ARGUMENT_TYPE,
    )


CONTROLLER_DOWN = _controller("controller_down", "Whether the button is held.")
CONTROLLER_PRESSED = _controller(
    "controller_pressed", "Whether it went down since the last handled frame."
)
CONTROLLER_RELEASED = _controller(
    "controller_released", "Whether it came up since the last handled frame."
)
