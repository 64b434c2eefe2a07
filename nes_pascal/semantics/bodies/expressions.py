"""Walks an expression, and hands each of its nodes to the part that checks it."""

from fractions import Fraction

from nes_pascal.diagnostics import Code
from nes_pascal.semantics import typed
from nes_pascal.semantics.bodies import folding, grouping, strings
from nes_pascal.semantics.bodies.asset_names import AssetNames
from nes_pascal.semantics.bodies.calls import check_call
from nes_pascal.semantics.bodies.conversions import Conversions
from nes_pascal.semantics.bodies.fixed_point import Exact
from nes_pascal.semantics.bodies.operators import Operators
from nes_pascal.semantics.bodies.parts import Parts
from nes_pascal.semantics.bodies.references import References
from nes_pascal.semantics.bodies.routine_calls import RoutineCalls
from nes_pascal.semantics.bodies.routine_values import named_without_a_sign, routine_value
from nes_pascal.semantics.bodies.set_values import is_set
from nes_pascal.semantics.bodies.sets import Sets
from nes_pascal.semantics.names.context import Context
from nes_pascal.semantics.typed import as_text
from nes_pascal.syntax import tree
from nes_pascal.syntax.lexer import character_codes, number_value
from nes_pascal.syntax.operators import COMPARISONS
from nes_pascal.types import (
    BOOLEAN,
    INVALID,
    RoutineType,
    String,
    Type,
    base_of,
    is_fixed,
    is_integer,
)


class Expressions:
    """The `Operands` that all the other parts are given."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.convert, assets = Conversions(context), AssetNames(context)
        self.operators = Operators(context, self.convert)
        self.sets = Sets(self.operators, self)
        self.references = References(context, self.convert, self, assets)
        routine_calls = RoutineCalls(context, self, self.references)
        self.parts = Parts(
            context, self.convert, self.operators, self, assets, self.references, routine_calls
        )

    def call(
        self, callee: tree.Expression, arguments: list[tree.Expression], *, as_value: bool
    ) -> typed.Expression:
        return check_call(self.parts, callee, arguments, as_value=as_value)

    def value(
        self, node: tree.Expression, wanted: Type, code: Code | None = None
    ) -> typed.Expression:
        return self.convert.require(self.expression(node, wanted), wanted, code)

    def expression(self, node: tree.Expression, wanted: Type | None = None) -> typed.Expression:
        match node:
            case tree.RoutineValue():
                return routine_value(self.context, node.name, wanted)
            case tree.Name() | tree.Field() if isinstance(wanted, RoutineType) and (
                found := named_without_a_sign(self.context, node, wanted)
            ):
                return found
            case tree.Name() | tree.Index() | tree.Field() | tree.Call():
                result = self.references.reference(node, wanted)
                if isinstance(result, typed.Place):
                    self.context.usage.reads.setdefault(result.variable, result.at)
                return result
            case tree.Number() if "." in node.at.text:
                return Exact(node.at, Fraction(node.at.text))
            case tree.Number():
                value = number_value(node.at.text)
                return folding.number(node.at, value, wraps=node.at.text[0] == "$" and value < 256)
            case tree.Binary():
                return self.binary(node)
            case tree.Unary():
                return self.unary(node)
            case tree.Parentheses(items=[inner]):
                return self.expression(inner, wanted)
            case tree.Boolean():
                return typed.Constant(node.at, BOOLEAN, int(node.at.kind == "true"))
            case tree.String():
                return self.operators.text(node.at, character_codes(node.at))
            case tree.Set():
                return self.sets.constructor(node, wanted)
            case tree.Formatted():
                message = "only the standard `str` takes a width"
                return self.context.error(Code.SYNTAX_ERROR, node.at, message, "remove it")
            case tree.Parentheses() | tree.RecordValue():
                message = "a list of values can only define a typed constant"
                hint = "declare one, as in `const Row: array[0..1] of byte = (1, 2);`"
                return self.context.error(Code.BAD_CONSTANT_LIST, node.at, message, hint)
        return typed.Expression(node.at, INVALID)

    def ordinal(self, node: tree.Expression, wanted: Type | None = None) -> typed.Expression:
        return self.convert.ordinal(self.expression(node, wanted))

    def known_ordinal(
        self, node: tree.Expression, wanted: Type | None, code: Code
    ) -> typed.Constant | None:
        found = self.ordinal(node, wanted)
        if found.type is not INVALID and not isinstance(found, typed.Constant):
            self.context.not_constant(found.at, code)
        return found if isinstance(found, typed.Constant) and found.type is not INVALID else None

    def unary(self, node: tree.Unary) -> typed.Expression:
        symbol, operand = node.at.kind, self.expression(node.operand)
        if symbol != "not":
            return self.operators.arithmetic(
                node.at, symbol, folding.number(node.at, 0, wraps=True), operand
            )
        if is_integer(operand.type):
            return self.operators.arithmetic(node.at, symbol, operand)
        return self.operators.logical(node.at, symbol, operand)

    def binary(self, node: tree.Binary) -> typed.Expression:
        symbol, left = node.at.key, self.expression(node.left)
        if (
            isinstance(node.left, tree.Unary)
            and node.left.at.kind == "not"
            and is_integer(left.type)
        ):
            self.warn_of_not(node)
        if symbol == "in" and is_fixed(left.type):
            return self.convert.not_ordinal(left)
        if symbol == "in":
            return self.sets.membership(node.at, left, self.expression(node.right, left.type))
        is_comparison = symbol in COMPARISONS
        right = self.expression(
            node.right, left.type if is_comparison or is_set(left.type) else None
        )
        if INVALID in (left.type, right.type):
            return typed.Expression(node.at, INVALID)
        if symbol == "><" or is_set(left.type) or is_set(right.type):
            return self.sets.binary(node.at, symbol, left, right)
        are_texts = strings.is_text(left) and strings.is_text(right)
        if is_comparison and are_texts and any(isinstance(e.type, String) for e in (left, right)):
            return strings.compared(self.convert, node.at, symbol, left, right)
        if is_comparison:
            return self.operators.comparison(node.at, symbol, left, right)
        if symbol in ("and", "or", "xor"):
            if not (is_integer(left.type) or is_integer(right.type)):
                return self.operators.logical(node.at, symbol, left, right)
            if advice := grouping.advice(node):
                message = f"this integer `{symbol}` needs parentheses, since Pascals differ on it"
                return self.context.error(Code.NEEDS_PARENTHESES, node.at, message, advice)
            if BOOLEAN in (base_of(left.type), base_of(right.type)):
                return self.operators.logical(node.at, symbol, left, right)
        if symbol == "+" and (first := as_text(left)) and (second := as_text(right)):
            return self.operators.text(left.at, list(first.value + second.value))
        if symbol == "+" and any(
            isinstance(each.type, String) or are_texts for each in (left, right)
        ):
            return strings.joined(self.convert, [left, right])
        return self.operators.arithmetic(node.at, symbol, left, right)

    def warn_of_not(self, node: tree.Binary) -> None:
        if node.at.key == "in" or node.at.key in COMPARISONS:
            message = "this `not` inverts the number's bits, and not the comparison"
            hint = "put parentheses round whichever is meant"
            self.context.reporter.report(Code.NOT_BEFORE_A_COMPARISON, node.left.at, message, hint)
