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
    # The same, but replaced with others or with calls before selection. However wide a
    # division is, its dividend has at most 48 bits besides its sign, and its divisor 32.
    MUL = "*"
    DIV = "div"
    MOD = "mod"
    SIGNED_DIV = "sdiv"
    SIGNED_MOD = "smod"
    CALL = "call"
    # The ways to leave a block. `EQUAL` is one byte wide, and `LESS` is unsigned.
    JUMP = "jump"
    EQUAL = "="
    LESS = "<"
    RETURN = "return"
    HALT = "halt"
    NO_CARRY = "no carry"  # out of the last shift; only just before selection (optimize/carries.py)
    # Never in a routine: selection takes these in place of several others (backend/fusions.py).
    ADD_SHORTER = "+s"  # of a signed value that has one byte less
    ADD_WITH_CARRY = "+c"  # of a byte, and then of a flag
    SIGNED_LESS = "<s"

    __hash__ = object.__hash__  # Enum's own is several times slower


COMMUTATIVE = frozenset({Kind.AND, Kind.OR, Kind.XOR, Kind.ADD})
SHIFTS = frozenset({Kind.SHL, Kind.SHR, Kind.SAR})
UNSIGNED = {Kind.SIGNED_DIV: Kind.DIV, Kind.SIGNED_MOD: Kind.MOD}
PRODUCTS = frozenset({Kind.MUL, *UNSIGNED, *UNSIGNED.values()})
BRANCHES = frozenset({Kind.EQUAL, Kind.LESS})
EXITS = BRANCHES | {Kind.NO_CARRY, Kind.JUMP, Kind.RETURN, Kind.HALT}


def _quotient(a: int, b: int) -> int:
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1) if b else -1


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
    Kind.MUL: operator.mul,
    **dict.fromkeys((Kind.DIV, Kind.SIGNED_DIV), _quotient),
    **dict.fromkeys((Kind.MOD, Kind.SIGNED_MOD), lambda a, b: a - b * _quotient(a, b)),
    Kind.EQUAL: operator.eq,
    Kind.LESS: operator.lt,
}


def to_bytes(value: int, width: int) -> tuple[int, ...]:
    return tuple(value >> 8 * position & 0xFF for position in range(width))


def constant_value(value: Sequence[object]) -> int | None:
    known = [each for each in value if isinstance(each, int)]
    return int.from_bytes(known, "little") if len(known) == len(value) else None


def evaluate(kind: Kind, a: Sequence[int], b: Sequence[int]) -> tuple[int, ...]:
    """The result's bytes; for a branch, the first is 1 if it is taken."""
    left = int.from_bytes(a, "little", signed=kind is Kind.SAR or kind in UNSIGNED)
    right = int.from_bytes(b, "little", signed=kind in UNSIGNED)
    return to_bytes(_FUNCTIONS[kind](left, right), len(a))
