"""Figures that are made of several sprites."""

from dataclasses import replace

from nes_pascal.builtins.descriptor import BuiltinDescriptor, Effect, Parameter, takes
from nes_pascal.diagnostics import Code
from nes_pascal.types import (
    ANIMATION,
    ANY_ARRAY,
    BOOLEAN,
    BYTE,
    FRAME,
    METASPRITE,
    Type,
)

TITLE = "Metasprites"


def _metasprite(name: str, summary: str, **rest: Type) -> BuiltinDescriptor:
    count_code = Code.METASPRITE_ARGUMENT_COUNT
    return BuiltinDescriptor(name, takes(m=METASPRITE, **rest), summary, count_code=count_code)


METASPRITE_CREATE = BuiltinDescriptor(
    "metasprite_create",
    takes(frame=FRAME),
    "Makes a hidden instance, once for each place where the call is written.",
    result=METASPRITE,
    count_code=Code.BAD_METASPRITE_CREATE,
    type_code=Code.BAD_METASPRITE_CREATE,
)
METASPRITE_CREATE_ALL = BuiltinDescriptor(
    "metasprite_create_all",
    (Parameter("metasprites", ANY_ARRAY, out=True), *takes(frame=FRAME)),
    "Gives each element of an array of `metasprite` a hidden instance of its own.",
)
METASPRITE_SET_POSITION = _metasprite("metasprite_set_position", "Moves it.", x=BYTE, y=BYTE)
METASPRITE_SET_FRAME = _metasprite(
    "metasprite_set_frame", "Shows a frame and deselects the animation.", frame=FRAME
)
METASPRITE_SET_FLIP_HORIZONTAL = _metasprite(
    "metasprite_set_flip_horizontal", "Mirrors it.", on=BOOLEAN
)
METASPRITE_SET_FLIP_VERTICAL = _metasprite(
    "metasprite_set_flip_vertical", "Turns it over.", on=BOOLEAN
)
METASPRITE_SET_PALETTE = _metasprite(
    "metasprite_set_palette", "Draws it in palette 0 to 3, or with 255 in its own.", palette=BYTE
)
METASPRITE_HIDE = _metasprite("metasprite_hide", "Hides it; its animation runs on.")
METASPRITE_SHOW = _metasprite("metasprite_show", "Shows it.")
METASPRITE_SET_ANIMATION = _metasprite(
    "metasprite_set_animation",
    "Starts an animation, unless it is already the selected one.",
    animation=ANIMATION,
)
METASPRITE_RESTART_ANIMATION = _metasprite(
    "metasprite_restart_animation", "Restarts the selected animation."
)
METASPRITE_ANIMATION_FINISHED = replace(
    _metasprite(
        "metasprite_animation_finished", "Whether an animation that does not loop has ended."
    ),
    result=BOOLEAN,
    effect=Effect.NONE,
)
METASPRITE_PAUSE_ANIMATION = _metasprite(
    "metasprite_pause_animation", "Keeps its frame. An animation that is started then waits too."
)
METASPRITE_RESUME_ANIMATION = _metasprite("metasprite_resume_animation", "Lets it go on.")
METASPRITE_CURRENT_FRAME = replace(
    _metasprite("metasprite_current_frame", "The frame that it has come to."),
    result=FRAME,
    effect=Effect.NONE,
)
METASPRITE_CURRENT_ANIMATION = replace(
    _metasprite("metasprite_current_animation", "The selected animation, if it has one."),
    result=ANIMATION,
    effect=Effect.NONE,
)
