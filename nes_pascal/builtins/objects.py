"""The things that are placed in a level's editor."""

from dataclasses import replace

from nes_pascal.builtins.descriptor import BuiltinDescriptor, Effect, Parameter, takes
from nes_pascal.types import BOOLEAN, BYTE, PROPERTY, SMALLINT, WORD, WORLD, Scalar

TITLE = "Objects"


def _value(name: str, summary: str, result: Scalar = WORD) -> BuiltinDescriptor:
    return BuiltinDescriptor(name, (), summary, result=result, effect=Effect.NONE, bare=True)


NEXT_OBJECT = BuiltinDescriptor(
    "next_object",
    (),
    "Tells whether another object has come near the camera, and makes it the current one.",
    result=BOOLEAN,
    bare=True,
)
RELEASE_OBJECT = BuiltinDescriptor(
    "release_object",
    takes(number=WORD),
    "Lets that object come again, the next time that its place is near the camera.",
)
FIND_OBJECT = BuiltinDescriptor(
    "find_object",
    (*takes(w=WORLD, kind=BYTE), Parameter("first", WORD, default=0)),
    "Looks for an object of that kind, from number `first` on, and makes it the current one.",
    result=BOOLEAN,
)
OBJECT_KIND = _value(
    "object_kind", "Gives the class of the current object, such as `worlds.bat`.", BYTE
)
OBJECT_X = _value("object_x", "Gives the left edge of the current object, in the world's pixels.")
OBJECT_Y = _value("object_y", "Gives the top edge of the current object, in the world's pixels.")
OBJECT_WIDTH = _value("object_width", "Gives the width of the current object, in pixels.")
OBJECT_HEIGHT = _value("object_height", "Gives the height of the current object, in pixels.")
OBJECT_NUMBER = _value(
    "object_number", "Gives the number of the current object within its world, counted from 0."
)
OBJECT_PROPERTY = replace(
    _value(
        "object_property",
        "Gives a property of the current object, or 0. A float property gives a `fixed`.",
        SMALLINT,
    ),
    parameters=takes(name=PROPERTY),
    bare=False,
)
