"""The one table of what operations compute."""

import operator
from collections.abc import Callable, Sequence
from enum import Enum


class Kind(Enum):
    """The value is how it is written in IR text."""

    # One byte wide.
    COPY = "copy"
    AND = "and"
    OR = "or"
    XOR = "xor"
    # As wide as their operands, so that a carry never has to be stored.
    ADD = "+"
    SUB = "-"
    SHL = "shl"
    SHR = "shr"
    SAR = "sar"  # keeps the sign
    CALL = "call"
    # The ways to leave a block. `EQUAL` is one byte wide, and `LESS` is unsigned.
    JUMP = "jump"
    EQUAL = "="
    LESS = "<"
    RETURN = "return"
    HALT = "halt"

    __hash__ = object.__hash__  # Enum's own is several times slower


COMMUTATIVE = frozenset({Kind.AND, Kind.OR, Kind.XOR, Kind.ADD})
SHIFTS = frozenset({Kind.SHL, Kind.SHR, Kind.SAR})
BRANCHES = frozenset({Kind.EQUAL, Kind.LESS})
EXITS = BRANCHES | {Kind.JUMP, Kind.RETURN, Kind.HALT}

_FUNCTIONS: dict[Kind, Callable[[int, int], int]] = {
    Kind.COPY: lambda a, _: a,
    Kind.AND: operator.and_,
    Kind.OR: operator.or_,
    Kind.XOR: operator.xor,
    Kind.ADD: operator.add,
    Kind.SUB: operator.sub,
    Kind.SHL: operator.lshift,
    Kind.SHR: operator.rshift,
    Kind.SAR: operator.rshift,
    Kind.EQUAL: operator.eq,
    Kind.LESS: operator.lt,
}


def to_bytes(value: int, width: int) -> tuple[int, ...]:
    return tuple(value >> 8 * position & 0xFF for position in range(width))


def evaluate(kind: Kind, a: Sequence[int], b: Sequence[int]) -> tuple[int, ...]:
    """The result's bytes; for a branch, the first is 1 if it is taken."""
    left = int.from_bytes(a, "little", signed=kind is Kind.SAR)
    return to_bytes(_FUNCTIONS[kind](left, int.from_bytes(b, "little")), len(a))
