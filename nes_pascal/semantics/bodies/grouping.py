"""Finds integer `and`, `or` and `xor` that standard Pascal would group in another way.

There, `and` ranks with `*`, and `or` and `xor` with `+`. Here all three rank below comparisons.
"""

from nes_pascal.syntax import tree
from nes_pascal.syntax.expressions import ADDITION, MULTIPLICATION, RANKS
from nes_pascal.syntax.lexer import Token


def _standard_rank(node: tree.Expression) -> int:
    if not isinstance(node, tree.Binary):
        return MULTIPLICATION + 1
    symbol = node.at.key
    return (
        MULTIPLICATION if symbol == "and" else max(RANKS[symbol], ADDITION * (RANKS[symbol] == 1))
    )


def _text(first: Token, stop: int) -> str:
    return " ".join(first.source.text[first.offset : stop].split())[:60] or "..."


def _sides(node: tree.Binary) -> tuple[str, str]:
    at, last = node.at, node.last
    after = Token(at.source, at.offset + at.length, "", "")
    return _text(node.first, at.offset), _text(after, last.offset + last.length)


def advice(node: tree.Binary) -> str:
    """How to write it, if it needs parentheses."""
    rank, symbol = _standard_rank(node), node.at.text
    if isinstance(inner := node.right, tree.Binary) and _standard_rank(inner) <= rank:
        (a, _), (b, c), other = _sides(node), _sides(inner), inner.at.text
        ways = [f"({a} {symbol} {b}) {other} {c}", f"{a} {symbol} ({b} {other} {c})"]
    elif isinstance(inner := node.left, tree.Binary) and _standard_rank(inner) < rank:
        (a, b), (_, c), other = _sides(inner), _sides(node), inner.at.text
        ways = [f"{a} {other} ({b} {symbol} {c})", f"({a} {other} {b}) {symbol} {c}"]
    else:
        return ""
    possible = ways[:1] if RANKS[inner.at.key] < ADDITION else ways
    tail = ", or make each side a comparison" * (len(possible) == 1)
    return "write " + " or ".join(f"`{way}`" for way in possible) + tail
