"""Turns the fields and the variants of a record into its type."""

from collections.abc import Callable
from itertools import pairwise

from nes_pascal.diagnostics import Code
from nes_pascal.semantics.names.context import Context
from nes_pascal.semantics.names.operands import Operands
from nes_pascal.semantics.names.scope import Members, Scope
from nes_pascal.syntax import tree
from nes_pascal.syntax.lexer import Token
from nes_pascal.types import CHAR, INVALID, MAX_BYTES, Record, Scalar, Type, is_integer
from nes_pascal.types.spans import Span
from nes_pascal.types.variants import Fields, VariantPart, VariantRecord, scalars_in, shape_of

MAX_STRIPES = 2048


class Records:
    """Reads one record."""

    def __init__(
        self, context: Context, operands: Operands, type_of: Callable[[tree.TypeExpression], Type]
    ) -> None:
        self.context, self.operands, self.type_of = context, operands, type_of
        self.names: dict[str, Token] = {}
        self.untagged: list[tuple[Token, VariantPart]] = []

    def record(self, node: tree.RecordType, name: str) -> Type:
        own, part = fields = self.fields(node.fields, node.variants)
        if sum(kind.unshared_stripes for _, kind in fields.all()) > MAX_STRIPES:
            message = f"this record has more than {MAX_STRIPES} fields in all"
            return self.context.error(Code.BAD_RECORD_LAYOUT, node.at, message).type
        kind = VariantRecord(name, own, part) if part else Record(name, own)
        if not 0 < kind.size <= MAX_BYTES:
            message = f"this record has {kind.size:,} bytes, and must have from 1 to {MAX_BYTES:,}"
            return self.context.error(Code.BAD_RECORD_LAYOUT, node.at, message).type
        self.context.members[kind] = Members(Scope(None), node.hidden, self.context.unit_name)
        self.context.declare_fields(kind, self.names.values())
        for at, each in self.untagged:
            self.check_overlay(at, each)
        return kind

    def fields(self, groups: list[tree.Variables], variants: tree.VariantPart | None) -> Fields:
        own = []
        for group in groups:
            kind = self.type_of(group.type)
            own += [(name.text, kind) for name in group.names if self.is_new(name)]
        if not variants:
            return Fields(own)
        kind = self.tag_type(variants.type)
        if has_tag := bool(variants.tag and self.is_new(variants.tag)):
            assert variants.tag
            own.append((variants.tag.text, kind))
        part, seen = VariantPart(has_tag, []), []
        for arm in variants.arms:
            labels = [(self.label(each, kind), each[0].at) for each in arm.labels]
            seen += [(span, at) for span, at in labels if span]
            spans = [span or (0, 0) for span, _ in labels]
            part.arms.append((spans, self.fields(arm.fields, arm.variants)))
        for (before, first), (after, second) in pairwise(sorted(seen, key=lambda each: each[0])):
            if has_tag and after[0] <= before[1]:
                at = max(first, second, key=lambda each: each.offset)
                message, hint = "another label already covers this value", "give each value once"
                self.context.error(Code.BAD_VARIANT, at, message, hint)
        self.untagged += [(variants.at, part)] * (not variants.tag)
        return Fields(own, part)

    def is_new(self, name: Token) -> bool:
        if is_repeated := name.key in self.names:
            self.context.error(Code.DUPLICATE_FIELD, name, f"`{name.text}` is listed twice")
        self.names.setdefault(name.key, name)
        return not is_repeated

    def tag_type(self, node: tree.TypeExpression) -> Scalar:
        if isinstance(kind := self.type_of(node), Scalar) and kind.ordered:
            return kind
        message = f"{kind.name} is not an ordinal type, so it cannot choose a variant"
        self.context.error(Code.BAD_VARIANT, node.at, message, "use an enumeration, or a byte")
        return INVALID

    def label(self, ends: tree.Range, kind: Scalar) -> Span | None:
        """None once an error has been reported."""
        values = []
        for node in dict.fromkeys(ends):
            value = self.operands.known_ordinal(node, kind.base, Code.BAD_VARIANT)
            if not value or kind is INVALID:
                return None
            suits = value.scalar.base is kind.base or (is_integer(kind) and is_integer(value.type))
            if not (suits and kind.holds(value.value)):
                self.context.error(Code.BAD_VARIANT, node.at, f"this is no value of {kind.name}")
                return None
            values.append(value.value)
        if values[0] <= values[-1]:
            return values[0], values[-1]
        self.context.error(Code.BAD_VARIANT, ends[0].at, "this range is reversed")
        return None

    def check_overlay(self, at: Token, part: VariantPart) -> None:
        """Variants without a tag are often there to read the same bytes in two ways."""
        variants = [[kind for _, kind in fields.all()] for _, fields in part.arms]
        scalars = (scalar for kinds in variants for kind in kinds for scalar, _ in scalars_in(kind))
        self.context.resources.notes.computes_text |= any(each.base is CHAR for each in scalars)
        layouts = sorted(map(_layout, variants), key=len)
        if any(shorter != longer[: len(shorter)] for shorter, longer in pairwise(layouts)):
            message = "an array here does not lie over the other variants, as it would elsewhere"
            hint = "to take a value apart, use plain fields such as `Low, High: byte`; "
            hint += "if only one variant is in use at a time, add a tag field"
            self.context.reporter.report(Code.VARIANTS_DO_NOT_OVERLAP, at, message, hint)


def _layout(kinds: list[Type]) -> list[object]:
    """An entry for each byte outside arrays, and for each field with arrays."""
    return [e for kind in kinds for e in ([()] * kind.size if kind.is_flat else [shape_of(kind)])]
