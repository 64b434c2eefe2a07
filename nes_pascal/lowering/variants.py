"""Asks the tag of a record which of its variants is in use."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from nes_pascal.ir.model import Block
from nes_pascal.ir.wide import Choice
from nes_pascal.lowering.access import Access
from nes_pascal.lowering.selections import Selection, part_of
from nes_pascal.types import Scalar, Type, Variant


def leave_unless_chosen(access: Access, record: Selection, variant: Variant, other: Block) -> None:
    assert variant.tag and isinstance(variant.tag.type, Scalar)
    tag, chosen = access.load(part_of(record, variant.tag)), Block()
    choices = [Choice(*span, chosen) for span in variant.spans]
    access.out.dispatch(tag, variant.tag.type.signed, choices, other)
    access.out.start(chosen)


@contextmanager
def only_if_chosen(access: Access, tests: Iterable[tuple[Selection, Variant]]) -> Iterator[None]:
    """Each variant comes with its record."""
    after, tests = Block(), list(tests)
    for record, variant in tests:
        leave_unless_chosen(access, record, variant, after)
    yield
    if tests:
        access.out.enter(after)


def clear_variants(access: Access, value: Selection, kind: Type) -> None:
    """Of a function's result, which need not assign the variants that it does not use."""
    for region, stripe in zip(value.regions, kind.stripes(), strict=True):
        if stripe.is_shared:
            access.store(value._replace(regions=[region]), (0,))
