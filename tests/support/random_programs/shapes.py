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

    def definition(self, _methods):
        return f"array[{self.low}..{self.high}] of {self.element}"


class Set(NamedTuple):
    name: str
    low: int
    high: int
    element: str

    def __str__(self):
        return self.name

    def spelled(self, member):
        return HUES[member] if self.element == "Hue" else str(member)

    @property
    def span(self):
        return f"{self.spelled(self.low)}..{self.spelled(self.high)}"

    def definition(self, _methods):
        return f"set of {'Hue' if self.element == 'Hue' else self.span}"


class Open(Array):
    """Its bounds are those of the elements that it is sure to have, which may be none."""


class Record(NamedTuple):
    name: str
    own: tuple  # its fields before any variants; a tag is the last of them
    variants: tuple = ()  # each one's label and fields
    has_tag: bool = False

    def __str__(self):
        return self.name

    @property
    def fields(self):
        return self.own + tuple(field for _, fields in self.variants for field in fields)

    def definition(self, methods):
        text = _listed(self.own[: len(self.own) - self.has_tag]) + methods
        if self.variants:
            text += f"case {f'{self.own[-1][0]}: ' if self.has_tag else ''}Hue of "
            text += "".join(f"{label}: ({_listed(fields)}); " for label, fields in self.variants)
        return f"record {text}end"


def _listed(fields):
    return "".join(f"{name}: {kind}; " for name, kind in fields)


def size(kind):
    """Of variants that hold arrays, it may be too much."""
    if isinstance(kind, Array):
        return (kind.high - kind.low + 1) * size(kind.element)
    if isinstance(kind, Set):
        return kind.high // 8 - kind.low // 8 + 1
    if isinstance(kind, Record) and kind.variants and is_flat(kind):
        return max(size(Record("", kind.own + fields)) for _, fields in kind.variants)
    if isinstance(kind, Record):
        return sum(size(part) for _, part in kind.fields)
    return SIZES.get(kind, 1)


def parts(kind):
    """The type, and all that it contains."""
    inner = [kind.element] if isinstance(kind, Array) and kind.low <= kind.high else []
    inner += [part for _, part in kind.fields] if isinstance(kind, Record) else []
    return {kind}.union(*map(parts, inner))


def is_flat(kind):
    return not any(
        isinstance(part, Array) or (isinstance(part, Set) and size(part) > 4)
        for part in parts(kind)
    )


def has_sets(kind):
    return any(isinstance(part, Set) for part in parts(kind))


def _invent_set(choose, name, portable):
    """Free Pascal's members are from 0 to 255."""
    if choose.random() < 0.15:
        return Set(name, 0, len(HUES) - 1, "Hue")
    count = choose.choice([3, 8, 8, 16, 20, 32, 33, 70, 256])
    if not portable and choose.random() < 0.3:
        low = choose.randint(-100, 156 - count)
        return Set(name, low, low + count - 1, "smallint")
    low = min(choose.choice([0, 0, 0, 1, 5, 13, 100, 255]), 256 - count)
    return Set(name, low, low + count - 1, "byte")


def _may_overlap(kind, portable):
    """Any bytes are a value of it, and Free Pascal lays it out as we do if it must."""
    is_laid_out_alike = is_flat(kind) and not has_sets(kind) and "fixed" not in parts(kind)
    return not parts(kind) & {"boolean", "Hue"} and (is_laid_out_alike or not portable)


def _invent_variants(choose, number, pool, portable):
    own = [(f"F{number}{n}", choose.choice(pool)) for n in range(choose.randint(0, 2))]
    own += [(f"Kind{number}", "Hue")] * (has_tag := choose.random() < 0.5)
    pool, variants = [kind for kind in pool if _may_overlap(kind, portable)], []
    for label in choose.sample(HUES, choose.randint(2, 3)):
        names = (f"{label}{number}{n}" for n in range(choose.randint(1, 3)))
        variants.append((label, tuple((name, choose.choice(pool)) for name in names)))
    return Record(f"T{number}", tuple(own), tuple(variants), has_tag)


def invent(choose, portable):
    kinds = []
    for number in range(choose.randint(3, 6)):
        small, roll = [kind for kind in kinds if size(kind) <= 40], choose.random()
        if roll < (0.4 if number < 2 else 0.1):
            kinds.append(_invent_set(choose, f"T{number}", portable))
            continue
        if roll > 0.85:
            kinds.append(_invent_variants(choose, number, SCALARS + small * 2, portable))
            continue
        if choose.random() < 0.35:
            pool = SCALARS + small * 2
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
