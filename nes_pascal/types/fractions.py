"""Exact values, and the 256ths that the fixed-point types count in."""

from fractions import Fraction

ONE = 256


def in_256ths(value: Fraction | int) -> int:
    """The nearest, with halves away from zero."""
    magnitude = int(abs(Fraction(value)) * ONE + Fraction(1, 2))
    return -magnitude if value < 0 else magnitude


def as_decimal(count: int) -> str:
    """Of 256ths. Three places tell each of them from its neighbours."""
    whole, part = divmod(abs(count), ONE)
    places = f"{(part * 1000 + ONE // 2) // ONE:03}".rstrip("0") or "0"
    return f"{'-' if count < 0 else ''}{whole}.{places}"
