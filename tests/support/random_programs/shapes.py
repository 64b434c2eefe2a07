"""The types that random programs use."""

from typing import NamedTuple

RANGES = {
    "byte": (0, 255),
    "shortint": (-128, 127),
    "word": (0, 65535),
    "smallint": (-32768, 32767),
}
NARROW = list(RANGES)
RANGES |= {"cardinal": (0, 0xFFFF_FFFF), "longint": (-0x8000_0000, 0x7FFF_FFFF)}
INTEGERS = list(RANGES)
FIXED = {"fixed": (-0x80_0000, 0x7F_FFFF), "shortfixed": (-0x8000, 0x7FFF)}  # in 256ths
SIZES = {"word": 2, "smallint": 2, "cardinal": 4, "longint": 4, "fixed": 3, "shortfixed": 2}
HUES = ["Red", "Green", "Blue", "Cyan", "Grey"]
SCALARS = [*INTEGERS, *FIXED, "byte", "byte", "word", "boolean", "Hue"]


class Array(NamedTuple):
    name: str
    low: int
    high: int
    element: object

    def __str__(self):
        return self.name

    @property
    def definition(self):
        return f"array[{self.low}..{self.high}] of {self.element}"


class Record(NamedTuple):
    name: str
    fields: tuple

    def __str__(self):
        return self.name

    @property
    def definition(self):
        return f"record {' '.join(f'{name}: {kind};' for name, kind in self.fields)} end"


def size(kind):
    if isinstance(kind, Array):
        return (kind.high - kind.low + 1) * size(kind.element)
    if isinstance(kind, Record):
        return sum(size(part) for _, part in kind.fields)
    return SIZES.get(kind, 1)


def parts(kind):
    """The type, and all that it contains."""
    inner = [kind.element] if isinstance(kind, Array) else []
    inner += [part for _, part in kind.fields] if isinstance(kind, Record) else []
    return {kind}.union(*map(parts, inner))


def is_flat(kind):
    return not any(isinstance(part, Array) for part in parts(kind))


def invent(choose):
    kinds = []
    for number in range(choose.randint(3, 6)):
        small = [kind for kind in kinds if size(kind) <= 40]
        if choose.random() < 0.4:
            pool = SCALARS + small
            fields = tuple(
                (f"F{number}{n}", choose.choice(pool)) for n in range(choose.randint(1, 4))
            )
            kinds.append(Record(f"T{number}", fields))
            continue
        element = choose.choice(SCALARS + small * 4)
        count = choose.choice([1, 3, 4, 8, 8, 16, 20, 33, 256, 300])
        count = max(1, min(count, 620 // size(element)))
        low = choose.choice([0, 0, 0, 0, 1, 1, 5, -3, -200, 250, 1000])
        kinds.append(Array(f"T{number}", low, low + count - 1, element))
    return kinds
