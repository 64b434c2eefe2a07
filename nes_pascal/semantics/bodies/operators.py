"""Applies operators to operands that have been checked, and folds the constant ones."""

from nes_pascal.diagnostics import ENCODING_HINT, Code, Position
from nes_pascal.semantics import typed
from nes_pascal.semantics.bodies import folding, widths
from nes_pascal.semantics.bodies.conversions import Conversions
from nes_pascal.semantics.bodies.doubtful_comparisons import warn_if_doubtful
from nes_pascal.semantics.bodies.wholes import compare_wholes
from nes_pascal.semantics.names.context import Context
from nes_pascal.syntax.operators import COMPARISONS, MAX_BITS
from nes_pascal.types import (
    BOOLEAN,
    BYTE,
    CHAR,
    FIXED,
    INVALID,
    LONGINT,
    LONGWORD,
    Scalar,
    base_of,
    is_fixed,
    is_integer,
    is_number,
)

MAX_TEXT = 0x10000  # as many as the longest array of `char` holds


class Operators:
    def __init__(self, context: Context, convert: Conversions) -> None:
        self.context = context
        self.convert = convert

    def text(self, at: Position, codes: list[int]) -> typed.Expression:
        if len(codes) > MAX_TEXT:
            return self.context.error(
                Code.BAD_STRING, at, f"this has more than {MAX_TEXT} characters"
            )
        if ord("\N{REPLACEMENT CHARACTER}") in codes:
            return self.context.error(Code.BAD_STRING, at, "this is not UTF-8 text", ENCODING_HINT)
        if beyond := [code for code in codes if code > 255]:
            message = f"U+{beyond[0]:04X} is not one of the 256 characters, which are Latin-1's"
            return self.context.error(
                Code.BAD_STRING, at, message, "use a spare character, and draw it in a `font`"
            )
        self.context.resources.notes.written.update(codes)
        return (
            typed.Constant(at, CHAR, codes[0]) if len(codes) == 1 else typed.Text(at, bytes(codes))
        )

    def member_value(self, member: typed.Constant, of: typed.Expression) -> int | None:
        """For comparing with a selector."""
        if is_integer(member.type) and is_integer(of.type):
            return widths.constant_for(member, of)
        if base_of(member.type) is base_of(of.type):
            return member.value
        if of.type is not INVALID:
            self.convert.mismatch(member, of.type, None)
        return None

    def logical(self, at: Position, symbol: str, *operands: typed.Expression) -> typed.Expression:
        checked = [self.convert.require(operand, BOOLEAN) for operand in operands]
        if any(each.type is INVALID for each in checked):
            return typed.Expression(at, INVALID)
        if symbol == "xor":
            return self.comparison(at, "<>", *checked)
        return folding.logical(typed.Logical(at, BOOLEAN, symbol, *checked))

    def arithmetic(self, at: Position, symbol: str, *given: typed.Expression) -> typed.Expression:
        has_fractions = symbol in ("/", "frac") or any(is_fixed(each.type) for each in given)
        for operand in given:
            if not is_number(operand.type):
                return self.convert.require(operand, FIXED if has_fractions else BYTE)
        if has_fractions:
            return self.convert.fixed.arithmetic(at, symbol, *given)
        operands, last = list(given), given[-1]
        if isinstance(last, typed.Constant):
            if symbol in ("div", "mod") and last.value == 0:
                return self.context.error(Code.DIVISION_BY_ZERO, last.at, "this divides by zero")
            if symbol in widths.SHIFTS and last.value < 0:
                return self.context.error(
                    Code.CONSTANT_OUT_OF_RANGE, last.at, "this count is negative"
                )
        constants = [each for each in operands if isinstance(each, typed.Constant)]
        if len(constants) == len(operands):
            result = folding.fold(at, symbol, constants)
            if result.value.bit_length() <= MAX_BITS:
                return result
            message = f"this constant needs more than {MAX_BITS} bits"
            return self.context.error(Code.CONSTANT_OUT_OF_RANGE, at, message)
        if not self.fit_a_type(constants):
            return typed.Expression(at, INVALID)
        if symbol in widths.SHIFTS:
            operands[1] = widths.settle_for(last)
        return widths.Formula(at, symbol, *operands)

    def fit_a_type(self, constants: list[typed.Constant]) -> bool:
        for each in constants:
            if is_fixed(each.type):
                if self.convert.require(each, each.type).type is INVALID:
                    return False
                continue
            lowest = ~LONGWORD.highest if each.is_mask else LONGINT.lowest
            if not lowest <= each.value <= LONGWORD.highest:
                message, hint = f"{each.value} does not fit 32 bits", "no type is wider than that"
                self.context.error(Code.CONSTANT_OUT_OF_RANGE, each.at, message, hint)
                return False
        return True

    def comparison(
        self, at: Position, symbol: str, left: typed.Expression, right: typed.Expression
    ) -> typed.Expression:
        if is_integer(left.type) and is_integer(right.type):
            return self.integer_comparison(at, symbol, left, right)
        if is_number(left.type) and is_number(right.type):
            return self.convert.fixed.comparison(at, symbol, left, right)
        is_literal = isinstance(left, typed.Constant) and left.is_untyped and is_integer(left.type)
        model = right if is_literal else left
        if not isinstance(model.type, Scalar):
            return compare_wholes(self.convert, at, symbol, left, right)
        left, right = (self.convert.require(side, model.type.base) for side in (left, right))
        if INVALID in (left.type, right.type):
            return typed.Expression(at, INVALID)
        if not model.type.ordered and symbol not in ("=", "<>"):
            message = f"values of type {model.type.name} have no order"
            return self.context.error(
                Code.TYPE_MISMATCH, at, message, "compare them with `=` or `<>`"
            )
        if isinstance(left, typed.Constant) and isinstance(right, typed.Constant):
            return typed.Constant(at, BOOLEAN, COMPARISONS[symbol](left.value, right.value))
        return typed.Comparison(at, BOOLEAN, symbol, left, right)

    def integer_comparison(
        self, at: Position, symbol: str, left: typed.Expression, right: typed.Expression
    ) -> typed.Expression:
        test = COMPARISONS[symbol]
        if isinstance(left, typed.Constant) and isinstance(right, typed.Constant):
            values = widths.constant_for(left, right), widths.constant_for(right, left)
            return typed.Constant(at, BOOLEAN, test(*values))
        if not self.fit_a_type(
            [each for each in (left, right) if isinstance(each, typed.Constant)]
        ):
            return typed.Expression(at, INVALID)
        result = typed.Comparison(at, BOOLEAN, symbol, *widths.settle_comparison(left, right))
        warn_if_doubtful(self.context.reporter, result, (left, right))
        return result
