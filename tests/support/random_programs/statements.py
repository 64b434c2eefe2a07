"""Random statements."""

from contextlib import contextmanager

from support.random_programs import shapes
from support.random_programs.assembly import AsmStatements
from support.random_programs.expressions import NUMBERS, WIDE_NUMBERS, Expressions, Variable
from support.random_programs.formulas import Leaf, Node
from support.random_programs.shapes import HUES, INTEGERS, RANGES, SCALARS, Array, Record

MAX_DEPTH = 3
CONDITIONS = ["defined(CHOSEN)", "defined(OTHER)", "Level > 2", "Level * 2 = Twice", "Twice < 5"]
SETTINGS = "{$define CHOSEN} const Level = 3; Twice = Level + Level; type Few = 3..6;\n"


class Statements(Expressions, AsmStatements):
    depth = loops = 0
    routes = ()  # the numbers of the procedure variables
    leave = None  # how to exit the routine

    def block(self, count):
        self.depth += 1
        text = ";\n".join(self.statement() for _ in range(count))
        self.depth -= 1
        return f"begin\n{text}\nend"

    def body(self):
        return self.block(self.choose.randint(1, 3))

    def statement(self):
        self.budget -= self.repeats
        simple = [self.assignment] * 6 + [self.increment, self.call_statement] * 2
        simple += [self.update, self.whole, self.fill, self.jump, self.move]
        simple += [self.string_statement] * (1 + 3 * self.has_strings)
        simple += [self.asm_statement, self.asm_statement, self.fixed_update]
        simple += [self.long_subrange_statement] * (not self.pure)
        simple += [self.route] * bool(self.routes and not self.pure)
        simple += [self.set_statement] * 2 * any(map(shapes.has_sets, self.kinds))
        simple += [self.open_loop] * 4 * bool(self.open_variables())
        nested = [self.if_statement, self.for_loop] * 3 + [self.case, self.with_, self.other_loop]
        nested += [self.for_in, self.conditional]
        may_nest = self.depth <= MAX_DEPTH and self.budget > 0 and self.chance(1.2 / self.depth)
        return self.choose.choice(simple + nested * may_nest)() or ""

    def assignment(self):
        kind = self.choose.choice(SCALARS)
        if not (target := self.place(kind, writable=True)):
            return None
        if kind in RANGES and self.chance(0.3):
            operator = self.choose.choice(["+", "-", "xor", "shl", "shr"])
            other = self.choose.randint(1, 9) if "sh" in operator else self.integer(0)
            value = self.dialect.stored(Node(operator, (Leaf(target, kind), other)), kind)
            return f"{target} := {value}"
        return f"{target} := {self.value(kind, 2)}"

    def update(self):
        kind = self.choose.choice(INTEGERS)
        target = self.place(kind, writable=True)
        return target and f"{target} {self.choose.choice('+-*')}= {self.value(kind, 1)}"

    def increment(self):
        kind = self.choose.choice(INTEGERS)
        target = self.place(kind, writable=True)
        amount = "" if self.chance(0.5) else f", {self.value(kind, 1)}"
        return target and f"{self.choose.choice(['inc', 'dec'])}({target}{amount})"

    def call_statement(self):
        return None if self.pure else self.call(None, 1)

    def route(self):
        number = self.choose.choice(self.routes)
        picked = f"Pick{number}[{self.condition(1)}]"
        return self.choose.choice([
            f"Via{number} := {picked}",
            f"Holder{number}.Way := {picked}",
            f"Offer{number}({picked})",
            f"Offer{number}(nil); Mix(ord(Via{number} = @R{number}))",
        ])  # fmt: skip

    def conditional(self):
        a, b, c = self.choose.sample(CONDITIONS, 3)
        first = f"({a}) {self.choose.choice(['and', 'or'])} not ({b})"
        arms = [self.block(1) for _ in range(3)]
        return f"{{$if {first}}} {arms[0]} {{$elseif {c}}} {arms[1]} {{$else}} {arms[2]} {{$endif}}"

    def whole(self):
        kind = self.choose.choice(self.kinds)
        target, value = self.place(kind, writable=True), self.value(kind, 1)
        self.budget -= shapes.size(kind) * self.repeats // 4
        return target and value and self.budget > 0 and f"{target} := {value}"

    def fill(self):
        kind = self.choose.choice(self.kinds)
        self.budget -= shapes.size(kind) * self.repeats // 4
        if self.budget < 0 or not (target := self.place(kind, writable=True)):
            return None
        is_numeric = not shapes.parts(kind) & {"boolean", "Hue"}
        count, value = (
            f"sizeof({kind})",
            self.value("byte", 1) if is_numeric else self.choose.randint(0, 1),
        )
        if shapes.has_sets(kind):  # whose bytes differ in Free Pascal
            value = 0
        elif isinstance(kind, Array) and shapes.size(kind.element) == 1 and self.chance(0.6):
            skipped = self.choose.randint(0, kind.high - kind.low)
            room = shapes.size(kind) - skipped
            target += f"[{kind.low + skipped}]"
            some = Node("mod", (self.dialect.cast(self.integer(0), "word"), room + 1))
            count = room if self.chance(0.5) else self.dialect.stored(some, "word")
        return f"fillchar({target}, {count}, {value})"

    def jump(self):
        ways = ["break", "continue"] * bool(self.loops) + [self.leave] * bool(self.leave)
        if not ways:
            return None
        way = self.choose.choice(ways)
        return f"if {self.condition(1)} then {way() if callable(way) else way}"

    def if_statement(self):
        text = f"if {self.condition(2)} then {self.body()}"
        if self.chance(0.25):
            text += f"\nelse if {self.condition(1)} then {self.body()}"
        return text + (f"\nelse {self.body()}" if self.chance(0.5) else "")

    def case(self):
        kind = self.choose.choice([*INTEGERS, "byte", "Hue"])
        if kind == "Hue":
            selector, labels = self.place(kind), self.choose.sample(HUES, self.choose.randint(1, 5))
        else:
            tree = self.integer(1)
            small = self.chance(0.6)
            selector = self.dialect.cast(Node("mod", (tree, 12)) if small else tree, kind).text
            pool = range(-4, 12) if small else NUMBERS + WIDE_NUMBERS
            labels = self.labels([n for n in pool if RANGES[kind][0] <= n <= RANGES[kind][1]])
            self.choose.shuffle(labels)
        arms = []
        while labels:
            taken = self.choose.randint(1, 2)
            self.depth += 2
            arms.append(f"{', '.join(labels[:taken])}: {self.block(1)};\n")
            self.depth, labels = self.depth - 2, labels[taken:]
        otherwise = f"else {self.body()}" if self.chance(0.5) else ""
        return f"case {selector} of\n{''.join(arms)}{otherwise}\nend"

    def with_(self):
        records = [kind for kind in self.kinds if isinstance(kind, Record)]
        kind = records and self.choose.choice(records)
        if not kind or not (record := self.place(kind, writable=True)):
            return None
        with self.seeing(*(Variable(*field) for field in kind.fields)):
            return f"with {record} do {self.body()}"

    @contextmanager
    def seeing(self, *variables, passes=0):
        before = self.visible, self.repeats, self.loops
        self.visible = [*self.visible, *variables]
        self.repeats, self.loops = self.repeats * max(passes, 1), self.loops + bool(passes)
        yield
        self.visible, self.repeats, self.loops = before

    def for_loop(self):
        kind = self.choose.choice([*INTEGERS, "byte", "byte", "byte"])
        low, high = RANGES[kind]
        passes = self.choose.choice([1, 2, 3, 4, 4, 8, 8, 16, 130, 256, 260])
        passes = max(1, min(passes, self.budget // self.repeats // 3, high - low + 1))
        first = self.choose.choice([0, 0, 0, 1, 1, -2, 250, low, high])
        first = max(low, min(first, high - passes + 1))
        last, name = first + passes - 1, f"{kind[:2]}{self.loops}"
        bounds = [str(first), str(last)]
        if self.chance(0.35):
            some = self.dialect.cast(
                Node("mod", (self.dialect.cast(self.integer(1), "word"), passes)), kind
            )
            bounds[self.chance(0.6)] = self.dialect.stored(Node("+", (some, first)), kind)
            last = min(last, high)
        head = f"{bounds[1]} downto {bounds[0]}" if self.chance(0.35) else " to ".join(bounds)
        if not self.portable and not self.loops and self.chance(0.15):
            return self.loop_over_a_global(kind, head, passes)
        with self.seeing(Variable(name, kind, False, (first, last)), passes=passes):
            text = f"for {name} := {head} do {self.body()}"
        if not self.portable and self.chance(0.2):
            text = f"begin {text}; Mix({name}) end"
        return text

    def for_in(self):
        if not self.pure and self.chance(0.15):
            source = "[Four, Five, Far]" if self.dialect.is_free_pascal else "Gapped"
            return f"for Gap in {source} do case Gap of Four, Far: Mix(ord(Gap)); Five: Mix(1) end"
        wholes = [each for each in self.kinds if getattr(each, "element", None) in INTEGERS]
        if wholes and self.chance(0.6):
            whole = self.choose.choice(wholes)
            kind, source, passes = whole.element, self.place(whole), whole.high - whole.low + 1
        elif self.chance(0.2):
            kind, source, passes = "byte", "Few", 4
        else:
            kind, source, passes = "byte", f"[{', '.join(self.labels(NUMBERS[:13]))}]", 12
        if not source or passes * self.repeats > self.budget:
            return None
        name = f"{kind[:2]}{self.loops}"
        with self.seeing(Variable(name, kind, False), passes=passes):
            return f"for {name} in {source} do {self.body()}"

    def loop_over_a_global(self, kind, head, passes):
        """What it calls may change the counter, so it has to be stopped."""
        name, outer = f"G{kind}", self.visible
        self.visible = [
            each._replace(writable=False) if each.name == name else each for each in outer
        ]
        with self.seeing(passes=passes):
            text = f"inc(Fuel); if Fuel > 300 then break; {self.body()}"
        self.visible = outer
        return f"for {name} := {head} do begin {text} end"

    def other_loop(self):
        name, passes = f"by{self.loops}", self.choose.randint(1, 6)
        with self.seeing(Variable(name, "byte", False), passes=passes):
            test, body = self.condition(1), self.body()
        if self.chance(0.5):
            head = f"{name} := {passes}; while ({name} > 0) and {test} do"
            return f"{head} begin dec({name}); {body} end"
        return f"{name} := 0; repeat inc({name}); {body} until {test} or ({name} >= {passes})"
