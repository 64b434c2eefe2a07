"""Integer expressions as trees, and their text in two dialects.

Free Pascal works in 64 bits, so its text spells out each cut that the manual's width rules imply.
That is a second statement of those rules, apart from the compiler's.
"""

from typing import NamedTuple

from nes_pascal.semantics.bodies.true_ranges import TrueRange, range_of
from nes_pascal.types import WORD
from support.random_programs.shapes import RANGES


class Leaf(NamedTuple):
    text: str
    kind: str


class Node(NamedTuple):
    operator: str
    operands: tuple


def _counted(tree):
    return tree.operands[:1] if tree.operator in ("shl", "shr") else tree.operands


def _bounds(tree):
    if isinstance(tree, int):
        return [tree]
    if isinstance(tree, Leaf):
        return list(RANGES[tree.kind])
    if tree.operator in ("min", "max") and _is_mixed(tree):
        return list(RANGES["smallint" if tree.operator == "min" else "word"])
    return _operand_bounds(tree)


def _operand_bounds(tree):
    return [bound for operand in _counted(tree) for bound in _bounds(operand)]


def _is_signed(tree):
    return RANGES[_holding(_bounds(tree))][0] < 0


def _is_mixed(tree):
    return _holding(_operand_bounds(tree)) == "word" and any(map(_is_signed, tree.operands))


def _subtracts(tree):
    return isinstance(tree, Node) and (tree.operator == "-" or any(map(_subtracts, _counted(tree))))


def _true_range(tree):
    """This alone is the compiler's own. test_true_values.py checks it against plain Python."""
    if not isinstance(tree, Node):
        return TrueRange(min(_bounds(tree)), max(_bounds(tree)))
    operands = [0, *tree.operands] if tree[0] == "-" and len(tree.operands) == 1 else tree.operands
    return range_of(tree.operator, _true_range(operands[0]), _true_range(operands[-1]))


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


def _as_an_operand(tree, operand, text, is_signed):
    """Of an unsigned division or the like, which may yet take it for a negative number."""
    if tree.operator in ("min", "max") and _is_signed(operand):
        return f"int64(smallint({text}))"
    differences = [each for each in _counted(tree) if _subtracts(each)]
    is_narrow = min(_bounds(operand)) >= 0 and all(max(_bounds(d)) < 0x8000 for d in differences)
    if not (is_signed and is_narrow and _subtracts(operand)):
        return text
    lowest = _true_range(operand).top_in(WORD) - 0xFFFF
    return f"(int64(word(Opaque({text} + {-lowest}))) - {-lowest})"


def _explicit(tree, kind, is_signed):
    if not isinstance(tree, Node):
        return f"int64({kind}({_plain(tree)}))"
    own, is_signed = kind, is_signed or min(_operand_bounds(tree)) < 0
    has_own_sign = tree.operator in ("div", "mod", "shr", "abs", "min", "max")
    if has_own_sign:
        own = _holding(_operand_bounds(tree))
        if kind in ("word", "smallint"):
            own = {"byte": "word", "shortint": "smallint"}.get(own, own)
    texts = [_explicit(operand, own, is_signed) for operand in _counted(tree)]
    if has_own_sign and own == "word":
        pairs = zip(_counted(tree), texts, strict=True)
        texts = [_as_an_operand(tree, *pair, is_signed) for pair in pairs]
    if tree.operator in ("shl", "shr"):
        texts.append(_alone(tree.operands[1]))
    text = (
        f"SarInt64({', '.join(texts)})" if tree.operator == "shr" else _spell(tree.operator, texts)
    )
    return f"int64({kind}({own}(Opaque({text}))))"


def _alone(tree, *destination):
    bounds = [*_bounds(tree), *destination]
    return _explicit(tree, _holding(bounds), min(bounds) < 0)


class Dialect:
    def __init__(self, is_free_pascal):
        self.is_free_pascal = is_free_pascal

    def text(self, tree, *destination):
        """`destination` is the lowest and highest value of the place that it feeds."""
        if not self.is_free_pascal:
            return _plain(tree)
        return _alone(tree, *destination)

    def stored(self, tree, kind):
        text = self.text(tree, *RANGES[kind])
        return f"{kind}({text})" if self.is_free_pascal else text

    def cast(self, tree, kind):
        return Leaf(f"{kind}({self.text(tree, *RANGES[kind])})", kind)

    def comparison(self, operator, *sides):
        if not self.is_free_pascal:
            return _spell(operator, list(map(_plain, sides)))
        kind = _holding(bounds := _bounds(sides[0]) + _bounds(sides[1]))
        kinds = ["smallint" if kind == "word" and _is_signed(side) else kind for side in sides]
        texts = [_explicit(*each, min(bounds) < 0) for each in zip(sides, kinds, strict=True)]
        return _spell(operator, texts)
