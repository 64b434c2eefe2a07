"""Typed constants: the bytes of arrays and records, stripe by stripe."""

from nes_pascal.diagnostics import Code, with_article
from nes_pascal.semantics import typed
from nes_pascal.semantics.names.context import Context
from nes_pascal.semantics.names.operands import Operands
from nes_pascal.semantics.typed import as_text
from nes_pascal.syntax import tree
from nes_pascal.syntax.lexer import Token
from nes_pascal.types import (
    COLOR,
    INVALID,
    STRING,
    ArrayType,
    Record,
    RecordField,
    Scalar,
    SetType,
    String,
    Type,
    Variant,
)


class _Reported(Exception):
    pass


class Tables:
    def __init__(self, context: Context, operands: Operands) -> None:
        self.context = context
        self.operands = operands
        self.numbers: dict[tuple[str, Scalar], list[bytes]] = {}  # long tables repeat theirs

    def initial_value(self, name: str, node: tree.Expression, kind: Type) -> typed.Expression:
        """A constant, or else a place in ROM."""
        if isinstance(kind, Scalar | SetType):
            value = self.operands.value(node, kind)
            is_known = value.type is INVALID or isinstance(value, typed.Constant | typed.Set)
            return value if is_known else self.context.not_constant(value.at)
        try:
            place = typed.table(node.at, name, kind, self._stripes(node, kind))
        except _Reported:
            return typed.Expression(node.at, INVALID)
        place.variable.key = self.context.key_of(name)
        return place

    def shrunk(self, kind: Type, nodes: list[tree.Expression]) -> Type:
        """In a constant, a plain `string` takes only as much room as its longest text."""
        if kind is STRING:
            texts = [as_text(self.operands.expression(node)) for node in nodes]
            return String(kind.name, min(max((len(t.value) for t in texts if t), default=0), 255))
        if isinstance(kind, ArrayType) and not isinstance(kind, String):
            items = [item for node in nodes for item in getattr(node, "items", ())]
            element = self.shrunk(kind.element, items) if items else kind.element
            return kind if element is kind.element else ArrayType(kind.name, kind.index, element)
        return kind

    def _stripes(self, node: tree.Expression, kind: Type) -> list[bytes]:
        if isinstance(kind, Scalar) and isinstance(node, tree.Number):
            # The editor shows a swatch beside each colour that is checked.
            if (key := (node.at.text, kind)) not in self.numbers or kind is COLOR:
                self.numbers[key] = self._scalar(node, kind)
            return self.numbers[key]
        if isinstance(kind, Scalar):
            return self._scalar(node, kind)
        if isinstance(kind, SetType):
            return self._set(node, kind)
        if isinstance(kind, Record) and isinstance(node, tree.RecordValue):
            return self._fields(node, kind)
        is_list = isinstance(node, tree.Parentheses) and not isinstance(kind, String)
        if isinstance(kind, ArrayType) and isinstance(node, tree.Parentheses) and is_list:
            if len(node.items) != kind.count:
                message = f"this lists {len(node.items)} values, and the array has {kind.count}"
                self.context.error(Code.BAD_CONSTANT_LIST, node.at, message)
                raise _Reported
            elements = [self._stripes(item, kind.element) for item in node.items]
            return [b"".join(stripe) for stripe in zip(*elements, strict=True)]
        return self._copy_of(node, kind)

    def _scalar(self, node: tree.Expression, kind: Scalar) -> list[bytes]:
        if not isinstance(value := self.initial_value("", node, kind), typed.Constant):
            raise _Reported
        return [bytes([value.value >> 8 * byte & 255]) for byte in range(kind.size)]

    def _set(self, node: tree.Expression, kind: SetType) -> list[bytes]:
        if not isinstance(value := self.initial_value("", node, kind), typed.Set):
            raise _Reported
        data = kind.encoded(value.value)
        return [bytes([byte]) for byte in data] if kind.is_flat else [data]

    def _fields(self, node: tree.RecordValue, kind: Record) -> list[bytes]:
        """A field that is left out is zero."""
        stripes = [bytes(stripe.length) for stripe in kind.stripes()]
        self.context.distinct([name for name, _ in node.fields], Code.DUPLICATE_FIELD)
        for name, value in node.fields:
            if not (field := kind.fields.get(name.key)):
                self.context.unknown_field(kind, name)
                raise _Reported
            self.context.refer_to_member(kind, name)
            own = self._stripes(value, field.type)
            stripes[field.first_stripe : field.first_stripe + len(own)] = own
        self._check_variants([name for name, _ in node.fields], kind, stripes)
        return stripes

    def _check_variants(self, names: list[Token], kind: Record, stripes: list[bytes]) -> None:
        deepest: tuple[Variant, ...] = ()
        for name in names:
            own = kind.variants.get(name.key, ())
            if any(a != b for a, b in zip(own, deepest, strict=False)):
                message = f"`{name.text}` is of another variant than a field before it"
                self.context.error(Code.BAD_VARIANT, name, message, "give the fields of only one")
                raise _Reported
            for tag, spans, _ in own[len(deepest) :]:
                if tag and not any(low <= _held(tag, stripes) <= high for low, high in spans):
                    message = f"`{tag.name}` does not choose the variant that has `{name.text}`"
                    code, hint = Code.TAG_CHOOSES_ANOTHER_VARIANT, "give it that variant's label"
                    self.context.reporter.report(code, name, message, hint)
            deepest = max(deepest, own, key=len)

    def _copy_of(self, node: tree.Expression, kind: Type) -> list[bytes]:
        """Text, or another constant by its name."""
        if isinstance(node, tree.Parentheses | tree.RecordValue | tree.Number):
            form = "`(X: 1; Y: 2)`" if isinstance(kind, Record) else "`(1, 2, 3)`"
            form = "`'text'`" if isinstance(kind, String) else form
            self.context.error(
                Code.BAD_CONSTANT_LIST, node.at, f"write {with_article(kind.name)} as {form}"
            )
            raise _Reported
        value = self.operands.value(node, kind)
        if isinstance(value, typed.VariablePlace) and value.variable.contents:
            if not isinstance(kind, String):
                return value.variable.contents
            if (text := value.variable.contents[0])[0] <= kind.capacity:
                return [text[: kind.count].ljust(kind.count, b"\0")]
        if value.type is not INVALID:
            self.context.not_constant(value.at)
        raise _Reported


def _held(tag: RecordField, stripes: list[bytes]) -> int:
    assert isinstance(tag.type, Scalar)
    data = b"".join(stripes[tag.first_stripe :][: tag.type.size])
    return int.from_bytes(data, "little", signed=tag.type.signed)
