"""Gives each expression its type, and folds the constant ones."""

import operator

from nes_pascal.datatypes import (
    BOOLEAN,
    BYTE,
    COLOR,
    INVALID,
    METASPRITE,
    SPRITE,
    ArrayType,
    Record,
    Scalar,
    Type,
)
from nes_pascal.diagnostics import Code, Position
from nes_pascal.semantics import typed
from nes_pascal.semantics.context import Context
from nes_pascal.syntax import tree
from nes_pascal.syntax.lexer import number_value

_FOLD = {
    "+": operator.add,
    "-": operator.sub,
    "=": operator.eq,
    "<>": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "and": operator.and_,
    "or": operator.or_,
    "not": operator.not_,
}
_LITERAL_CODES: dict[Type, Code] = {
    BYTE: Code.BAD_BYTE_VALUE,
    COLOR: Code.BAD_COLOR_VALUE,
    SPRITE: Code.BAD_SPRITE_VALUE,
}
_HINTS: dict[tuple[Type, Type], str] = {
    (BOOLEAN, BYTE): "use `true`, `false` or a comparison such as `X <> 0`",
    (COLOR, BYTE): "use a literal from $00 to $3F, or a constant or variable of type nes_color",
    (SPRITE, BYTE): "use a literal from $00 to $3F, or `nes.sprite_create()`",
}


def fold(node: typed.Operation) -> typed.Expression:
    if any(operand.type is INVALID for operand in node.operands):
        return typed.Expression(node.at, INVALID)
    values = [operand.value for operand in node.operands if isinstance(operand, typed.Constant)]
    if len(values) < len(node.operands):
        return node
    value = _FOLD[node.operator](*values)  # type: ignore[operator]
    return typed.Constant(node.at, node.type, value & 0xFF)


class ExpressionChecker(Context):
    def reference(self, node: tree.Expression, wanted: Type | None) -> typed.Expression:
        """An expression that starts with a name."""
        raise NotImplementedError

    def value(
        self, node: tree.Expression, wanted: Type, code: Code | None = None
    ) -> typed.Expression:
        return self.require(self.expression(node, wanted), wanted, code)

    def expression(self, node: tree.Expression, wanted: Type | None = None) -> typed.Expression:
        """`wanted` only decides what a literal or an ambiguous name is."""
        match node:
            case tree.Number():
                return self.number(node, wanted)
            case tree.Boolean():
                return typed.Constant(node.at, BOOLEAN, int(node.at.kind == "true"))
            case tree.Binary():
                return self.binary(node)
            case tree.Unary():
                return self.unary(node)
            case tree.InvalidExpression():
                return typed.Expression(node.at, INVALID)
        result = self.reference(node, wanted)
        if isinstance(result, typed.Place):
            self.usage.reads.setdefault(result.variable, result.at)
        return result

    def require(
        self, found: typed.Expression, wanted: Type, code: Code | None = None
    ) -> typed.Expression:
        if found.type is wanted or INVALID in (found.type, wanted):
            return found
        if not isinstance(found.type, Scalar) and isinstance(wanted, Scalar) and not code:
            return self.misused(found.at, found.type)
        message = f"expected a value of type {wanted.name}, found {found.type.name}"
        hint = _HINTS.get((wanted, found.type), "")
        return self.error(code or Code.TYPE_MISMATCH, found.at, message, hint)

    def misused(self, at: Position, whole: Type) -> typed.Expression:
        if isinstance(whole, ArrayType):
            message, hint = "a whole array cannot be used here", "pick an element with `[index]`"
            return self.error(Code.MISUSE_OF_AN_ARRAY, at, message, hint)
        assert isinstance(whole, Record)
        hint = f"pick a field: {', '.join(field.name for field in whole.fields.values())}"
        return self.error(Code.MISUSE_OF_A_RECORD, at, "a whole record cannot be used here", hint)

    def number(self, node: tree.Number, wanted: Type | None) -> typed.Expression:
        if wanted is METASPRITE:
            hint = "get one from `nes.metasprite_create(frame)`"
            return self.error(Code.BAD_METASPRITE_VALUE, node.at, "a number is no metasprite", hint)
        kind = wanted if isinstance(wanted, Scalar) and wanted in _LITERAL_CODES else BYTE
        value = number_value(node.at)
        if value > kind.highest:
            message = f"{node.at.text} is not a {kind.name} value"
            hint = f"the range is 0 to {kind.highest} (${kind.highest:02X})"
            return self.error(_LITERAL_CODES[kind], node.at, message, hint)
        if kind is SPRITE:
            self.resources.named_entries.add(value)
        return typed.Constant(node.at, kind, value)

    def unary(self, node: tree.Unary) -> typed.Expression:
        if node.at.kind == "not":
            return fold(typed.Logical(node.at, BOOLEAN, "not", self.value(node.operand, BOOLEAN)))
        zero, operand = typed.Constant(node.at, BYTE, 0), self.value(node.operand, BYTE)
        return fold(typed.Arithmetic(node.at, BYTE, node.at.kind, zero, operand))

    def binary(self, node: tree.Binary) -> typed.Expression:
        symbol = node.at.kind
        if symbol not in ("+", "-", "and", "or"):
            return self.comparison(node)
        kind = BYTE if symbol in "+-" else BOOLEAN
        operation = typed.Arithmetic if kind is BYTE else typed.Logical
        left, right = self.value(node.left, kind), self.value(node.right, kind)
        return fold(operation(node.at, kind, symbol, left, right))

    def comparison(self, node: tree.Binary) -> typed.Expression:
        literal_first = isinstance(node.left, tree.Number)
        model = self.expression(node.right if literal_first else node.left)
        if not isinstance(model.type, Scalar):
            return self.misused(model.at, model.type)
        other = self.value(node.left if literal_first else node.right, model.type)
        if not model.type.ordered and node.at.kind not in ("=", "<>"):
            message = f"values of type {model.type.name} have no order"
            return self.error(Code.TYPE_MISMATCH, node.at, message, "compare them with `=` or `<>`")
        left, right = (other, model) if literal_first else (model, other)
        return fold(typed.Comparison(node.at, BOOLEAN, node.at.kind, left, right))
