"""Fits a value to the type that its place asks for, and casts."""

from nes_pascal.diagnostics import Code, Position, with_article
from nes_pascal.semantics import typed
from nes_pascal.semantics.bodies import widths
from nes_pascal.semantics.bodies.fixed_point import HOW_TO_ROUND, FixedArithmetic
from nes_pascal.semantics.bodies.set_values import SetValues, is_set
from nes_pascal.semantics.names.context import Context
from nes_pascal.semantics.typed import as_text
from nes_pascal.semantics.typed.strings import Computed, StringOperation
from nes_pascal.types import (
    ANIMATION_TYPES,
    BOOLEAN,
    BYTE,
    CHAR,
    COLOR,
    FRAME_TYPES,
    INVALID,
    METASPRITE,
    OPEN_STRING,
    SPRITE,
    STRING,
    WORD,
    ArrayType,
    Enumeration,
    FittedString,
    Record,
    RoutineType,
    Scalar,
    SetType,
    String,
    Type,
    are_alike,
    base_of,
    is_fixed,
    is_integer,
    is_number,
)
from nes_pascal.types.open_arrays import OpenArray

_RANGE_CODES: dict[Type, Code] = {
    BYTE: Code.BAD_BYTE_VALUE,
    COLOR: Code.BAD_COLOR_VALUE,
    SPRITE: Code.BAD_SPRITE_VALUE,
}
_HINTS: dict[tuple[Type, Type], str] = {
    (BOOLEAN, BYTE): "use `true`, `false` or a comparison such as `X <> 0`",
    (COLOR, BYTE): "use a literal from $00 to $3F, or cast a number with `nes_color(...)`",
    (SPRITE, BYTE): "use a literal from $00 to $3F, or `nes.sprite_create()`",
    (BYTE, COLOR): "cast it, as in `nes_color(byte(C) + 1)`",
    (BYTE, CHAR): "`ord(...)` gives a character's code",
    (CHAR, BYTE): "`chr(...)` gives the character with a code",
}


class Conversions:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.fixed = FixedArithmetic(context)
        self.sets = SetValues(context)

    def require(
        self, found: typed.Expression, wanted: Type, code: Code | None = None
    ) -> typed.Expression:
        if INVALID in (found.type, wanted):
            return typed.Expression(found.at, INVALID)
        if isinstance(wanted, Scalar):
            return self.require_scalar(found, wanted, code)
        if isinstance(wanted, OpenArray) or isinstance(found.type, OpenArray):
            return self.not_fixed(found.at)
        if isinstance(wanted, SetType):
            return self.sets.require(found, wanted)
        if isinstance(wanted, ArrayType) and (text := as_text(found)):
            return self.require_text(text, wanted)
        if isinstance(wanted, String) and base_of(found.type) is CHAR:
            return self.computed(StringOperation(found.at, "+", found))
        strings = isinstance(found.type, String) and isinstance(wanted, String)
        if strings or are_alike(found.type, wanted):
            return found
        return self.mismatch(found, wanted, code)

    def computed(self, value: typed.Expression) -> Computed:
        is_plain = isinstance(value.type, FittedString)
        return Computed(value, self.context.fitted(STRING if is_plain else value.type))

    def require_scalar(
        self, found: typed.Expression, wanted: Scalar, code: Code | None
    ) -> typed.Expression:
        if is_fixed(wanted) and is_number(found.type):
            return self.fixed.converted(found, wanted)
        if isinstance(found.type, RoutineType) and isinstance(wanted, RoutineType):
            return self.require_routine(found, found.type, wanted)
        integers = is_integer(found.type) and is_integer(wanted)
        if isinstance(found, typed.Constant):
            is_literal = found.is_untyped and is_integer(found.type)
            if is_literal and wanted is METASPRITE:
                message, hint = "a number is no metasprite", "use `nes.metasprite_create(frame)`"
                return self.context.error(Code.BAD_METASPRITE_VALUE, found.at, message, hint)
            if integers or (is_literal and wanted in (COLOR, SPRITE)):
                return self.constant_as(found, widths.constant_for(found, wanted), wanted)
        if not integers and base_of(found.type) is not wanted.base:
            return self.mismatch(found, wanted, code)
        if isinstance(found, typed.Constant):
            return self.constant_as(found, found.value, wanted)
        found = widths.settle_for(found, wanted) if integers else found
        if wanted.base is not wanted:
            found = typed.RangeCheck(found, wanted)
        return widths.convert(found, wanted.base)

    def require_routine(
        self, found: typed.Expression, kind: RoutineType, wanted: RoutineType
    ) -> typed.Expression:
        if not (types := self.context.routine_types).admit(kind, wanted):
            message = f"`{types.headings[kind].heading}` does not fit {wanted.name}"
            hint = f"the parameters and the result must be as in `{types.headings[wanted].heading}`"
            return self.context.error(Code.TYPE_MISMATCH, found.at, message, hint)
        if isinstance(found, typed.Constant):
            return typed.Constant(found.at, wanted, found.value)
        return found if kind is wanted else typed.Conversion(found.at, wanted, (found,))

    def constant_as(self, found: typed.Constant, value: int, wanted: Scalar) -> typed.Expression:
        if found.is_mask and -(1 << 8 * wanted.size) <= value < 0:
            value = wanted.wrapped(value)
        if not wanted.holds(value):
            code = _RANGE_CODES.get(wanted, Code.CONSTANT_OUT_OF_RANGE)
            hint = f"the range is {wanted.lowest} to {wanted.highest}"
            hint += f" (${wanted.highest:02X})" * (wanted in _RANGE_CODES)
            return self.context.error(
                code, found.at, f"{value} is not {with_article(wanted.name)} value", hint
            )
        if wanted.base is CHAR:
            self.context.resources.notes.written.add(value)
        if wanted is SPRITE:
            self.context.resources.notes.named_entries.setdefault(value, found.at)
        result = typed.Constant(found.at, wanted.base, value)
        result.is_wide = wanted.size > WORD.size
        return result

    def require_text(self, text: typed.Text, wanted: ArrayType) -> typed.Expression:
        if base_of(wanted.element) is not CHAR:
            return self.mismatch(text, wanted, None)
        room = wanted.capacity if isinstance(wanted, String) else wanted.count
        if len(text.value) > room:
            message = f"this has {len(text.value)} characters, and {wanted.name} holds {room}"
            return self.context.error(Code.BAD_STRING, text.at, message)
        if wanted is OPEN_STRING:
            return text
        if not isinstance(wanted, String):
            return typed.table(text.at, "text", wanted, [text.value.ljust(room, b"\0")])
        if text.value not in self.context.strings:
            contents = bytes([len(text.value)]) + text.value
            kind = String(STRING.name, len(text.value))
            self.context.strings[text.value] = typed.table(
                text.at, "text", kind, [contents]
            ).variable
        return typed.VariablePlace(text.at, self.context.strings[text.value])

    def mismatch(
        self, found: typed.Expression, wanted: Type, code: Code | None
    ) -> typed.Expression:
        is_whole = isinstance(found.type, Record | ArrayType) and not isinstance(found, typed.Text)
        if is_whole and isinstance(wanted, Scalar) and not code:
            return self.misused(found.at, found.type)
        message = f"expected a value of type {wanted.name}, found {found.type.name}"
        hint = _HINTS.get((wanted, found.type), "")
        if wanted in FRAME_TYPES and found.type in ANIMATION_TYPES:
            hint = "an animation `hero.walk` has the frames `hero.walk_0`, `hero.walk_1` and so on;"
            hint += "\nto play them, call `nes.animate(Look, hero.walk)` and draw `Look.Frame`"
        if isinstance(found.type, RoutineType):
            hint = "to call it, write `()` after it"
        if is_fixed(found.type) and is_integer(wanted):
            hint = f"{HOW_TO_ROUND}; integers divide with `div`"
        if isinstance(wanted, String) and is_integer(found.type):
            hint = "`IntToStr(...)` gives a number's digits"
        is_of_characters = isinstance(found.type, ArrayType) and found.type.element is CHAR
        if isinstance(wanted, String) and is_of_characters:
            hint = "copy its characters with `setlength(S, Count); move(Source, S[1], Count)`"
        return self.context.error(code or Code.TYPE_MISMATCH, found.at, message, hint)

    def ordinal(self, found: typed.Expression) -> typed.Expression:
        if not isinstance(found.type, Scalar):
            return self.misused(found.at, found.type)
        if is_fixed(found.type):
            return self.not_ordinal(found)
        if not found.type.ordered:
            message = f"values of type {found.type.name} have no order"
            return self.context.error(Code.TYPE_MISMATCH, found.at, message)
        return found

    def not_fixed(self, at: Position) -> typed.Expression:
        message = "an open array or a slice cannot be used whole here"
        hint = "go through its elements, from 0 to its `high`"
        return self.context.error(Code.NEEDS_FIXED_BOUNDS, at, message, hint)

    def not_ordinal(self, found: typed.Expression) -> typed.Expression:
        message = f"{with_article(found.type.name)} is no ordinal value"
        return self.context.error(Code.TYPE_MISMATCH, found.at, message, HOW_TO_ROUND)

    def misused(self, at: Position, whole: Type) -> typed.Expression:
        if isinstance(whole, ArrayType):
            what = "string" if isinstance(whole, String) else "array"
            message, hint = f"a whole {what} cannot be used here", "pick an element with `[index]`"
            hint += "; `IntToStr` and `val` convert between text and numbers" * isinstance(
                whole, String
            )
            return self.context.error(Code.MISUSE_OF_AN_ARRAY, at, message, hint)
        if not isinstance(whole, Record):
            hint = "ask for a member with `in`, or go through them with `for`"
            return self.context.error(Code.TYPE_MISMATCH, at, "a set cannot be used here", hint)
        hint = f"pick a field: {', '.join(field.name for field in whole.fields.values())}"
        return self.context.error(
            Code.MISUSE_OF_A_RECORD, at, "a whole record cannot be used here", hint
        )

    def cast(self, found: typed.Expression, wanted: Type) -> typed.Expression:
        if INVALID in (found.type, wanted):
            return typed.Expression(found.at, INVALID)
        if is_set(found.type) or is_set(wanted):
            return self.sets.cast(found, wanted)
        if is_fixed(wanted) or (is_fixed(found.type) and is_integer(wanted)):
            return self.require(found, wanted)
        if not (isinstance(wanted, Scalar) and _can_be_cast(wanted) and _can_be_cast(found.type)):
            message = f"{found.type.name} cannot be cast to {wanted.name}"
            hint = "casts are between ordinal types, nes_color and sprite"
            return self.context.error(Code.TYPE_MISMATCH, found.at, message, hint)
        host = wanted.base if is_integer(wanted) else BYTE
        if isinstance(found, typed.Constant):
            value = widths.constant_for(found, host)
            value = bool(value) if wanted is BOOLEAN else value
            wraps = is_integer(wanted) or wanted is CHAR
            result = self.constant_as(found, host.wrapped(value) if wraps else int(value), wanted)
            if isinstance(result, typed.Constant):
                result.is_cast = True
            return result
        found = widths.settle_for(found, host) if is_integer(found.type) else found
        if wanted.base is BOOLEAN and found.type is not BOOLEAN:
            zero = typed.Constant(found.at, found.type, 0)
            return typed.Comparison(found.at, BOOLEAN, "<>", found, zero)
        self.context.resources.notes.computes_text |= wanted.base is CHAR
        if wanted in (COLOR, SPRITE):
            self.context.resources.notes.casts_to_sprite |= wanted is SPRITE
            mask = typed.Constant(found.at, BYTE, wanted.highest)
            found = typed.Arithmetic(found.at, BYTE, "and", widths.convert(found, BYTE), mask)
        if isinstance(wanted, Enumeration):
            found = typed.RangeCheck(found, wanted)
        converted = typed.Conversion(found.at, wanted.base, (found,))
        converted.is_cast = True
        return converted


def _can_be_cast(kind: Type) -> bool:
    return isinstance(kind, Scalar) and (kind.ordered or kind in (COLOR, SPRITE))
