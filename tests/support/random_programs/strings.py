"""Random strings, routines that take and give them, and `move`."""

from support.random_programs import shapes
from support.random_programs.formulas import Leaf, Node
from support.random_programs.shapes import INTEGERS, Array

DECLARATIONS = """type Nine = string[9];
var Line: string[24] = 'Start 12'; Names: array[0..2] of string[5]; Letter: char = 'q';
"""
SPELL_ALL = "Spell(Note); Spell(Line); Spell(Names[0]); Spell(Names[1]); Spell(Names[2])"
FREE_PASCAL = """function IntToStr(N: int64): string; begin str(N, result) end;
"""
TRIPLE = Array("", 0, 2, "")


class Strings:
    """A part of `Expressions`. A program without `has_strings` only assigns and passes them."""

    has_strings = False
    own_strings = ()  # of this routine: each one's name, and whether it may be changed
    string_functions = string_procedures = ()

    def string_literal(self):
        return f"'{''.join(self.choose.choices('abc XZ1-', k=self.choose.randint(0, 5)))}'"

    def string_place(self, writable=False):
        names = [name for name, may_change in self.own_strings if may_change or not writable] * 3
        if not (writable and self.pure):
            names += ["Note", "Line", "Line", "Names[]", *["Words[]"] * (not writable)]
        name = self.choose.choice(names) if names else None
        return name and name.replace("[]", f"[{self.index(TRIPLE, 0)}]")

    def small(self):
        """An index or a count, which may lie outside the string."""
        if self.chance(0.5):
            return self.choose.randint(-1, 6)
        return self.dialect.cast(Node("mod", (self.integer(0), 11)), "smallint").text

    def width(self):
        """Free Pascal cuts the digits to fit before it pads them, so there it fits every target."""
        return f"min({self.small()}, 5)" if self.portable else self.small()

    def string_value(self, depth):
        return self.string_literal() if self.chance(0.25) else self.string_formula(depth)

    def string_formula(self, depth):
        """Never a constant, which would have to fit its target."""
        if depth <= 0 or self.chance(0.2):
            return self.string_place()
        self.budget -= self.repeats
        roll, inner = self.choose.random(), self.string_formula(depth - 1)
        if roll < 0.4:
            others = [
                "Letter" if self.chance(0.2) else self.string_value(depth - 1)
                for _ in range(self.choose.randint(1, 2))
            ]
            others.insert(self.choose.randint(0, len(others)), inner)
            return f"concat({', '.join(others)})" if self.chance(0.2) else " + ".join(others)
        if roll < 0.55:
            return f"copy({inner}, {self.small()}, {self.small()})"
        if roll < 0.65:
            return f"{self.choose.choice(['upcase', 'lowercase'])}({inner})"
        if roll < 0.75 or not self.string_functions or self.budget < 0:
            return f"IntToStr({self.place(self.choose.choice(INTEGERS))})"
        self.budget -= 8 * self.repeats
        return self.choose.choice(self.string_functions).format(inner, self.string_value(depth - 1))

    def string_condition(self, depth):
        operator = self.choose.choice(["=", "<>", "<", "<=", ">", ">="])
        return f"({self.string_formula(depth)} {operator} {self.string_value(depth - 1)})"

    def string_measure(self, depth):
        text = self.string_formula(depth)
        found = f"pos({self.string_value(0)}, {text})" if self.chance(0.5) else f"length({text})"
        return Leaf(f"byte({found})", "byte")

    def string_statement(self):
        if not (target := self.string_place(writable=True)):
            return None
        if not self.has_strings:
            value = self.string_value(0)
            return f"Spell({value})" if self.chance(0.5) else f"{target} := {value}"
        self.budget -= 2 * self.repeats
        ways = [lambda: f"{target} := {self.string_value(2)}"] * 4
        ways += [
            lambda: f"{target} := {target} + {self.string_value(1)}",
            lambda: f"{target} += {self.string_value(1)}",
            lambda: f"insert({self.string_value(1)}, {target}, {self.small()})",
            lambda: f"delete({target}, {self.small()}, {self.small()})",
            lambda: f"str({self.place(self.choose.choice(INTEGERS))}:{self.width()}, {target})",
            lambda: self.string_case(target),
        ]
        if "[" not in target:  # whose index could differ the second time
            ways += [lambda: f"setlength({target}, length({target}) div 2)"]
            ways += [lambda: f"if {target} <> '' then {target}[length({target})] := upcase(Letter)"]
        if not self.pure:
            ways += [lambda: f"Spell({self.string_value(2)})"] * 3 + [self.string_reading]
            ways += [lambda name=name: f"{name}({target})" for name in self.string_procedures]
        return self.choose.choice(ways)()

    def string_reading(self):
        number, code = (self.place(kind, writable=True) for kind in ("longint", "word"))
        text = f"copy({self.string_formula(1)}, {self.small()}, 3)"
        is_plain = number and code and "[" not in number + code
        return is_plain and f"val({text}, {number}, {code})"

    def string_case(self, target):
        labels = self.choose.sample(["''", "'one'", "'a'..'c'", "'0'..'9z'", "'S'..'Z'"], 3)
        arms = (f"{each}: {target} := {self.string_value(0)}; " for each in labels)
        return f"case {self.string_formula(1)} of {''.join(arms)} end"

    def string_steps(self):
        steps = (self.string_statement() or "" for _ in range(self.choose.randint(1, 3)))
        return "; ".join(steps)

    def string_function(self, name):
        """A recursive one has short parameters, of which each level has its own."""
        is_recursive, self.pure = self.chance(0.3), self.portable
        kinds = ["Nine"] if is_recursive else ["Nine", "string", "string"]
        modes = self.choose.choices(["", "const"], k=2)
        sizes = self.choose.choices(kinds, k=2)
        if self.portable:  # Free Pascal does not cut a `const` argument to size
            modes = [mode * (size == "string") for mode, size in zip(modes, sizes, strict=True)]
        listed = [f"{mode} S{n}: {sizes[n]}" for n, mode in enumerate(modes)]
        self.own_strings = [(f"S{n}", not mode) for n, mode in enumerate(modes)]
        result, body = self.choose.choice(["Nine", "string"]), f"result := {self.string_value(2)}"
        if is_recursive:
            descent = f"{name}(Left - 1, copy({self.string_formula(1)}, 1, 9), S0)"
            pieces = [self.string_value(1) for _ in range(self.choose.randint(0, 2))]
            pieces.insert(self.choose.randint(0, len(pieces)), descent)
            body = f"if Left = 0 then {body} else result := {' + '.join(pieces)}"
        self.own_strings += [("result", True)] * (result == "Nine" or not is_recursive)
        heading = f"function {name}({'Left: byte; ' * is_recursive}{'; '.join(listed)}): {result};"
        heading += self.either(" depth 3;", "") * is_recursive
        text = f"{heading}\nbegin {body}; {self.string_steps()} end;\n"
        self.string_functions += (f"{name}({'2, ' * is_recursive}{{}}, {{}})",)
        return text

    def string_routines(self):
        self.budget = 30
        text = "".join(self.string_function(f"Text{n}") for n in range(self.choose.randint(1, 2)))
        self.pure, self.own_strings, self.budget = False, [("Lent", True)], 30
        text += f"procedure Alter(var Lent: string);\nbegin {self.string_steps()} end;\n"
        self.own_strings, self.string_procedures = (), ("Alter",)
        return text

    def move(self):
        arrays = [each for each in self.kinds if isinstance(each, Array)]
        if not arrays:
            return None
        kind = self.choose.choice(arrays)
        self.budget -= shapes.size(kind) * self.repeats // 4
        source, target = self.place(kind), self.place(kind, writable=True)
        starts = [self.choose.randint(kind.low, kind.high) for _ in range(2)]
        room = kind.high - max(starts) + 1
        some = Node("mod", (self.dialect.cast(self.integer(0), "word"), room + 1))
        count = room if self.chance(0.5) else self.dialect.cast(some, "word").text
        ends = f"{source}[{starts[0]}], {target}[{starts[1]}]"
        return target and self.budget > 0 and f"move({ends}, {count} * sizeof({kind.element}))"
