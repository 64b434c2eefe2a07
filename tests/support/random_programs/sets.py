"""Random sets. Free Pascal keeps members that a type lacks, so its text drops them."""

from support.random_programs.shapes import Array, Set

OPERATORS = ["+", "+", "-", "-", "*", "><"]


class Sets:
    """A part of `Expressions`."""

    def some_set(self, beside=None):
        """A set type, if there is one, whose members go together with those of the other."""
        kinds = [each for each in self.kinds if isinstance(each, Set)]
        kinds = [each for each in kinds if not beside or each.element == beside.element]
        return self.choose.choice(kinds) if kinds else None

    def set_literal(self, kind):
        return f"[{', '.join(self.known_members(kind))}]"

    def known_members(self, kind):
        pool = [kind.low, kind.high, *self.choose.choices(range(kind.low, kind.high + 1), k=8)]
        labels = self.labels(pool) if self.chance(0.9) else []
        return ["..".join(kind.spelled(int(end)) for end in each.split("..")) for each in labels]

    def member(self, kind, depth):
        if kind.element == "Hue":
            return self.value("Hue", depth)
        return f"{kind.element}({self.index(Array('', kind.low, kind.high, ''), depth)})"

    def constructor(self, kind, depth):
        """Free Pascal refuses some mixtures of members, and works on constant ones itself."""
        ends = [self.member(kind, depth) for _ in range(self.choose.randint(1, 2))]
        computed = "..".join(
            self.either(end, f"{kind.element}(Opaque(ord({end})))") for end in ends
        )
        known = self.known_members(kind) if self.chance(0.4) else []
        ours, theirs = ", ".join([computed, *known]), f"([{computed}] + [{', '.join(known)}])"
        return self.either(f"[{ours}]", theirs)

    def set_formula(self, kind, depth):
        """The members that it lists are the type's, but its variables may have others."""
        own, roll = self.some_set(kind) if self.chance(0.4) else kind, self.choose.random()
        self.budget -= self.repeats
        if depth > 0 and roll < 0.45:
            left, right = (self.set_formula(kind, depth - 1) for _ in range(2))
            return f"({left} {self.choose.choice(OPERATORS)} {right})"
        if roll > 0.85:
            return self.constructor(kind, depth - 1)
        called = depth >= 0 and self.chance(0.3) and self.call(own, depth - 1)
        # A constant of another type would be refused for its members.
        found = called or (self.chance(0.8) and self.place(own, depth, writable=own != kind))
        return found or self.set_literal(kind)

    def set_value(self, kind, depth):
        text = self.set_formula(kind, depth)
        may_be_constant = any(not each.writable and each.name in text for each in self.visible)
        cut = f"({text} * [{kind.span}])"
        return cut if may_be_constant else self.either(text, cut)

    def set_condition(self, depth):
        if not (kind := self.some_set()) or not (whole := self.place(kind, depth)):
            return None
        other = self.set_formula(kind, depth - 1)
        if self.chance(0.4):
            sides = [whole, other][:: self.choose.choice([1, -1])]
            return f"({sides[0]} {self.choose.choice(['=', '<>', '<=', '>='])} {sides[1]})"
        if self.chance(0.4):
            whole = f"({whole} {self.choose.choice(OPERATORS)} {other})"
        member = self.place(kind.element, 0) if self.chance(0.3) else self.member(kind, depth - 1)
        return f"({member} in {whole})"

    def set_statement(self):
        if not (kind := self.some_set()) or not (target := self.place(kind, writable=True)):
            return None
        if self.chance(0.5):
            return f"{self.choose.choice(['include', 'exclude'])}({target}, {self.member(kind, 1)})"
        operator = self.choose.choice(["+=", "-=", "*=", ":=", ":="])
        return f"{target} {operator} {self.set_value(kind, 2 * (operator == ':='))}"
