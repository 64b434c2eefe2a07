"""Waiting for frames, and how often they come."""

from nes_pascal.builtins.descriptor import BuiltinDescriptor, Effect
from nes_pascal.types import BYTE, WORD

TITLE = "The frame"

WAIT_FRAME = BuiltinDescriptor(
    "wait_frame",
    (),
    "Waits for the next frame, and then reads the controllers and advances animations.",
    effect=Effect.WAITS,
    bare=True,
)
FRAME_COUNT = BuiltinDescriptor(
    "frame_count",
    (),
    "Counts the frames since `nes.run`, including missed ones. After 65535 comes 0.",
    result=WORD,
    effect=Effect.NONE,
    vblank_safe=True,
)
FRAME_RATE = BuiltinDescriptor(
    "frame_rate",
    (),
    "Gives the frames in a second: 60 on NTSC consoles, and 50 on PAL and Dendy.",
    result=BYTE,
    effect=Effect.NONE,
    vblank_safe=True,
)
