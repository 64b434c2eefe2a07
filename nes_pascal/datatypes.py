"""Pascal's types. Two types are the same only if they are the same object.

In memory a value is a list of stripes, one for each scalar byte that it contains. An array
lengthens its element's stripes instead of repeating them, so `Bats[I].X` is one indexed load.
"""

from typing import NamedTuple


class Stripe(NamedTuple):
    path: str  # ".X" for a field
    scalar: "Scalar"
    length: int
    indexed: bool


class Type:
    def __init__(self, name: str, size: int, stripe_count: int) -> None:
        self.name = name
        self.size = size
        self.stripe_count = stripe_count

    def stripes(self) -> list[Stripe]:
        return []


class Scalar(Type):
    def __init__(self, name: str, highest: int = 255, *, ordered: bool = False) -> None:
        size = (max(highest, 1).bit_length() + 7) // 8
        super().__init__(name, size, size)
        self.highest = highest
        self.ordered = ordered

    def stripes(self) -> list[Stripe]:
        return [Stripe("", self, 1, False)] * self.size


class Enumeration(Scalar):
    def __init__(self, name: str, members: list[str]) -> None:
        super().__init__(name, min(len(members), 256) - 1, ordered=True)
        self.members = members


class RecordField(NamedTuple):
    name: str
    type: Type
    first_stripe: int


class Record(Type):
    def __init__(self, name: str, fields: list[tuple[str, Type]]) -> None:
        super().__init__(name, 0, 0)
        self.fields: dict[str, RecordField] = {}
        for field, field_type in fields:
            self.fields[field.lower()] = RecordField(field, field_type, self.stripe_count)
            self.size += field_type.size
            self.stripe_count += field_type.stripe_count

    def stripes(self) -> list[Stripe]:
        return [
            stripe._replace(path=f".{field.name}{stripe.path}")
            for field in self.fields.values()
            for stripe in field.type.stripes()
        ]


class ArrayType(Type):
    def __init__(self, name: str, low: int, high: int, element: Type) -> None:
        self.low = low
        self.high = high
        self.count = high - low + 1
        self.element = element
        super().__init__(name, element.size * self.count, element.stripe_count)

    def stripes(self) -> list[Stripe]:
        return [
            stripe._replace(length=stripe.length * self.count, indexed=True)
            for stripe in self.element.stripes()
        ]


BYTE = Scalar("byte", ordered=True)
BOOLEAN = Scalar("boolean", 1, ordered=True)
COLOR = Scalar("nes_color", 0x3F)
SPRITE = Scalar("sprite", 0x3F)
METASPRITE = Scalar("metasprite")
FRAME = Scalar("frame")
ANIMATION = Scalar("animation")
RECT = Record("nes_rect", [("X", BYTE), ("Y", BYTE), ("Width", BYTE), ("Height", BYTE)])
INVALID = Scalar("invalid", ordered=True)  # already reported; it matches anything

PREDECLARED_TYPES = (BYTE, BOOLEAN, COLOR, SPRITE, METASPRITE, RECT)
