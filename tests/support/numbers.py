"""Operands and exact answers for the tests of wide and fixed-point numbers."""

import random

from support.calculator import Calculator
from support.random_programs.shapes import FIXED, RANGES

BOUNDS = RANGES | FIXED  # those of a fixed-point type are in 256ths


def wrapped(value, kind):
    low, high = BOUNDS[kind]
    return (value - low) % (high - low + 1) + low


def operand_pairs(kinds, count):
    """Every pair of extremes, and then values that lie near a power of two or are random."""
    choose = random.Random(str(kinds))

    def any_value(kind):
        bits = choose.randint(0, 32)
        near = (1 << bits // 8 * 8 - choose.randint(0, 1) * (bits > 7)) + choose.randint(-1, 1)
        value = near if choose.random() < 0.4 else choose.getrandbits(bits)
        return wrapped(value * choose.choice((1, 1, -1)), kind)

    ends = [{*BOUNDS[kind], 0, 1, wrapped(-1, kind)} for kind in kinds]
    pairs = [(a, b) for a in sorted(ends[0]) for b in sorted(ends[1])]
    return pairs + [tuple(map(any_value, kinds)) for _ in range(count - len(pairs))]


def check(kinds, cases, pairs, **settings):
    """A case is a formula of X and Y, its destination, and its value or None if that is open."""
    calculator = Calculator(kinds, [case[:2] for case in cases], batch=12, **settings)
    for pair, found in calculator.results(pairs):
        for (text, into, exact), value in zip(cases, found, strict=True):
            if (expected := exact(*pair)) is not None:
                assert wrapped(value, into) == wrapped(expected, into), (text, pair)
