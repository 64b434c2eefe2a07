"""Finds the multiplications that divide a byte exactly by a constant."""

from collections.abc import Iterator
from functools import cache
from itertools import product

Steps = tuple[str, ...]  # instructions on A, which starts as the dividend; `adc` adds that


def size_of(steps: Steps) -> int:
    """With the load before them and the store after, if the dividend is not in the zero page."""
    return 5 + len(steps) + 2 * steps.count("adc")


@cache
def for_a_byte(divisor: int, highest: int) -> Steps:
    """The shortest way that is right for every dividend up to `highest`."""
    hardest_first = range(highest, -1, -1)
    return next(
        steps
        for steps in sorted(_candidates(divisor), key=size_of)
        if all(_result(steps, each) == each // divisor for each in hardest_first)
    )


def _candidates(divisor: int) -> Iterator[Steps]:
    """A bit that is shifted out may stay in the carry, and round the next sum."""
    for bits in range(1, divisor.bit_length() + 9):
        for factor in {(1 << bits) // divisor, (1 << bits) // divisor + 1}:
            if factor % 2 == 0 or factor >> bits:
                continue
            for carries in product(((), ("clc",)), repeat=factor.bit_count() - 1):
                before_sums, steps = iter(carries), ["lsr a"]
                for bit in range(1, bits):
                    steps += (
                        [*next(before_sums), "adc", "ror a"] if factor >> bit & 1 else ["lsr a"]
                    )
                yield tuple(steps)


def _result(steps: Steps, dividend: int) -> int:
    a, carry = dividend, 0
    for step in steps:
        if step == "adc":
            carry, a = divmod(a + dividend + carry, 256)
        elif step == "clc":
            carry = 0
        else:
            a, carry = divmod(a + 256 * carry * (step == "ror a"), 2)
    return a
