"""Checks the labels of a `case`."""

from itertools import pairwise

from nes_pascal.diagnostics import Code, Position, with_article
from nes_pascal.semantics import typed
from nes_pascal.semantics.bodies.parts import Parts
from nes_pascal.syntax import tree
from nes_pascal.types import INVALID, Enumeration

LISTED_MEMBERS = 6


class Labels:
    def __init__(self, checker: Parts, selector: typed.Expression) -> None:
        self.checker = checker
        self.selector = selector
        self.seen: list[tuple[int, int, Position]] = []
        self.is_sound = selector.type is not INVALID

    def spans(self, labels: list[tree.Range]) -> list[typed.Span]:
        spans = []
        for first, last in labels:
            low = self.value(first)
            high = low if last is first else self.value(last)
            if low is None or high is None:
                self.is_sound = False
            elif low > high:
                self.checker.context.error(Code.BAD_CASE_LABEL, first.at, "this range is reversed")
            else:
                spans.append((low, high))
                self.seen.append((low, high, first.at))
        return spans

    def value(self, node: tree.Expression) -> int | None:
        checker, kind = self.checker, self.selector.scalar.base
        label = checker.operands.known_ordinal(node, kind, Code.BAD_CASE_LABEL)
        value = checker.operators.member_value(label, self.selector) if label else None
        if value is None or kind.holds(value) or isinstance(self.selector, typed.Constant):
            return value
        checker.context.error(
            Code.BAD_CASE_LABEL, node.at, f"{with_article(kind.name)} is never {value}"
        )
        return None

    def finish(self, at: Position, has_else: bool) -> bool:
        """Says whether the labels cover every value of the selector's type."""
        order = sorted(range(len(self.seen)), key=lambda index: self.seen[index][:2])
        for before, after in pairwise(order):
            if self.seen[after][0] <= self.seen[before][1]:
                first, second = (self.seen[index][2] for index in sorted((before, after)))
                message = f"the label on line {first.locate().line} already covers this value"
                self.checker.context.error(Code.BAD_CASE_LABEL, second, message)
        if not self.is_sound:
            return True
        kind = self.selector.scalar
        if isinstance(kind.base, Enumeration) and not has_else:
            covered = {value for low, high, _ in self.seen for value in range(low, high + 1)}
            members = kind.base.named.items()
            if missing := [name for n, name in members if kind.holds(n) and n not in covered]:
                names = ", ".join(missing[:LISTED_MEMBERS]) + ", ..." * bool(
                    missing[LISTED_MEMBERS:]
                )
                message, hint = f"this `case` leaves out {names}", "add an arm, or an `else`"
                self.checker.context.reporter.report(Code.CASE_MISSES_A_MEMBER, at, message, hint)
            return not missing
        inside = ((max(low, kind.lowest), min(high, kind.highest)) for low, high, _ in self.seen)
        return sum(max(high - low + 1, 0) for low, high in inside) > kind.highest - kind.lowest
