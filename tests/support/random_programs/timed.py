"""Random programs with tasks and stateful routines, and a model of them built on generators.

A node is its Pascal text and a function that runs it. Nothing here comes from the compiler.
"""

import random
from collections import defaultdict, deque
from operator import add, and_, sub, xor
from typing import Any, NamedTuple

GLOBALS = ["G0", "G1", "G2"]
FRAMES = 24


class Node(NamedTuple):
    text: str
    run: Any


class Leave(Exception):
    """The instance has been stopped or restarted."""


class Return(Exception):
    def __init__(self, becomes=None):
        self.becomes = becomes


class Frame:
    """One activation. `site` is the path of calls that owns its state, within `memory`."""

    def __init__(self, world, memory, site, instance=None, **values):
        self.world, self.memory, self.site, self.instance = world, memory, site, instance
        self.values = values

    def home(self, name):
        if name == "R":
            return self.values["R"]
        if name in self.values:
            return self.values, name
        return (self.memory, (self.site, name)) if name[0] in "Ss" else (self.world.globals, name)

    def __getitem__(self, name):
        holder, key = self.home(name)
        return holder[key]

    def __setitem__(self, name, value):
        holder, key = self.home(name)
        holder[key] = value & 255


class Instance:
    def __init__(self):
        self.steps = None


class TimedProgram:
    files = None

    def __init__(self, seed):
        self.random = r = random.Random(seed)
        self.globals, self.sum = defaultdict(int), 0
        self.functions, self.bodies = [], {}
        self.levels = sorted(r.randrange(3) for _ in range(r.randint(2, 5)))
        self.by_reference = [r.random() < 0.3 for _ in self.levels]
        self.interrupts, low = r.random() < 0.5, r.choice((0, 0, 1, 5))
        self.holders = {"Many": range(low, low + 4), "One": [0]}
        self.roots = {name: r.randrange(len(self.levels)) for name in self.holders}
        self.instances = {(h, n): Instance() for h, span in self.holders.items() for n in span}
        text = [self.function(number) for number in range(r.randrange(4))]
        text += [self.task(number) for number in range(len(self.levels))]
        self.kill = self.control(["X"], ("stop", "start"))
        self.main = [self.driver() for _ in range(r.randint(3, 6))]
        self.source = "\n".join([
            "program Timed; var Sum: word; Done: boolean; G0, G1, G2, I, Tick: byte;",
            "procedure Note(V: byte); begin Sum := Sum * 31 + V end;",
            *text,
            f"var Many: array[{low}..{low + 3}] of T{self.roots['Many']};",
            f"    One: T{self.roots['One']};",
            f"procedure Kill(X: byte); begin {self.kill.text}; Note(X) end;",
            f"begin nes.run; for Tick := 0 to {FRAMES - 1} do begin",
            ";\n".join(each.text for each in self.main) + ";",
            f"for I := {low} to {low + 3} do resume(Many[I]); resume(One) end;",
            "Note(G0); Note(G1); Note(G2); Done := true end.",
        ])  # fmt: skip

    def note(self, value):
        self.sum = (self.sum * 31 + value) & 0xFFFF

    def expected(self):
        frame = Frame(self, defaultdict(int), ())
        for frame["Tick"] in range(FRAMES):
            assert not [each for node in self.main for each in node.run(frame) or ()]
            for instance in self.instances.values():
                self.resume(instance)
        for name in GLOBALS:
            self.note(frame[name])
        return self.sum

    def resume(self, instance):
        if (steps := instance.steps) and next(steps, True) and instance.steps is steps:
            instance.steps = None

    def value(self, names, depth=2):
        r = self.random
        kind = r.choice("cnnn" + "bbbfd" * (depth > 0))
        if kind == "n":
            name = r.choice(names + GLOBALS[:1] if r.random() < 0.7 else GLOBALS)
            return Node(name, lambda f: f[name])
        if kind == "c":
            number = r.randrange(256)
            return Node(f"byte({number})", lambda f: number)
        a, here = self.value(names, depth - 1), object()
        if kind == "f" and self.functions:
            name, call = r.choice(self.functions)
            return Node(f"{name}({a.text})", lambda f: call(f, here, a.run(f)))
        if kind == "d":
            count = r.choice((1, 2, 3, 4, 5))

            def delayed(f):
                given = a.run(f)
                line = f.memory.setdefault((f.site, here), deque([0] * count))
                line.append(given)
                return line.popleft()

            return Node(f"delay({a.text}, {count})", delayed)
        b = self.value(names, depth - 1)
        symbol, apply = r.choice((("+", add), ("-", sub), ("xor", xor), ("and", and_)))

        def operate(f):
            right = b.run(f)
            return apply(a.run(f), right) & 255

        return Node(f"byte({a.text} {symbol} {b.text})", operate)

    def function(self, number):
        names = ["X", "S0", "self"]
        step, result = self.value(names), self.value(names)

        def call(caller, here, x):
            f = Frame(self, caller.memory, (caller.site, here), X=x)
            f["S0"] = step.run(f)
            f["self"] = result.run(f)
            return f["self"]

        self.functions.append((f"F{number}", call))
        return (
            f"function F{number}(X: byte): byte; state S0: byte;\n"
            f"begin S0 := {step.text}; F{number} := {result.text} end;"
        )

    def task(self, number):
        names = ["N", "P", "L0", "L1"] + ["R"] * self.by_reference[number]
        names += ["S0"] * (has_state := self.random.random() < 0.3)
        body = self.bodies[number] = self.block(names, number, 2, 5)
        return (
            f"task T{number}(N, P: byte{'; var R: byte' * self.by_reference[number]});\n"
            f"var L0, L1, C1, C2: byte; Row: array[0..3] of byte;{' state S0: byte;' * has_state}\n"
            f"begin L0 := 1; L1 := P; fillchar(Row, 4, 0); {body.text} end;"
        )

    def run_task(self, number, arguments, memory, site, instance):
        while True:
            own = {"L0": 1, "L1": arguments["P"], "C1": 0, "C2": 0, "Row": [0] * 4}
            frame = Frame(self, memory, (site, number), instance, **arguments, **own)
            try:
                yield from self.bodies[number].run(frame)
                return
            except Return as ending:
                if not ending.becomes:
                    return
                number, arguments = ending.becomes

    def arguments(self, target, names, first, lasting, depth=1):
        p = self.value(names, depth)
        shared = self.random.choice(lasting) if self.by_reference[target] else None

        def evaluate(f):
            given = {"N": first.run(f), "P": p.run(f)}
            return given | ({"R": f.home(shared)} if shared else {})

        return Node(", ".join([first.text, p.text, *filter(None, [shared])]), evaluate)

    def control(self, names, verbs):
        r = self.random
        holder, verb, name = r.choice(["Many", "Many", "One"]), r.choice(verbs), r.choice(names)
        low, is_array = self.holders[holder][0], holder == "Many"
        place = "Many[G2]" if is_array else "One"
        chooses = f"G2 := ({name} and 3) + {low}"

        def chosen(f):
            f["G2"] = (f[name] & 3) + low
            return self.instances[holder, f["G2"] * is_array]

        first = Node("G2", lambda f: f["G2"]) if r.random() < 0.8 else self.value(names, 0)
        given = self.arguments(self.roots[holder], names, first, GLOBALS[:2], depth=0)

        def guarded(instance, arguments):
            try:
                yield from self.run_task(
                    self.roots[holder], arguments, defaultdict(int), (), instance
                )
            except Leave:
                return

        def run(f):
            instance = chosen(f)
            if verb == "finished":
                self.note(instance.steps is None)
            else:
                instance.steps = guarded(instance, given.run(f)) if verb == "start" else None

        text = {"start": f"start({place}, {given.text})", "stop": f"stop({place})"}
        return Node(f"begin {chooses}; {text.get(verb, f'Note(ord(finished({place})))')} end", run)

    def driver(self):
        r = self.random
        period, action = (
            r.randint(1, 9),
            self.control(["Tick"], ("start",) * 4 + ("stop", "finished")),
        )
        if r.random() < 0.25:
            value = self.value(["Tick"])
            return Node(f"Note({value.text})", lambda f: self.note(value.run(f)))
        text = f"if Tick mod {period} = 0 then {action.text}"
        return Node(text, lambda f: action.run(f) if f["Tick"] % period == 0 else None)

    def block(self, names, task, depth, most=3):
        nodes = [self.statement(names, task, depth) for _ in range(self.random.randint(1, most))]

        def run(f):
            for node in nodes:
                running = f.instance.steps
                yield from node.run(f) or ()
                if f.instance.steps is not running:
                    raise Leave

        return Node("begin " + ";\n".join(node.text for node in nodes) + " end", run)

    def statement(self, names, task, depth):
        r, value = self.random, self.value(names)
        kinds = ["assign", "note", "yield", "call"] * 3 + ["row", "sleep", "leave"]
        kinds += ["if", "for"] * 3 * (depth > 0) + ["control"] * 2 * self.interrupts
        match r.choice(kinds):
            case "assign":
                name = r.choice([*names[1:], "G0", "G1"])
                return Node(f"{name} := {value.text}", lambda f: f.__setitem__(name, value.run(f)))
            case "yield":
                return Node("yield", lambda f: [None])
            case "sleep":
                return Node(f"yield {value.text} and 3", lambda f: [None] * (value.run(f) & 3))
            case "row":
                return self.row(names, value)
            case "call":
                return self.call(names, task) or Node("yield 2", lambda f: [None] * 2)
            case "leave":
                return self.leave(names, task, value)
            case "control":
                if r.random() < 0.5:
                    return self.control(names, ("stop", "start", "finished"))
                return Node(f"Kill({value.text})", lambda f: self.run_kill(f, value.run(f)))
            case "if":
                yes, no = (self.block(names, task, depth - 1) for _ in range(2))
                text = f"if {value.text} > 100 then {yes.text} else {no.text}"
                return Node(text, lambda f: (yes if value.run(f) > 100 else no).run(f))
            case "for":
                return self.loop(names, task, depth, value)
        return Node(f"Note({value.text})", lambda f: self.note(value.run(f)))

    def run_kill(self, f, x):
        self.kill.run(Frame(self, f.memory, f.site, X=x))
        self.note(x)

    def row(self, names, value):
        name = self.random.choice(names)

        def run(f):
            index = f[name] & 3
            self.note(f["Row"][index])
            f["Row"][index] = value.run(f)

        return Node(f"Note(Row[{name} and 3]); Row[{name} and 3] := {value.text}", run)

    def loop(self, names, task, depth, value):
        counter = f"C{depth}"
        body = self.block(names, task, depth - 1)
        last = value if self.random.random() < 0.5 else Node("byte(2)", lambda f: 2)

        def run(f):
            for number in range((last.run(f) & 3) + 1):
                f[counter] = number
                yield from body.run(f)
                self.note(f[counter])

        text = f"for {counter} := 0 to {last.text} and 3 do begin {body.text}; Note({counter}) end"
        return Node(text, run)

    def passed_on(self, target, names, lasting):
        first = Node("N", lambda f: f["N"]) if self.random.random() < 0.9 else self.value(names, 0)
        return self.arguments(target, names, first, lasting + ["R"] * ("R" in names))

    def call(self, names, task):
        if not (deeper := [n for n, level in enumerate(self.levels) if level > self.levels[task]]):
            return None
        target, here = self.random.choice(deeper), object()
        given = self.passed_on(target, names, ["G0", "L0", "P"])

        def run(f):
            return self.run_task(target, given.run(f), f.memory, (f.site, here), f.instance)

        return Node(f"T{target}({given.text})", run)

    def leave(self, names, task, value):
        r = self.random
        target = r.choice([n for n, level in enumerate(self.levels) if level >= self.levels[task]])
        verb, given = (
            r.choice(("stop", "exit", *["become"] * 4)),
            self.passed_on(target, names, ["G1"]),
        )
        pause = "yield; " * (verb == "become" and target <= task)

        def run(f):
            if value.run(f) & 1:
                yield from [None] * bool(pause)
                if verb == "stop":
                    raise Leave
                raise Return((target, given.run(f)) if verb == "become" else None)

        action = f"become T{target}({given.text})" if verb == "become" else verb
        return Node(f"if odd({value.text}) then begin {pause}{action} end", run)
