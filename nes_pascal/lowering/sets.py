"""Lowers expressions on sets.

The operands are evaluated first. Then only what is asked for is worked out: `in` puts its question
to each of them, and all else goes through them byte by byte.
"""

from __future__ import annotations

from typing import NamedTuple

from nes_pascal.ir.builder import temporaries
from nes_pascal.ir.model import Block, Bytes, Cell
from nes_pascal.ir.operations import Kind
from nes_pascal.ir.wide import Choice
from nes_pascal.lowering.body import Body, Values
from nes_pascal.lowering.bulk import Bulk
from nes_pascal.lowering.selections import Selection
from nes_pascal.lowering.set_bytes import Combined, Ordinal, SetBytes, Stored, constant, parts_of
from nes_pascal.semantics import typed
from nes_pascal.semantics.typed.sets import (
    SetCast,
    SetComparison,
    SetConstructor,
    SetConversion,
    SetMembership,
    SetOperation,
)
from nes_pascal.types import MAX_FLAT_SET_BYTES, SetType, set_between
from nes_pascal.types.spans import Span, combined


class Listed(NamedTuple):
    spans: list[Span]
    members: list[tuple[Ordinal, ...]]
    node: typed.Expression


class Joined(NamedTuple):
    operator: str
    left: Evaluated
    right: Evaluated


Evaluated = Stored | Listed | Joined


def _is_same_place(a: typed.Expression, b: typed.Expression) -> bool:
    if isinstance(a, typed.FieldPlace) and isinstance(b, typed.FieldPlace):
        return a.field is b.field and _is_same_place(a.record, b.record)
    if isinstance(a, typed.VariablePlace) and isinstance(b, typed.VariablePlace):
        return a.variable is b.variable
    return a is b and isinstance(a, typed.Opened)


class Sets:
    def __init__(self, body: Body, values: Values, bulk: Bulk) -> None:
        self.body, self.out, self.values = body, body.out, values
        self.bulk, self.places, self.access = bulk, bulk.places, bulk.access
        self.bytes = SetBytes(body, bulk)

    def evaluate(self, node: typed.Expression, before_a_call: bool = False) -> Evaluated:
        if isinstance(node, typed.Set):
            return Listed(node.value, [], node)
        if isinstance(node, SetConstructor):
            members = [tuple(map(self.ordinal, each)) for each in node.members]
            return Listed(node.spans, members, node)
        if isinstance(node, SetOperation):
            return Joined(node.operator, *self.operands(node, before_a_call))
        kind = node.type
        assert isinstance(kind, SetType)
        if isinstance(node, SetConversion):
            inner = self.evaluate(node.operands[0], before_a_call)
            return Joined("*", inner, Listed([kind.bounds], [], node))
        if kind.is_flat:
            return Stored(kind, self.values.value(node, before_a_call))
        if not isinstance(node, typed.Place):
            result = self.temporary(kind, node)
            self.access.scatter(result, kind, self.values.value(node))
            return Stored(kind, result)
        selection = self.places.select(node, before_a_call=True)
        return Stored(kind, self.bulk.copied(selection, kind, node) if before_a_call else selection)

    def operands(self, node: typed.Expression, before_a_call: bool) -> tuple[Evaluated, Evaluated]:
        left, right = node.operands
        second = self.evaluate(right, before_a_call or left.calls)
        return self.evaluate(left, before_a_call), second

    def ordinal(self, node: typed.Expression) -> Ordinal:
        return Ordinal(self.values.value(node, before_a_call=True), node.scalar)

    def temporary(self, kind: SetType, node: typed.Expression) -> Selection:
        if kind.is_flat:
            return Selection(None, [*temporaries(kind.size)])
        return self.body.whole(typed.Variable("set", kind, node.at, typed.Home.LOCAL))

    def within(self, whole: Evaluated, kind: SetType) -> Stored | Combined:
        """As bytes, without the members that this type lacks."""
        if isinstance(whole, Joined):
            sides = (self.within(side, kind) for side in (whole.left, whole.right))
            return Combined(whole.operator, *sides)
        if isinstance(whole, Stored):
            if not combined("-", [whole.kind.bounds], [kind.bounds]):
                return whole
            return Combined("*", whole, constant(kind, [kind.bounds]))
        own = whole.node.type
        shared = combined("*", [own.bounds], [kind.bounds]) if isinstance(own, SetType) else []
        if not (whole.members and shared):
            return constant(kind, whole.spans)
        own = set_between(kind.element, *shared[0])
        built = Stored(own, self.temporary(own, whole.node))
        self.bytes.store(built, constant(own, whole.spans))
        for member in whole.members:
            self.bytes.change(built, "+", member)
        return built

    def formula(self, node: typed.Expression) -> Stored | Combined:
        assert isinstance(node.type, SetType)
        inner = node.operands[0] if isinstance(node, SetConversion) else node
        return self.within(self.evaluate(inner), node.type)

    def value(self, node: typed.Expression) -> Bytes:
        """Of a flat set, or of a cast."""
        if isinstance(node, SetCast):
            bits = self.values.value(node.operands[0], before_a_call=True)
            if not isinstance(node.type, SetType):
                return bits
            masks = node.type.encoded([node.type.bounds])
            return tuple(self.bytes.operate("*", *each) for each in zip(bits, masks, strict=True))
        assert isinstance(node.type, SetType)
        formula = self.formula(node)
        numbers = node.type.byte_numbers
        return tuple(self.out.snapshot(self.bytes.byte(formula, each, ())) for each in numbers)

    def in_memory(self, node: typed.Expression) -> Selection:
        """For a parameter that refers to it."""
        assert isinstance(node.type, SetType)
        self.store(result := self.temporary(node.type, node), node.type, node)
        return result

    def assign(self, node: typed.Assignment) -> None:
        kind = node.target.type
        assert isinstance(kind, SetType)
        target = self.places.select(node.target, before_a_call=True)
        value = node.value.operands[0] if isinstance(node.value, SetConversion) else node.value
        if isinstance(value, SetOperation) and value.operator in ("+", "-"):
            left, right = value.operands
            if _is_same_place(left, node.target) and isinstance(right, typed.Set | SetConstructor):
                self.change(Stored(kind, target), value.operator, right)
                return
        self.store(target, kind, node.value)

    def change(self, target: Stored, operator: str, node: typed.Expression) -> None:
        """Touches only the bytes that it must."""
        listed = self.evaluate(node)
        assert isinstance(listed, Listed)
        known = constant(target.kind, listed.spans)
        masks = {n: mask for n, mask in enumerate(target.kind.encoded(listed.spans)) if mask}
        if len(masks) > MAX_FLAT_SET_BYTES:
            self.bytes.store(target, Combined(operator, target, known))
        for offset, mask in masks.items() if len(masks) <= MAX_FLAT_SET_BYTES else ():
            self.bytes.update(target, operator, offset, mask)
        for member in listed.members:
            self.bytes.change(target, operator, member)

    def store(self, target: Selection, kind: SetType, node: typed.Expression) -> None:
        if kind.is_flat or isinstance(node, typed.RoutineCall):
            self.access.scatter(target, kind, self.values.value(node))
            return
        formula = self.formula(node)
        if any(  # as the variants of a record may be
            isinstance(part.source, Selection)
            and part.source.regions == target.regions
            and part.kind.byte_numbers != kind.byte_numbers
            for part in parts_of(formula)
        ):
            self.bytes.store(copy := Stored(kind, self.temporary(kind, node)), formula)
            formula = copy
        self.bytes.store(Stored(kind, target), formula)

    def compare(self, node: SetComparison, yes: Block, no: Block) -> None:
        left, right = (self.within(side, node.within) for side in self.operands(node, False))
        surplus = Combined("-", *((right, left) if node.operator == ">=" else (left, right)))
        same, other = (no, yes) if node.operator == "<>" else (yes, no)
        differs = Block()  # `other` may close a loop, which an inner one must not do
        for step in self.bytes.steps(node.within, surplus):
            if node.operator in ("=", "<>"):
                a, b = (self.bytes.byte(side, *step) for side in (left, right))
            else:
                a, b = self.bytes.byte(surplus, *step), 0
            self.out.branch(Kind.EQUAL, (a,), (b,), onward := Block(), differs)
            self.out.start(onward)
        self.out.leave(Kind.JUMP, targets=[same])
        self.out.start(differs)
        self.out.leave(Kind.JUMP, targets=[other])

    def membership(self, node: SetMembership, yes: Block, no: Block) -> None:
        value, members = node.operands
        whole = self.evaluate(members, value.calls)
        self.test(whole, self.ordinal(value), yes, no)

    def test(self, whole: Evaluated, member: Ordinal, yes: Block, no: Block) -> None:
        if isinstance(whole, Stored):
            self.bytes.test(whole, member, yes, no)
        elif isinstance(whole, Listed):
            for ends in whole.members:
                self.between(member, ends, yes, onward := Block())
                self.out.start(onward)
            choices = [Choice(*span, yes) for span in whole.spans]
            self.out.dispatch(member.value, member.kind.signed, choices, no)
        elif whole.operator == "><":
            truths = Cell(highest=1), Cell(highest=1)
            for side, truth in zip((whole.left, whole.right), truths, strict=True):
                self.test(side, member, held := Block(), lacking := Block())
                self.out.choose(truth, held, lacking)
            self.out.branch(Kind.EQUAL, truths[:1], truths[1:], no, yes)
        else:
            undecided = Block()
            targets = (yes, undecided) if whole.operator == "+" else (undecided, no)
            self.test(whole.left, member, *targets)
            self.out.start(undecided)
            self.test(whole.right, member, *((no, yes) if whole.operator == "-" else (yes, no)))

    def between(self, member: Ordinal, ends: tuple[Ordinal, ...], yes: Block, no: Block) -> None:
        if len(ends) == 1:
            a, b, _ = self.comparable(member, ends[0])
            self.out.branch_if_equal(a, b, yes, no)
            return
        self.out.branch_if_less(*self.comparable(member, ends[0]), no, onward := Block())
        self.out.start(onward)
        self.out.branch_if_less(*self.comparable(ends[1], member), no, yes)

    def comparable(self, a: Ordinal, b: Ordinal) -> tuple[Bytes, Bytes, bool]:
        """In a size that holds the true values of both, and whether that is signed."""
        signed = a.kind.signed or b.kind.signed
        size = max(len(each.value) + (signed and not each.kind.signed) for each in (a, b))
        first, second = (self.out.extended(e.value, size, e.kind.signed) for e in (a, b))
        return first, second, signed
