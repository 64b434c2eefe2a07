"""Waiting for frames."""

from nes_pascal.builtins.descriptor import BuiltinDescriptor, Effect

TITLE = "The frame"

WAIT_FRAME = BuiltinDescriptor(
    "wait_frame",
    (),
    "Waits for the next NMI, then reads the pads and advances animations.",
    effect=Effect.WAITS,
    bare=True,
)
