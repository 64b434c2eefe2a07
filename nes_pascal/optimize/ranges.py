"""Interval arithmetic on bytes."""

from nes_pascal.ir.model import Element
from nes_pascal.ir.operations import Kind
from nes_pascal.optimize.facts import Range, Value

ANY: Range = (0, 255)


def unwrapped(kind: Kind, a: Range, b: Range) -> Range:
    """The range of a sum or difference before it is cut to a byte."""
    return (a[0] + b[0], a[1] + b[1]) if kind is Kind.ADD else (a[0] - b[1], a[1] - b[0])


def result_range(kind: Kind, a: Range, b: Range) -> Range:
    if kind is Kind.AND:
        return 0, min(a[1], b[1])
    if kind is Kind.OR or kind is Kind.XOR:
        ones = (1 << max(a[1], b[1]).bit_length()) - 1
        return max(a[0], b[0]) if kind is Kind.OR else 0, min(ones, a[1] + b[1])
    if kind is Kind.SHR or (kind is Kind.SAR and a[1] < 128):
        return a[0] >> b[0], a[1] >> b[0]
    if kind is Kind.SAR:
        return ANY
    low, high = (a[0] << b[0], a[1] << b[0]) if kind is Kind.SHL else unwrapped(kind, a, b)
    return (low & 255, high & 255) if low >> 8 == high >> 8 else ANY


def product_range(kind: Kind, a: Range, b: Range) -> Range:
    if kind is Kind.MUL and a[1] * b[1] <= 255:
        return 0, a[1] * b[1]
    if kind in (Kind.DIV, Kind.MOD) and b[0] > 0:
        return 0, a[1] // b[0] if kind is Kind.DIV else min(a[1], b[1] - 1)
    return ANY


def low_zeros(kind: Kind, a: Value, b: Value) -> int:
    """How many of a result's lowest bits are sure to be zero."""
    if kind is Kind.SHL or kind is Kind.MUL:
        return min(a.zeros + (b.range[0] if kind is Kind.SHL else b.zeros), 8)
    if kind is Kind.AND:
        return max(a.zeros, b.zeros)
    return min(a.zeros, b.zeros) if kind in (Kind.ADD, Kind.SUB, Kind.OR, Kind.XOR) else 0


def outcome(kind: Kind, a: Range, b: Range) -> bool | None:
    """Which way a branch goes, if the ranges settle it."""
    if kind is Kind.LESS:
        return True if a[1] < b[0] else False if a[0] >= b[1] else None
    if a[1] < b[0] or b[1] < a[0]:
        return False
    return True if a[0] == a[1] == b[0] == b[1] else None


def narrowed(kind: Kind, holds: bool, a: Range, b: Range) -> tuple[Range, Range]:
    """What a branch having gone one way says about its operands."""
    if kind is Kind.LESS:
        return ((0, b[1] - 1), (a[0] + 1, 255)) if holds else ((b[0], 255), (0, a[1]))
    if holds:
        return b, a
    return (a[0] + (b == (a[0], a[0])), a[1] - (b == (a[1], a[1]))), b


def folded_offset(element: Element, base: Range, delta: int) -> int | None:
    """The offset that reaches the same byte when the subscript `base + delta` becomes `base`.

    The sum either wraps or does not. There is an answer if only one of the two stays in the array.
    """
    first, last = -element.offset, element.array.length - 1 - element.offset
    fitting = [
        shift
        for shift in (delta, delta - 256)
        if max(base[0] + shift, first, 0) <= min(base[1] + shift, last, 255)
    ]
    return element.offset + fitting[0] if len(fitting) == 1 else None
