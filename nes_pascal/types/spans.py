"""Sets of numbers, as runs of them."""

from collections.abc import Callable, Iterable
from itertools import groupby
from operator import and_, itemgetter, or_, xor

Span = tuple[int, int]  # both ends included

SET_OPERATORS: dict[str, Callable[[int, int], int]] = {  # on bits
    "+": or_,
    "*": and_,
    "><": xor,
    "-": lambda a, b: a & ~b,
}


def merged(spans: Iterable[Span]) -> list[Span]:
    """In order, with none that is empty and no two that touch."""
    result: list[Span] = []
    for low, high in sorted(span for span in spans if span[0] <= span[1]):
        if result and low <= result[-1][1] + 1:
            result[-1] = result[-1][0], max(high, result[-1][1])
        else:
            result.append((low, high))
    return result


def combined(operator: str, left: Iterable[Span], right: Iterable[Span]) -> list[Span]:
    edges = sorted(
        (edge, side)
        for side, spans in enumerate((left, right))
        for low, high in merged(spans)
        for edge in (low, high + 1)
    )
    inside, turns = [0, 0], list[int]()
    for edge, crossed in groupby(edges, itemgetter(0)):
        for _, side in crossed:
            inside[side] ^= 1
        turns += [edge] * (SET_OPERATORS[operator](*inside) != len(turns) % 2)
    return [(low, end - 1) for low, end in zip(turns[::2], turns[1::2], strict=True)]
