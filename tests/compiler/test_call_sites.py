"""Stateful routines, and the standard unit that is written with them."""

import re
from collections import deque

import pytest
from support.roms import Rom, errors, program, run

LEVELS = ("speed", "size", "none")
ECHOES = """Out: array[0..19, 0..3] of byte; Step: byte;
function Echo(Input: byte): byte; begin Echo := Input + delay(self, 4) shr 1 end;
procedure Pair(Line, Input: byte);
begin Out[Step, Line] := Echo(Input); Out[Step, Line + 1] := Echo(Input xor 5) end;"""
CALLS = "for Step := 0 to 19 do begin Pair(0, Step * 3); Pair(2, 90 * ord(Step = 1)) end"


def echo(inputs):
    line, last = deque([0] * 4), 0
    for value in inputs:
        line.append(last)
        yield (last := (value + (line.popleft() >> 1)) & 255)


@pytest.mark.parametrize("level", LEVELS)
def test_two_calls_in_each_of_two_calls_are_four_delay_lines(level):
    rom = Rom(program(ECHOES, CALLS), {}, optimize=level)
    out = rom.boot().run_until().bytes("Out")
    ramp, pulse = [3 * n for n in range(20)], [90 * (n == 1) for n in range(20)]
    inputs = [[value ^ mask for value in each] for each in (ramp, pulse) for mask in (0, 5)]
    assert [list(out[line::4]) for line in range(4)] == [list(echo(each)) for each in inputs]

    rows = re.findall(r"\$(\w+) +(\d+) .*> Echo\([^>]*\)\n", rom.layout.memory_map().decode())
    first = int(rows[0][0], 16)
    assert [(int(at, 16), int(size)) for at, size in rows] == [(first + 6 * n, 6) for n in range(4)]


def test_size_shares_the_code_that_speed_copies():
    speed, size = (Rom(program(ECHOES, CALLS), {}, optimize=level) for level in LEVELS[:2])
    assert (speed.assembly.count("lsr"), size.assembly.count("lsr")) == (4, 1)
    assert size.layout.usage.rom < speed.layout.usage.rom


def results(call, inputs, level="speed"):
    """Of one site, as `X` takes each of the inputs."""
    source = f"""program P; uses Timing;
    const Given: array[1..{len(inputs)}] of byte = ({", ".join(map(str, inputs))});
    type Pair = record A, B: byte end;
    var Done: boolean; I, X: byte; Out: array[1..{len(inputs)}] of byte;
    function Sums(X: byte): Pair; begin Sums.A := self.A + X; Sums.B := self.A end;
    function Older(X: byte): byte; var Both: Pair; begin Both := Sums(X); Older := Both.B end;
    function Seen(X: byte): byte; state Times: array[0..3] of byte;
    begin inc(Times[X]); Seen := Times[X] end;
    begin
        for I := 1 to {len(inputs)} do begin X := Given[I]; Out[I] := ord({call}) end;
        nes.run; Done := true
    end."""
    return list(Rom(source, {}, optimize=level).boot().run_until().bytes("Out"))


PRESSES = [0, 1, 1, 1, 1, 1, 1, 1, 0, 1]
SEQUENCES = {
    "Every(3)": (PRESSES, [0, 0, 1, 0, 0, 1, 0, 0, 1, 0]),
    "Cycle(4)": (PRESSES, [0, 1, 2, 3, 0, 1, 2, 3, 0, 1]),
    "Blinks(2)": (PRESSES, [1, 1, 0, 0, 1, 1, 0, 0, 1, 1]),
    "Cooldown(X = 1, 3)": (PRESSES, [0, 1, 0, 0, 1, 0, 0, 1, 0, 0]),
    "Rises(X = 1)": (PRESSES, [0, 1, 0, 0, 0, 0, 0, 0, 0, 1]),
    "Falls(X = 1)": (PRESSES, [0, 0, 0, 0, 0, 0, 0, 0, 1, 0]),
    "Changed(X)": (PRESSES, [0, 1, 0, 0, 0, 0, 0, 0, 1, 1]),
    "Held(X = 1)": ([*PRESSES, *[1] * 255][:250], [0, 1, 2, 3, 4, 5, 6, 7, 0, *range(1, 242)]),
    "Repeats(X = 1, 3, 2)": (PRESSES, [0, 1, 0, 0, 1, 0, 1, 0, 0, 1]),
    "Smooth(X)": ([16] * 11 + [0], [4, 7, 9, 10, 11, 12, 13, 14, 15, 16, 16, 12]),
    "Approach(X, 100)": ([250] * 3 + [10] * 3, [100, 200, 250, 150, 50, 10]),
    "hi(delay(word(X) * 300, 2))": ([1, 2, 3, 100, 0, 0], [0, 0, 1, 2, 3, 117]),
    "delay(X, 0)": ([4, 5], [4, 5]),
    "Older(X)": ([1, 2, 3, 4], [0, 1, 3, 6]),
    "Seen(X) * 16 + Seen(0)": ([1, 1, 2, 1], [0x11, 0x22, 0x13, 0x34]),
}


@pytest.mark.parametrize("call", SEQUENCES)
def test_each_call_in_turn(call):
    inputs, expected = SEQUENCES[call]
    assert results(call, inputs) == results(call, inputs, "size") == expected


def test_the_standard_tasks():
    machine = Rom(
        """program P; uses Timing; var Go, Done: boolean; X: byte;
        task Scene; begin WaitFor(Go); Glide(X, 10, 4); Done := true end; var A: Scene;
        procedure Update; begin resume(A) end;
        begin start(A); nes.on_update(Update); nes.run end.""",
        {},
    ).boot()
    assert machine.run(20)["X"] == 0
    machine["Go"] = 1
    seen = [machine.run(1)["X"] for _ in range(6)]
    assert [x for x in dict.fromkeys(seen) if x] == [4, 8, 10] and machine["Done"]


def test_a_unit_of_the_users_own_comes_before_a_standard_one():
    own = {"timing.pas": "unit Timing; interface const Every = 9; implementation end."}
    source = "program P; uses Timing; var Done: byte; begin nes.run; Done := Every end."
    assert Rom(source, {}, own).boot().run_until()["Done"] == 9


DOUBLING = "procedure P0; state N: byte; begin inc(N) end;" + "".join(
    f"procedure P{n + 1}; begin P{n}; P{n} end;" for n in range(200)
)
MISTAKES = [
    ("E5011", DOUBLING, "P200"),
    ("E3085", "state N: byte;", "N := 1"),
    ("E3085", "procedure P; state N: byte = 3; begin inc(N) end;", "P"),
    ("E3085", "var X: byte;", "X := delay(X, 257)"),
    ("E3065", "var X: byte;", "X := delay(X, X)"),
    (
        "E3083",
        "var X: byte; procedure Both; begin X := delay(X, 2) end;"
        "procedure Main; begin Both end; procedure Blank; begin Both end;",
        "nes.on_update(Main); nes.on_vblank(Blank)",
    ),
]


@pytest.mark.parametrize(("code", "declarations", "body"), MISTAKES, ids=range(len(MISTAKES)))
def test_misuse_gets_its_own_error(code, declarations, body):
    assert [e.code for e in errors(f"program Q; {declarations} begin {body}; nes.run end.")] == [
        code
    ]


def test_a_delay_of_nothing_has_the_type_of_any_other():
    body = "A := 200; B := 100; W := delay(A * B, 0)"
    assert run("A, B: byte; W: word;", body)["W"] == 200 * 100 % 256
