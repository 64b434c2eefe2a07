"""Saved games."""

from nes_pascal.builtins.descriptor import BuiltinDescriptor, Effect, Parameter, takes
from nes_pascal.types import BOOLEAN, BYTE, Type

TITLE = "Saved games"

ANY_VARIABLE = Type("any type", 0, 0)  # a parameter, which its hook checks

SAVE = BuiltinDescriptor(
    "save",
    takes(slot=BYTE, variable=ANY_VARIABLE),
    "Stores the variable in that slot, where it lasts while the console is off.",
    effect=Effect.STALLS,
)
LOAD = BuiltinDescriptor(
    "load",
    (*takes(slot=BYTE), Parameter("variable", ANY_VARIABLE, out=True)),
    "Loads the variable. Gives false if the slot is empty, damaged or of another layout.",
    result=BOOLEAN,
    effect=Effect.STALLS,
)
ERASE_SAVE = BuiltinDescriptor(
    "erase_save", takes(slot=BYTE), "Empties that slot of saved games.", effect=Effect.STALLS
)
