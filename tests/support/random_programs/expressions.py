"""Random places and values."""

from typing import NamedTuple

from support.random_programs import shapes
from support.random_programs.fixed_point import FixedPoint
from support.random_programs.formulas import Leaf, Node
from support.random_programs.long_subranges import LongSubranges
from support.random_programs.open_arrays import OpenArrays
from support.random_programs.sets import Sets
from support.random_programs.shapes import (
    FIXED,
    HUES,
    INTEGERS,
    NARROW,
    RANGES,
    Array,
    Open,
    Record,
    Set,
)
from support.random_programs.strings import Strings

NUMBERS = [0, 1, 1, 1, 2, 2, 3, 4, 5, 7, 8, 10, 15, 16, 37, 100, 127, 128, 200, 254, 255]
WIDE_NUMBERS = [256, 257, 1000, 4096, 32767, 32768, 65535, -1, -2, -16, -128, -129, -32768]
LONG_NUMBERS = [65536, 100_000, 0xFF_FFFF, 1 << 24, 2**31 - 1, 2**31, 2**32 - 1, -32769, -(2**31)]
OPERATORS = "+ + + + - - - * * div mod and and or xor shl shr shr min max neg not abs"


class Variable(NamedTuple):
    name: str
    kind: object
    writable: bool = True
    span: tuple | None = None  # of a loop's counter


class Routine(NamedTuple):
    name: str
    parameters: list  # (mode, type)
    result: object
    cost: int
    defaults: int = 0  # how many of the last parameters have one
    receiver: object = None  # of a method: (whether it may change it, its record)
    lead: str = ""  # the first argument of a recursive one


class Expressions(FixedPoint, LongSubranges, OpenArrays, Sets, Strings):
    kinds = ()

    def __init__(self, choose, dialect, portable):
        self.choose, self.dialect, self.portable = choose, dialect, portable
        self.visible, self.routines = [], []
        self.budget = self.repeats = 1
        self.pure = False

    def chance(self, probability):
        return self.choose.random() < probability

    def number(self):
        if self.chance(0.03):
            return self.choose.choice(LONG_NUMBERS)
        return self.choose.choice(WIDE_NUMBERS if self.chance(0.2) else NUMBERS)

    def place(self, kind, depth=1, writable=False, index=None):
        roots = [
            each
            for each in self.visible
            if kind in shapes.parts(each.kind) and (each.writable or not writable)
            if not (index and isinstance(each.kind, Open))
        ]
        if not roots:
            return None
        text, found = self.choose.choice(roots + roots[-3:] * 2)[:2]
        while found != kind:
            if isinstance(found, Record):
                fields = [field for field in found.fields if kind in shapes.parts(field[1])]
                name, found = self.choose.choice(fields)
                text += f".{name}"
            elif isinstance(found, Open):
                text, found = f"{text}[{self.open_index(text, found, depth - 1)}]", found.element
            else:
                text += f"[{(index or self.index)(found, depth - 1)}]"
                found = found.element
        return text

    def index(self, array: Array, depth):
        low, high = array.low, array.high
        counters = [
            each for each in self.visible if each.span and each.span[1] - each.span[0] <= high - low
        ]
        if counters and self.chance(0.25) and (found := self.position(counters, high - low)):
            tree, first, last = found
            shift = self.choose.choice([low - first, high - last])
        elif counters and self.chance(0.7):
            name, kind, _, (first, last) = self.choose.choice(counters)
            tree, shift = Leaf(name, kind), self.choose.choice([low - first, high - last])
            shift = 0 if low <= first and last <= high and self.chance(0.7) else shift
        elif depth < 0 or self.chance(0.3):
            return str(self.choose.randint(low, high))
        else:
            count, shift = high - low + 1, low
            whole = self.dialect.cast(self.integer(depth), "byte" if count < 256 else "word")
            tree = Node("mod", (whole, count))
            if self.chance(0.6):
                tree = Node("and", (whole, (1 << count.bit_length() - 1) - 1))
            tree = self.dialect.cast(tree, whole.kind)
        if shift and (low < 0 or getattr(tree, "kind", "") in ("shortint", "smallint")):
            tree = self.dialect.cast(Node("+", (tree, (shift + 32768) % 65536 - 32768)), "smallint")
        elif shift:
            tree = Node("+" if shift > 0 else "-", (tree, abs(shift)))
        return self.dialect.text(tree, low, high)

    def position(self, counters, room):
        """An index such as `(Y + 1) * 8 + X`, with its least and greatest values, if it fits."""
        kind, tree, least, most = self.choose.choice(["byte", "byte", "word"]), None, 0, 0
        for _ in range(self.choose.randint(1, 2)):
            name, own, _, (first, last) = self.choose.choice(counters)
            step, factor = self.choose.choice([-1, 0, 1, 2]), self.choose.choice([1, 1, 2, 3, 8])
            term = self.dialect.cast(Leaf(name, own), kind)
            term = Node("*", (Node("-" if step < 0 else "+", (term, abs(step))), factor))
            tree = Node("+", (tree, term)) if tree else term
            least, most = least + (first + step) * factor, most + (last + step) * factor
            if min(first, first + step) < 0 or max(last, most) > RANGES[kind][1]:
                return None
        return (tree, least, most) if most - least <= room else None

    def call(self, kind, depth):
        affordable = [
            r for r in self.routines if r.result == kind and r.cost * self.repeats <= self.budget
        ]
        return self.call_of(self.choose.choice(affordable), depth) if affordable else None

    def argument(self, mode, kind, depth):
        if isinstance(kind, Open):
            return self.open_argument(mode, kind, depth)
        return self.place(kind, depth, writable=True) if mode == "var" else self.value(kind, depth)

    def call_of(self, routine, depth):
        arguments = [self.argument(mode, each, depth) for mode, each in routine.parameters]
        prefix = ""
        if routine.receiver:
            prefix = self.place(routine.receiver[1], depth, writable=routine.receiver[0])
        if None in [prefix, *arguments]:
            return None
        arguments = arguments[: len(arguments) - self.choose.randint(0, routine.defaults)]
        arguments[:0] = [routine.lead] * bool(routine.lead)
        self.budget -= routine.cost * self.repeats
        return f"{prefix and f'{prefix}.'}{routine.name}({', '.join(arguments)})"

    def leaf(self, depth):
        kind = self.choose.choice([*INTEGERS, *NARROW, *["byte"] * 4])
        roll = self.choose.random()
        if depth >= 0 and roll < 0.15 and (text := self.call(kind, depth - 1)):
            return Leaf(text, kind)
        if depth > 0 and roll < 0.3:
            return self.dialect.cast(self.integer(depth - 1), kind)
        if 0.89 < roll <= 0.92:
            own = self.choose.choice([*NARROW, "boolean", "Hue"])
            return Leaf(f"Tag({self.place(own, depth)})", "word")
        if depth > 0 and roll < 0.34:
            return Leaf(self.rounded(depth - 1), "smallint")
        if self.has_strings and depth > 0 and 0.84 < roll <= 0.86:
            return self.string_measure(depth - 1)
        if 0.8 < roll <= 0.84 and self.open_variables():
            return self.open_measure()
        if 0.86 < roll <= 0.89:
            return self.long_subrange() if self.chance(0.3) else self.standard_call(kind, depth)
        if roll > 0.96:
            return Leaf(f"ord({self.place(self.choose.choice(['boolean', 'Hue']), depth)})", "byte")
        if roll > 0.92:
            whole = self.place(self.choose.choice(["word", "byte"]), depth)
            return Leaf(f"{self.choose.choice(['lo', 'hi'])}({whole})", "byte")
        return Leaf(self.place(kind, depth), kind)

    def standard_call(self, kind, depth):
        value = self.place(kind, depth)
        low, high = sorted(int(self.literal(kind)) for _ in range(2))
        ours, theirs, kind = self.choose.choice([
            (f"sign({value})", f"min(max({value}, -1), 1)", "shortint"),
            (f"sqr({value})", f"sqr(Opaque({value}))", kind),
            (f"ensurerange({value}, {low}, {high})", f"min(max({value}, {low}), {high})", kind),
        ])  # fmt: skip
        return Leaf(f"{kind}({self.either(ours, theirs)})", kind)

    def integer(self, depth):
        """Never a constant, though its operands may be."""
        if depth <= 0 or self.chance(0.25):
            return self.leaf(depth)
        operator, left = self.choose.choice(OPERATORS.split()), self.integer(depth - 1)
        if operator in ("neg", "not", "abs"):
            return Node("-" if operator == "neg" else operator, (left,))
        right = self.number() if self.chance(0.5) else self.integer(depth - 1)
        if operator in ("shl", "shr"):
            is_known = isinstance(right, int) or self.chance(0.5)
            most = self.choose.choice([15, 31])
            right = self.choose.randint(0, most + 2) if is_known else Node("and", (right, most))
        elif operator in ("div", "mod"):
            right = (right or 6) if isinstance(right, int) else Node("or", (right, 1))
        elif self.chance(0.2):
            left, right = right, left
        return Node(operator, (left, right))

    def condition(self, depth):
        roll = self.choose.random()
        if depth > 0 and roll < 0.25:
            operator = self.choose.choice(["and", "and", "or", "or", "xor", "=", "<"])
            return f"({self.condition(depth - 1)} {operator} {self.condition(depth - 1)})"
        if depth > 0 and roll < 0.32:
            return f"(not {self.condition(depth - 1)})"
        if roll < 0.42:
            return (depth > 0 and self.call("boolean", depth - 1)) or self.place("boolean", depth)
        if roll < 0.46:
            return (
                f"({self.place('Hue', depth)} {self.choose.choice('<=>')} {self.value('Hue', 0)})"
            )
        if roll < 0.52:
            value = self.dialect.cast(self.integer(depth), "byte").text
            return f"({value} in [{', '.join(self.labels(NUMBERS))}])"
        if roll < 0.55:
            return f"odd({self.dialect.text(self.integer(depth))})"
        if roll < 0.6 and (text := self.equality(depth)):
            return text
        if roll < 0.65:
            return self.fixed_comparison(depth)
        if roll < 0.75 and (text := self.set_condition(depth)):
            return text
        if self.has_strings and roll > 0.93:
            return self.string_condition(depth)
        sides = [
            self.integer(depth),
            self.number() if self.chance(0.5) else self.integer(depth - 1),
        ]
        operator = self.choose.choice(["=", "<>", "<", "<=", ">", ">="])
        return self.dialect.comparison(operator, *sides[:: -1 if self.chance(0.2) else 1])

    def equality(self, depth):
        """Of wholes, for which Free Pascal is given a function."""
        kind = self.choose.choice(self.kinds)
        cost = shapes.size(kind) * self.repeats // 4
        if cost > self.budget or not all(sides := [self.place(kind, depth - 1) for _ in range(2)]):
            return None
        self.budget -= cost
        operator = self.choose.choice(["=", "<>"])
        if self.dialect.is_free_pascal:
            return f"(Same{kind}({', '.join(sides)}) {operator} true)"
        return f"({sides[0]} {operator} {sides[1]})"

    def labels(self, pool):
        values = sorted(set(self.choose.choices(pool, k=self.choose.randint(1, 10))))
        labels = []
        while values:
            taken = 2 if self.chance(0.3) else 1
            labels.append("..".join(map(str, values[:taken])))
            values = values[taken:]
        return labels

    def value(self, kind, depth):
        if kind == "boolean":
            return (
                self.choose.choice(["true", "false"])
                if self.chance(0.15)
                else self.condition(depth)
            )
        if kind in FIXED:
            return self.fixed_value(kind, depth)
        if isinstance(kind, Set):
            return self.set_value(kind, depth)
        if kind in RANGES:
            if self.chance(0.15):
                return self.literal(kind)
            return self.dialect.stored(self.integer(depth), kind)
        if kind == "Hue" and self.chance(0.5):
            return self.choose.choice(HUES)
        return (depth > 0 and self.chance(0.5) and self.call(kind, depth - 1)) or self.place(
            kind, depth
        )

    def literal(self, kind):
        if isinstance(kind, Array):
            return (
                f"({', '.join(self.literal(kind.element) for _ in range(kind.low, kind.high + 1))})"
            )
        if isinstance(kind, Record):
            label, chosen = self.choose.choice(kind.variants) if kind.variants else ("", ())
            values = {name: self.literal(part) for name, part in kind.own + chosen}
            values |= {kind.own[-1][0]: label} if kind.has_tag else {}
            return f"({'; '.join(f'{name}: {value}' for name, value in values.items())})"
        if isinstance(kind, Set):
            return self.set_literal(kind)
        if kind in FIXED:
            return self.fixed_literal(kind)
        if kind not in RANGES:
            return self.choose.choice(HUES if kind == "Hue" else ["true", "false"])
        (low, high), number = RANGES[kind], self.number()
        return str(
            number if low <= number <= high and self.chance(0.6) else self.choose.randint(low, high)
        )
