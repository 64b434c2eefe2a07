"""The values that an integer expression would have if nothing in it wrapped."""

from typing import NamedTuple

from nes_pascal.types import WORD, Scalar, bits_of

_SPARE_BITS = 4  # further beyond its type, it makes no difference how large a value is


class TrueRange(NamedTuple):
    low: int
    high: int

    @property
    def magnitude(self) -> int:
        return max(-self.low, self.high)

    def top_in(self, unsigned: Scalar) -> int:
        """The highest pattern of so many bits that does not stand for a negative value."""
        if self.low >= 0:
            return unsigned.highest
        half = unsigned.highest // 2
        is_lopsided = self.low < -half - 1 or self.high > half
        are_distinct = self.high - self.low <= unsigned.highest
        return max(self.high, 0) if is_lopsided and are_distinct else half

    def read_back(self, size: int) -> "TrueRange":
        """What a division, say, finds once such a value has been cut to so many bytes."""
        if self.high - self.low < 1 << 8 * size > self.high:
            return self
        kind = bits_of(size, self.low < 0)
        return TrueRange(kind.lowest, kind.highest)


def range_of(operator: str, a: TrueRange, b: TrueRange, size: int = WORD.size) -> TrueRange:
    """When it is evaluated in so many bytes. An operator with one operand is given it twice."""
    values, huge = _extremes(operator, a, b, size), 1 << 8 * size + _SPARE_BITS
    return TrueRange(max(min(values), -huge), min(max(values), huge))


def _extremes(operator: str, a: TrueRange, b: TrueRange, size: int) -> list[int]:
    counts = [min(count, 8 * size) if b.low >= 0 else 8 * size * (count > 0) for count in b]
    match operator:
        case "+":
            return [a.low + b.low, a.high + b.high]
        case "-":
            return [a.low - b.high, a.high - b.low]
        case "*":
            return [x * y for x in a for y in b]
        case "sqr":
            return [0, a.magnitude**2]
        case "shl":
            return [x << count for x in a for count in counts]
        case "not":
            return [~a.low, ~a.high]
        case "and" if a.low >= 0 or b.low >= 0:
            return [0, min(each.high for each in (a, b) if each.low >= 0)]
        case "and" | "or" | "xor":
            ones = (1 << max(a.magnitude, b.magnitude).bit_length()) - 1
            return [~ones if min(a.low, b.low) < 0 else 0, ones]
    a, b = a.read_back(size), b.read_back(size)
    match operator:
        case "shr":
            return [x >> count for x in a for count in counts]
        case "div" if b.low >= 0:
            return [0, *(int(x / max(b.low, 1)) for x in a)]
        case "div":
            return [-a.magnitude, a.magnitude]
        case "mod":
            return [0, max(a.low, -b.magnitude), min(a.high, b.magnitude)]
        case "abs":
            return [0, a.magnitude]
    choose = min if operator == "min" else max
    return [choose(a.low, b.low), choose(a.high, b.high)]
