"""Checks the operators on strings, and the labels of a `case` on one."""

from itertools import pairwise

from nes_pascal.diagnostics import Code, Position
from nes_pascal.semantics import typed
from nes_pascal.semantics.bodies import widths
from nes_pascal.semantics.bodies.conversions import Conversions
from nes_pascal.semantics.typed.strings import Computed, StringChoice, StringOperation, StringQuery
from nes_pascal.syntax.operators import COMPARISONS
from nes_pascal.types import BOOLEAN, BYTE, CHAR, INVALID, OPEN_STRING, STRING, String, base_of


def is_text(node: typed.Expression) -> bool:
    return isinstance(node.type, String) or base_of(node.type) is CHAR


def length_of(string: typed.Place) -> typed.Expression:
    assert isinstance(string.type, String)
    first = typed.Constant(string.at, BYTE, 0)
    return widths.convert(typed.ElementPlace(string, string.type, first), BYTE)


def joined(convert: Conversions, given: list[typed.Expression]) -> typed.Expression:
    pieces: list[typed.Expression] = []
    for each in given:
        string = convert.require(each, OPEN_STRING)
        if string.type is INVALID:
            return string
        inner = string.value if isinstance(string, Computed) else None
        is_a_sum = isinstance(inner, StringOperation) and inner.operator == "+"
        first, *rest = inner.operands if inner and is_a_sum else [string]
        if pieces and isinstance(last := pieces[-1], typed.Text) and isinstance(first, typed.Text):
            first = typed.Text(pieces.pop().at, (last.value + first.value)[: STRING.capacity])
        pieces += [first, *rest]
    if not pieces[1:] and isinstance(pieces[0], typed.Text):
        return pieces[0]
    return convert.computed(StringOperation(given[0].at, "+", *pieces))


def compared(
    convert: Conversions, at: Position, symbol: str, *given: typed.Expression
) -> typed.Expression:
    left, right = (convert.require(side, OPEN_STRING) for side in given)
    if INVALID in (left.type, right.type):
        return typed.Expression(at, INVALID)
    if isinstance(left, typed.Text) and isinstance(right, typed.Text):
        order = (left.value > right.value) - (left.value < right.value)
        return typed.Constant(at, BOOLEAN, COMPARISONS[symbol](order, 0))
    if isinstance(left, typed.Place) and isinstance(right, typed.Text) and not right.value:
        return typed.Comparison(at, BOOLEAN, symbol, length_of(left), typed.Constant(at, BYTE, 0))
    return StringQuery(at, BOOLEAN, symbol, left, right)


class StringLabels:
    def __init__(self, convert: Conversions, selector: typed.Expression, arms: int) -> None:
        self.convert, self.context = convert, convert.context
        self.choice = StringChoice(convert.require(selector, OPEN_STRING), arms)
        self.seen: list[tuple[bytes, bytes, Position]] = []

    def add(self, first: typed.Expression, last: typed.Expression, arm: int) -> None:
        low = self.text(first)
        high = low if last is first else self.text(last)
        if low is None or high is None:
            return
        if low > high:
            self.context.error(Code.BAD_CASE_LABEL, first.at, "this range is reversed")
            return
        self.choice.labels.append((low, high, arm))
        self.seen.append((low, high, first.at))

    def text(self, label: typed.Expression) -> bytes | None:
        label = self.convert.require(label, OPEN_STRING)
        if isinstance(label, typed.Text):
            return label.value
        if label.type is not INVALID:
            self.context.not_constant(label.at, Code.BAD_CASE_LABEL)
        return None

    def finish(self) -> StringChoice:
        order = sorted(range(len(self.seen)), key=lambda index: self.seen[index][:2])
        for before, after in pairwise(order):
            if self.seen[after][0] <= self.seen[before][1]:
                first, second = (self.seen[index][2] for index in sorted((before, after)))
                message = f"the label on line {first.locate().line} already covers this string"
                self.context.error(Code.BAD_CASE_LABEL, second, message)
        return self.choice
