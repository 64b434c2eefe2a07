"""Warns of a comparison with a constant that cannot do what it seems to."""

from nes_pascal.diagnostics import Code, Reporter, with_article
from nes_pascal.semantics import typed
from nes_pascal.semantics.bodies import widths
from nes_pascal.syntax.operators import COMPARISONS
from nes_pascal.types import BYTE, SHORTINT, Scalar


def warn_if_doubtful(
    reporter: Reporter, node: typed.Comparison, given: tuple[typed.Expression, ...]
) -> None:
    """`given` are its two sides before they were settled."""
    for side, constant in enumerate(node.operands):
        if not isinstance(constant, typed.Constant):
            continue
        other, settled = given[1 - side], node.operands[1 - side]
        kind = (settled if isinstance(other, widths.Formula) else other).scalar.base
        if len(outcomes := _outcomes(node.operator, constant.value, kind, side == 0)) == 1:
            message = f"this comparison is always {str(outcomes.pop()).lower()}"
            hint = f"{with_article(kind.name)} is from {kind.lowest} to {kind.highest}"
            reporter.report(Code.FOREGONE_COMPARISON, node.at, message, hint)
        elif kind is BYTE and node.operator not in ("=", "<>") and _wraps(other, constant.value):
            message = f"these bytes wrap past 255 before they are compared with {constant.value}"
            hint = "cast one of them, as in `word(A) + B`, so that the result keeps all its bits"
            reporter.report(Code.COMPARISON_WRAPS, node.at, message, hint)


def _outcomes(operator: str, constant: int, kind: Scalar, is_on_the_left: bool) -> set[bool]:
    test = COMPARISONS[operator]
    samples = filter(kind.holds, (kind.lowest, kind.highest, constant))
    return {test(constant, each) if is_on_the_left else test(each, constant) for each in samples}


def _wraps(node: typed.Expression, limit: int) -> bool:
    """Whether it can, though no term of it is past the limit. Differences often mean to wrap."""
    return not widths.subtracts(node) and _reach(node, limit) > BYTE.highest


def _reach(node: typed.Expression, limit: int) -> int:
    if isinstance(node, typed.Constant):
        return node.value if SHORTINT.holds(node.value) else 0  # adding $FF is a way to subtract
    if isinstance(node, widths.Formula) and node.operator in ("+", "*"):
        a, b = (_reach(each, limit) for each in node.operands)
        if node.operator == "+":
            return a + b
        if not any(isinstance(each, typed.Constant) for each in node.operands):
            return a * b
    if isinstance(node, typed.Conversion | typed.ResolvedBuiltinCall):
        return 0  # such as a nibble or a random number, whose range is not in its type
    return min(widths.true_range(node).high, limit)
