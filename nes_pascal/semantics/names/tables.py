"""Typed constants: the bytes of arrays and records, stripe by stripe."""

from nes_pascal.diagnostics import Code
from nes_pascal.semantics import typed
from nes_pascal.semantics.bodies.conversions import as_text
from nes_pascal.semantics.names.types import TypeChecker
from nes_pascal.syntax import tree
from nes_pascal.types import INVALID, STRING, ArrayType, Record, Scalar, String, Type


class _Reported(Exception):
    pass


def initial_value(
    checker: TypeChecker, name: str, node: tree.Expression, kind: Type
) -> typed.Expression:
    """A constant, or else a place in ROM."""
    if isinstance(kind, Scalar):
        value = checker.value(node, kind)
        is_known = value.type is INVALID or isinstance(value, typed.Constant)
        return value if is_known else checker.not_constant(value.at)
    try:
        return typed.table(node.at, name, kind, _stripes(checker, node, kind))
    except _Reported:
        return typed.Expression(node.at, INVALID)


def shrunk(checker: TypeChecker, kind: Type, nodes: list[tree.Expression]) -> Type:
    """In a constant, a plain `string` takes only as much room as its longest text."""
    if kind is STRING:
        texts = [as_text(checker.expression(node)) for node in nodes]
        return String(kind.name, min(max((len(t.value) for t in texts if t), default=0), 255))
    if isinstance(kind, ArrayType) and not isinstance(kind, String):
        items = [item for node in nodes for item in getattr(node, "items", ())]
        element = shrunk(checker, kind.element, items) if items else kind.element
        return kind if element is kind.element else ArrayType(kind.name, kind.index, element)
    return kind


def _stripes(checker: TypeChecker, node: tree.Expression, kind: Type) -> list[bytes]:
    if isinstance(kind, Scalar):
        if not isinstance(value := initial_value(checker, "", node, kind), typed.Constant):
            raise _Reported
        return [bytes([value.value >> 8 * byte & 255]) for byte in range(kind.size)]
    if isinstance(kind, Record) and isinstance(node, tree.RecordValue):
        return _fields(checker, node, kind)
    is_list = isinstance(node, tree.Parentheses) and not isinstance(kind, String)
    if isinstance(kind, ArrayType) and isinstance(node, tree.Parentheses) and is_list:
        if len(node.items) != kind.count:
            message = f"this lists {len(node.items)} values, and the array has {kind.count}"
            checker.error(Code.BAD_CONSTANT_LIST, node.at, message)
            raise _Reported
        elements = [_stripes(checker, item, kind.element) for item in node.items]
        return [b"".join(stripe) for stripe in zip(*elements, strict=True)]
    return _copy_of(checker, node, kind)


def _fields(checker: TypeChecker, node: tree.RecordValue, kind: Record) -> list[bytes]:
    """A field that is left out is zero."""
    stripes = [bytes(stripe.length) for stripe in kind.stripes()]
    checker.distinct([name for name, _ in node.fields], Code.DUPLICATE_FIELD)
    for name, value in node.fields:
        if not (field := kind.fields.get(name.key)):
            checker.unknown_field(kind, name)
            raise _Reported
        own = _stripes(checker, value, field.type)
        stripes[field.first_stripe : field.first_stripe + len(own)] = own
    return stripes


def _copy_of(checker: TypeChecker, node: tree.Expression, kind: Type) -> list[bytes]:
    """Text, or another constant by its name."""
    if isinstance(node, tree.Parentheses | tree.RecordValue | tree.Number):
        form = "`(X: 1; Y: 2)`" if isinstance(kind, Record) else "`(1, 2, 3)`"
        form = "`'text'`" if isinstance(kind, String) else form
        checker.error(Code.BAD_CONSTANT_LIST, node.at, f"write a {kind.name} as {form}")
        raise _Reported
    value = checker.value(node, kind)
    if isinstance(value, typed.VariablePlace) and value.variable.contents:
        if not isinstance(kind, String):
            return value.variable.contents
        if (text := value.variable.contents[0])[0] <= kind.capacity:
            return [text[: kind.count].ljust(kind.count, b"\0")]
    if value.type is not INVALID:
        checker.not_constant(value.at)
    raise _Reported
