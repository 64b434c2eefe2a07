"""Integer expressions as trees, and their text in two dialects.

Free Pascal works in 64 bits, so its text spells out each cut that the manual's width rules imply.
That is a second statement of those rules, which shares nothing with the compiler's.
"""

from typing import NamedTuple

from support.random_programs.shapes import RANGES


class Leaf(NamedTuple):
    text: str
    kind: str


class Node(NamedTuple):
    operator: str
    operands: tuple


def _bounds(tree):
    if isinstance(tree, int):
        return [tree]
    if isinstance(tree, Leaf):
        return list(RANGES[tree.kind])
    counted = tree.operands[:1] if tree.operator in ("shl", "shr") else tree.operands
    return [bound for operand in counted for bound in _bounds(operand)]


def _holding(bounds):
    fitting = (k for k, (low, high) in RANGES.items() if low <= min(bounds) and max(bounds) <= high)
    return next(fitting, "word")


def _spell(operator, texts):
    if operator in ("abs", "min", "max"):
        return f"{operator}({', '.join(texts)})"
    return f"({operator} {texts[0]})" if len(texts) == 1 else f"({texts[0]} {operator} {texts[1]})"


def _plain(tree):
    if isinstance(tree, Node):
        return _spell(tree.operator, list(map(_plain, tree.operands)))
    return tree.text if isinstance(tree, Leaf) else f"({tree})" if tree < 0 else str(tree)


def _explicit(tree, kind):
    if not isinstance(tree, Node):
        return f"int64({kind}({_plain(tree)}))"
    own = kind
    if tree.operator in ("div", "mod", "shr", "abs", "min", "max"):
        own = _holding(_bounds(tree))
        if kind in ("word", "smallint"):
            own = {"byte": "word", "shortint": "smallint"}.get(own, own)
    texts = [_explicit(operand, own) for operand in tree.operands]
    if tree.operator in ("shl", "shr"):
        texts[1] = _explicit(tree.operands[1], _holding(_bounds(tree.operands[1])))
    text = (
        f"SarInt64({', '.join(texts)})" if tree.operator == "shr" else _spell(tree.operator, texts)
    )
    return f"int64({kind}({own}(Opaque({text}))))"


class Dialect:
    def __init__(self, is_free_pascal):
        self.is_free_pascal = is_free_pascal

    def text(self, tree, *destination):
        """`destination` is the lowest and highest value of the place that it feeds."""
        if not self.is_free_pascal:
            return _plain(tree)
        return _explicit(tree, _holding([*_bounds(tree), *destination]))

    def stored(self, tree, kind):
        text = self.text(tree, *RANGES[kind])
        return f"{kind}({text})" if self.is_free_pascal else text

    def cast(self, tree, kind):
        return Leaf(f"{kind}({self.text(tree, *RANGES[kind])})", kind)

    def comparison(self, operator, *sides):
        if not self.is_free_pascal:
            return _spell(operator, list(map(_plain, sides)))
        kind = _holding(_bounds(sides[0]) + _bounds(sides[1]))
        signed = [kind == "word" and RANGES[_holding(_bounds(side))][0] < 0 for side in sides]
        kinds = ["smallint" if each else kind for each in signed]
        return _spell(operator, list(map(_explicit, sides, kinds)))
