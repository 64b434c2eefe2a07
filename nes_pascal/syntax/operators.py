"""What Pascal's operators give for constants, exactly: in a program and in an `{$if}` alike."""

import operator
from collections.abc import Callable
from fractions import Fraction

MAX_BITS = 64


def _divide(a: int, b: int) -> int:
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


COMPARISONS: dict[str, Callable[[int | Fraction, int | Fraction], bool]] = {
    "=": operator.eq,
    "<>": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
BINARY: dict[str, Callable[..., int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "div": _divide,
    "mod": lambda a, b: a - b * _divide(a, b),
    "shl": lambda a, b: a << min(b, MAX_BITS),
    "shr": operator.rshift,
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
}
