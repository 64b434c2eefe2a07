"""Figures that are drawn afresh in each frame, and animations that variables hold."""

from nes_pascal.builtins.descriptor import BuiltinDescriptor, Effect, Parameter, takes
from nes_pascal.types import ANIMATION, BOOLEAN, BYTE, FRAME, PROGRESS, WORD

TITLE = "Drawing figures"
OWN_PALETTE = 255  # any number above 3 leaves a figure the colours that it was painted in

DRAW = BuiltinDescriptor(
    "draw",
    (
        *takes(f=FRAME, x=WORD, y=WORD),
        Parameter("mirrored", BOOLEAN, default=0),
        Parameter("upside_down", BOOLEAN, default=0),
        Parameter("palette", BYTE, default=OWN_PALETTE),
    ),
    "Shows a figure in the next picture only. The position is in the world, if there is one.",
)
ANIMATE = BuiltinDescriptor(
    "animate",
    (Parameter("progress", PROGRESS, out=True, is_read=True), *takes(animation=ANIMATION)),
    "Moves an animation on by one frame of the game, or starts it if another was playing.",
)
START_ANIMATION = BuiltinDescriptor(
    "start_animation",
    (Parameter("progress", PROGRESS, out=True), *takes(animation=ANIMATION)),
    "Starts an animation from its first frame, even if it was already playing.",
)
ANIMATION_FINISHED = BuiltinDescriptor(
    "animation_finished",
    takes(progress=PROGRESS),
    "Tells whether an animation that does not loop has ended.",
    result=BOOLEAN,
    effect=Effect.NONE,
)
