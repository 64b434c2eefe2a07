"""Checks literals and operators, and folds the constant ones."""

from nes_pascal.diagnostics import ENCODING_HINT, Code, Position
from nes_pascal.semantics import typed
from nes_pascal.semantics.bodies import folding, grouping, widths
from nes_pascal.semantics.bodies.conversions import Conversions, as_text
from nes_pascal.syntax import tree
from nes_pascal.syntax.lexer import character_codes, number_value
from nes_pascal.types import (
    BOOLEAN,
    BYTE,
    CHAR,
    INVALID,
    SMALLINT,
    WORD,
    Scalar,
    String,
    Type,
    base_of,
    is_integer,
)

MAX_TEXT = 0x8000


class ExpressionChecker(Conversions):
    def reference(self, node: tree.Expression, wanted: Type | None) -> typed.Expression:
        """An expression that starts with a name."""
        raise NotImplementedError

    def value(
        self, node: tree.Expression, wanted: Type, code: Code | None = None
    ) -> typed.Expression:
        return self.require(self.expression(node, wanted), wanted, code)

    def expression(self, node: tree.Expression, wanted: Type | None = None) -> typed.Expression:
        """An integer one is not yet settled. `wanted` only decides what an ambiguous name is."""
        match node:
            case tree.Name() | tree.Index() | tree.Field() | tree.Call():
                result = self.reference(node, wanted)
                if isinstance(result, typed.Place):
                    self.usage.reads.setdefault(result.variable, result.at)
                return result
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
                return self.text(node.at, character_codes(node.at))
            case tree.Set():
                return self.set_constant(node, wanted)
            case tree.Parentheses() | tree.RecordValue():
                message = "a list of values can only define a typed constant"
                hint = "declare one, as in `const Row: array[0..1] of byte = (1, 2);`"
                return self.error(Code.BAD_CONSTANT_LIST, node.at, message, hint)
        return typed.Expression(node.at, INVALID)

    def ordinal(self, node: tree.Expression, wanted: Type | None = None) -> typed.Expression:
        found = self.expression(node, wanted)
        if not isinstance(found.type, Scalar):
            return self.misused(found.at, found.type)
        if not found.type.ordered:
            message = f"values of type {found.type.name} have no order"
            return self.error(Code.TYPE_MISMATCH, found.at, message)
        return found

    def known_ordinal(
        self, node: tree.Expression, wanted: Type | None, code: Code
    ) -> typed.Constant | None:
        found = self.ordinal(node, wanted)
        if found.type is not INVALID and not isinstance(found, typed.Constant):
            self.not_constant(found.at, code)
        return found if isinstance(found, typed.Constant) and found.type is not INVALID else None

    def not_constant(self, at: Position, code: Code = Code.NOT_A_CONSTANT) -> typed.Expression:
        hint = "use only literals, and scalar constants that are declared above"
        return self.error(code, at, "this is not a constant", hint)

    def text(self, at: Position, codes: list[int]) -> typed.Expression:
        if len(codes) > MAX_TEXT:
            return self.error(Code.BAD_STRING, at, f"this has more than {MAX_TEXT} characters")
        if ord("\N{REPLACEMENT CHARACTER}") in codes:
            return self.error(Code.BAD_STRING, at, "this is not UTF-8 text", ENCODING_HINT)
        if beyond := [code for code in codes if code > 255]:
            message = f"U+{beyond[0]:04X} is not one of the 256 characters, which are Latin-1's"
            return self.error(
                Code.BAD_STRING, at, message, "use a spare character, and draw it in a `font`"
            )
        self.resources.text.written.update(codes)
        return (
            typed.Constant(at, CHAR, codes[0]) if len(codes) == 1 else typed.Text(at, bytes(codes))
        )

    def set_constant(self, node: tree.Set, wanted: Type | None) -> typed.Expression:
        members = []
        for first, last in node.members:
            low = self.known_ordinal(first, wanted, Code.NOT_A_CONSTANT)
            high = low if last is first else self.known_ordinal(last, wanted, Code.NOT_A_CONSTANT)
            if not (low and high):
                return typed.Expression(node.at, INVALID)
            members.append((low, high))
        return typed.Set(node.at, members)

    def member_value(self, member: typed.Constant, of: typed.Expression) -> int | None:
        """For comparing with a selector."""
        if is_integer(member.type) and is_integer(of.type):
            return widths.constant_for(member, of)
        if base_of(member.type) is base_of(of.type):
            return member.value
        if of.type is not INVALID:
            self.mismatch(member, of.type, None)
        return None

    def unary(self, node: tree.Unary) -> typed.Expression:
        symbol, operand = node.at.kind, self.expression(node.operand)
        if symbol != "not":
            return self.arithmetic(node.at, symbol, folding.number(node.at, 0, wraps=True), operand)
        if is_integer(operand.type):
            return self.arithmetic(node.at, symbol, operand)
        return self.logical(node.at, symbol, operand)

    def binary(self, node: tree.Binary) -> typed.Expression:
        symbol, left = node.at.key, self.expression(node.left)
        if (
            isinstance(node.left, tree.Unary)
            and node.left.at.kind == "not"
            and is_integer(left.type)
        ):
            self.warn_of_not(node)
        if symbol == "in":
            return self.membership(node, left)
        is_comparison = symbol in folding.COMPARISONS
        right = self.expression(node.right, left.type if is_comparison else None)
        if INVALID in (left.type, right.type):
            return typed.Expression(node.at, INVALID)
        if is_comparison:
            return self.comparison(node.at, symbol, left, right)
        if symbol in ("and", "or", "xor"):
            if not (is_integer(left.type) or is_integer(right.type)):
                return self.logical(node.at, symbol, left, right)
            if advice := grouping.advice(node):
                message = f"this integer `{symbol}` needs parentheses, since Pascals differ on it"
                return self.error(Code.NEEDS_PARENTHESES, node.at, message, advice)
            if BOOLEAN in (base_of(left.type), base_of(right.type)):
                return self.logical(node.at, symbol, left, right)
        if symbol == "+" and (first := as_text(left)) and (second := as_text(right)):
            return self.text(left.at, list(first.value + second.value))
        return self.arithmetic(node.at, symbol, left, right)

    def warn_of_not(self, node: tree.Binary) -> None:
        if node.at.key == "in" or node.at.key in folding.COMPARISONS:
            message = "this `not` inverts the number's bits, and not the comparison"
            hint = "put parentheses round whichever is meant"
            self.reporter.report(Code.NOT_BEFORE_A_COMPARISON, node.left.at, message, hint)

    def logical(self, at: Position, symbol: str, *operands: typed.Expression) -> typed.Expression:
        checked = [self.require(operand, BOOLEAN) for operand in operands]
        if any(each.type is INVALID for each in checked):
            return typed.Expression(at, INVALID)
        if symbol == "xor":
            return self.comparison(at, "<>", *checked)
        return folding.logical(typed.Logical(at, BOOLEAN, symbol, *checked))

    def arithmetic(self, at: Position, symbol: str, *given: typed.Expression) -> typed.Expression:
        for operand in given:
            if not is_integer(operand.type):
                return self.require(operand, BYTE)
        operands, last = list(given), given[-1]
        if isinstance(last, typed.Constant):
            if symbol in ("div", "mod") and last.value == 0:
                return self.error(Code.DIVISION_BY_ZERO, last.at, "this divides by zero")
            if symbol in widths.SHIFTS and last.value < 0:
                return self.error(Code.CONSTANT_OUT_OF_RANGE, last.at, "this count is negative")
        constants = [each for each in operands if isinstance(each, typed.Constant)]
        if len(constants) == len(operands):
            result = folding.fold(at, symbol, constants)
            if result.value.bit_length() <= folding.MAX_BITS:
                return result
            message = f"this constant needs more than {folding.MAX_BITS} bits"
            return self.error(Code.CONSTANT_OUT_OF_RANGE, at, message)
        if not self.fit_16_bits(constants):
            return typed.Expression(at, INVALID)
        if symbol in widths.SHIFTS:
            operands[1] = widths.settle_for(last)
        return widths.Formula(at, symbol, *operands)

    def fit_16_bits(self, constants: list[typed.Constant]) -> bool:
        for each in constants:
            if not (each.wraps or SMALLINT.lowest <= each.value <= WORD.highest):
                message, hint = f"{each.value} does not fit 16 bits", "no type is wider than that"
                self.error(Code.CONSTANT_OUT_OF_RANGE, each.at, message, hint)
                return False
        return True

    def comparison(
        self, at: Position, symbol: str, left: typed.Expression, right: typed.Expression
    ) -> typed.Expression:
        if is_integer(left.type) and is_integer(right.type):
            return self.integer_comparison(at, symbol, left, right)
        is_number = isinstance(left, typed.Constant) and left.is_untyped and is_integer(left.type)
        model = right if is_number else left
        if not isinstance(model.type, Scalar):
            return self.misused(model.at, model.type)
        left, right = (self.require(side, model.type.base) for side in (left, right))
        if INVALID in (left.type, right.type):
            return typed.Expression(at, INVALID)
        if not model.type.ordered and symbol not in ("=", "<>"):
            message = f"values of type {model.type.name} have no order"
            return self.error(Code.TYPE_MISMATCH, at, message, "compare them with `=` or `<>`")
        if isinstance(left, typed.Constant) and isinstance(right, typed.Constant):
            return typed.Constant(at, BOOLEAN, folding.COMPARISONS[symbol](left.value, right.value))
        return typed.Comparison(at, BOOLEAN, symbol, left, right)

    def integer_comparison(
        self, at: Position, symbol: str, left: typed.Expression, right: typed.Expression
    ) -> typed.Expression:
        test = folding.COMPARISONS[symbol]
        if isinstance(left, typed.Constant) and isinstance(right, typed.Constant):
            values = widths.constant_for(left, right), widths.constant_for(right, left)
            return typed.Constant(at, BOOLEAN, test(*values))
        if not self.fit_16_bits(
            [each for each in (left, right) if isinstance(each, typed.Constant)]
        ):
            return typed.Expression(at, INVALID)
        result = typed.Comparison(at, BOOLEAN, symbol, *widths.settle_comparison(left, right))
        self.warn_if_foregone(result, (left, right))
        return result

    def warn_if_foregone(self, node: typed.Comparison, given: tuple[typed.Expression, ...]) -> None:
        for side, constant in enumerate(node.operands):
            if isinstance(constant, typed.Constant):
                other = given[1 - side]
                kind = (
                    node.operands[1 - side] if isinstance(other, widths.Formula) else other
                ).scalar.base
                samples = filter(kind.holds, (kind.lowest, kind.highest, constant.value))
                test = folding.COMPARISONS[node.operator]
                pairs = [(constant.value, each)[:: 1 - 2 * side] for each in samples]
                if len(outcomes := {test(*pair) for pair in pairs}) == 1:
                    message = f"this comparison is always {str(outcomes.pop()).lower()}"
                    hint = f"a {kind.name} is from {kind.lowest} to {kind.highest}"
                    self.reporter.report(Code.FOREGONE_COMPARISON, node.at, message, hint)

    def membership(self, node: tree.Binary, left: typed.Expression) -> typed.Expression:
        members = self.expression(node.right, left.type)
        if INVALID in (left.type, members.type):
            return typed.Expression(node.at, INVALID)
        if not isinstance(left.type, Scalar):
            return self.misused(left.at, left.type)
        if not isinstance(members, typed.Set):
            hint = "as in `[1, 3..5]`" * (not isinstance(members.type, String))
            return self.error(Code.TYPE_MISMATCH, members.at, "expected a constant set", hint)
        left = widths.settle_for(left) if is_integer(left.type) else left
        spans = []
        for first, last in members.members:
            low, high = self.member_value(first, left), self.member_value(last, left)
            if low is None or high is None:
                return typed.Expression(node.at, INVALID)
            spans.append((low, high))
        if isinstance(left, typed.Constant):
            return typed.Constant(node.at, BOOLEAN, any(a <= left.value <= b for a, b in spans))
        return typed.Membership(node.at, left, spans)
