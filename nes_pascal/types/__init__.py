"""Pascal's types.

In memory a value is a list of stripes, one for each scalar byte that it contains. An array
lengthens its element's stripes instead of repeating them, so `Bats[I].X` is one indexed load.
"""

from functools import cache
from typing import NamedTuple

from nes_pascal.types.spans import Span, combined, merged

MAX_ELEMENTS = 0x10000  # in a stripe, since an index is worked out in 16 bits
MAX_BYTES = 512 * 1024  # of one value: as much as the largest cartridge has
MAX_SET_MEMBERS = 256
MAX_FLAT_SET_BYTES = 4  # a larger set is a row of bytes, which can be indexed
_BYTE_NAMES = {1: [""], 2: [".lo", ".hi"]}


class Stripe(NamedTuple):
    path: str  # ".X" for a field
    scalar: "Scalar"
    byte: int  # of the scalar; 0 is the low one
    length: int
    indexed: bool
    is_shared: bool = False  # by the variants of a record


class Type:
    def __init__(self, name: str, size: int, stripe_count: int) -> None:
        self.name = name
        self.size = size
        self.stripe_count = stripe_count
        self.unshared_stripes = stripe_count  # as if no variants overlapped
        self.has_variants = False  # anywhere within it
        self.longest_stripe = 1
        self.depth = 1
        self.is_flat = True  # without arrays, so that its value is a few bytes

    def stripes(self) -> list[Stripe]:
        return []


class Scalar(Type):
    """A subrange has a `base` other than itself, and is stored and used as that type is."""

    def __init__(
        self,
        name: str,
        lowest: int = 0,
        highest: int = 255,
        *,
        ordered: bool = False,
        base: "Scalar | None" = None,
    ) -> None:
        size = base.size if base else max(((highest - min(lowest, 0)).bit_length() + 7) // 8, 1)
        super().__init__(name, size, size)
        self.lowest = lowest
        self.highest = highest
        self.ordered = ordered
        self.base: Scalar = base or self
        self.signed: bool = self.base.lowest < 0

    def stripes(self) -> list[Stripe]:
        paths = _BYTE_NAMES.get(self.size) or [f".b{byte}" for byte in range(self.size)]
        return [Stripe(path, self, byte, 1, False) for byte, path in enumerate(paths)]

    def holds(self, value: int) -> bool:
        return self.lowest <= value <= self.highest

    def wrapped(self, value: int) -> int:
        """What is left of the value in this many bits."""
        return (value - self.base.lowest) % (1 << 8 * self.size) + self.base.lowest


class Enumeration(Scalar):
    def __init__(self, name: str, members: list[str]) -> None:
        super().__init__(name, 0, min(len(members), 256) - 1, ordered=True)
        self.members = members  # by number; in a gap, the number stands for a name
        self.synonyms: dict[str, int] = {}  # members whose number an earlier one has

    @property
    def named(self) -> dict[int, str]:
        return {n: name for n, name in enumerate(self.members) if not name.isdecimal()}

    def add(self, name: str, number: int) -> None:
        """Of several members with one number, the first is what tools show."""
        self.lowest = min(self.lowest, number) if self.members else number
        self.members += map(str, range(len(self.members), number + 1))
        self.highest = len(self.members) - 1
        if self.members[number].isdecimal():
            self.members[number] = name
        else:
            self.synonyms[name] = number


class FixedPoint(Scalar):
    """Its values, and so its bounds, are counted in 256ths. It is no ordinal type."""


class TaskType(Scalar):
    """An instance of a task. Its one visible byte is zero unless it is under way."""


class RoutineType(Scalar):
    """Zero is `nil`. Routines of one signature are numbered alike, in all types that have it."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.members = ["nil"]  # as an enumeration's, once it is known which it can hold


class SetType(Type):
    """Member N is bit N mod 8 of byte N div 8. The bytes before its first member are left out."""

    def __init__(self, name: str, element: Scalar) -> None:
        self.element = element
        self.bounds: Span = element.lowest, element.highest
        self.byte_numbers = range(element.lowest >> 3, (element.highest >> 3) + 1)
        size = len(self.byte_numbers)
        super().__init__(name, size, size if size <= MAX_FLAT_SET_BYTES else 1)
        self.is_flat = size <= MAX_FLAT_SET_BYTES
        self.longest_stripe = 1 if self.is_flat else size

    def stripes(self) -> list[Stripe]:
        if not self.is_flat:
            return [Stripe("", BYTE, 0, self.size, True)]
        return [Stripe(f".b{n}" * (self.size > 1), BYTE, n, 1, False) for n in range(self.size)]

    def encoded(self, spans: list[Span]) -> bytes:
        """Of those members that it has room for."""
        first, kept = 8 * self.byte_numbers.start, combined("*", spans, [self.bounds])
        bits = sum((2 << high - first) - (1 << low - first) for low, high in kept)
        return bits.to_bytes(self.size, "little")

    def spans_in(self, data: bytes) -> list[Span]:
        bits, first = int.from_bytes(data, "little"), 8 * self.byte_numbers.start
        members = range(self.element.lowest, self.element.highest + 1)
        return merged((each, each) for each in members if bits >> each - first & 1)


class RecordField(NamedTuple):
    name: str
    type: Type
    first_stripe: int


class Variant(NamedTuple):
    """One of the alternatives after a `case` in a record."""

    tag: RecordField | None
    spans: list[Span]  # its labels
    number: int  # among its fellows


class Portion(NamedTuple):
    """Some bytes of a record, which count while its tags choose all those variants."""

    field: RecordField
    route: str  # its place, which stays the same when fields are added at an end
    variants: tuple[Variant, ...] = ()


class Record(Type):
    def __init__(self, name: str, fields: list[tuple[str, Type]]) -> None:
        super().__init__(name, 0, 0)
        self.fields: dict[str, RecordField] = {}
        self.variants: dict[str, tuple[Variant, ...]] = {}  # round a field, outermost first
        for field, field_type in fields:
            self.fields[field.lower()] = RecordField(field, field_type, self.stripe_count)
            self.size += field_type.size
            self.stripe_count += field_type.stripe_count
            self.longest_stripe = max(self.longest_stripe, field_type.longest_stripe)
            self.depth = max(self.depth, field_type.depth + 1)
            self.is_flat &= field_type.is_flat
            self.unshared_stripes += field_type.unshared_stripes
            self.has_variants |= field_type.has_variants

    def portions(self) -> list[Portion]:
        return [Portion(field, f".{place}") for place, field in enumerate(self.fields.values())]

    def stripes(self) -> list[Stripe]:
        return [
            stripe._replace(path=f".{field.name}{stripe.path}")
            for field in self.fields.values()
            for stripe in field.type.stripes()
        ]


class ArrayType(Type):
    def __init__(self, name: str, index: Scalar, element: Type) -> None:
        self.index = index
        self.count = index.highest - index.lowest + 1
        self.element = element
        super().__init__(name, element.size * self.count, element.stripe_count)
        self.longest_stripe = element.longest_stripe * self.count
        self.depth = element.depth + 1
        self.unshared_stripes, self.has_variants = element.unshared_stripes, element.has_variants
        self.is_flat = False

    def stripes(self) -> list[Stripe]:
        return [
            stripe._replace(length=stripe.length * self.count, indexed=True)
            for stripe in self.element.stripes()
        ]


class String(ArrayType):
    """Its length, then its characters."""

    def __init__(self, name: str, capacity: int) -> None:
        super().__init__(name, Scalar(f"0..{capacity}", 0, capacity, ordered=True, base=BYTE), CHAR)
        self.capacity = capacity


class FittedString(String):
    """A plain `string` that needs no room for 255 characters, or may be lent one that has none.

    It has that capacity while bodies are checked, and is then fitted to what it can come to hold.
    """

    def __init__(self) -> None:
        super().__init__(STRING.name, STRING.capacity)
        self.is_measured = False  # the program has asked for its size, which must then stay

    def fit(self, capacity: int) -> None:
        String.__init__(self, self.name, capacity)


BYTE = Scalar("byte", ordered=True)
SHORTINT = Scalar("shortint", -0x80, 0x7F, ordered=True)
WORD = Scalar("word", 0, 0xFFFF, ordered=True)
SMALLINT = Scalar("smallint", -0x8000, 0x7FFF, ordered=True)
LONGWORD = Scalar("longword", 0, 0xFFFF_FFFF, ordered=True)
LONGINT = Scalar("longint", -0x8000_0000, 0x7FFF_FFFF, ordered=True)
NARROW_INTEGERS, WIDE_INTEGERS = (BYTE, SHORTINT, WORD, SMALLINT), (LONGWORD, LONGINT)
INTEGERS = (*NARROW_INTEGERS, *WIDE_INTEGERS)
# Subranges are stored in these, but no expression is evaluated in them.
_THREE_BYTES = (
    Scalar("3-byte longword", 0, 0xFF_FFFF, ordered=True),
    Scalar("3-byte longint", -0x80_0000, 0x7F_FFFF, ordered=True),
)
STORED_INTEGERS = (*NARROW_INTEGERS, *_THREE_BYTES, *WIDE_INTEGERS)
FIXED = FixedPoint("fixed", -0x80_0000, 0x7F_FFFF)
SHORTFIXED = FixedPoint("shortfixed", -0x8000, 0x7FFF)
CHAR = Scalar("char", ordered=True)
BOOLEAN = Scalar("boolean", 0, 1, ordered=True)
COLOR = Scalar("nes_color", 0, 0x3F)
SPRITE = Scalar("sprite", 0, 0x3F)
METASPRITE = Scalar("metasprite")
FRAME = Scalar("frame")
ANIMATION = Scalar("animation")
# These stand in for those two in a program that names more than a byte can number.
WIDE_FRAME = Scalar("frame", 0, 0xFFFF)
WIDE_ANIMATION = Scalar("animation", 0, 0xFFFF)
PROGRESS, _WIDE_PROGRESS = (
    Record("nes_progress", [("Animation", animation), ("Frame", frame), ("Ticks", BYTE)])
    for animation, frame in ((ANIMATION, FRAME), (WIDE_ANIMATION, WIDE_FRAME))
)
WIDENED: dict[Type, Type] = {FRAME: WIDE_FRAME, ANIMATION: WIDE_ANIMATION, PROGRESS: _WIDE_PROGRESS}
FRAME_TYPES, ANIMATION_TYPES = (FRAME, WIDE_FRAME), (ANIMATION, WIDE_ANIMATION)
SCREEN = Scalar("screen")
WORLD = Scalar("world")
PROPERTY = Scalar("property")  # of objects; only a builtin's parameter has this type
SHEET_CELL = Scalar("sheet_cell")
PASSAGE = Scalar("passage", 0, 0xFFFF)
PHRASE = Scalar("phrase", 0, 0xFFFF)
SONG = Scalar("song")
SOUND = Scalar("sound")
RECT = Record("nes_rect", [("X", BYTE), ("Y", BYTE), ("Width", BYTE), ("Height", BYTE)])
STRING = String("string", 255)
OPEN_STRING = String("string", 255)  # a parameter that takes a string of any size
SET = Type("a set", 0, 0)  # of constants that no declaration has given a type
ANY_ARRAY = Type("array", 0, 0)  # a builtin's parameter, which its hook checks
ANY_NUMBER = Type("number", 0, 0)  # likewise
INVALID = Scalar("invalid", ordered=True)  # already reported; it matches anything

PREDECLARED_TYPES: dict[str, Type] = {
    "integer": SMALLINT,
    "cardinal": LONGWORD,
    SHEET_CELL.name: SHEET_CELL,
    PROGRESS.name: PROGRESS,
    **{
        kind.name: kind
        for kind in (*INTEGERS, FIXED, SHORTFIXED, CHAR, BOOLEAN, STRING, COLOR, RECT)
    },
    **{kind.name: kind for kind in (SPRITE, METASPRITE, FRAME, ANIMATION)},
    **{kind.name: kind for kind in (SCREEN, WORLD, SONG, SOUND, PASSAGE, PHRASE)},
}


def is_integer(kind: Type) -> bool:
    return isinstance(kind, Scalar) and kind.base in STORED_INTEGERS


def is_fixed(kind: Type) -> bool:
    return isinstance(kind, FixedPoint)


def is_number(kind: Type) -> bool:
    return is_integer(kind) or is_fixed(kind)


def innermost(kind: Type) -> Type:
    return innermost(kind.element) if isinstance(kind, ArrayType) else kind


def holds_tasks(kind: Type) -> bool:
    return isinstance(innermost(kind), TaskType)


def is_returned_in_memory(kind: Type) -> bool:
    """Other results come back from a function byte by byte."""
    return not (kind.is_flat or isinstance(kind, SetType))


def base_of(kind: Type) -> Type:
    return kind.base if isinstance(kind, Scalar) else kind


def _first_holding(kinds: tuple[Scalar, ...], low: int, high: int, otherwise: Scalar) -> Scalar:
    for kind in kinds:
        if kind.lowest <= low and high <= kind.highest:
            return kind
    return otherwise


def integer_holding(low: int, high: int, size: int = 1) -> Scalar:
    """The smallest to evaluate in, of at least that size.

    If each end fits 16 bits but no one type holds both, it is `word`; likewise `longword`.
    """
    if size > WORD.size or low < SMALLINT.lowest or high > WORD.highest:
        return _first_holding(WIDE_INTEGERS, low, high, LONGWORD)
    return _first_holding(NARROW_INTEGERS[2 * (size - 1) :], low, high, WORD)


def integer_storing(low: int, high: int) -> Scalar:
    """The smallest that holds them all, or `longword` if none does."""
    return _first_holding(STORED_INTEGERS, low, high, LONGWORD)


def set_between(model: Scalar, low: int, high: int) -> SetType:
    """For the members of an expression, which are of the model's kind."""
    base = integer_holding(low, high) if is_integer(model) else model.base
    return SetType(f"set of {base.name}", Scalar(base.name, low, high, ordered=True, base=base))


@cache
def bits_of(size: int, signed: bool) -> Scalar:
    """For a step of a calculation, which may be wider than any variable."""
    lowest = -(1 << 8 * size - 1) if signed else 0
    return Scalar(f"{8 * size} bits", lowest, lowest + (1 << 8 * size) - 1)


def are_alike(a: Type, b: Type) -> bool:
    """Arrays are alike if their bounds and elements are; other types only if they are the same."""
    if isinstance(a, String) and isinstance(b, String):
        return a.capacity == b.capacity
    if isinstance(a, ArrayType) and isinstance(b, ArrayType) and type(a) is type(b):
        return are_alike(a.index, b.index) and are_alike(a.element, b.element)
    if isinstance(a, SetType) and isinstance(b, SetType):
        integers = is_integer(a.element) and is_integer(b.element)
        return a.bounds == b.bounds and (integers or a.element.base is b.element.base)
    if isinstance(a, Scalar) and isinstance(b, Scalar):
        return (a.base, a.lowest, a.highest) == (b.base, b.lowest, b.highest)
    return a is b
