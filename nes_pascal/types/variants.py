"""Lays out records with variants, which share the very same stripes.

Fields without arrays overlap byte for byte, as in a packed record. After them come those with
arrays. Such a field shares only with one of another variant whose stripes are as long as its own.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from nes_pascal.types import (
    BYTE,
    CHAR,
    WORD,
    ArrayType,
    Portion,
    Record,
    RecordField,
    Scalar,
    Stripe,
    Type,
    Variant,
)
from nes_pascal.types.spans import Span


class Fields(NamedTuple):
    """Those of a record, or of one variant. A tag is the last of its `own`."""

    own: list[tuple[str, Type]]
    part: VariantPart | None = None

    def all(self) -> Iterator[tuple[str, Type]]:
        yield from self.own
        for _, fields in self.part.arms if self.part else ():
            yield from fields.all()


@dataclass(eq=False)
class VariantPart:
    has_tag: bool
    arms: list[tuple[list[Span], Fields]]


Shape = tuple[tuple[int, bool], ...]  # each stripe's length, and whether it is indexed


def shape_of(kind: Type) -> Shape:
    return tuple((stripe.length, stripe.indexed) for stripe in kind.stripes())


class VariantRecord(Record):
    def __init__(self, name: str, fixed: list[tuple[str, Type]], part: VariantPart) -> None:
        super().__init__(name, list(Fields(fixed, part).all()))
        self.has_variants = True
        self._slots: dict[tuple[Shape, int], int] = {}  # with the first stripe of each
        self._stripes = Record(name, fixed).stripes()
        self._next_slot = len(self._stripes) + _flat_bytes(part)
        self._place(Fields(fixed[-1:], part), len(self._stripes), Counter(), ())
        users: dict[int, list[Stripe]] = {}
        for key in self.variants:
            field = self.fields[key]
            for number, stripe in enumerate(field.type.stripes(), field.first_stripe):
                users.setdefault(number, []).append(
                    stripe._replace(path=f".{field.name}{stripe.path}")
                )
        self._stripes += [_shared(users[number]) for number in sorted(users)]
        self.stripe_count = len(self._stripes)
        self.size = sum(stripe.length for stripe in self._stripes)
        self._portions = list(self._portions_of(Fields(fixed, part), "", ()))

    def _place(
        self, outer: Fields, start: int, taken: Counter[Shape], within: tuple[Variant, ...]
    ) -> None:
        """The variants of `outer`, after what those round them have taken."""
        if not (part := outer.part):
            return
        tag = self.fields[outer.own[-1][0].lower()] if part.has_tag else None
        for number, (spans, fields) in enumerate(part.arms):
            here, mine = start, taken.copy()
            variants = (*within, Variant(tag, spans, number))
            for name, kind in fields.own:
                if kind.is_flat:
                    first, here = here, here + kind.size
                else:
                    mine[shape := shape_of(kind)] += 1
                    first = self._slots.setdefault((shape, mine[shape]), self._next_slot)
                    self._next_slot = max(self._next_slot, first + kind.stripe_count)
                self.fields[name.lower()] = RecordField(name, kind, first)
                self.variants[name.lower()] = variants
            self._place(fields, here, mine, variants)

    def stripes(self) -> list[Stripe]:
        return list(self._stripes)

    def portions(self) -> list[Portion]:
        return self._portions

    def _portions_of(
        self, fields: Fields, route: str, within: tuple[Variant, ...]
    ) -> Iterator[Portion]:
        for place, (name, _) in enumerate(fields.own):
            yield Portion(self.fields[name.lower()], f"{route}.{place}", within)
        if not (part := fields.part):
            return
        if not part.has_tag:
            yield from self._bare_bytes(Fields([], part), f"{route}.{len(fields.own)}()", within)
            return
        tag = self.fields[fields.own[-1][0].lower()]
        for number, (spans, inner) in enumerate(part.arms):
            label = f"{route}.{len(fields.own) - 1}({min(spans)[0]})"
            yield from self._portions_of(inner, label, (*within, Variant(tag, spans, number)))

    def _bare_bytes(
        self, fields: Fields, route: str, within: tuple[Variant, ...]
    ) -> Iterator[Portion]:
        """Without a tag, nothing says what they mean."""
        own = (self.fields[name.lower()] for name, _ in fields.all())
        numbers = {f.first_stripe + n for f in own for n in range(f.type.stripe_count)}
        for place, number in enumerate(sorted(numbers)):
            stripe = self._stripes[number]
            index = Scalar("index", 0, stripe.length - 1, ordered=True, base=WORD)
            kind = ArrayType("bytes", index, BYTE) if stripe.indexed else BYTE
            name = f"{route}.{place}"
            yield Portion(RecordField(name, kind, number), name, within)


def _flat_bytes(part: VariantPart | None) -> int:
    return max(
        (
            sum(kind.size for _, kind in fields.own if kind.is_flat) + _flat_bytes(fields.part)
            for _, fields in (part.arms if part else ())
        ),
        default=0,
    )


def _shared(users: list[Stripe]) -> Stripe:
    """Where they disagree it may hold any byte, and so any character."""
    stripe = users[0]._replace(is_shared=True)
    if len({(each.scalar, each.byte) for each in users}) == 1:
        return stripe
    scalar = CHAR if any(each.scalar.base is CHAR for each in users) else BYTE
    return stripe._replace(scalar=scalar, byte=max(each.byte for each in users))


def scalars_in(kind: Type, is_untagged: bool = False) -> Iterator[tuple[Scalar, bool]]:
    """Those of every variant. Each comes with whether it is in one that no tag selects."""
    if isinstance(kind, Record):
        for key, field in kind.fields.items():
            lacks_a_tag = not all(each.tag for each in kind.variants.get(key, ()))
            yield from scalars_in(field.type, is_untagged or lacks_a_tag)
    elif isinstance(kind, ArrayType):
        yield from scalars_in(kind.element, is_untagged)
    elif isinstance(kind, Scalar):
        yield kind, is_untagged
