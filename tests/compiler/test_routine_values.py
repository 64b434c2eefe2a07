import pytest
from support.roms import Rom, errors, program

from nes_pascal.debuginfo.checks import CheckKind

ROUTINES = """
type
    Step = procedure;
    Operation = function(A: byte; B: byte = 2): word;
    Twin = function(X, Y: byte): word;
    Row = array[0..3] of byte;
    Visitor = procedure(var R: Row; const Label_: string);
    Actor = record X: byte; Think: procedure(I: byte); end;
    Point = record X, Y: byte; end;
var
    Log: array[0..15] of word;
    Count: byte;
    State: Step;
    Other: Twin;
    Actors: array[0..1] of Actor;
    Numbers: Row;
    Visit: Visitor;
    Place: function(N: byte): Point;
    Where: Point;

procedure Note(N: word); begin Log[Count] := N; inc(Count) end;
function Add(A, B: byte): word; begin result := A + B end;
function Add(A: word): word; begin result := A end;
function Times(A, B: byte): word; begin result := A * B end;
procedure Title; begin Note(1); State := @Play end;
procedure Play; begin Note(2); State := Title end;
procedure Walk(I: byte); begin inc(Actors[I].X) end;
procedure Run(I: byte); begin inc(Actors[I].X, 5) end;
procedure Stamp(var R: Row; const S: string); begin R[2] := length(S) end;
function Diagonal(N: byte): Point; begin result.X := N; result.Y := N + 1 end;
function Apply(F: Operation; N: byte): word; begin result := F(N, N) + F(N) end;
function Chosen(Big: boolean): Operation; begin if Big then exit(@Times); result := @Add end;

const
    Table: array[boolean] of Operation = (@Add, Times);
    Direct = @Times;
"""
CALLS = """
Note(ord(assigned(State)) + 2 * ord(State = nil));
State := @Title; State; State(); State;
Note(ord(State = @Play) + 2 * ord(State <> Title) + 4 * ord(assigned(State)));
Note(Table[Count > 0](20, 30)); Note(Table[Count = 0](20));
Note(Apply(@Times, 7)); Note(Chosen(false)(3, 4)); Note(Direct(9, 9));
Other := Chosen(true); Note(Other(5, 6));
Actors[0].Think := @Walk; Actors[1].Think := @Run;
Actors[Count and 1].Think(0); with Actors[0] do Think(0); Note(Actors[0].X);
Visit := @Stamp; Visit(Numbers, 'four'); Note(Numbers[2]);
Place := @Diagonal; Where := Place(8); Note(Where.Y)
"""


@pytest.mark.parametrize(("goal", "checks"), [("speed", False), ("size", True), ("none", False)])
def test_a_call_goes_to_the_routine_that_the_value_holds(goal, checks):
    rom = Rom(program(ROUTINES, CALLS), {}, optimize=goal, checks=checks)
    log = rom.boot_quickly().run_until().bytes("Log")
    found = [low + 256 * high for low, high in zip(log[:14], log[16:], strict=False)]
    assert found == [2, 1, 2, 1, 7, 600, 22, 63, 7, 81, 30, 6, 4, 9]


def test_nil_does_nothing_or_fails_a_check():
    source = program("var F: function: word; N: word;", "", "N := 5;\nN := F() + 1")
    assert Rom(source, {}).boot_quickly().run_until()["N"] == 1
    machine = Rom(source, {}, checks=True).boot_quickly().run(10)
    assert (machine["nes_check_kind"], machine["nes_check_line"]) == (CheckKind.NIL_CALLED, 8)


def test_recursion_and_state_work_through_a_value():
    routines = """var Again: procedure(N: byte); Tick: function: byte; Sum, Ticks: byte;
        procedure Down(N: byte); begin if N > 0 then Again(N - 1); inc(Sum, N) end;
        function Counter: byte; state N: byte; begin inc(N); result := N end;"""
    body = "Again := @Down; Again(10); Tick := @Counter; while Ticks < 3 do Ticks := Tick()"
    machine = Rom(program(routines, f"{body}; inc(Ticks, Tick())"), {}).boot_quickly().run_until()
    assert (machine["Sum"], machine["Ticks"]) == (55, 4)


def test_a_type_reaches_only_the_routines_that_are_given_to_it():
    routines = """type Quick = procedure; Slow = procedure; var A: Quick; B: Slow;
        procedure Rest; begin end; procedure Wait; begin nes.wait_frame end;"""
    assert not errors(program(routines, "A := @Rest; B := A; B := @Wait; A", "B"), {})
    (error,) = errors(program(routines, "B := @Wait; A := B; A", "B"), {})
    assert error.code == "E3017"


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ("P := @Takes", "`Takes(N: byte)` does not fit"),
        ("P := @Job", "is a task"),
        ("P := @Box.Open", "is a method"),
        ("P := @Count", "no pointers"),
        ("P := @Missing", "unknown routine"),
        ("Count := F", "write `()`"),
        ("Count := ord(P)", "cannot be cast"),
        ("P(1)", "is given 1 argument"),
        ("Crate.N(1)", "this byte is not a procedure"),
        ("if P < P then P", "have no order"),
        ("if assigned(Count) then P", "takes a value of a procedure type"),
        ("nes.save(0, P)", "holds a routine"),
    ],
)
def test_misuse_is_explained(statement, words):
    routines = """type Box = record N: byte; procedure Open; end;
        var P: procedure; F: function: byte; Count: byte; Crate: Box;
        procedure Box.Open; begin end; procedure Takes(N: byte); begin end; task Job; begin end;"""
    error, *_ = errors(program(routines, "", statement), {})
    assert words in f"{error.message} {error.hint}"
