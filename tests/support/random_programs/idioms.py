"""Small random programs made of the idioms that passes look for, and of what nearly is one.

They have few variables, so that an idiom's parts often meet or overlap. Each routine is tried
with many arguments.
"""

import random
from contextlib import contextmanager
from copy import copy

from support.random_programs.idiom_forms import LOOPS, NESTED, SIMPLE

ROWS = {"Few": (0, 9), "Dozen": (1, 12), "Half": (0, 129), "Row": (0, 249), "Long": (0, 299)}
GRIDS = {"Grid": (9, 10), "Map": (11, 27)}
NUMBERS = [0, 1, 1, 2, 3, 5, 7, 10, 23, 100, 127, 128, 129, 200, 254, 255]
WIDE_NUMBERS = [0, 1, -1, 40, -40, 255, 256, -256, -257, 700, -700, 32767]
PASSES = 10  # of each routine
DECLARATIONS = """var Done: boolean; Sum, W, Walk, Ticks: word; G, H, P, Slot: byte;
T: shortint; Z: smallint; Place: fixed;
Few: array[0..9] of byte; Dozen: array[1..12] of byte; Half: array[0..129] of byte;
Row: array[0..249] of byte; Long: array[0..299] of byte; Starts, Words: array[0..9] of word;
Grid: array[0..9, 0..10] of byte; Map: array[0..11, 0..27] of byte; Longs: array[0..9] of longint;
Trio: record Flags: array[0..2] of boolean; Beyond: byte end;
const Steps: array[0..9] of byte = (3, 1, 4, 1, 5, 9, 2, 6, 5, 3);
procedure Mix(N: word); begin Sum := word(Sum shl 1 + Sum shr 15) + N end;
function Scaled(N, Scale: byte): byte; begin Scaled := N * Scale + Few[Scale and 7] end;
function IsNear(N, Other: byte): boolean; begin IsNear := (N >= Other) and (N - Other < 40) end;
function LongAt(N: byte): longint; var Found: longint;
begin Found := Longs[N]; G := G * H + Few[1] * Few[2]; H := H * G + 1; LongAt := Found end;
function Total(const Items: array of byte): byte; var N: smallint;
begin result := 0; for N := 0 to high(Items) do result := result + Items[N] end;
function Climb(N: word; Step: byte): byte; depth 4;
begin if N = 0 then Climb := Step else Climb := Climb(N - 1, Step + 3) xor Step end;
function Either(N: byte): byte; begin case odd(N) of true: Either := 7; false: Either := N end end;
procedure Offer(var Flag: boolean; N: byte); begin if N > 200 then Flag := odd(N) end;
procedure Advance;
begin inc(Walk); if H = 7 then begin Mix(Long[Walk]); Mix(Row[G and 127]) end end;
procedure Prepare; var N: word; Litter: array[0..7] of byte;
begin
for N := 0 to 7 do Litter[N] := 255 - N; Mix(Litter[G and 7]);
for N := 0 to 299 do Long[N] := N * 7; for N := 0 to 249 do Row[N] := N xor 90;
for N := 0 to 9 do begin Few[N] := N * 29; Starts[N] := N * 31; Longs[N] := N * 90001 end
end;
"""
LOCALS = "K, L, M, I, J, J2: byte; V, C, U: word; S: smallint; D: longint; F: boolean;"
LOCALS += " Small: 0..999; R, R2, Column: byte; DX, DY: shortint; Offered: boolean;"
LOCAL_ARRAY = " Some: array[0..3] of boolean;"  # only where it is used, as it prevents inlining
OPENING = "K := A; L := B; M := 0; V := A * 257; S := A - B; D := V; F := false; Small := 0"
LAST = 3  # the routine that may become a task, which has no `var` parameter
YIELD = "{yield}"


class Parts(dict):
    """Fills in a form. A name's first letter says what it stands for, and it is chosen once."""

    def __init__(self, program):
        self.program = program

    def __missing__(self, name):
        own, pick = self.program, self.program.choose.choice
        self[name] = {
            "x": own.place,
            "a": own.value,
            "l": lambda: pick("KLM"),
            "w": lambda: pick(["V", "V", "W", f"Words[{own.index(0, 9)}]"]),
            "s": lambda: pick("SSZT"),
            "d": lambda: pick(["D", "D", f"Longs[{own.index(0, 9)}]"]),
            "n": lambda: pick(NUMBERS),
            "m": lambda: pick(WIDE_NUMBERS),
            "k": lambda: own.choose.randint(1, 7),
            "i": lambda: own.index(0, 9),
            "o": lambda: pick(["+", "+", "-", "-", "xor", "and", "or"]),
            "r": lambda: pick(["<", "<", ">=", ">", "<=", "=", "<>"]),
            "t": own.condition,
            "g": lambda: pick(["", own.statement(SIMPLE[:6])]),  # it may come between
            "u": lambda: pick("GHKL"),  # `asm` can name it
            "b": own.body,
            "p": lambda: pick(["U", "U", "Walk"]),  # it walks over the end of a page
            "j": lambda: pick(["+", "or", "or"]),  # it joins a row and a column
            "c": lambda: pick(["J2", "Column", "Column", "(J2 and 7)", "(J2 xor 21)"]),
            "h": lambda: pick(["Row", "Row", "Half"]),
            "e": lambda: pick(["inc", "inc", "dec"]),
        }[name[0]]()
        return self[name]


class IdiomProgram:
    long_loops = (64, 65, 128, 129, 130, 250, 256, 300)
    most_steps = 5  # of a routine

    def __init__(self, seed):
        self.choose, self.files = random.Random(seed), {}
        self.spans, self.depth = {}, 0  # of the variables that are fit for indexes, and stay so
        self.passes = 1
        self.callback = self.choose.choice(["", "", "H", "W"])
        routines, self.calls = zip(*map(self.routine, range(LAST + 1)), strict=True)
        self.routines = "".join(routines)
        self.repeated = self.choose.sample(range(LAST + 1), 2)  # and so seldom inlined

    def chance(self, probability):
        return self.choose.random() < probability

    @contextmanager
    def knowing(self, name, low, high, passes=1):
        before = self.spans, self.passes
        self.spans, self.passes = self.spans | {name: (low, high)}, self.passes * passes
        yield
        self.spans, self.passes = before

    def index(self, low, high):
        fitting = [(name, a, b) for name, (a, b) in self.spans.items() if b - a <= high - low]
        if fitting and self.chance(0.8):
            name, first, last = self.choose.choice(fitting[-2:])
            least, most = low - first, high - last
            shift = min(max(self.choose.choice([0, 0, 0, 1, -1, most]), least), most)
            if shift == 0 and most > 7 and last < 240 and self.chance(0.3):
                return f"{name} + {self.choose.choice(['(A and 7)', 'Steps[Slot] div 2'])}"
            return f"{name} {'+-'[shift < 0]} {abs(shift)}" if shift else name
        mask = min((1 << (high - low + 1).bit_length() - 1) - 1, 255)
        masked = f"({self.choose.choice('ABKLG')} and {mask}) + {low}"
        others = [f"Starts[{self.index(0, 9)}]"] * 2 if high > 279 else []
        return self.choose.choice(
            [masked, f"Slot + {low}", self.choose.randint(low, high), *others]
        )

    def element(self):
        if self.chance(0.3):
            name, (rows, columns) = self.choose.choice(list(GRIDS.items()))
            return f"{name}[{self.index(0, rows)}, {self.index(0, columns)}]"
        longest = max((high - low for low, high in self.spans.values()), default=0)
        rows = [name for name, (low, high) in ROWS.items() if high - low >= min(longest, 249)]
        name = self.choose.choice(rows)
        return f"{name}[{self.index(*ROWS[name])}]"

    def place(self):
        names = [each for each in "KKLLMABGHP" if each not in self.spans]
        return self.element() if self.chance(0.35) else self.choose.choice(names)

    def value(self):
        roll = self.choose.random()
        if roll < 0.15:
            return f"byte({self.place()} {Parts(self)['o']} {self.choose.choice(NUMBERS)})"
        small = [name for name, (_, high) in self.spans.items() if high < 256]
        return self.choose.choice(small) if small and roll < 0.3 else self.place()

    def condition(self):
        forms = ["{a} {r} {a2}"] * 3 + ["{a} {r} {n}", "odd({a})", "F", "{s} {r} {s2}"]
        forms += ["IsNear({a}, {a2})", "{w} {r} {w2}", "({a} and 128) = 0"]
        return self.choose.choice(forms).format_map(Parts(self))

    def body(self):
        self.depth += 1
        count = self.choose.choice([1, 1, 2, 3] if self.passes < 30 else [1, 1, 2])
        text = "; ".join(self.any_statement() for _ in range(count))
        self.depth -= 1
        return f"begin {text} end"

    def statement(self, forms):
        return self.choose.choice(forms).format_map(Parts(self))

    def any_statement(self):
        roll = self.choose.random() * (1 if self.depth < 3 and self.passes < 30 else 0.5)
        if roll < 0.5:
            return self.statement(SIMPLE if self.passes < 30 else SIMPLE[:10])
        if roll < 0.65:
            return self.statement(NESTED)
        return self.guarded() if roll < 0.75 else self.loop()

    def guarded(self):
        """Within its test, a variable is an index."""
        if not (free := [each for each in "AAB" if each not in self.spans]):
            return ""
        name = self.choose.choice(free)
        low, count = self.choose.choice([(0, 10), (0, 10), (0, 3), (100, 150), (128, 10)])
        with self.knowing(name, low, low + count - 1):
            return f"if ({name} >= {low}) and ({name} < {low + count}) then {self.body()}"

    def loop(self):
        if not (free := [each for each in "IJ" if each not in self.spans]):
            return ""
        counts = (2, 3, 4, 8, 10) + self.long_loops * (self.passes == 1 and self.chance(0.5))
        count = self.choose.choice(counts)
        first = self.choose.choice([0, 0, 0, 1, 1, 5, 256 - count]) if count <= 256 else 0
        name, last = free[0] if first + count <= 256 else "C", first + count - 1
        with self.knowing(name, first, last, count):
            parts = Parts(self)
            parts.update(counter=name, first=first, last=last)
            return self.choose.choice(LOOPS).format_map(parts)

    def routine(self, number):
        """Its text, and a call of it in which `N` counts."""
        pick, is_recursive = self.choose.choice, number < LAST and self.chance(0.2)
        steps = [self.any_statement() for _ in range(self.choose.randint(2, self.most_steps))]
        again = f"if Left > 0 then Try{number}(Left - 1, K, B, H)"
        steps.insert(self.choose.randint(0, len(steps)), again * is_recursive)
        results = self.choose.sample(["K", "L", "M", "V", "word(S)", "word(D shr 12)"], 3)
        steps += [f"Mix({each})" for each in results]
        heading = f"procedure Try{number}(Left, A, B: byte{'; var P: byte' * (number < LAST)});"
        heading += " depth 2;" * is_recursive
        own = LOCALS + LOCAL_ARRAY * any("Some[" in each for each in steps)
        text = f"{heading}\nvar {own}\nbegin {OPENING};\n" + ";\n".join(steps) + "\nend;\n"
        first = pick(["N * 37", "N * 3 + 119", "N", "lo(Sum)", "N * 100"])
        second = pick(["hi(Sum)", "N * 51", "N", "3"])
        rest = f"byte({second})" + pick([", H", ", G", ", Few[3]", ", Row[N]"]) * (number < LAST)
        return text, f"Try{number}(1, byte({first}), {rest})"

    def as_a_task(self):
        """The same program, but its last routine is a task that yields in its loops."""
        twin, heading = copy(self), f"procedure Try{LAST}(Left, A, B: byte);"
        others, _, own = self.routines.partition(heading)
        twin.routines = (
            f"{others}task Job(Left, A, B: byte);{own.replace(YIELD, 'yield;')}"
            f"var Going: Job; {heading}\n"
            "begin start(Going, Left, A, B); while not finished(Going) do resume(Going) end;\n"
        )
        return twin

    @property
    def source(self):
        loops = [f"for N := 0 to {PASSES - 1} do {each}" for each in self.calls]
        calls = "; ".join(loops + [self.calls[number] for number in self.repeated])
        tick = f"procedure Tick; begin Ticks := Ticks + {self.callback or 1} end;\n"
        return (
            f"program Idioms;\n{DECLARATIONS}{tick}{self.routines}"
            f"procedure Main; var N: byte; begin {calls} end;\n"
            "begin nes.on_vblank(Tick); nes.run; Prepare; Main; Done := true end."
        )
