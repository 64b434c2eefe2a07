"""Random numbers."""

from nes_pascal.builtins.descriptor import BuiltinDescriptor, takes
from nes_pascal.types import BYTE

TITLE = "Random numbers"

SEED_RANDOM = BuiltinDescriptor("seed_random", takes(seed=BYTE), "Starts a repeatable sequence.")
RANDOM_BYTE = BuiltinDescriptor("random_byte", (), "The next random byte.", result=BYTE)
RANDOM_RANGE = BuiltinDescriptor(
    "random_range",
    takes(low=BYTE, high=BYTE),
    "A number from low to high, each equally likely.",
    result=BYTE,
)
