"""Random open array parameters, what is done with them, and what they are given."""

from support.random_programs import shapes
from support.random_programs.formulas import Leaf
from support.random_programs.shapes import FIXED, INTEGERS, RANGES, Array, Open, Set

MAX_COPIED = 24  # bytes of an array that is passed by value
PASSES = 30  # what a loop over one counts as


class OpenArrays:
    """A part of `Expressions`."""

    def open_parameter(self):
        """Its mode and its type."""
        arrays = [each for each in self.kinds if isinstance(each, Array)]
        element = self.choose.choice([*(each.element for each in arrays * 3), "byte", "smallint"])
        if element in FIXED or isinstance(element, Set) or shapes.size(element) > MAX_COPIED // 3:
            element = "word"
        is_passed_whole = any(each.element == element for each in arrays)
        modes = ["", *["var"] * 3 * (is_passed_whole and not self.pure)]
        mode = self.choose.choice(modes + ["const"] * 2 * (self.pure or not self.portable))
        name = f"array of {element}" + "{small}" * (not mode)
        return mode, Open(name, 0, self.choose.choice([-1, 0, 0, 1, 2]), element)

    def open_variables(self):
        return [each for each in self.visible if isinstance(each.kind, Open)]

    def open_index(self, name, array, depth):
        if self.chance(0.3):
            return self.index(array, depth)
        if depth < 0 or self.chance(0.3):
            return f"high({name}) - {self.choose.randint(0, array.high)}"
        return f"{self.dialect.cast(self.integer(depth), 'byte').text} mod length({name})"

    def open_measure(self):
        """Never a constant, as `low` alone would be."""
        name = self.choose.choice(self.open_variables()).name
        measure = self.choose.choice(["length(A)", "high(A)", "high(A) - low(A)"])
        return Leaf(f"smallint({measure.replace('A', name)})", "smallint")

    def open_argument(self, mode, wanted, depth):
        """It has at least the elements that the parameter's type has."""

        def suits(kind):
            is_small = (
                "{small}" in kind.name
                if isinstance(kind, Open)
                else shapes.size(kind) <= MAX_COPIED
            )
            is_long_enough = kind.high - kind.low >= wanted.high
            return kind.element == wanted.element and is_long_enough and (mode or is_small)

        arrays = [each for each in self.kinds if isinstance(each, Array)]
        kinds = list(filter(suits, arrays + [each.kind for each in self.open_variables()] * 3))
        if kinds and (mode == "var" or self.chance(0.75)):
            kind = self.choose.choice(kinds)
            if whole := self.place(kind, depth, writable=mode == "var"):
                return self.part_of(whole, kind, wanted.high + 1) if self.chance(0.5) else whole
        if mode == "var":
            return None
        count, element = wanted.high + self.choose.randint(1, 3), wanted.element
        if element in RANGES and self.chance(0.5):
            return f"[{', '.join(self.literal(element) for _ in range(count))}]"
        items = [self.value(element, 0) for _ in range(count)]
        return None if None in items else f"[{', '.join(items)}]"

    def part_of(self, whole, kind, least):
        spare = kind.high - kind.low + 1 - least
        skipped = self.choose.randint(0, spare)
        cut = self.choose.randint(0, spare - skipped)
        top = f"high({whole})" if isinstance(kind, Open) else kind.high
        if least and self.chance(0.4):
            return f"{whole}[{kind.low + skipped}..{top} - {cut}]"
        some = [f"smallint({self.place('byte', 0)} mod {each + 1})" for each in (skipped, cut)]
        return f"{whole}[{kind.low} + {some[0]}..{top} - {some[1]}]"

    def open_loop(self):
        name, kind, writable, _ = self.choose.choice(self.open_variables())
        element, counter = kind.element, f"{self.choose.choice(['sm', 'wo'])}{self.loops}"
        if element not in INTEGERS or self.repeats * PASSES > self.budget:
            return None
        self.budget -= self.repeats * PASSES
        total = self.place(element, -1, writable=True)
        if total and self.chance(0.3):
            own = f"{element[:2]}{self.loops}"
            return f"for {own} in {name} do {total} := {element}({total} * 3 xor {own})"
        head = self.choose.choice(["0 to high(A)", "high(A) downto 0", "1 to length(A) - 1"])
        target = f"{name}[{counter}]" if writable and self.chance(0.5) else total
        step = f"{target} := {element}({target} * 3 xor {name}[{counter}])"
        guard = f"if length({name}) > 0 then " * (self.dialect.is_free_pascal and "wo" in counter)
        return target and f"{guard}for {counter} := {head.replace('A', name)} do {step}"
