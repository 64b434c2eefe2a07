"""Tasks. Each program writes a letter to `Log` as it goes, and a `.` after every resume."""

import pytest
from support.roms import Rom, diagnostics, errors, run
from task_cycles import cycles_to_resume, enemies

LEVELS = ("speed", "size", "none")
SAY = """Log: string[60];
procedure Say(C: char); begin inc(Log[0]); Log[length(Log)] := C end;"""


def log_of(declarations, steps, level="speed"):
    """In `steps`, `+` resumes the instance `A`."""
    steps = steps.replace("+", "resume(A); Say('.');")
    text = run(f"{SAY}\n{declarations}", "", steps, {}, optimize=level).bytes("Log")
    return text[1 : text[0] + 1].decode()


DEEP = """
task Third; begin Say('c'); yield; {0}; Say('d') end;
task Second; begin Say('b'); Third; Say('e') end;
task First; begin Say('a'); Second; Say('f'); yield; Say('g') end;
var A: First;
procedure Kill; begin stop(A); Say('k') end;
procedure Renew; begin start(A); Say('r') end;"""
FINISHED = "if finished(A) then Say('!');"
CASES = {
    "start only sets it up": (DEEP.format(""), "start(A);" + FINISHED, ""),
    "a nested call yields": (
        DEEP.format(""),
        "start(A); ++" + FINISHED + "+" + FINISHED,
        "abc.def.g.!",
    ),
    "a finished one does nothing": (DEEP.format(""), "start(A); +++++", "abc.def.g..."),
    "nor does one never started": (DEEP.format(""), "+" + FINISHED, ".!"),
    "stop from three levels deep": (DEEP.format("stop"), "start(A); +++" + FINISHED, "abc...!"),
    "by name": (DEEP.format("stop(A)"), "start(A); +++" + FINISHED, "abc...!"),
    "from a procedure": (DEEP.format("Kill"), "start(A); +++" + FINISHED, "abc.k..!"),
    "from outside": (DEEP.format(""), "start(A); + stop(A); +" + FINISHED, "abc..!"),
    "a restart from outside": (DEEP.format(""), "start(A); + start(A); +++", "abc.abc.def.g."),
    "a restart from inside": (DEEP.format("Renew"), "start(A); +++" + FINISHED, "abc.r.abc."),
    "exit leaves one level": (DEEP.format("exit"), "start(A); +++", "abc.ef.g."),
    "become goes round, and keeps the way back": (
        """task Ping(N: byte); begin Say('i'); yield; if N > 0 then become Pong(N - 1) end;
        task Pong(N: byte); begin Say('o'); become Ping(N) end;
        task Game; begin Ping(2); Say('z') end; var A: Game;""",
        "start(A); ++++" + FINISHED,
        "i.oi.oi.z.!",
    ),
    "become swaps its arguments": (
        "task T(X, Y: char); begin Say(X); yield; become T(Y, X) end; var A: T;",
        "start(A, 'x', 'y'); +++",
        "x.y.x.",
    ),
    "a needless store after a yield": (
        "task T(C: char); var L: char; begin L := C; Say(C); yield; C := L end; var A: T;",
        "start(A, 'x'); ++",
        "x..",
    ),
    "an inlined function reads what its result replaces": (
        """var G: char = 'g';
        function Next: char; begin result := 'a'; if G = 'g' then result := succ(G) end;
        function Later(X, Y: char): char; begin if Y > X then X := Y; Later := X end;
        task T; var L: char; begin G := Next; L := G; L := Later('b', L); Say(L) end; var A: T;""",
        "start(A); +",
        "h.",
    ),
    "an inlined function's results change places": (
        """type Pair = record X, Y: char end; var P: Pair = (X: 'x'; Y: 'y');
        function Flipped: Pair; begin result.X := P.Y; result.Y := P.X end;
        task T; begin P := Flipped(); yield; Say(P.X); Say(P.Y) end; var A: T;""",
        "start(A); ++",
        ".yx.",
    ),
    "an inlined case has no else": (
        """type Way = (Left, Right); var W: Way = Right;
        function Name(D: Way): char; begin case D of Left: Name := 'l'; Right: Name := 'r' end end;
        task T; begin yield; Say(Name(W)) end; var A: T;""",
        "start(A); ++",
        ".r.",
    ),
    "a local is only partly set": (
        """type Pair = record X, Y: char end; var P: Pair;
        task T; var L: Pair; begin L.X := 'x'; yield; P := L; Say(P.X) end; var A: T;""",
        "start(A); ++",
        ".x.",
    ),
    "yield counts resumes": (
        "task T(N: word); begin yield N; Say('a'); yield 0; yield (N) * 2; Say('b') end; var A: T;",
        "start(A, 2); +++++++",
        "..a....b.",
    ),
    "a long sleep": (
        "task T; begin yield 300; Say('a') end; var A: T; I: word;",
        "start(A); for I := 1 to 299 do resume(A); ++",
        ".a.",
    ),
    "a task resumes others": (
        """task Letter(C: char); begin repeat Say(C); yield until false end;
        var Row: array[1..2, boolean] of Letter;
        task Both; begin start(Row[1, true], 'x'); start(Row[2, false], 'y');
            repeat resume(Row[1, true]); resume(Row[2, true]); resume(Row[2, false]); yield
            until false
        end; var A: Both;""",
        "start(A); ++",
        "xy.xy.",
    ),
    "each instance has its own arrays and references": (
        """task Spell(const Text: string); var I: byte;
        begin for I := 1 to length(Text) do begin Say(Text[I]); yield end end;
        task Twice(C: char); var Own: string[2];
        begin Own := '?-'; Own[1] := C; yield; Spell(Own); Spell('ok') end;
        var A: Twice; B: array[3..4] of Twice;""",
        "start(A, 'a'); start(B[3], 'b'); start(B[4], 'c');" + "resume(B[3]); resume(B[4]); +" * 4,
        ".bca.---.ooo.",
    ),
    "a long array across a yield": (
        """var Big: array[0..3, 0..99] of char;
        task T(R: byte); var I: byte; begin for I := 0 to 2 do begin Say(Big[R, I]); yield end end;
        var A, B: T;""",
        "fillchar(Big, 400, 'x'); fillchar(Big[3], 100, 'y'); start(A, 3); start(B, 0);"
        + "resume(B); +" * 2,
        "xy.xy.",
    ),
    "a procedure that stops it has still written its arguments": (
        """var G: char; procedure Kill(var V, W: char); begin V := 'v'; W := 'w'; stop(A) end;
        task T; var L: char; begin Kill(G, L); Say('x') end; var A: T;""",
        "start(A); + Say(G)",
        ".v",
    ),
    "or restarts it, and leaves no trace in the new run": (
        """procedure Renew(var W: char); state N: byte;
        begin Say(chr(48 + N)); start(A, 'n'); W := 'w'; N := 1 end;
        task T(C: char); begin Say(C); Renew(C) end; var A: T;""",
        "start(A, 'o'); ++",
        "o0.n0.",
    ),
    "resuming touches what was passed by reference": (
        """var G: char; task T(var V: char); begin repeat inc(V); yield until false end; var A: T;
        procedure Step(var V: char); begin resume(A); inc(V) end;""",
        "G := 'a'; start(A, G); Step(G); Step(G); Say(G)",
        "e",
    ),
    "a count is worked out in words, and may be negative": (
        """task T(N: byte; M: shortint); begin yield N * 60; Say('a'); yield M; Say('b') end;
        var A: T; I: word;""",
        "start(A, 5, -1); for I := 1 to 299 do resume(A); ++",
        ".ab.",
    ),
    "state belongs to the instance, and start clears it": (
        """function Next: char; state N: byte; begin inc(N); Next := chr(48 + N) end;
        task T; begin repeat Say(Next); yield until false end; var A, B: T;""",
        "start(A); start(B); ++ resume(B); start(A); + resume(B)",
        "1.2.11.2",
    ),
}


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("name", CASES)
def test_what_it_does(name, level):
    declarations, steps, expected = CASES[name]
    assert log_of(declarations, steps, level) == expected


def test_the_new_words_are_not_reserved():
    declarations = """Task, State, Become, Self: byte; Finished: boolean;
    procedure Yield(N: byte); var State, Task: byte;
    begin Task := N; State := Task; Self := State end;
    procedure Start; begin Become := 2 end; procedure Stop; begin Finished := true end;
    function Delay(A, B: byte): byte; begin Delay := A + B + Self end;"""
    machine = run(declarations, "Yield(4); Start; Stop; Task := Delay(1, Become); State := Task")
    assert (machine["State"], machine["Finished"]) == (7, 1)


def test_an_instance_keeps_only_what_outlives_a_yield():
    rom = Rom(
        """program P; var Row: array[0..7] of byte;
        task Step(N: byte); var Brief: word;
        begin Brief := Row[N] * 3; Row[N] := hi(Brief); yield 5; yield 9 end;
        task Life(N: byte); var Age: byte;
        begin for Age := 0 to 9 do begin Row[N] := Age; Step(N) end end;
        var Lives: array[0..7] of Life; I: byte;
        begin for I := 0 to 7 do start(Lives[I], I); nes.run;
        repeat resume(Lives[I and 7]); inc(I) until false end.""",
        {},
    )
    listed = (
        rom.layout.memory_map().decode().partition("Tasks and call sites\n")[2].split("\n\n")[0]
    )
    assert [line.split(maxsplit=2)[1:] for line in listed.splitlines()] == [
        ["16", "Lives: resume address"],
        ["8", "Lives: Life Age"],
        ["16", "Lives: Step return address"],
        ["8", "Lives: Step temporary"],
    ]
    spans = rom.boot().spans
    assert (len(spans["Lives"]), len(spans["Lives_Life_Age"])) == (8 * 5, 8)


def test_a_task_can_belong_to_the_vblank_callback():
    machine = Rom(
        """program P; var Count: byte;
        task T; begin repeat inc(Count); yield 2 until false end; var A: T;
        procedure Blank; begin resume(A) end;
        begin start(A); nes.on_vblank(Blank); nes.run end.""",
        {},
    ).boot()
    before = machine.run(10)["Count"]
    assert machine.run(20)["Count"] == before + 10


def test_what_such_a_task_refers_to_is_shared_with_the_main_thread():
    declarations = """Ticks: byte; task T(var V: byte); begin repeat inc(V); yield until false end;
    var A: T; procedure Blank; begin resume(A) end;"""
    machine = run(
        declarations, "start(A, Ticks); nes.on_vblank(Blank)", "repeat until Ticks = 3", {}
    )
    assert machine["Ticks"] >= 3


def test_resuming_is_cheap():
    assert cycles_to_resume("One", "yield; yield") <= 45
    assert cycles_to_resume("Many[Seed]", "yield; yield") <= 65


def test_enemies_as_tasks_cost_little_more_than_a_case_machine():
    tasks, cases = enemies()
    assert tasks.checksum == cases.checksum
    assert tasks.cycles <= 1.18 * cases.cycles


T = "task T; begin yield end; var A: T;"
CALLBACKS = "nes.on_update(Main); nes.on_vblank(Blank)"
MISTAKES = [
    ("E3080", "procedure P; begin yield end;", "P"),
    ("E3080", "", "yield 3"),
    ("E3080", T, "T"),
    ("E3080", T, "stop"),
    ("E3080", T + "procedure P; begin become T end;", "P"),
    ("E3081", "task T; begin yield; T end;", ""),
    ("E3081", "task T; begin U end; task U; begin yield; become T end;", ""),
    ("E3082", "task T; begin P end; var A: T; procedure P; begin resume(A) end;", ""),
    (
        "E3083",
        T + "procedure Main; begin stop(A) end; procedure Blank; begin resume(A) end;",
        CALLBACKS,
    ),
    ("E3084", T + "B: byte;", "B := A"),
    ("E3084", T, "start(T)"),
    (
        "E3084",
        "function F: nes_rect; begin F := self end; task T(const R: nes_rect); begin end;var A: T;",
        "start(A, F)",
    ),
    ("E3084", T + "type R = record Brain: T end;", ""),
    ("E3084", T + "procedure P(var B: T); begin end;", ""),
    ("E3084", T + "B: array[0..256] of T;", ""),
    ("E3084", T + "B: array[0..1] of T;", "resume(B)"),
    ("E3084", "task T(S: string); begin end;", ""),
    ("E3084", "procedure P; begin end; task T; begin become P end;", ""),
    (
        "E3084",
        "task T(var X: byte); begin end; var A: T;procedure P; var L: byte; begin start(A, L) end;",
        "",
    ),
]


@pytest.mark.parametrize(("code", "declarations", "body"), MISTAKES)
def test_misuse_gets_its_own_error(code, declarations, body):
    assert [e.code for e in errors(f"program P0; {declarations} begin {body}; nes.run end.")] == [
        code
    ]


def test_an_instance_that_nothing_starts_gets_a_warning():
    (warning,) = diagnostics(f"program P; {T} begin nes.run; resume(A) end.", {})
    assert "nothing starts `A`" in warning.message


@pytest.mark.parametrize(
    ("loop", "is_stuck"),
    [
        ("repeat inc(N) until false", True),
        ("while N > 0 do", True),
        ("while N > 0 do dec(N)", False),
        ("repeat if N = 0 then exit; dec(N) until false", False),
        ("repeat until nes.random_byte() = N", False),
        ("while true do Nap", False),
    ],
)
def test_a_loop_that_never_yields_is_pointed_out(loop, is_stuck):
    tasks = f"task Nap; begin yield end; task T(N: byte); begin {loop} end; var A: T;"
    found = diagnostics(f"program P; {tasks} begin start(A, 1); resume(A); nes.run end.", {})
    assert [each.code for each in found] == ["W1016"] * is_stuck


def test_a_negative_constant_does_not_pause():
    declared = "N: byte; task T; begin yield 3 - 5; N := 1; yield; N := 2 end; var A: T;"
    assert run(declared, "start(A); resume(A)")["N"] == 1
