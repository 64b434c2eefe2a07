"""Checks `move`. Memory is in stripes, so it is allowed only where that makes no difference."""

from nes_pascal.diagnostics import Code, with_article
from nes_pascal.semantics import typed
from nes_pascal.semantics.bodies import widths
from nes_pascal.semantics.bodies.folding import number
from nes_pascal.semantics.bodies.parts import Parts
from nes_pascal.semantics.bodies.standard import Arguments, standard
from nes_pascal.semantics.bodies.string_routines import whole_number
from nes_pascal.semantics.typed.strings import Move
from nes_pascal.syntax.lexer import Token
from nes_pascal.types import (
    BYTE,
    CHAR,
    INVALID,
    OPEN_STRING,
    ArrayType,
    Type,
    are_alike,
    base_of,
    innermost,
    is_integer,
)
from nes_pascal.types.open_arrays import MAX_OPEN_LENGTH, OpenArray


def _is_plain(kind: Type) -> bool:
    """Any bytes at all are a value of it."""
    return is_integer(kind) or base_of(kind) is CHAR


def _room_from(place: typed.Place) -> int:
    """The most bytes that there can be from it to the end of its array."""
    if isinstance(place.type, OpenArray):
        return MAX_OPEN_LENGTH * place.type.size
    if not isinstance(place, typed.ElementPlace):
        return place.type.size
    index, lowest = place.index, place.array_type.index.lowest
    skipped = index.value - lowest if isinstance(index, typed.Constant) else 0
    return _room_from(place.array) - skipped * place.type.size


def _is_in_an_array(place: typed.Place) -> bool:
    return isinstance(place, typed.ElementPlace) or isinstance(place.type, ArrayType)


def _divided(checker: Parts, count: typed.Expression, size: int) -> typed.Expression | None:
    """None unless it is plainly a multiple."""
    if size == 1:
        return count
    if isinstance(count, typed.Constant):
        return None if count.value % size else number(count.at, count.value // size)
    if not (isinstance(count, widths.Formula) and count.operator in ("+", "-", "*")):
        return None
    (left, right), arithmetic = count.operands, checker.operators.arithmetic
    first, second = _divided(checker, left, size), _divided(checker, right, size)
    if count.operator != "*":
        return first and second and arithmetic(count.at, count.operator, first, second)
    if second:
        return arithmetic(count.at, "*", left, second)
    return first and arithmetic(count.at, "*", first, right)


@standard("move", 3)
def _move(checker: Parts, name: Token, arguments: Arguments) -> typed.Expression:
    source = checker.operands.expression(arguments[0])
    target = checker.references.target(arguments[1], Code.NOT_A_VARIABLE)
    count = checker.operands.expression(arguments[2])
    if INVALID in (source.type, target.type) or whole_number(checker, count).type is INVALID:
        return typed.Expression(name, INVALID)
    if not isinstance(source, typed.Place):
        message, hint = "`move` copies from a variable or a typed constant", "assign this instead"
        return checker.context.error(Code.NOT_A_VARIABLE, source.at, message, hint)
    assert isinstance(target, typed.Place)
    for place in (source, target):
        if isinstance(place.type, OpenArray) and place.type.element is OPEN_STRING:
            return checker.convert.not_fixed(place.at)
    known = count.value if isinstance(count, typed.Constant) else None
    for place in (source, target):
        if known is not None and known > _room_from(place):
            message = f"this moves {known} bytes, and there are only {_room_from(place)} here"
            return checker.context.error(Code.BAD_MOVE, place.at, message, "move fewer")
        if known is None and not _is_in_an_array(place):
            message = "this is in no array, so the number of bytes must be a constant"
            return checker.context.error(Code.BAD_MOVE, place.at, message, "use `sizeof`")
    given, wanted = innermost(source.type), innermost(target.type)
    are_plain = _is_plain(given) and _is_plain(wanted)
    checker.context.resources.notes.computes_text |= base_of(wanted) is CHAR is not base_of(given)
    if are_alike(given, wanted) or (are_plain and given.size == wanted.size):
        if elements := _divided(checker, count, given.size):
            move = Move(name, source, target, whole_number(checker, elements), given)
            return typed.Expansion(name, [move])
        message = f"this may not be a whole number of elements, which have {given.size} bytes each"
        hint = "an array is stored byte by byte in stripes; write `Count * sizeof(Element)`"
    else:
        one, other = (with_article(each.name) for each in (given, wanted))
        message = f"the bytes of {one} cannot be moved into {other}"
        hint = "they do not lie in order as in Free Pascal; assign the elements in a loop"
    if are_plain and known and all(known <= each.size for each in (given, wanted) if each.size > 1):
        bytes_ = typed.Constant(count.at, BYTE, max(known, 0))
        return typed.Expansion(name, [Move(name, source, target, bytes_, None)])
    return checker.context.error(Code.BAD_MOVE, count.at, message, hint)
