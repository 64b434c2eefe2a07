"""Integer expressions as trees, and their text in two dialects.

Free Pascal works in 64 bits, so its text spells out each cut that the manual's width rules imply.
That is a second statement of those rules, apart from the compiler's.
"""

from typing import NamedTuple

from nes_pascal.semantics.bodies.true_ranges import TrueRange, range_of
from nes_pascal.types import LONGWORD, WORD
from support.random_programs.shapes import NARROW, RANGES, size

SIGNED = {"word": "smallint", "cardinal": "longint"}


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
        kind = _holding(_operand_bounds(tree))
        return list(RANGES[SIGNED[kind] if tree.operator == "min" else kind])
    return _operand_bounds(tree)


def _operand_bounds(tree):
    return [bound for operand in _counted(tree) for bound in _bounds(operand)]


def _is_signed(tree, beside):
    return RANGES[_holding(_bounds(tree), size(beside))][0] < 0


def _is_mixed(tree):
    kind = _holding(_operand_bounds(tree))
    return kind in SIGNED and any(_is_signed(each, kind) for each in tree.operands)


def _subtracts(tree):
    return isinstance(tree, Node) and (tree.operator == "-" or any(map(_subtracts, _counted(tree))))


def _true_range(tree, width):
    """This alone is the compiler's own. test_true_values.py checks it against plain Python."""
    if not isinstance(tree, Node):
        return TrueRange(min(_bounds(tree)), max(_bounds(tree)))
    operands = [0, *tree.operands] if tree[0] == "-" and len(tree.operands) == 1 else tree.operands
    return range_of(tree.operator, *(_true_range(operands[n], width) for n in (0, -1)), width)


def _holding(bounds, least_size=1):
    is_wide = least_size > 2 or min(bounds) < -0x8000 or max(bounds) > 0xFFFF
    kinds = ["cardinal", "longint"] if is_wide else [k for k in NARROW if size(k) >= least_size]
    fitting = (k for k in kinds if RANGES[k][0] <= min(bounds) and max(bounds) <= RANGES[k][1])
    return next(fitting, "cardinal" if is_wide else "word")


def _spell(operator, texts):
    if operator in ("abs", "min", "max"):
        return f"{operator}({', '.join(texts)})"
    return f"({operator} {texts[0]})" if len(texts) == 1 else f"({texts[0]} {operator} {texts[1]})"


def _plain(tree):
    if isinstance(tree, Node):
        return _spell(tree.operator, list(map(_plain, tree.operands)))
    return tree.text if isinstance(tree, Leaf) else f"({tree})" if tree < 0 else str(tree)


def _as_an_operand(tree, operand, text, is_signed, kind):
    """Of an unsigned division or the like, which may yet take it for a negative number."""
    if tree.operator in ("min", "max") and _is_signed(operand, kind):
        return f"int64({SIGNED[kind]}({text}))"
    differences, unsigned = (
        list(filter(_subtracts, _counted(tree))),
        WORD if kind == "word" else LONGWORD,
    )
    half = unsigned.highest // 2
    is_narrow = min(_bounds(operand)) >= 0 and all(max(_bounds(d)) <= half for d in differences)
    if not (is_signed and is_narrow and _subtracts(operand)):
        return text
    lowest = _true_range(operand, unsigned.size).top_in(unsigned) - unsigned.highest
    return f"(int64({kind}(Opaque({text} + {-lowest}))) - {-lowest})"


def _explicit(tree, kind, is_signed):
    if not isinstance(tree, Node):
        return f"int64({kind}({_plain(tree)}))"
    own, is_signed = kind, is_signed or min(_operand_bounds(tree)) < 0
    has_own_sign = tree.operator in ("div", "mod", "shr", "abs", "min", "max")
    if has_own_sign:
        own = _holding(_operand_bounds(tree), size(kind))
    texts = [_explicit(operand, own, is_signed) for operand in _counted(tree)]
    if has_own_sign and own in SIGNED:
        pairs = zip(_counted(tree), texts, strict=True)
        texts = [_as_an_operand(tree, *pair, is_signed, own) for pair in pairs]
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
        kinds = [
            SIGNED[kind] if kind in SIGNED and _is_signed(side, kind) else kind for side in sides
        ]
        texts = [_explicit(*each, min(bounds) < 0) for each in zip(sides, kinds, strict=True)]
        return _spell(operator, texts)
