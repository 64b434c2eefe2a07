import pytest
from support.roms import Rom, diagnostics, errors, program
from support.scattering import DIVIDED, QUICK, SLOW

from nes_pascal.debuginfo.checks import CheckKind

ROUTINES = """
type
    Row = array[0..2] of byte;
    Pair = record A, B, C: word; end;
    Counter = record N: byte; procedure Count(Times: byte); end;
var
    Fibs, Ack, Moves, Sum, Shifted, Spread, Digits, Twice: word;
    Parity: boolean;
    Big: longword;
    Start: Row;
    Seed: Pair;
    Tally: Counter;

function Fib(N: byte): word;
begin
    if N < 2 then exit(N);
    result := Fib(N - 1) + Fib(N - 2);
end;

function Ackermann(M, N: byte): byte;
begin
    if M = 0 then result := N + 1
    else if N = 0 then result := Ackermann(M - 1, 1)
    else result := Ackermann(M - 1, Ackermann(M, N - 1));
end;

procedure Hanoi(N, From, Via, Onto: byte; var Count: word);
begin
    if N = 0 then exit;
    Hanoi(N - 1, From, Onto, Via, Count);
    inc(Count, From * 4 + Onto);
    Hanoi(N - 1, Via, From, Onto, Count);
end;

function IsEven(N: byte): boolean; begin result := (N = 0) or IsOdd(N - 1) end;
function IsOdd(N: byte): boolean; begin result := (N <> 0) and IsEven(N - 1) end;

function Factorial(N: byte): longword;
begin
    result := 1;
    if N > 1 then result := N * Factorial(N - 1);
end;

function ByValue(R: Row; N: byte): word; depth 8;
var I: byte;
begin
    result := 0;
    for I := 0 to 2 do begin
        inc(R[I], N);
        if N > 0 then inc(result, ByValue(R, N - 1));
        inc(result, R[I]);
    end;
end;

procedure ByReference(var P: Pair; N: byte); depth 8;
var Own: Pair;
begin
    Own := P;
    inc(Own.B, N);
    if N > 0 then ByReference(Own, N - 1);
    P.A := P.B + Own.A;
end;

procedure Both(var X, Y: byte); begin inc(X); inc(Y, X) end;

function Addressed(N: byte): word;
var K: byte;
begin
    K := N;
    Both(K, K);
    result := 0;
    if N > 0 then result := Addressed(N - 1);
    inc(result, K);
end;

procedure Aliased(var X, Y: byte; N: byte);
var K: byte;
begin
    K := N;
    if N > 0 then Aliased(K, K, N - 1);
    inc(X, K);
    inc(Y, X);
end;

function DigitSum(N: word): word;
var Total: word;
    procedure Take(Rest: word);
    begin
        if Rest > 9 then Take(Rest div 10);
        Total := Total * 2 + Rest mod 10;
    end;
begin
    Total := 0;
    Take(N);
    result := Total;
end;

procedure Counter.Count(Times: byte);
begin
    if Times > 0 then begin Count(Times - 1); inc(N, Times) end;
end;
"""
CALLS = """
Fibs := Fib(12); Ack := Ackermann(2, 3); Hanoi(5, 0, 1, 2, Moves);
Parity := IsEven(20) and IsOdd(7) and not IsEven(63); Big := Factorial(12);
Sum := ByValue(Start, 2); Seed.B := 1; ByReference(Seed, 4); Spread := Addressed(5);
Aliased(Start[0], Start[1], 2); Digits := DigitSum(1985); Tally.Count(10)
"""


def hanoi(n, start, via, goal):
    return n and hanoi(n - 1, start, goal, via) + start * 4 + goal + hanoi(n - 1, via, start, goal)


def by_value(row, n):
    row, total = list(row), 0
    for i in range(3):
        row[i] += n
        total += (n and by_value(row, n - 1)) + row[i]
    return total


def check_answers(machine):
    assert (machine["Fibs"], machine["Ack"], machine["Moves"]) == (144, 9, hanoi(5, 0, 1, 2))
    assert (machine["Parity"], machine["Big"]) == (1, 479001600)
    assert machine["Sum"] == by_value([0, 0, 0], 2)
    assert machine.bytes("Seed")[0] == 1 + 5 + 8 + 10 + 11
    assert machine["Spread"] == sum(2 * (n + 1) for n in range(6))
    assert list(machine.bytes("Start")) == [8, 8, 0]
    assert (machine["Digits"], machine["Tally"]) == (((1 * 2 + 9) * 2 + 8) * 2 + 5, 55)


@pytest.mark.parametrize(("goal", "checks"), [("speed", False), ("size", True), ("none", False)])
def test_each_call_has_its_own_locals(goal, checks):
    rom = Rom(program(ROUTINES, CALLS), {}, optimize=goal, checks=checks)
    check_answers(rom.boot_quickly().run_until())


@pytest.mark.parametrize(("board", "policy"), [("uxrom", QUICK), ("mmc1", SLOW), ("mmc3", DIVIDED)])
def test_routines_that_call_each_other_may_lie_in_any_banks(board, policy):
    rom = Rom(program(ROUTINES, CALLS), {}, policy=policy, mapper=board)
    check_answers(rom.boot_quickly().run_until())


FILL = """
var Grid: array[0..{last}, 0..{last}] of boolean; Filled: word;
procedure Fill(X, Y: byte); {depth}
begin
    if (X > {last}) or (Y > {last}) or Grid[Y, X] then exit;
    Grid[Y, X] := true;
    Fill(X + 1, Y); Fill(X - 1, Y); Fill(X, Y + 1); Fill(X, Y - 1);
    inc(Filled, X xor Y);
end;
"""


@pytest.mark.parametrize(("side", "depth"), [(7, ""), (15, "depth 226;"), (30, "depth 901;")])
def test_a_flood_fill_goes_as_deep_as_it_has_cells(side, depth):
    rom = Rom(program(FILL.format(last=side - 1, depth=depth), "Fill(0, 0)"), {})
    expected = sum(x ^ y for x in range(side) for y in range(side))
    assert rom.boot_quickly().run_until()["Filled"] == expected


@pytest.mark.parametrize("depth", [1, 64, 254, 255, 300])
def test_the_depth_is_exact_and_always_checked(depth):
    routine = f"""var Goal, Reached: word; Guard: byte;
        procedure Dive(N: word); depth {depth};
        var Mark: array[0..1] of byte;
        begin Mark[1] := N; if N < Goal then Dive(N + 1); inc(Reached, Mark[1]) end;"""
    after = f"nes.wait_frame; Goal := {depth + 1}; Dive(1)"
    machine = Rom(program(routine, f"Goal := {depth}; Dive(1)", after), {}).boot_quickly().run(20)
    assert machine["Reached"] == sum(n & 255 for n in range(depth + 1))
    assert (machine["nes_check_kind"], machine["nes_check_line"]) == (CheckKind.TOO_DEEP, 4)
    assert not machine["Done"]


def test_the_nmi_and_a_task_have_their_own_levels():
    routines = """var FromNmi, FromTask, FromMain: word;
        function Fib(N: byte): word;
        begin if N < 2 then result := N else result := Fib(N - 1) + Fib(N - 2) end;
        procedure Tick; begin FromNmi := Fib(3) end;
        task Work; var I: byte;
        begin for I := 1 to 3 do begin inc(FromTask, Fib(I + 9)); yield end end;
        var Worker: Work;
        procedure Pace(N: byte);
        begin nes.wait_frame; resume(Worker); if N > 0 then Pace(N - 1); inc(FromMain, N) end;"""
    source = program(
        routines, "nes.on_vblank(Tick); start(Worker)", "Pace(4); inc(FromMain, Fib(16))"
    )
    machine = Rom(source, {}).boot().run_until()
    assert [machine[f"From{each}"] for each in ("Nmi", "Task", "Main")] == [2, 55 + 89 + 144, 997]
    assert any("no bound" in each.hint for each in diagnostics(source, {}))


def test_a_local_array_that_outgrows_the_ram_names_the_depth():
    routine = """procedure Dive(N: byte); var Row: array[0..199] of byte;
        begin Row[N] := 1; if N > 0 then Dive(Row[0]) end;"""
    (error,) = errors(program(routine, "Dive(3)"), {})
    assert error.code == "E5003"
    assert "`depth 8;`" in error.hint


def test_screens_that_call_each_other_for_ever_are_refused():
    routines = "procedure Title; begin Play end; procedure Play; begin nes.wait_frame; Title end;"
    (error,) = errors(program(routines, "", "Title"), {})
    assert error.code == "E3014"
    assert "Title -> Play -> Title" in error.message


def test_an_outer_variable_must_have_a_value_before_a_recursive_routine_reads_it():
    routine = """procedure Outer; var Total: byte;
        procedure First(N: byte); begin if N > 0 then Second(N - 1) end;
        procedure Second(N: byte); begin First(N); inc(Total) end;
        begin First(2) end;"""
    assert [each.message for each in errors(program(routine, "Outer"), {})] == [
        "`Total` is read before it has a value"
    ]


def test_each_level_has_its_own_copy_of_a_string_that_it_passes_by_value():
    routines = """var Shared: string[6] = 'g'; Seen: string[12];
        procedure Dive(S: string; N: byte); depth 4;
        begin Shared := chr(65 + N) + Shared; if N > 0 then Dive(Shared, N - 1); Seen += S end;"""
    machine = Rom(program(routines, "Dive(Shared, 2)"), {}).boot().run_until()
    assert machine.bytes("Seen").startswith(b"\x06BCgCgg")


@pytest.mark.parametrize("mapper", ["nrom", "mmc1"])
def test_a_copy_for_the_local_of_a_caller_that_is_never_called_is_dropped(mapper):
    routines = """type Row = array[0..7] of byte; var Own: Row = (1, 2, 3, 4, 5, 6, 7, 8);
        var Sum: byte;
        function Total(const R: Row; N: byte): byte;
        begin result := R[N]; if N > 0 then result += Total(R, N - 1) end;
        procedure Never; var Local: Row; begin Local := Own; Sum := Total(Local, Sum) end;
        procedure Maybe(Wanted: boolean); begin if Wanted then Never end;"""
    source = program(routines, "Maybe(false); Sum := Total(Own, 7)")
    assert Rom(source, {}, policy=SLOW, mapper=mapper).boot().run_until()["Sum"] == 36
