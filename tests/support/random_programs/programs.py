"""Whole random programs. Each ends by mixing every global into `Sum` and setting `Done`."""

import random
from copy import copy

from support.random_programs import fixed_point, long_subranges, shapes, strings
from support.random_programs.expressions import Routine, Variable
from support.random_programs.formulas import Dialect
from support.random_programs.shapes import HUES, INTEGERS, SCALARS, Array, Open, Record, Set
from support.random_programs.statements import MAX_DEPTH, SETTINGS, Statements

MAX_RAM = 1050
COUNTERS = "Gap: Gapped; " + "".join(
    f"{', '.join(f'{kind[:2]}{n}' for n in range(MAX_DEPTH + 1))}: {kind}; " for kind in INTEGERS
)
SHARED = f"""type Hue = ({", ".join(HUES)}); Gapped = (Four = 4, Five, Far = 200);
const Words: array[0..2] of string = ('one', '', 'three or more');
var Sum, Fuel: word; Note: string[7]; Done, Disturbed: boolean;
procedure Mix(N: word);
procedure Spell(const S: string);
function Tag(N: word): word; overload; function Tag(N: smallint): word; overload;
"""
SHARED_BODIES = """procedure Mix(N: word); begin Sum := word(Sum shl 1 + Sum shr 15) xor N end;
procedure Spell(const S: string); var I: byte;
begin Mix(length(S)); for I := 1 to length(S) do Mix(ord(S[I])) end;
function Tag(N: word): word; overload; begin Tag := N xor 1 end;
function Tag(N: smallint): word; overload; begin Tag := word(N) xor 2 end;
"""
OVERLOADS = """function Tag(N: boolean): word; overload; begin Tag := ord(N) + 3 end;
function Tag(N: Hue; M: byte = 5): word; overload; begin Tag := ord(N) + M end;
"""
# It shares the runtime's scratch bytes and pointer with whatever it interrupts.
VBLANK = """const Steps: array[0..299] of byte = (STEPS);
var Ticks: word;
procedure Tick; var N, Q: word;
begin
inc(Ticks); N := Ticks mod 300 + 1; Q := 50000 div N;
if (Q * N + 50000 mod N <> 50000) or (Steps[N - 1] <> (N - 1) div 2) then Disturbed := true
end;
""".replace("STEPS", ", ".join(str(n // 2) for n in range(300)))
MATH = [  # Free Pascal's are of reals
    Routine("Sin", [("", "byte")], "shortfixed", 1),
    Routine("Cos", [("", "byte")], "shortfixed", 1),
    Routine("ArcTan2", [("", "fixed")] * 2, "byte", 10),
    Routine("Distance", [("", "fixed")] * 2, "fixed", 10),
    Routine("Sqrt", [("", "fixed")], "fixed", 50),
    Routine("ISqrt", [("", "cardinal")], "word", 50),
]
FREE_PASCAL = """{$mode objfpc}{$R-}{$Q-}{$H-}{$packenum 1}{$coperators on}
{$modeswitch advancedrecords}{$packrecords 1}{$openstrings on}
function Opaque(N: int64): int64; begin Opaque := N end;
function min(A, B: int64): int64; begin if A < B then min := A else min := B end;
function max(A, B: int64): int64; begin if A > B then max := A else max := B end;
"""


def _sameness(kind):
    def same(part, path):
        if part in shapes.FIXED:
            return f"(ToFixed(A{path}) = ToFixed(B{path}))"
        return f"(A{path} = B{path})" if part in SCALARS else f"Same{part}(A{path}, B{path})"

    def same_fields(fields):
        return " and ".join(same(part, f".{name}") for name, part in fields)

    if isinstance(kind, Set):
        steps = "result := A = B"
    elif isinstance(kind, Record) and kind.has_tag:
        arms = "".join(f"{label}: result := {same_fields(own)}; " for label, own in kind.variants)
        steps = f"result := {same_fields(kind.own)}; "
        steps += f"if result then case A.{kind.own[-1][0]} of {arms}end"
    elif isinstance(kind, Record):
        steps = f"result := {same_fields(kind.fields)}"
    else:
        steps = f"result := true; for I := {kind.low} to {kind.high} do "
        steps += f"result := result and {same(kind.element, '[I]')}"
    return f"function Same{kind}(const A, B: {kind}): boolean; var I: int64; begin {steps} end;\n"


class Program(Statements):
    """A portable one does not depend on the order of evaluation, which Free Pascal leaves open."""

    def __init__(self, seed, portable=False, is_free_pascal=False):
        super().__init__(random.Random(seed), Dialect(is_free_pascal), portable)
        self.kinds = shapes.invent(self.choose, portable)
        self.declarations, self.methods = OVERLOADS, dict.fromkeys(self.kinds, "")
        self.declarations += SETTINGS + long_subranges.DECLARATIONS + strings.DECLARATIONS
        self.routines += self.choose.sample(MATH, 0 if portable else 2)
        self.has_a_mode = self.chance(0.3)
        self.declare_static_methods()
        self.declare_globals()
        globals_, self.has_strings = self.visible, self.chance(0.4)
        self.declarations += self.string_routines() if self.has_strings else ""
        routines = "".join(
            self.routines_alike(n, globals_) for n in range(self.choose.randint(2, 5))
        )
        self.visible, self.pure, self.leave, self.budget = globals_, False, None, 1500
        self.is_recursive = False
        own = [Variable(f"M{n}", self.choose.choice(SCALARS)) for n in range(2)]
        opening = "".join(f"{each.name} := {self.literal(each.kind)}; " for each in own)
        variables, self.visible = "".join(f"{v.name}: {v.kind}; " for v in own), globals_ + own
        nested = self.nested("Inner")
        main = opening + self.block(self.choose.randint(5, 10))
        main += "".join(f"; {self.mixing(each.name, each.kind, 0)}" for each in own)
        calls = "; ".join(self.call(None, 1) or "" for _ in range(2)) + self.calls_with_arrays()
        mixing = "; ".join(
            self.mixing(each.name, each.kind, 0) for each in globals_ if each.writable
        )
        types = "".join(
            f"type {kind} = {kind.definition(methods)};\n" for kind, methods in self.methods.items()
        )
        types += "".join(map(_sameness, self.kinds)) * is_free_pascal
        self.code = (
            f"{types}{self.declarations}{routines}"
            f"procedure Main; var {variables}{COUNTERS}\n{nested}"
            f"begin {main}; {calls} end;\n"
            f"procedure Finish; var sm0, sm1, sm2, sm3, sm4, sm5: smallint;\n"
            f"begin {mixing}; {strings.SPELL_ALL}; Done := true end;\n"
        )

    def calls_with_arrays(self):
        """Several of one routine, since it takes addresses only if it is given several arrays."""
        takers = [r for r in self.routines if any(isinstance(k, Open) for _, k in r.parameters)]
        routine = self.choose.choice(takers) if takers else None
        calls = filter(None, (self.call_of(routine, 0) for _ in range(3 * bool(routine))))
        target = f"G{routine.result} := " if routine and routine.result in SCALARS else ""
        return "".join(f"; {target}{each}" for each in calls)

    def declare_globals(self):
        scalars = list(dict.fromkeys(SCALARS))
        chosen = [(f"G{kind}", kind) for kind in scalars]
        chosen += [(f"V{n}", self.choose.choice(SCALARS)) for n in range(3)]
        chosen += [(f"W{n}", kind) for n, kind in enumerate(self.kinds + self.kinds[::-1])]
        room = MAX_RAM
        for name, kind in chosen:
            if shapes.size(kind) > room:
                continue
            room -= shapes.size(kind)
            initial = f" = {self.literal(kind)}" if self.chance(0.8) else ""
            is_table = name[0] == "W" and initial and self.chance(0.25)
            if name == "V0" and kind in INTEGERS and self.chance(0.5):
                initial = "" if self.dialect.is_free_pascal else " absolute $0130"
            self.declarations += f"{'const' if is_table else 'var'} {name}: {kind}{initial};\n"
            self.visible.append(Variable(name, kind, not is_table))

    def declare_static_methods(self):
        """A constructor and a class function, for each record that can be a result."""
        for kind in self.kinds:
            if not (isinstance(kind, Record) and shapes.is_flat(kind)) or kind.variants:
                continue
            listed = "; ".join(f"New{name}: {part}" for name, part in kind.fields)
            steps = "; ".join(f"{name} := New{name}" for name, _ in kind.fields)
            self.methods[kind] += (
                f"constructor Create({listed}); class function Thrice(N: word): word; static; "
            )
            self.declarations += (
                f"constructor {kind}.Create({listed}); begin {steps} end;\n"
                f"class function {kind}.Thrice(N: word): word; begin result := word(N * 3) end;\n"
            )
            self.routines += [
                Routine(f"{kind}.Create", [("", part) for _, part in kind.fields], kind, 2),
                Routine(f"{kind}.Thrice", [("", "word")], "word", 1),
            ]

    def routines_alike(self, number, globals_):
        """One routine, or two and the procedure type through which either is called."""
        signature = self.signature()
        text = self.routine(number, globals_, *signature)
        first = self.routines[-1]
        if first.receiver or first.lead or self.chance(0.7):
            return text
        text += self.routine(f"{number}B", globals_, *signature, is_plain=True)
        listed = "; ".join(
            f"{mode} P{n}: {kind}" for n, (mode, kind) in enumerate(first.parameters)
        )
        kind = f"function({listed}): {first.result}" if first.result else f"procedure({listed})"
        through = first._replace(cost=max(first.cost, self.routines[-1].cost), defaults=0)
        ways = f"Via{number}", f"Pick{number}[Gboolean]", f"Holder{number}.Way"
        self.routines += [through._replace(name=each) for each in ways]
        self.routes = [*self.routes, number]
        return (
            f"{text}type Way{number} = {kind};\nvar Via{number}: Way{number} = @R{number}B;\n"
            f"const Pick{number}: array[boolean] of Way{number} = (@R{number}, @R{number}B);\n"
            f"var Holder{number}: record Way: Way{number} end = (Way: @R{number});\n"
            f"procedure Offer{number}(Way: Way{number});\n"
            f"begin if assigned(Way) then Via{number} := Way end;\n"
        )

    def signature(self):
        flat = [kind for kind in self.kinds if shapes.is_flat(kind) or isinstance(kind, Set)]
        small = [kind for kind in self.kinds if shapes.size(kind) <= 24]
        result = self.choose.choice(SCALARS + flat * 2) if self.chance(0.5) else None
        self.pure = self.portable and result is not None
        parameters = []
        for _ in range(self.choose.randint(0, 4)):
            kind = self.choose.choice(self.kinds if self.chance(0.3) else SCALARS)
            modes = ["var"] * (not self.pure) + ["const"] * (self.pure or not self.portable)
            modes += ["", ""] if kind in SCALARS + small else []
            parameters.append((self.choose.choice(modes), kind))
        for _ in range(self.choose.choice([0, 0, 0, 1, 1, 2])):
            parameters.insert(self.choose.randint(0, len(parameters)), self.open_parameter())
        return result, parameters

    def routine(self, number, globals_, result, parameters, is_plain=False):
        """A recursive one counts `Left` down, and ends at once when that is zero."""
        small = [kind for kind in self.kinds if shapes.size(kind) <= 24]
        self.pure = self.portable and result is not None
        is_recursive = self.is_recursive = not is_plain and self.chance(0.25)
        own = [
            (f"L{n}", self.choose.choice(SCALARS + small)) for n in range(self.choose.randint(0, 3))
        ]
        self.visible = [
            each._replace(writable=each.writable and not self.pure) for each in globals_
        ]
        self.visible += [
            Variable(f"P{n}", kind, mode != "const") for n, (mode, kind) in enumerate(parameters)
        ]
        record = not is_plain and self.owner_for(
            [result, *(k.element if isinstance(k, Open) else k for _, k in parameters)]
        )
        changes = not self.pure and self.chance(0.7)
        if record:
            self.visible += [
                Variable(*each, changes) for each in (("Self", record), *record.fields)
            ]
        allowed = self.budget = self.choose.choice([24] if is_recursive else [5, 20, 60, 300])
        opening = ""
        for name, kind in own + [("result", result)] * bool(result):
            value = self.value(kind, 1)
            filling = f"fillchar({name}, sizeof({name}), {int(not shapes.has_sets(kind))}); "
            opening += f"{name} := {value}; " if value else filling
            self.visible.append(Variable(name, kind))
        self.leave = (lambda: f"exit({self.value(result, 1)})") if result else "exit"
        outside = list(self.routines)
        itself = Routine(f"R{number}", parameters, result, 8, 0, record and (changes, record))
        is_mutual = is_recursive and self.chance(0.3)
        descents = [itself._replace(lead="Left - 1")] * (len(outside) * 3 + 6) * is_recursive
        self.routines += descents * is_mutual
        nested = "".join(self.nested(f"N{n}") for n in range(self.choose.choice([0, 0, 1, 2])))
        if is_recursive:
            self.routines += descents
            opening += f"if Left = 0 then exit; {self.descent(result)}; "
        body, self.routines = self.block(self.choose.randint(1, 5)), outside
        groups, defaults = [f"{mode} P{n}: {kind}" for n, (mode, kind) in enumerate(parameters)], 0
        for mode, kind in reversed(parameters):
            if mode == "var" or kind not in SCALARS or self.chance(0.4):
                break
            defaults += 1
            groups[-defaults] += f" = {self.literal(kind)}"
        cost = (allowed - self.budget + 1) * (6 if is_recursive else 1)
        listed = "; ".join(["Left: byte"] * is_recursive + groups)
        self.routines.append(itself._replace(cost=cost, defaults=defaults, lead="3" * is_recursive))
        heading = (
            f"function R{number}({listed}): {result}"
            if result
            else f"procedure R{number}({listed})"
        )
        if record:
            self.methods[record] += f"{heading}; "
            heading = heading.replace(" ", f" {record}.", 1)
        variables = "".join(f"{name}: {kind}; " for name, kind in own)
        if is_recursive and not self.dialect.is_free_pascal:
            heading += f"; depth {16 if is_mutual else 4}"
        return f"{heading};\nvar {variables}{COUNTERS}\n{nested}begin {opening}{body} end;\n"

    def descent(self, result):
        call = self.call(result, 1) if result else self.call_statement()
        return (f"result := {call}" if result else call) if call else ""

    def owner_for(self, mentioned):
        """Perhaps a record that a routine can be a method of: none of its types comes later."""
        last = max((self.kinds.index(each) for each in mentioned if each in self.kinds), default=0)
        records = [each for each in self.kinds[last:] if isinstance(each, Record)]
        return self.choose.choice(records) if records and self.chance(0.4) else None

    def nested(self, name, may_nest=True):
        """It sees all that the routine round it does, and is the likeliest to be called there."""
        result = self.choose.choice(INTEGERS) if self.pure or self.chance(0.4) else None
        kind, mode = self.choose.choice(SCALARS), "var" * (not self.portable and self.chance(0.4))
        before = self.visible, self.pure, self.leave, self.budget, list(self.routines)
        self.pure = self.portable and result is not None
        self.visible = [
            each._replace(writable=each.writable and not self.pure)
            for each in self.visible
            if not (result and each.name == "result")
        ] + [Variable(f"{name}P", kind)]
        self.leave, self.budget = "exit", 15
        opening = f"result := {self.value(result, 1)}; " if result else ""
        inner = self.nested(f"{name}N", False) if may_nest and self.chance(0.3) else ""
        body = self.block(self.choose.randint(1, 3))
        routine = Routine(name, [(mode, kind)], result, 16 - self.budget)
        self.visible, self.pure, self.leave, self.budget, self.routines = before
        self.routines += [routine] * 4
        heading = f"{name}({mode} {name}P: {kind})"
        heading = f"function {heading}: {result}" if result else f"procedure {heading}"
        return f"{heading};\nvar {COUNTERS}\n{inner}begin {opening}{body} end;\n"

    def mixing(self, place, kind, level):
        if isinstance(kind, Array):
            inner = self.mixing(f"{place}[sm{level}]", kind.element, level + 1)
            return f"for sm{level} := {kind.low} to {kind.high} do {inner}"
        if isinstance(kind, Set):
            inner = f"if {kind.element}(sm{level}) in {place} then Mix(word(sm{level}))"
            return f"for sm{level} := {kind.low} to {kind.high} do {inner}"
        if isinstance(kind, Record):
            fields = (self.mixing(f"{place}.{name}", part, level) for name, part in kind.fields)
            return f"begin {'; '.join(fields)} end"
        return f"begin {'; '.join(f'Mix({half})' for half in self.halves(place, kind))} end"

    @property
    def files(self):
        return {
            "common.pas": f"unit Common;\ninterface\n{SHARED}implementation\n{SHARED_BODIES}end."
        }

    def as_a_task(self):
        """The same program, but with `Main` as a task, which is optimized in another order."""
        twin = copy(self)
        twin.code = self.code.replace("procedure Main;", "task Job;") + (
            "var Running: Job; procedure Main; begin start(Running); resume(Running) end;\n"
        )
        return twin

    @property
    def source(self):
        if self.dialect.is_free_pascal:
            shared = fixed_point.FREE_PASCAL + SHARED.partition("procedure")[0] + SHARED_BODIES
            shared += strings.FREE_PASCAL
            return f"{FREE_PASCAL}{shared}{self.code}begin Main; Finish; writeln(Sum) end."
        main = "begin nes.on_vblank(Tick); nes.run; Main; Finish end."
        opening = "{$mode objfpc}{$H+} uses SysUtils," if self.has_a_mode else "uses"
        return f"program Random;\n{opening} Math, Common;\n{VBLANK}{self.code}{main}"
