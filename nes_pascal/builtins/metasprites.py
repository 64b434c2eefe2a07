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
    "Makes a hidden metasprite. Running the same call again gives the same one.",
    result=METASPRITE,
    count_code=Code.BAD_METASPRITE_CREATE,
    type_code=Code.BAD_METASPRITE_CREATE,
)
METASPRITE_CREATE_ALL = BuiltinDescriptor(
    "metasprite_create_all",
    (Parameter("metasprites", ANY_ARRAY, out=True), *takes(frame=FRAME)),
    "Gives each element of an array its own hidden metasprite.",
)
METASPRITE_SET_POSITION = _metasprite(
    "metasprite_set_position",
    "Moves the metasprite's anchor to that pixel of the screen.",
    x=BYTE,
    y=BYTE,
)
METASPRITE_SET_FRAME = _metasprite(
    "metasprite_set_frame", "Shows one frame, and stops any animation.", frame=FRAME
)
METASPRITE_SET_FLIP_HORIZONTAL = _metasprite(
    "metasprite_set_flip_horizontal", "Mirrors the metasprite from left to right.", on=BOOLEAN
)
METASPRITE_SET_FLIP_VERTICAL = _metasprite(
    "metasprite_set_flip_vertical", "Turns the metasprite upside down.", on=BOOLEAN
)
METASPRITE_SET_PALETTE = _metasprite(
    "metasprite_set_palette",
    "Draws the metasprite in a palette from 0 to 3. 255 gives back its own colours.",
    palette=BYTE,
)
METASPRITE_HIDE = _metasprite("metasprite_hide", "Hides the metasprite. Its animation runs on.")
METASPRITE_SHOW = _metasprite("metasprite_show", "Shows the metasprite.")
METASPRITE_SET_ANIMATION = _metasprite(
    "metasprite_set_animation",
    "Starts an animation, unless the metasprite already has that one.",
    animation=ANIMATION,
)
METASPRITE_RESTART_ANIMATION = _metasprite(
    "metasprite_restart_animation", "Starts the metasprite's animation again from its first frame."
)
METASPRITE_ANIMATION_FINISHED = replace(
    _metasprite(
        "metasprite_animation_finished", "Tells whether an animation that does not loop has ended."
    ),
    result=BOOLEAN,
    effect=Effect.NONE,
)
METASPRITE_PAUSE_ANIMATION = _metasprite(
    "metasprite_pause_animation",
    "Holds the metasprite on its frame. An animation that you then start waits too.",
)
METASPRITE_RESUME_ANIMATION = _metasprite(
    "metasprite_resume_animation", "Lets a paused animation go on."
)
METASPRITE_CURRENT_FRAME = replace(
    _metasprite("metasprite_current_frame", "Gives the frame that the metasprite has reached."),
    result=FRAME,
    effect=Effect.NONE,
)
METASPRITE_CURRENT_ANIMATION = replace(
    _metasprite("metasprite_current_animation", "Gives the metasprite's animation, if it has one."),
    result=ANIMATION,
    effect=Effect.NONE,
)
