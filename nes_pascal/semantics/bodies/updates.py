"""Checks the statements that change a place by an operator, such as `+=` and `include`."""

from nes_pascal.semantics import typed
from nes_pascal.semantics.bodies.parts import Parts
from nes_pascal.syntax import tree
from nes_pascal.syntax.lexer import Token


def updated(
    checker: Parts, at: Token, target: typed.Expression, operator: Token, amount: tree.Expression
) -> typed.Statement:
    """`T += V` is `T := T + (V)`, with the indexes of T evaluated once."""
    if not isinstance(target, typed.Place):
        checker.operands.expression(amount)
        return typed.Statement(at)
    opened = typed.Opened(target)
    with checker.context.aliasing(at, opened if target.is_indexed else target) as name:
        formula = tree.Binary(operator, name, tree.Parentheses(amount.at, [amount]), at, amount.at)
        value = checker.operands.value(formula, target.type)
    if not target.is_indexed:
        return typed.Assignment(at, target, value)
    return typed.With(at, opened, [typed.Assignment(at, opened, value)])
