"""Random numbers."""

from nes_pascal.builtins.descriptor import BuiltinDescriptor, takes
from nes_pascal.types import BYTE

TITLE = "Random numbers"

SEED_RANDOM = BuiltinDescriptor(
    "seed_random",
    takes(seed=BYTE),
    "Starts a sequence of random numbers that is always the same for that seed.",
)
RANDOM_BYTE = BuiltinDescriptor(
    "random_byte", (), "Gives a random number from 0 to 255.", result=BYTE
)
RANDOM_RANGE = BuiltinDescriptor(
    "random_range",
    takes(low=BYTE, high=BYTE),
    "Gives a random number from `low` to `high`. Each is equally likely.",
    result=BYTE,
)
