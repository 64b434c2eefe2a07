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
    "If another object has come near the camera, takes it and makes it the current one.",
    result=BOOLEAN,
    bare=True,
)
RELEASE_OBJECT = BuiltinDescriptor(
    "release_object", takes(number=WORD), "Lets it come again, when it next comes near."
)
FIND_OBJECT = BuiltinDescriptor(
    "find_object",
    (*takes(w=WORLD, kind=BYTE), Parameter("first", WORD, default=0)),
    "If it has an object of that kind, with that number or a later one, makes it the current one.",
    result=BOOLEAN,
)
OBJECT_KIND = _value("object_kind", "The class of the current object.", BYTE)
OBJECT_X = _value("object_x", "Its left edge.")
OBJECT_Y = _value("object_y", "Its top edge.")
OBJECT_WIDTH = _value("object_width", "In pixels.")
OBJECT_HEIGHT = _value("object_height", "In pixels.")
OBJECT_NUMBER = _value("object_number", "Which of its world's objects it is, from 0.")
OBJECT_PROPERTY = replace(
    _value("object_property", "Its value, or 0. A float gives a `fixed` instead.", SMALLINT),
    parameters=takes(name=PROPERTY),
    bare=False,
)
