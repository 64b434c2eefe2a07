"""What the optimizer concludes about a byte holds for every pair of bytes."""

from itertools import product

import pytest

from nes_pascal.ir.operations import Kind, evaluate
from nes_pascal.optimize import ranges
from nes_pascal.optimize.facts import CONSTANTS


def test_a_constant_knows_its_low_zeros():
    for number, value in enumerate(CONSTANTS):
        assert f"{number:08b}".rstrip("0") == f"{number:08b}"[: 8 - value.zeros]


@pytest.mark.parametrize("kind", ["+", "-", "*", "and", "or", "xor", "shl", "shr", "sar", "div"])
def test_the_low_zeros_of_a_result(kind):
    for a, b in product(range(256), range(1, 8) if kind[0] == "s" else range(256)):
        zeros = ranges.low_zeros(Kind(kind), CONSTANTS[a], CONSTANTS[b])
        assert zeros <= CONSTANTS[evaluate(Kind(kind), (a,), (b,))[0]].zeros
